"""Files that earlier releases wrote still open, and bad ones are refused in one line."""

import io
import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from qfraud import QfraudError, load_model, save_model
from qfraud.operations.trees import LEAF, Tree

FIXTURES = Path(__file__).parents[1] / "commands"
SAVED = sorted(FIXTURES.glob("format_*/**/*.qfraud"))
STACK = FIXTURES / "format_2/stack.qfraud"


def short_name(path):
    return f"{path.parent.name}/{path.stem}"


@pytest.mark.parametrize("path", SAVED, ids=short_name)
def test_released_files_give_their_scores_and_can_be_saved_again(path, tmp_path):
    expected = pd.read_csv(path.parent / "expected.csv")
    save_model(load_model(path), tmp_path / "again")
    for model in (load_model(path), load_model(tmp_path / "again")):
        np.testing.assert_allclose(model.log_odds(expected), expected[path.stem], atol=1e-5)


def test_format_1_remembers_which_label_is_fraud():
    model = load_model(FIXTURES / "format_1/units/detector.qfraud")
    assert model.detector.predict([[1e-8, 1e-11], [-1e-8, -1e-11]]).tolist() == ["fraud", "normal"]


def test_scoring_does_not_even_try_to_import_a_training_library(tmp_path):
    code = """
import sys
class Blocker:
    def find_spec(self, name, *_):
        assert name not in ("sklearn", "torch", "skops", "lightgbm", "xgboost"), name
sys.meta_path.insert(0, Blocker())
from pathlib import Path
from qfraud.commands.app import app
for model in map(Path, sys.argv[1:]):
    app(["score", str(model), str(model.parent / "expected.csv"), "--top", "2", "-o", "out.csv"], standalone_mode=False)
"""
    models = [FIXTURES / "format_1/stack.qfraud", *FIXTURES.glob("format_2/*.qfraud")]
    subprocess.run([sys.executable, "-c", code, *models], cwd=tmp_path, check=True)


def members_of(source):
    with zipfile.ZipFile(source) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def as_npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@pytest.fixture
def load(tmp_path):
    def load_bytes(content):
        (tmp_path / "model").write_bytes(content)
        return load_model(tmp_path / "model")

    return load_bytes


def test_damaged_foreign_and_later_files(load):
    whole, members = STACK.read_bytes(), members_of(STACK)
    pickles = {name: as_npy(np.array([print])) for name in members if name.endswith(".npy")}
    foreign = {"format_version": 2, "model": {"kind": "os:getcwd"}}
    for content, cause in [
        (whole[:-100], "damaged"),
        (whole[:3000] + bytes(50) + whole[3050:], "damaged"),
        (b"a,b\n1,2\n", "not a qfraud model"),
        (packed({"manifest.json": json.dumps({"format_version": 3})}), "has format 3. Upgrade"),
        (packed({"manifest.json": json.dumps(foreign)}), "unknown operation"),
        (packed({"manifest.json": "[" * 100_000}), "damaged"),
        (packed(members | pickles), "allow_pickle"),
        (packed(members, zipfile.ZIP_BZIP2), "packed in an unknown way"),
    ]:
        with pytest.raises(QfraudError, match=cause):
            load(content)


def test_a_tree_whose_branches_join_is_refused():
    # Each such node would double the work of scoring.
    children = np.append(np.arange(1, 100), LEAF)
    tree = Tree(np.zeros(100, np.int64), np.zeros(100), left=children, right=children, value=np.zeros(100))
    with pytest.raises(ValueError, match="branches join"):
        tree.check(columns=1)


def test_files_that_are_huge_when_unpacked(load, monkeypatch):
    monkeypatch.setattr("qfraud.storage.archive.LARGEST_BYTES", 10**6)
    padding = {"padding": bytes(2 * 10**6)}
    old = members_of(FIXTURES / "format_1/stack.qfraud")
    repeats = {"format_version": 2, "model": [{"kind": "bytes", "file": "one"}] * 20}
    for members in [
        members_of(STACK) | padding,
        old | {"detector.skops": packed(padding, zipfile.ZIP_DEFLATED)},
        {"manifest.json": json.dumps(repeats), "one": bytes(10**5)},
    ]:
        with pytest.raises(QfraudError, match="too large when unpacked"):
            load(packed(members, zipfile.ZIP_DEFLATED))


def places_in(node):
    """Every (container, key) in a JSON document."""
    for key in node.keys() if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


def test_an_array_that_does_not_fit_the_rest_is_refused(load):
    members, chance = members_of(STACK), random.Random(0)
    manifest = json.loads(members["manifest.json"])
    for node, key in places_in(manifest):
        if not isinstance(node[key], dict) or node[key].get("kind") != "array":
            continue
        name = node[key]["file"]
        array = np.load(io.BytesIO(members[name]))
        changes = [array[1:], array[None], array.astype(str)]
        changes += [array + 1000, array - 1000] if array.dtype == np.int64 else [array * np.nan]
        with pytest.raises(QfraudError, match="damaged"):
            load(packed(members | {name: as_npy(chance.choice(changes))}))


def test_a_cut_lightgbm_file_is_refused_without_a_word_from_lightgbm(load, capfd):
    members = members_of(STACK)
    cut = {
        name: content.partition(b"end of trees")[0] for name, content in members.items() if content.startswith(b"tree")
    }
    with pytest.raises(QfraudError, match="LightGBM's file is cut short"):
        load(packed(members | cut))
    assert not capfd.readouterr().err


def test_a_tree_with_a_loop_is_refused(load):
    members = members_of(STACK)
    name = next(node[key]["file"] for node, key in places_in(json.loads(members["manifest.json"])) if key == "left")
    back_to_the_root = np.load(io.BytesIO(members[name])).clip(max=0)
    with pytest.raises(QfraudError, match="a tree has a loop"):
        load(packed(members | {name: as_npy(back_to_the_root)}))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("path", [STACK, FIXTURES / "format_1/stack.qfraud"], ids=short_name)
def test_a_changed_file_is_refused_in_one_line_or_scores(path, load, capfd):
    outer, chance = members_of(path), random.Random(0)
    rows = pd.read_csv(path.parent / "expected.csv")
    is_old = "detector.skops" in outer
    original = members_of(io.BytesIO(outer["detector.skops"])) if is_old else outer
    (document,) = (name for name in original if name.endswith(".json"))
    boosters = [name for name in original if not name.endswith((".json", ".npy"))]
    refused = 0
    for _ in range(10 if is_old else 120):
        members = dict(original)
        if chance.random() < 0.6:
            tree = json.loads(members[document])
            node, key = chance.choice(list(places_in(tree)))
            node[key] = chance.choice([None, -1, 0, 10**9, 1e308, np.nan, "zz", [], {}, [0], True])
            members[document] = json.dumps(tree)
        else:
            name = chance.choice(chance.choice([boosters, list(members)]))
            content = bytearray(members[name])
            for _ in range(3):
                content[chance.randrange(len(content))] = chance.choice(b"09-\x00\xff")
            members[name] = bytes(content)
        try:
            model = load(packed(outer | {"detector.skops": packed(members)} if is_old else members))
        except QfraudError as error:
            assert "\n" not in str(error)
            refused += 1
        else:
            assert model.log_odds(rows.iloc[:, :7].to_numpy()).shape == (len(rows),)
    assert refused
    assert not capfd.readouterr().err
