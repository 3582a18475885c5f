"""The table models. Each has a module of that name in this package, whose SPEC says the rest."""

MODEL_NAMES = (
    "svm",
    "logistic",
    "lgbm",
    "rf",
    "extra_trees",
    "xgboost",
    "qsvm",
    "projected_qsvm",
    "vqc",
    "qubo_svm",
    "qboost",
)
