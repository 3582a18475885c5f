import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from qfraud.tables.labelled import read_labelled_table
from qfraud.workflows.validation import cross_validate


def test_remembering_rows_or_their_copies_earns_nothing(tmp_path, monkeypatch):
    # Starting workers would take longer than the work.
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    random = np.random.default_rng(0)
    rows = np.column_stack([random.normal(size=(200, 2)), np.arange(200) % 2])
    np.savetxt(tmp_path / "t.csv", np.tile(rows, (2, 1)), fmt="%g", delimiter=",", header="a,b,label", comments="")
    table = read_labelled_table(tmp_path / "t.csv", "label")
    result = cross_validate({"nearest": KNeighborsClassifier(1)}, table, 2, 0)["nearest"]
    assert np.mean((result.score > 0) == table.is_fraud) < 0.65
