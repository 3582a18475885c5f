"""What cross-validation chooses among: each model's grid, and the detector's members."""

from collections.abc import Sequence
from typing import Any

from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from qfraud.core.errors import check_choice
from qfraud.models.account_signals import AccountSignals
from qfraud.models.catalogue import make_model
from qfraud.models.gaussian_process import MaternClassifier
from qfraud.models.reduced import Reduced
from qfraud.models.scaling import RankScaler

# Ranks spread over this width have variance 1.
UNIT_VARIANCE = 12**0.5

GRIDS: dict[str, dict[str, list[Any]]] = {
    "svm": {"C": [1, 10, 100], "gamma": [0.01, 0.03, 0.1, 0.3]},
    "logistic": {"C": [0.1, 1, 10, 100], "max_iter": [1000]},
    "lgbm": {"num_leaves": [4, 16], "learning_rate": [0.03, 0.1], "min_child_samples": [10]},
    "rf": {"min_samples_leaf": [1, 4]},
    "extra_trees": {"min_samples_leaf": [1, 4]},
    "xgboost": {"max_depth": [2, 5], "learning_rate": [0.05, 0.2]},
    "qsvm": {"C": [10, 30, 100], "bandwidth": [0.2, 0.3]},
    "vqc": {"bandwidth": [0.3, 0.6], "max_iter": [200]},
    "qubo_svm": {"sigma": [0.25, 0.5, 1.0], "num_reads": [4]},
    "qboost": {"max_depth": [2, 3]},
}
NEEDS_SCALER = ("svm", "logistic")
# The most rows and columns that keep a fit to about a second.
CAPACITY: dict[str, tuple[int, int | None]] = {
    "svm": (4000, None),
    "rf": (10_000, None),
    "extra_trees": (10_000, None),
    "qboost": (4000, None),
    "qsvm": (2000, 8),
    "vqc": (1000, 8),
    "qubo_svm": (600, None),
}


def tuning_candidates(name: str, account_columns: Sequence[int] | None = None, **fixed: Any) -> dict[str, Any]:
    """A model at each point of its grid, scaled and reduced as it needs."""
    check_choice("The model", name, GRIDS)
    candidates = {
        ", ".join(f"{key}={value}" for key, value in point.items()): practical_model(name, **point, **fixed)
        for point in ParameterGrid(GRIDS[name])
    }
    return on_signals(candidates, account_columns)


def on_signals(candidates: dict[str, Any], account_columns: Sequence[int] | None) -> dict[str, Any]:
    if account_columns is None:
        return candidates
    return {name: make_pipeline(AccountSignals(account_columns), model) for name, model in candidates.items()}


def practical_model(name: str, **settings: Any) -> Any:
    model = make_model(name, **settings)
    if name in NEEDS_SCALER:
        model = make_pipeline(RankScaler(UNIT_VARIANCE), model)
    return Reduced(model, *CAPACITY[name]) if name in CAPACITY else model


def detector_candidates(shape: tuple[int, ...], account_columns: Sequence[int] | None) -> dict[str, Any]:
    rows, columns = shape
    # The account signals are already on a log scale; other columns may have any distribution.
    only_accounts = account_columns is not None and columns == len(account_columns)
    scaler = StandardScaler() if only_accounts else RankScaler(UNIT_VARIANCE)
    is_small = rows < 2000
    candidates = {
        "gaussian_process": Reduced(make_pipeline(scaler, MaternClassifier(length=2.5)), 1000),
        "local_gaussian_process": Reduced(make_pipeline(scaler, MaternClassifier(length=1.0)), 1000),
        "logistic": make_pipeline(scaler, make_model("logistic", C=0.3, max_iter=1000)),
        "extra_trees": make_model(
            "extra_trees", n_estimators=150 if is_small else 60, min_samples_leaf=2, max_features=0.4
        ),
        "lgbm": make_model(
            "lgbm",
            n_estimators=200,
            learning_rate=0.04 if is_small else 0.06,
            num_leaves=6 if is_small else 31,
            min_child_samples=8 if is_small else 20,
            colsample_bytree=0.5,
            reg_lambda=0 if is_small else 1,
            extra_trees=is_small,
        ),
        "qsvm": practical_model("qsvm", C=10),
    }
    return on_signals(candidates, account_columns)
