"""Settings that a model accepts, and that would change nothing in a stage."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

Settings = dict[str, Any]


@dataclass(frozen=True)
class Rule:
    """Settings of these `models` that match one of the `patterns` are idle, unless `acts` says otherwise."""

    models: str
    patterns: str
    reason: str
    acts: Callable[[Settings], Any] = lambda settings: False
    allows_default: bool = True


def _samples_rows(settings: Settings) -> bool:
    shares = ("subsample", "pos_bagging_fraction", "neg_bagging_fraction")
    return any(settings.get(share) not in (None, 1) for share in shares)


def _uses_goss(settings: Settings) -> bool:
    return "goss" in (settings["boosting_type"], settings.get("data_sample_strategy"))


RULES = [
    Rule("*", "random_state *seed", "each run gets its seed from `seeds`", allows_default=False),
    Rule("*", "warm_start oob_score importance_type", "a stage fits once and uses only the scores"),
    Rule("qubo_svm", "sigma", "set model.sigma", allows_default=False),
    Rule("qubo_svm qboost", "sampler", "set hardware.anneal.solver or elliptic.annealer.solver"),
    Rule("qsvm projected_qsvm vqc", "device train_on_device", "set hardware.ibm"),
    Rule("svm", "probability break_ties decision_function_shape", "a stage uses the margin between two classes"),
    Rule("svm", "degree", "it needs kernel=poly", lambda s: s["kernel"] == "poly"),
    Rule("svm", "coef0", "it needs kernel=poly or sigmoid", lambda s: s["kernel"] in ("poly", "sigmoid")),
    Rule("svm", "gamma", "a linear kernel has none", lambda s: s["kernel"] != "linear"),
    Rule("logistic", "intercept_scaling", "it needs solver=liblinear", lambda s: s["solver"] == "liblinear"),
    Rule("logistic", "n_jobs", "scikit-learn ignores it"),
    Rule(
        "lgbm xgboost",
        "early_stopping* *metric* eval_at auc_mu_weights multi_error_top_k callbacks",
        "only the skyline stops early, on PR-AUC and by its `patience`",
    ),
    Rule("xgboost", "sampling_method", "it needs a subsample below 1", _samples_rows),
    Rule("xgboost", "max_cat_* enable_categorical multi_strategy", "there is one target, and no column of categories"),
    Rule("lgbm", "subsample *_bagging_fraction", "it needs subsample_freq above 0", lambda s: s["subsample_freq"]),
    Rule("lgbm", "subsample_freq", "it needs a subsample below 1", _samples_rows),
    Rule("lgbm", "top_rate other_rate", "it needs data_sample_strategy=goss", _uses_goss),
    Rule(
        "lgbm",
        "drop_rate *_drop xgboost_dart_mode",
        "it needs boosting_type=dart",
        lambda s: s["boosting_type"] == "dart",
    ),
    Rule("lgbm", "linear_lambda", "it needs linear_tree", lambda s: s.get("linear_tree")),
    Rule(
        "lgbm",
        "monotone_constraints_method monotone_penalty",
        "it needs monotone_constraints",
        lambda s: s.get("monotone_constraints"),
    ),
    Rule(
        "lgbm",
        "num_grad_quant_bins quant_train_renew_leaf stochastic_rounding",
        "it needs use_quantized_grad",
        lambda s: s.get("use_quantized_grad"),
    ),
    Rule(
        "lgbm",
        "cegb_tradeoff",
        "it needs a cegb_penalty",
        lambda s: any(name.startswith("cegb_penalty") for name in s),
    ),
    Rule("lgbm", "*gpu*", "it needs a GPU as device_type", lambda s: s.get("device_type", "cpu") != "cpu"),
    Rule("lgbm", "cat_* max_cat_* min_data_per_group categorical_feature", "there is no column of categories"),
    Rule(
        "lgbm",
        "alpha fair_c poisson_* tweedie_* reg_sqrt lambdarank_* label_gain bagging_by_query num_class",
        "it is not for two classes (the L1 penalty is reg_alpha)",
    ),
    Rule(
        "lgbm",
        "config task data valid header *_column two_round save_binary precise_float_parser parser_config_file "
        "*_model output_result convert_model_language snapshot_freq saved_feature_importance_type refit_decay_rate "
        "pred* *_predict",
        "it is for LightGBM's own command line",
    ),
    Rule(
        "lgbm",
        "tree_learner top_k num_machines machine* local_listen_port time_out pre_partition",
        "it is for LightGBM on several machines",
    ),
]


def why_idle(model: str, setting: str, defaults: Settings, settings: Settings) -> str | None:
    """The reason that this one of the `settings` would do nothing, if it would."""
    is_default = setting in defaults and settings[setting] == defaults[setting]
    for rule in RULES:
        if is_default and rule.allows_default:
            continue
        if _matches(model, rule.models) and _matches(setting, rule.patterns) and not rule.acts(defaults | settings):
            return rule.reason
    return None


def _matches(name: str, patterns: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns.split())
