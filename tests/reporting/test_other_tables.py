"""The study of other tables: its intervals, its finding, and its equal terms."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel

from qfraud.models.common.base import seeded
from qfraud.quantum.simulation.observables import bloch_vectors
from qfraud.tables.labelled import read_labelled_table
from stages.fraud_tables.lineup import QUANTUM, TITLES, TWINS
from stages.fraud_tables.published import READINGS
from stages.fraud_tables.report.findings import finding
from stages.fraud_tables.report.gaps import gaps, scores
from stages.fraud_tables.searches import searches
from stages.runner.study import Study
from tests.reporting.made_up import Folder, other_tables


@pytest.mark.parametrize(("names", "unit"), [(["a", "b", "c"], "table"), (["alone"], "draw")])
def test_intervals_are_scipys_paired_ones(results, names, unit):
    other_tables(Folder(results, "fraud_tables"), names)
    rows = pd.read_csv("reports/fraud_tables/compare.csv")
    for gap in gaps(Study("fraud_tables")):
        means = rows[rows["train_rows"] == gap.train_rows].pivot_table("pr_auc", unit, "model")
        expected = ttest_rel(means[gap.pair.model], means[gap.pair.other]).confidence_interval()
        assert (gap.mean - gap.margin, gap.mean + gap.margin) == pytest.approx(expected)


def test_tables_that_are_named_like_numbers_keep_their_names(results):
    other_tables(Folder(results, "fraud_tables"), ["007", "7", "NA"])
    assert set(scores(Study("fraud_tables")).index.get_level_values("table")) == {"007", "7", "NA"}


def test_the_finding_follows_the_results(results):
    rows = pd.read_csv("reports/fraud_tables/compare.csv")
    rows["pr_auc"] = rows["model"].map(dict.fromkeys(TITLES, 0.5) | {"qsvm_z": 0.4, "lgbm": 0.6})
    rows.to_csv("reports/fraud_tables/compare.csv", index=False)
    assert finding(Study("fraud_tables")) == (
        "on 3 other fraud tables, entanglement helps in 2 of 6 comparisons and hurts in 0, and against classical "
        "models a quantum one wins in 0 of 18 comparisons and loses in 6"
    )


@pytest.mark.parametrize("name", QUANTUM)
def test_a_twin_gets_the_same_columns_and_trials(name, blobs):
    X, y = blobs
    model, twin = (seeded(searches()[one].pipeline(["number"] * 3, 2, 2), 1).fit(X, y) for one in (name, TWINS[name]))
    np.testing.assert_array_equal(model[:-1].transform(X), twin[:-1].transform(X))
    assert model[-1].cv_results_["params"] == twin[-1].cv_results_["params"]
    assert twin[-1].best_estimator_.feature_map == "z"


@pytest.mark.parametrize(("name", "is_entangled"), [("vqc", True), (TWINS["vqc"], False)])
def test_only_the_vqc_entangles(name, is_entangled, blobs):
    model = searches()[name].model.set_params(max_iter=1, reupload=True, random_state=0).fit(*blobs)
    batch = model.circuit(3).batch(blobs[0][:5])
    (vectors,) = batch.map(lambda states, rows: bloch_vectors(states[0]), model.trained_.weights)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1) != is_entangled


def test_the_address_table_is_rid_of_its_leaks(real):
    reading, path = READINGS["address_data_k"], real("fraud-tables/address_data_k.csv")
    table = read_labelled_table(path, reading.label, ignore=reading.leaking_columns)
    sound = reading.sound_rows(table.rows)
    assert table.is_fraud[~sound].all() and (~sound).sum() >= 829
    assert not np.isnan(table.X[sound]).any()
