"""What cross-validation chooses among: each model's grid, and the detector's members."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from qfraud.models.common.reduced import Reduced
from qfraud.models.common.scaling import UNIT_VARIANCE, RankScaler
from qfraud.models.common.spec import spec_of
from qfraud.models.detector.account_signals import AccountSignals
from qfraud.models.detector.gaussian_process import MaternClassifier

# In rows.
SMALL_TABLE, MIDDLE_TABLE, LARGE_TABLE = 2000, 5000, 20_000
# Up to this many columns, rows have near neighbours, and each column can have a qubit.
NARROW_TABLE = 8


def tuning_candidates(name: str, account_columns: Sequence[int] | None = None, **fixed: Any) -> dict[str, Any]:
    """A model at each point of its grid, scaled and reduced as it needs."""
    candidates = {
        ", ".join(f"{key}={value}" for key, value in point.items()): practical_model(name, **point, **fixed)
        for point in ParameterGrid(spec_of(name).grid)
    }
    return on_signals(candidates, account_columns)


def on_signals(candidates: dict[str, Any], account_columns: Sequence[int] | None) -> dict[str, Any]:
    if account_columns is None:
        return candidates
    return {name: make_pipeline(AccountSignals(account_columns), model) for name, model in candidates.items()}


def practical_model(name: str, **settings: Any) -> Any:
    spec = spec_of(name)
    model = spec.build(**settings)
    if spec.needs_scaling:
        model = make_pipeline(RankScaler(UNIT_VARIANCE), model)
    return model if spec.most_rows is None else Reduced(model, spec.most_rows, spec.most_columns)


def detector_candidates(shape: tuple[int, ...], account_columns: Sequence[int] | None) -> dict[str, Any]:
    rows, columns = shape
    ranks = RankScaler(UNIT_VARIANCE)
    # The account signals are already on a log scale; other columns may have any distribution.
    only_accounts = account_columns is not None and columns == len(account_columns)
    scaler = StandardScaler() if only_accounts else ranks
    forest = spec_of("extra_trees").build(n_estimators=80, min_samples_leaf=2, max_features=0.3, criterion="entropy")
    candidates = {
        **_boosters(rows),
        # Its random cuts would all fall in a column's long tail, but for the ranks.
        "extra_trees": Reduced(make_pipeline(ranks, forest), LARGE_TABLE),
        "logistic": make_pipeline(scaler, spec_of("logistic").build(C=0.3 if only_accounts else 0.1, max_iter=1000)),
        "gaussian_process": Reduced(make_pipeline(scaler, MaternClassifier(length=2.5)), 1000),
    }
    if columns <= NARROW_TABLE and rows >= MIDDLE_TABLE:
        # With so many rows for so few columns, the slowest members add nothing to the boosters.
        del candidates["extra_trees"]
    elif columns <= NARROW_TABLE:
        candidates["local_gaussian_process"] = Reduced(make_pipeline(scaler, MaternClassifier(length=1.0)), 1000)
        candidates["qsvm"] = practical_model("qsvm", C=10)
    return on_signals(candidates, account_columns)


def _boosters(rows: int) -> dict[str, Any]:
    """Several depths, as tables differ most in how many columns act together."""
    build = partial(spec_of("lgbm").build, min_child_samples=3, subsample=0.8, subsample_freq=1, max_bin=63)
    boosters = {
        "lgbm": build(
            n_estimators=200 if rows < SMALL_TABLE else 300,
            learning_rate=0.075,
            num_leaves=32,
            max_depth=6,
            colsample_bytree=0.6,
            reg_lambda=3,
            min_child_weight=0.2,
        ),
        "lgbm_shallow": build(
            n_estimators=100,
            learning_rate=0.04,
            num_leaves=12,
            max_depth=4,
            colsample_bytree=0.8,
            reg_lambda=2,
            min_child_weight=0.5,
        ),
        "lgbm_stumps": build(n_estimators=300, learning_rate=0.1, num_leaves=3, colsample_bytree=0.3, reg_lambda=10),
        # Where a few columns carry all the signal, the others' trees only add noise.
        "lgbm_pruned": spec_of("lgbm").build(
            num_leaves=16, min_split_gain=7, min_child_samples=5, reg_lambda=1, max_bin=63
        ),
    }
    if rows >= LARGE_TABLE:
        del boosters["lgbm_shallow"]
    if rows >= MIDDLE_TABLE:
        boosters["lgbm_deep"] = build(
            n_estimators=150,
            learning_rate=0.07,
            num_leaves=64,
            colsample_bytree=0.8,
            reg_lambda=3,
            min_child_samples=20,
            max_bin=255,
        )
    return boosters
