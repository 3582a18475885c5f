"""A support vector machine on a quantum kernel."""

from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from qfraud.core.errors import check_number
from qfraud.models.base import BinaryClassifier
from qfraud.models.scaling import fit_circuit_scaler, scaled
from qfraud.quantum.kernel import QuantumKernel


class QuantumKernelSVC(BinaryClassifier):
    """Flags x where sum_i a_i |<state(x_i)|state(x)>|^2 + b > 0.

    Parameters
    ----------
    feature_map : "z", "zz", "amplitude", or a Qiskit circuit with one parameter for each column.
    scaling : "auto" scales columns by rank; None leaves them raw, as Ray does.
    bandwidth : the length of the interval that columns are scaled to.
    C : the SVM's penalty.
    shots : measurements for each kernel entry; None is exact.
    device : an `IBMDevice` that measures the kernel at prediction, and at `fit` if `train_on_device`.
    """

    def __init__(
        self,
        feature_map: Any = "zz",
        scaling: str | None = "auto",
        *,
        bandwidth: float | str = "auto",
        C: float = 1.0,
        shots: int | None = None,
        device: Any = None,
        train_on_device: bool = False,
        random_state: Any = None,
    ) -> None:
        self.feature_map = feature_map
        self.scaling = scaling
        self.bandwidth = bandwidth
        self.C = C
        self.shots = shots
        self.device = device
        self.train_on_device = train_on_device
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> "QuantumKernelSVC":
        check_number("C", self.C)
        X, is_fraud = self._training_data(X, y)
        self.seed_ = self._seed() if self.shots else 0
        self.scaler_ = fit_circuit_scaler(X, self.scaling, self.bandwidth, self.feature_map)
        X = scaled(self.scaler_, X)
        device = self.device if self.train_on_device else None
        kernel = QuantumKernel(self.feature_map, self.shots, self.seed_, device)
        with config_context(assume_finite=True):
            machine = SVC(kernel="precomputed", C=self.C).fit(kernel.evaluate(X), is_fraud)
        self.smallest_eigenvalue_ = kernel.smallest_eigenvalue
        self.support_vectors_ = X[machine.support_]
        self.dual_coef_ = machine.dual_coef_[0]
        self.intercept_ = float(machine.intercept_[0])
        return self

    def decision_function(self, X: Any) -> np.ndarray:
        X = self._scoring_data(X)
        kernel = QuantumKernel(self.feature_map, self.shots, self.seed_, self.device)
        return kernel.combine(scaled(self.scaler_, X), self.support_vectors_, self.dual_coef_) + self.intercept_
