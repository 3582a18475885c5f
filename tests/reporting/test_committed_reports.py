"""The committed pages fit a screen, and the README quotes them."""

import re

import pytest

from tests.reporting.made_up import ROOT

PAGES = sorted((ROOT / "reports").rglob("*.md"))
NUMBER = re.compile(r"(?<![\w.])\d[\d,]*(?:\.\d+)?")


def text_of(path):
    return (ROOT / path).read_text(encoding="utf-8")


def first_list(text):
    block = next(block for block in text.split("\n\n") if block.startswith("- "))
    return [" ".join(item.split()) for item in f"\n{block}".split("\n- ")[1:]]


def test_the_readmes_findings_are_the_reports():
    findings = text_of("README.md").split("## What we found")[1].split("\n## ")[0]
    sentences = first_list(text_of("reports/README.md"))
    assert first_list(findings) == sentences
    assert NUMBER.findall(findings) == NUMBER.findall(" ".join(sentences))


def test_the_readmes_precision_at_the_real_prevalence_is_the_reports():
    (quoted,) = re.findall(r"only ([\d.]+)% of the accounts", text_of("README.md"))
    errors = text_of("reports/ethereum/tables.md").split("| Real precision")[1]
    row = next(line for line in errors.splitlines() if line.startswith("| FraudDetector  "))
    assert float(quoted) / 100 == pytest.approx(float(row.split("|")[4]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_no_table_is_wider_than_a_page(page):
    assert [line for line in text_of(page).splitlines() if line.startswith("|") and len(line) > 120] == []
