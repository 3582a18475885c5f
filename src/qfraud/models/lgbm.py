"""LightGBM's boosted trees."""

from collections.abc import Collection
from functools import cache
from typing import Any

from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.lightgbm_file import LightGbmFile


@cache
def _names_of_each_setting() -> dict[str, list[str]]:
    # LightGBM has no public way to ask. Each list holds the main name too.
    from lightgbm.basic import _ConfigAliases

    return _ConfigAliases._get_all_param_aliases()


def _aliases(arguments: Collection[str]) -> dict[str, str]:
    usual: dict[str, str] = {}
    for main_name, names in _names_of_each_setting().items():
        usual |= dict.fromkeys(names, next((name for name in names if name in arguments), main_name))
    return usual


def _estimator() -> Any:
    from lightgbm import LGBMClassifier

    return LGBMClassifier(verbose=-1, n_jobs=1, deterministic=True, force_col_wise=True)


def _operation(fitted: Any) -> Scorer:
    return LightGbmFile(fitted.booster_.model_to_string().encode())


SPEC = ModelSpec(
    "lgbm",
    "LightGBM",
    _estimator,
    grid={"num_leaves": [4, 16], "learning_rate": [0.03, 0.1], "min_child_samples": [10]},
    operation=_operation,
    seedless_settings={"n_estimators", "learning_rate", "num_leaves", "max_depth", "class_weight"},
    aliases=_aliases,
)
