"""The models, and which are set against which."""

from dataclasses import dataclass

QUANTUM = {"qsvm": "QSVM", "projected_qsvm": "projected QSVM", "vqc": "VQC"}
# Each quantum model's twin has the Z map for the ZZ map, and no entangling gate in its ansatz.
TWINS = {"qsvm": "qsvm_z", "projected_qsvm": "projected_qsvm_z", "vqc": "vqc_separable"}
CLASSICAL = {"svm": "RBF SVM", "network": "neural network", "lgbm": "LightGBM"}
TWIN_TITLES = {TWINS[model]: f"{title}, no entanglement" for model, title in QUANTUM.items()}
TITLES = QUANTUM | TWIN_TITLES | CLASSICAL


@dataclass(frozen=True)
class Pair:
    model: str
    other: str

    @property
    def is_with_twin(self) -> bool:
        return self.other == TWINS[self.model]

    @property
    def other_title(self) -> str:
        return "its twin" if self.is_with_twin else TITLES[self.other]


PAIRS = [Pair(model, other) for model in QUANTUM for other in (TWINS[model], *CLASSICAL)]
