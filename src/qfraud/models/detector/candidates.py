"""What cross-validation chooses among: each model's grid, and the detector's members."""

from collections.abc import Sequence
from typing import Any

from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from qfraud.models.common.reduced import Reduced
from qfraud.models.common.scaling import RankScaler
from qfraud.models.common.spec import spec_of
from qfraud.models.detector.account_signals import AccountSignals
from qfraud.models.detector.gaussian_process import MaternClassifier

# Ranks spread over this width have variance 1.
UNIT_VARIANCE = 12**0.5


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
    # The account signals are already on a log scale; other columns may have any distribution.
    only_accounts = account_columns is not None and columns == len(account_columns)
    scaler = StandardScaler() if only_accounts else RankScaler(UNIT_VARIANCE)
    is_small = rows < 2000
    candidates = {
        "gaussian_process": Reduced(make_pipeline(scaler, MaternClassifier(length=2.5)), 1000),
        "local_gaussian_process": Reduced(make_pipeline(scaler, MaternClassifier(length=1.0)), 1000),
        "logistic": make_pipeline(scaler, spec_of("logistic").build(C=0.3, max_iter=1000)),
        "extra_trees": spec_of("extra_trees").build(
            n_estimators=150 if is_small else 60, min_samples_leaf=2, max_features=0.4
        ),
        "lgbm": spec_of("lgbm").build(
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
