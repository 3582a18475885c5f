"""Ray's models, and what tables call them."""

from qfraud.models.common.spec import spec_of
from stages.report.added_models import added_library_models
from stages.report.titles import model_title
from stages.runner.study import Study

CLASSICAL = ("svm", "logistic", "lgbm", "rf", "xgboost")
QUANTUM_KINDS = ("qsvm", "vqc", "qubo_svm")
QUANTUM = ("qsvm", "qsvm_z", "qsvm_amplitude", "vqc", "vqc_z", "vqc_amplitude", "qubo_svm")
FRAUD_DETECTOR = "detector"

_SVM, _LGBM, _QSVM, _VQC = (spec_of(name).title for name in ("svm", "lgbm", "qsvm", "vqc"))
_TITLES = {
    "qsvm_z": f"{_QSVM} (Z)",
    "qsvm_amplitude": f"{_QSVM} (amplitude)",
    "vqc_z": f"{_VQC} (Z)",
    "vqc_amplitude": f"{_VQC} (amplitude)",
    "vqc_lgbm": f"{_VQC} + {_LGBM}",
    # The tuned protocol.
    "lgbm, untuned": f"{_LGBM}, untuned",
    "lgbm + qsvm": f"{_LGBM} + {_QSVM}",
    "lgbm + qsvm_z": f"{_LGBM} + {_QSVM} (Z)",
    "lgbm + svm": f"{_LGBM} + {_SVM}",
    "qsvm on signals": f"{_QSVM} on signals",
    "qsvm_z on signals": f"{_QSVM} (Z) on signals",
    "svm on signals": f"{_SVM} on signals",
    FRAUD_DETECTOR: "FraudDetector",
    "detector without qsvm": f"FraudDetector without {_QSVM}",
}
_ENCODING_TITLES = {"z": "Z", "zz": "ZZ"}


def title(model: str) -> str:
    return model_title(model, _TITLES)


def encoding_title(encoding: str) -> str:
    return _ENCODING_TITLES.get(encoding, encoding)


def added_models(study: Study) -> list[str]:
    return added_library_models(study, CLASSICAL + QUANTUM)


def single_models(study: Study) -> list[str]:
    return [*CLASSICAL, *QUANTUM, *added_models(study)]
