"""XGBoost's boosted trees."""

from typing import Any

import numpy as np

from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer, require
from qfraud.operations.composition import LogOdds
from qfraud.operations.xgboost_file import XgboostFile

ALIASES = {
    "eta": "learning_rate",
    "min_split_loss": "gamma",
    "alpha": "reg_alpha",
    "lambda": "reg_lambda",
    "nthread": "n_jobs",
    "seed": "random_state",
}
# XGBClassifier has no argument for these, and passes them on.
PASSED_ON = (
    *("updater", "refresh_leaf", "process_type", "max_cached_hist_node", "sparse_threshold", "boost_from_average"),
    *("sample_type", "normalize_type", "rate_drop", "one_drop", "skip_drop"),
    *("feature_selector", "top_k", "seed_per_iteration"),
)


def _estimator() -> Any:
    from xgboost import XGBClassifier

    return XGBClassifier(n_jobs=1)


def _operation(fitted: Any) -> Scorer:
    require(fitted.missing is None or np.isnan(fitted.missing), "a number for missing is not supported")
    return LogOdds(XgboostFile(bytes(fitted.get_booster().save_raw("ubj"))))


SPEC = ModelSpec(
    "xgboost",
    "XGBoost",
    _estimator,
    grid={"max_depth": [2, 5], "learning_rate": [0.05, 0.2]},
    operation=_operation,
    seedless_settings={"n_estimators", "learning_rate", "max_depth"},
    aliases=lambda arguments: ALIASES | {name: name for name in PASSED_ON},
    unstated_defaults={"learning_rate": 0.3},
)
