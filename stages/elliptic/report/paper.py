"""The numbers that D'Amico et al. give."""

SCORES = {
    "gcn": {"f2": 0.607, "f1": 0.530, "precision": 0.439, "recall": 0.675},
    "cp_gcn": {"f2": 0.610, "f1": 0.500, "precision": 0.387, "recall": 0.721},
    "rf": {"f2": 0.679, "f1": 0.780, "precision": 0.878, "recall": 0.705},
    "xgboost": {"f2": 0.706, "f1": 0.689, "precision": 0.647, "recall": 0.737},
    "qboost": {"f2": 0.726, "f1": 0.703, "precision": 0.689, "recall": 0.717},
    "gcn_rf": {"f2": 0.747, "f1": 0.789, "precision": 0.875, "recall": 0.721},
    "cp_gcn_qboost": {"f2": 0.680, "f1": 0.618, "precision": 0.538, "recall": 0.728},
    "cp_gcn_rf": {"f2": 0.748, "f1": 0.793, "precision": 0.882, "recall": 0.721},
}
# A network's parameters, or an ensemble's estimators.
SIZES = {"gcn": 11902, "cp_gcn": 4031, "rf": 50, "xgboost": 50, "qboost": 42.7}
SECONDS = {
    "gcn": {"train_seconds": 77.61, "predict_seconds": 0.055},
    "cp_gcn": {"train_seconds": 68.61, "predict_seconds": 0.040},
    "rf": {"train_seconds": 0.58, "predict_seconds": 0.33},
    "xgboost": {"train_seconds": 0.07, "predict_seconds": 0.365},
    "qboost": {"train_seconds": 47.32, "predict_seconds": 0.25},
    "gcn_rf": {"predict_seconds": 0.39},
    "cp_gcn_qboost": {"predict_seconds": 0.29},
    "cp_gcn_rf": {"train_seconds": 70, "predict_seconds": 0.37},
}
DARK_MARKET_STEP = 43
PARAMETERS_SAVED = 0.66
