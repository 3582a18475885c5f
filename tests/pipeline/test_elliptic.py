"""The Elliptic study's own logic."""

import numpy as np

from qfraud.core.study_data import Split
from qfraud.evaluation.runs import Run
from stages.elliptic import neighbourhood_trees
from stages.elliptic.search.grids import points_of, save_best
from stages.elliptic.search.inputs import feature_inputs
from stages.runner.study import Study, save_arrays
from tests.pipeline.test_params import override  # noqa: F401


def stored_study(X, y):
    """The first 30 nodes are hidden, and each is the neighbour of one training node."""
    study, (hidden, train, validation, test) = Study("elliptic"), np.split(np.arange(len(X)), 4)
    edges = np.hstack([[hidden, train], [train[:-1], train[1:]]])
    save_arrays(study.data / "features.npz", {"X": X, "edges": edges, "local": 3, "source": "synthetic"})
    study.save_split("main", Split(y, train=train, validation=validation, test=test, hidden=hidden), y)
    return study


def test_a_grid_keeps_the_order_of_params_yaml():
    points = points_of({"z": [2, 1], "a": [4, 3], "fixed": 0})
    assert [tuple(point.values()) for point in points] == [(2, 4, 0), (2, 3, 0), (1, 4, 0), (1, 3, 0)]


def test_hidden_nodes_reach_no_neighbourhood(override, blobs):  # noqa: F811
    def scores(X):
        study = stored_study(X, blobs[1])
        neighbourhood_trees.main()
        return study.scores("detector")["score"]

    override({"seeds": 1, "elliptic.detector.trees": {"logistic": {}}})
    changed = blobs[0].copy()
    changed[:30] *= -5
    np.testing.assert_array_equal(scores(blobs[0]), scores(changed))


def test_each_seed_of_a_hybrid_gets_that_seeds_embeddings(override, blobs):  # noqa: F811
    study = stored_study(*blobs)
    save_arrays(study.data / "scores/gcn.npz", {"embedding": np.stack([np.zeros((90, 1)), np.ones((90, 1))])})
    assert [rows.test[0, -1] for rows in feature_inputs(study, range(3), "gcn")] == [0, 1, 0]


def test_the_point_with_the_best_validation_score_is_kept(override, blobs):  # noqa: F811
    study, right = stored_study(*blobs), blobs[1][:30].astype(float)
    runs = {"best on test": [Run(right, validation=-right)], "best on validation": [Run(-right, validation=right)]}
    save_best(study, "rf", runs, feature_inputs(study, [0], None))
    assert study.metrics("rf")["chosen"] == "best on validation"
