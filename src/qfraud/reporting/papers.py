"""The numbers that the two papers give."""

from typing import Any

RAY_TABLE_1 = {
    ("fraud", "mean"): (31.3956, 20.4905, 51.8862, 78.6105, 86.7360, 165.3465, 31.6965),
    ("others", "mean"): (4.5020, 4.6438, 9.1459, 72.5328, 9.2551, 81.7880, 3.6427),
    ("fraud", "std"): (180.9905, 96.8388, 219.7376, 691.2912, 860.1017, 1390.3580, 106.3907),
    ("others", "std"): (154.3505, 101.3266, 192.2051, 4409.6850, 281.0234, 4421.5425, 79.3607),
}
# Macro F1 and phishing F1, by model and by the device that the row ran on.
RAY_TABLE_2 = {
    ("vqc", "exact"): (0.67, 0.63),
    ("vqc", "belem"): (0.61, 0.59),
    ("vqc", "geneva"): (0.64, 0.57),
    ("vqc_lgbm", "exact"): (0.86, 0.86),
    ("vqc_lgbm", "belem"): (0.85, 0.85),
    ("vqc_lgbm", "mumbai"): (0.85, 0.85),
    ("qubo_svm", "simulated annealing"): (0.78, 0.74),
    ("qubo_svm", "D-Wave QPU"): (0.78, 0.74),
}
# TN, FP, FN and TP in the authors' released notebooks.
RAY_NOTEBOOKS = {
    "svm": (9676, 324, 559, 441),
    "lgbm + qsvm > logistic": (9130, 870, 33, 967),
    "vqc > lgbm": (9201, 799, 32, 968),
    "vqc > qsvm": (7248, 2752, 19, 981),
}
RAY_PEARSON = {
    "expressibility": {"z": -0.720, "zz": -0.713, "amplitude": -0.841},
    "von_neumann": {"z": -0.940, "zz": -0.919, "amplitude": -0.940},
}
RAY_LARGEST_SIZE = 20_000
RAY_SECONDS = {"qsvm": 1389, "vqc": 56903}

_COLUMNS = ("f2", "f1", "precision", "recall", "size", "train_seconds", "predict_seconds")
DAMICO: dict[str, dict[str, Any]] = {
    model: dict(zip(_COLUMNS, values))
    for model, values in {
        "gcn": (0.607, 0.530, 0.439, 0.675, 11902, 77.61, 0.055),
        "cp_gcn": (0.610, 0.500, 0.387, 0.721, 4031, 68.61, 0.040),
        "rf": (0.679, 0.780, 0.878, 0.705, 50, 0.58, 0.33),
        "xgboost": (0.706, 0.689, 0.647, 0.737, 50, 0.07, 0.365),
        "qboost": (0.726, 0.703, 0.689, 0.717, 42.7, 47.32, 0.25),
        "gcn_rf": (0.747, 0.789, 0.875, 0.721, None, None, 0.39),
        "cp_gcn_qboost": (0.680, 0.618, 0.538, 0.728, None, None, 0.29),
        "cp_gcn_rf": (0.748, 0.793, 0.882, 0.721, None, 70, 0.37),
    }.items()
}
DARK_MARKET_STEP = 43
