"""The stages and parameters behind Ray's claims."""

from stages.report.claims import Evidence

_SPLITS = ("ethereum.split", "seeds", "readings")
_QUANTUM = ("model.qsvm", "model.vqc", "model.qubo_svm", "model.sigma")
_CLASSICAL = ("model.svm", "model.logistic", "model.lgbm", "model.rf", "model.xgboost")

FEATURES = Evidence("ethereum", ("features",), ("ethereum.source",))
MODELS = Evidence("ethereum", ("readings", "readings_qubo"), (*_SPLITS, *_QUANTUM, *_CLASSICAL))
SWEEP = Evidence("ethereum", ("circuits", "ansatz", "readings_ansatz"), (*_SPLITS, "ansatz.sweep", "model.vqc"))
CONTROL_SWEEP = Evidence("ethereum", ("circuits", "ansatz_control"), ("ansatz.sweep", "ansatz.control", "model.vqc"))
NOISE = Evidence("ethereum", ("readings_noise",), (*_SPLITS, "hardware.rows", "model.vqc", "model.lgbm"))
DEVICES = Evidence(
    "ethereum", ("hardware_vqc", "hardware_ibm"), ("seeds", "hardware.rows", "hardware.ibm", "model.vqc")
)
ANNEALER = Evidence("ethereum", ("hardware_anneal",), ("hardware.anneal", "model.qubo_svm", "model.sigma"))
TIMES = Evidence("ethereum", ("scaling", "train_qubo_svm"), ("scaling", *_QUANTUM))
