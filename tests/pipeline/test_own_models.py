"""A researcher's classes, from params.yaml alone."""

import json
import sys

import numpy as np
import pytest

from qfraud.core.errors import QfraudError
from qfraud.core.study_data import Split
from stages.check import params as check_params
from stages.common.own_models import train
from stages.runner.study import Study, save_arrays
from tests.pipeline.test_params import override  # noqa: F401

KNN = {"class": "sklearn.neighbors.KNeighborsClassifier", "n_neighbors": 1}
BARE = """
from cutoffs import CUTOFF

class Bare:
    def fit(self, X, y):
        pass

    def predict(self, X):
        return X.sum(axis=1) > CUTOFF
"""


@pytest.fixture
def own(override, blobs, tmp_path, monkeypatch):  # noqa: F811
    """Runs the stages on these own models, with the test rows' classes apart and the training rows' mixed up."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    (tmp_path / "mine.py").write_text(BARE)
    (tmp_path / "cutoffs.py").write_text("CUTOFF = 3.75")
    study, (X, y) = Study("ethereum"), blobs
    X[:60] = np.random.default_rng(0).permutation(X[:60])
    save_arrays(study.data / "features.npz", {"X": X, "source": "synthetic"})
    study.save_split("main", Split(y, train=np.arange(60), test=np.arange(60, 120)), y)

    def run(models):
        override({"ethereum.own_models": models})
        check_params.main()
        train.main("ethereum", "f1")
        return study

    yield run
    for name in ("mine", "cutoffs"):
        sys.modules.pop(name, None)


def test_a_class_without_scikit_learn_works_and_its_files_are_watched(own):
    study = own({"bare": {"class": "mine.Bare"}})
    assert study.own_models()["bare"]["f1"] > 0.9
    assert {"mine.py", "cutoffs.py"} <= {path.name for path in (study.data / "own_sources").iterdir()}


def test_a_removed_model_leaves_nothing(own):
    own({"knn": KNN})
    study = own({})
    assert study.own_models() == {}
    assert not [path for path in (*study.reports.rglob("*"), *study.data.rglob("*")) if "knn" in path.name]
    assert not list(np.load(study.data / "own_models.npz"))


def test_a_random_model_gets_every_seed_unless_it_has_its_own(own):
    forest = {"class": "sklearn.ensemble.ExtraTreesClassifier", "n_estimators": 3}
    study = own({"free": forest, "fixed": forest | {"random_state": 1}})
    assert len(np.unique(study.own_scores("free")["score"], axis=0)) == 5
    assert len(study.own_scores("fixed")["score"]) == 1


def test_the_validation_score_is_not_in_sample(own):
    """In sample, one neighbour is always right."""
    assert json.loads((own({"knn": KNN}).reports / "own_models/knn.json").read_text())["validation"] < 0.7


@pytest.mark.parametrize(
    ("models", "cause"),
    [
        ({"lgbm": KNN}, "another model is named lgbm"),
        ({"Detector": KNN}, "another model is named detector"),
        ({"../up": KNN}, "letters, digits"),
        ({"a": {"n_neighbors": 1}}, "a.class must be text"),
        ({"a": {"class": "SVC"}}, "a module and a class"),
        ({"a": {"class": "nowhere.Model"}}, "No module named 'nowhere'"),
        ({"a": {"class": "mine.Missing"}}, "no attribute 'Missing'"),
        ({"a": {"class": "pathlib.Path"}}, "must have fit"),
        ({"a": KNN | {"neighbours": 1}}, "unexpected keyword argument 'neighbours'"),
        ({"a": KNN | {"n_neighbors": -1}}, "own_models.a: .*n_neighbors"),
    ],
)
def test_a_wrong_own_model_is_refused(own, models, cause):
    with pytest.raises(QfraudError, match=cause):
        own(models)
