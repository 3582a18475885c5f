"""A support vector machine on a quantum kernel."""

from typing import Any

from sklearn import config_context
from sklearn.svm import SVC

from qfraud.core.errors import check_number
from qfraud.models.circuit_scaling import fit_circuit_scaler
from qfraud.models.common.base import BinaryClassifier, Members, check_flag
from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Chain
from qfraud.operations.quantum_kernel import QuantumKernelSum
from qfraud.quantum.device import check_shots, check_training_device
from qfraud.quantum.encodings import check_column_order
from qfraud.quantum.kernel import QuantumKernel


class QuantumKernelSVC(BinaryClassifier):
    """Flags x where sum_i a_i |<state(x_i)|state(x)>|^2 + b > 0.

    Parameters
    ----------
    feature_map : "z", "zz", "amplitude", or a Qiskit circuit with one parameter for each column.
    scaling : "auto" scales columns by rank; None leaves them raw, as Ray does.
    bandwidth : the length of the interval that columns are scaled to. It needs scaling="auto".
    C : the SVM's penalty.
    shots : measurements for each kernel entry; None is exact. A device has its own, which these must equal.
    device : an `IBMDevice` that measures the kernel at prediction, and at `fit` if `train_on_device`.
    """

    takes_a_qubit_per_column = True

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
        check_flag("train_on_device", self.train_on_device)
        check_training_device(self.device, self.train_on_device)
        check_shots(self.device, self.shots)
        X, is_fraud = self._training_data(X, y, keep_units=self.scaling is None)
        check_column_order(self.feature_map, self._feature_names())
        self.seed_ = self._seed() if self.shots else 0
        self.scaler_ = fit_circuit_scaler(X, self.scaling, self.bandwidth, self.feature_map)
        X = self.scaler_(X)
        device = self.device if self.train_on_device else None
        kernel = QuantumKernel(self.feature_map, self.shots, self.seed_, device)
        with config_context(assume_finite=True):
            machine = SVC(kernel="precomputed", C=self.C).fit(kernel.evaluate(X), is_fraud)
        self.smallest_eigenvalue_ = kernel.smallest_eigenvalue
        self.support_vectors_ = X[machine.support_]
        self.dual_coef_ = machine.dual_coef_[0]
        self.intercept_ = float(machine.intercept_[0])
        return self

    def _scorer(self, members: Members) -> Scorer:
        kernel = QuantumKernelSum(
            self.support_vectors_,
            self.dual_coef_,
            self.intercept_,
            self.feature_map,
            self.shots,
            self.seed_,
            self.device,
        )
        return Chain([self.scaler_], kernel)


SPEC = ModelSpec(
    "qsvm",
    "QSVM",
    QuantumKernelSVC,
    grid={"C": [10, 30, 100], "bandwidth": [0.2, 0.3]},
    most_rows=2000,
    most_columns=8,
    seedless_settings={"feature_map", "scaling", "bandwidth", "C"},
)
