"""The table models by name. Each is imported only when asked for."""

from importlib import import_module
from typing import Any

from qfraud.core.errors import QfraudError, check_choice

_QUIET_LGBM = {"verbose": -1, "n_jobs": 1, "deterministic": True, "force_col_wise": True}
MODELS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "svm": ("sklearn.svm", "SVC", {}),
    "logistic": ("sklearn.linear_model", "LogisticRegression", {}),
    "lgbm": ("lightgbm", "LGBMClassifier", _QUIET_LGBM),
    "rf": ("sklearn.ensemble", "RandomForestClassifier", {}),
    "extra_trees": ("sklearn.ensemble", "ExtraTreesClassifier", {}),
    "xgboost": ("xgboost", "XGBClassifier", {"n_jobs": 1}),
    "qsvm": ("qfraud", "QuantumKernelSVC", {}),
    "vqc": ("qfraud", "VariationalClassifier", {}),
    "qubo_svm": ("qfraud", "QuboSVC", {}),
    "qboost": ("qfraud", "QBoostClassifier", {}),
}


def make_model(name: str, **settings: Any) -> Any:
    check_choice("The model", name, MODELS)
    module, class_name, defaults = MODELS[name]
    model = getattr(import_module(module), class_name)(**defaults)
    # The boosters accept any name, so a misspelt one would do nothing.
    if unknown := set(settings) - set(model.get_params()) - {"extra_trees"}:
        raise QfraudError(f"{name} has no setting named {', '.join(sorted(unknown))}.")
    return model.set_params(**settings)
