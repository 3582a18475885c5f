"""Ray's models, and what tables call them."""

from qfraud.models.common.spec import spec_of
from stages.ethereum.lineup import CLASSICAL_SINGLES, QUANTUM_SINGLES
from stages.report.added_models import added_library_models
from stages.report.titles import model_title
from stages.runner.study import Study

PAPER_SINGLES = tuple(single.name for single in (*CLASSICAL_SINGLES, *QUANTUM_SINGLES))
FRAUD_DETECTOR = "detector"
SIGNALS_BIAS = (
    "The derived features that FraudDetector and the models on signals use were picked by scripts that saw test scores "
    "on Ray's rows. Their scores on those rows, fresh draws included, may be a little high."
)

_SVM, _LGBM, _QSVM, _VQC = (spec_of(name).title for name in ("svm", "lgbm", "qsvm", "vqc"))
_TITLES = {
    "qsvm_z": f"{_QSVM} (Z)",
    "qsvm_amplitude": f"{_QSVM} (amplitude)",
    "vqc_z": f"{_VQC} (Z)",
    "vqc_amplitude": f"{_VQC} (amplitude)",
    "vqc_lgbm": f"{_VQC} + {_LGBM}",
    # The tuned protocol.
    "lgbm, untuned": f"{_LGBM}, untuned",
    "vqc, untuned": f"{_VQC}, untuned",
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
    return added_library_models(study, PAPER_SINGLES)


def single_models(study: Study) -> list[str]:
    return [*PAPER_SINGLES, *added_models(study)]
