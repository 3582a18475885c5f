"""The manual's Python and console examples run as they stand, and its links and settings exist."""

import re
import shlex
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from qfraud.datasets.synthetic import generate_network, write_labels, write_transactions

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLE = re.compile(r"```(python|console)\n(.*?)```", re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(text_of(page))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    network = generate_network(200, 900, 0.15)
    write_transactions(network, "exports/transactions.csv")
    write_labels(network, "labels.csv")
    Path("phishing.txt").write_text("\n".join(re.findall(r"(0x\w+),1", Path("labels.csv").read_text())))
    for language, code in EXAMPLE.findall(text_of(page)):
        if language == "python":
            exec(code, {})
        else:
            for line in code.splitlines():
                command(*shlex.split(line.removeprefix("$ qfraud ")))
                assert Path(line.split()[-1]).exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_settings_exist(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", text_of(page)):
        assert (page.parent / target).exists(), target
    for key in re.findall(r"-S '?([\w.]+)=", text_of(page)):
        settings = YAML(typ="safe").load(ROOT / "params.yaml")
        for part in key.split("."):
            assert part in settings, key
            settings = settings[part]
