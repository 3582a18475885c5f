"""Models from the settings in params.yaml. A setting that is wrong, or would do nothing, is refused."""

import warnings
from typing import Any

import numpy as np
from sklearn.base import clone

from qfraud.core.errors import QfraudError
from qfraud.models.common.base import BinaryClassifier
from qfraud.models.common.spec import spec_of
from stages.common.models.idle_settings import why_idle

ONE_FOR_EACH_COLUMN = (
    "monotone_constraints",
    "monotonic_cst",
    "feature_weights",
    "feature_types",
    "feature_contri",
    "max_bin_by_feature",
    "cegb_penalty_feature_lazy",
    "cegb_penalty_feature_coupled",
)
TRIAL_ROWS, TRIAL_COLUMNS, TRIAL_TREES = 64, 256, 2
_tried: set[str] = set()


def checked_model(name: str, key: str, settings: dict[str, Any]) -> Any:
    """`key` is where the settings stand in params.yaml."""
    settings = spec_of(name).under_usual_names(settings)
    defaults = spec_of(name).build().get_params()
    for setting, value in settings.items():
        if reason := why_idle(name, setting, defaults, settings):
            raise QfraudError(f"{key}.{setting} would do nothing: {reason}.")
        if isinstance(value, bool) and (setting == "n_estimators" or type(defaults.get(setting)) in (int, float)):
            raise QfraudError(f"{key}.{setting} must be a number; got {value}.")
    model = spec_of(name).build(**settings)
    # Our own estimators check their settings themselves, and say so in one line.
    if not isinstance(model, BinaryClassifier) and f"{name} {settings}" not in _tried:
        _try_out(model, key)
        _tried.add(f"{name} {settings}")
    return model


def may_be_random(name: str, settings: dict[str, Any]) -> bool:
    """In doubt it says yes: spare seeds cost a few fits, and too few report a false spread of 0."""
    seedless = spec_of(name).seedless_settings
    return seedless is None or any(value is not None and key not in seedless for key, value in settings.items())


def check_columns(model: Any, columns: int) -> None:
    for setting, values in _column_settings(model).items():
        if len(values) != columns:
            raise QfraudError(f"{setting} has {len(values)} values, and a model here gets {columns} columns.")


def _column_settings(model: Any) -> dict[str, list[Any]]:
    settings = model.get_params()
    return {name: settings[name] for name in ONE_FOR_EACH_COLUMN if isinstance(settings.get(name), list)}


def _try_out(model: Any, key: str) -> None:
    """Libraries check settings while they fit, with the errors that bugs raise too. On sound rows, it is a setting."""
    columns = max(map(len, _column_settings(model).values()), default=TRIAL_COLUMNS)
    X, y = np.random.default_rng(0).random((TRIAL_ROWS, columns)), np.arange(TRIAL_ROWS) % 2
    trial = clone(model)
    settings = trial.get_params()
    for name, most in {"n_estimators": TRIAL_TREES, "max_samples": TRIAL_ROWS}.items():
        if isinstance(settings.get(name), int):
            trial.set_params(**{name: min(settings[name], most)})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            trial.fit(X, y).predict(X)
        except Exception as error:
            cause = str(error).partition("Stack trace:")[0]
            raise QfraudError(f"{key}: {' '.join(cause.split())}") from error
    for warning in caught:
        # XGBoost names the parameters that its booster or tree method passed over.
        _, found, names = str(warning.message).partition("Parameters: {")
        if found:
            unused = names.partition("}")[0].strip()
            raise QfraudError(f"{key}: with the other settings, XGBoost would not use {unused}.")
