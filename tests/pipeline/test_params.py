"""Every change to params.yaml takes effect or is refused."""

import shutil
from copy import deepcopy

import numpy as np
import pytest
from ruamel.yaml import YAML

from qfraud.core.errors import QfraudError
from qfraud.models.common.fitting import fit_and_score
from qfraud.models.common.spec import spec_of
from stages.check import params as check_params
from stages.check.rules import check_against
from stages.common.models.paper_models import paper_model, seeds_for
from stages.common.sources.user_files import LITTER
from stages.ethereum import fetch
from stages.runner import params
from tests.pipeline.imports import ROOT

DEFAULTS = YAML(typ="safe").load(ROOT / "params.yaml")


@pytest.fixture
def override(tmp_path, monkeypatch):
    """Sets keys as `dvc exp run -S` does."""

    def write(changes):
        changed = deepcopy(DEFAULTS)
        for key, value in changes.items():
            *sections, name = key.split(".")
            section = changed
            for part in sections:
                section = section[part]
            section[name] = value
        YAML(typ="safe").dump(changed, tmp_path / "params.yaml")
        params.all_params.cache_clear()

    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "your-data", tmp_path / "your-data")
    shutil.copy(ROOT / "dvc.yaml", tmp_path)
    yield write
    params.all_params.cache_clear()


def test_the_committed_parameters_pass(override):
    override({})
    check_params.main()
    assert len(seeds_for(["svm", "logistic", "lgbm", "xgboost", "qsvm"])) == 1


def test_no_value_may_be_of_any_type():
    def leaves(section):
        for name, value in section.items():
            yield from leaves(value) if isinstance(value, dict) else [(section, name)]

    changed = deepcopy(DEFAULTS)
    # These hold the arguments of models, which are checked when a model is made.
    models = {"rf", "xgboost", "qboost", "lgbm", "svm", "logistic", "qsvm", "vqc", "qubo_svm", "extra_trees"}
    for section, name in list(leaves(changed)):
        value, section[name] = section[name], {"x": 1}
        try:
            check_against(check_params.whole_schema(), "", changed)
        except QfraudError:
            pass
        else:
            assert name in {setting for model in models for setting in spec_of(model).build().get_params()}
        section[name] = value


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("model.extra_trees", {}, "add extra_trees to train or graph_train"),
        ("elliptic.lgbm", {}, "add lgbm to elliptic_trees"),
        ("sed", 1, "Did you mean seeds"),
        ("hardware.ibm.shot", 1, "Did you mean hardware.ibm.shots"),
        ("tuned.x", 1, "tuned.x is not a parameter"),
        ("network.gcn.rank", [[1, 1]], "network.gcn.rank is not a parameter"),
        ("elliptic.schedule.device", "cpu", "not a parameter"),
        ("hardware.ibm.train_on_device", "no", "true or false"),
        ("hardware.rows", 31, "must be even"),
        ("ansatz.sweep.layers", 2, "must be a list"),
        ("scaling.sizes", [8, 8], "twice"),
        ("ethereum.path", "mine.csv", "does nothing without ethereum.source=custom"),
        ("elliptic.split.seed", 1, "hidden_share"),
        ("elliptic.annealer.paid_seeds", 2, "a paid elliptic.annealer.solver"),
    ],
)
def test_a_wrong_or_idle_parameter_is_refused(override, key, value, cause):
    override({key: value})
    with pytest.raises(QfraudError, match=cause):
        check_params.main()


@pytest.mark.parametrize(
    ("model", "setting", "value", "cause"),
    [
        ("qubo_svm", "sigma", 5, "set model.sigma"),
        ("qubo_svm", "sigma", "scale", "set model.sigma"),
        ("xgboost", "random_state", 7, "`seeds`"),
        ("lgbm", "random_seed", 7, "`seeds`"),
        ("vqc", "train_on_device", True, "hardware.ibm"),
        ("lgbm", "bagging_fraction", 0.5, "subsample_freq"),
        ("lgbm", "drop_rate", 0.5, "dart"),
        ("xgboost", "rate_drop", 0.5, "would not use"),
        ("svm", "degree", 2, "kernel=poly"),
        ("lgbm", "max_bim", 63, "no setting named max_bim"),
        ("xgboost", "extra_trees", True, "no setting named extra_trees"),
        ("lgbm", "max_bin", "many", "model.lgbm: .*max_bin"),
        ("xgboost", "max_depth", -3, "model.xgboost: .*max_depth"),
        ("rf", "n_estimators", True, "must be a number"),
        ("logistic", "l1_ratio", 1, "model.logistic: .*lbfgs"),
    ],
)
def test_a_wrong_or_idle_model_setting_is_refused(override, model, setting, value, cause):
    override({f"model.{model}.{setting}": value})
    with pytest.raises(QfraudError, match=cause):
        paper_model(model)


@pytest.mark.parametrize(
    ("model", "alias", "usual", "value"),
    [
        ("lgbm", "max_bins", "max_bin", 3),
        ("lgbm", "eta", "learning_rate", 0.5),
        ("lgbm", "num_round", "n_estimators", 3),
        ("xgboost", "eta", "learning_rate", 0.01),
        ("xgboost", "lambda", "reg_lambda", 50),
    ],
)
def test_a_boosters_setting_acts_under_any_of_its_names(override, blobs, model, alias, usual, value):
    def scores(changes):
        override(changes)
        return fit_and_score(paper_model(model), 0, *blobs, blobs[0]).test

    changed = scores({f"model.{model}.{alias}": value})
    np.testing.assert_array_equal(changed, scores({f"model.{model}.{usual}": value}))
    assert not np.array_equal(changed, scores({}))


def test_two_values_for_one_setting_are_refused():
    with pytest.raises(QfraudError, match="Set learning_rate alone"):
        spec_of("lgbm").build(learning_rate=0.2, eta=0.5)


@pytest.mark.parametrize(
    ("model", "setting", "value"),
    [("xgboost", "subsample", 0.5), ("lgbm", "sub_feature", 0.5), ("logistic", "solver", "saga")],
)
def test_a_setting_that_draws_random_numbers_brings_all_seeds(override, blobs, model, setting, value):
    override({f"model.{model}.{setting}": value})
    scores = {fit_and_score(paper_model(model), seed, *blobs, blobs[0]).test.tobytes() for seed in seeds_for([model])}
    assert len(scores) == DEFAULTS["seeds"]


@pytest.mark.parametrize("path", [".", "..", "data", "data/ethereum/raw", "data/ethereum/raw/mine.csv", "linked"])
def test_fetch_spares_files_where_it_writes(override, tmp_path, path):
    mine = tmp_path / "data/ethereum/raw/mine.csv"
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    (tmp_path / "linked").mkdir()
    (tmp_path / "linked/mine.csv").symlink_to(mine)
    override({"ethereum.source": "custom", "ethereum.path": path})
    with pytest.raises(QfraudError, match="where stages write"):
        fetch.main()
    assert mine.read_text() == "mine"


def test_fetch_and_dvc_pass_over_the_same_litter(override, tmp_path):
    for name in ("a.csv", "._a.csv", "~$a.xlsx", "Thumbs.db", ".ipynb_checkpoints/a.csv", "__MACOSX/a.csv"):
        (tmp_path / "mine" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "mine" / name).write_text("1")
    override({"ethereum.source": "custom", "ethereum.path": "mine"})
    fetch.main()
    assert [path.name for path in (tmp_path / "data/ethereum/raw").iterdir()] == ["a.csv"]
    assert set(LITTER) <= set((ROOT / ".dvcignore").read_text().replace("\\", "").splitlines())
