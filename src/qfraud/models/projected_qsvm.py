"""A support vector machine on a projected quantum kernel (Huang et al. 2021)."""

from typing import Any

from sklearn.svm import SVC

from qfraud.core.errors import check_count, check_number
from qfraud.models.circuit_classifier import CircuitClassifier
from qfraud.models.common.base import Members
from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Chain
from qfraud.operations.kernels import RbfSum
from qfraud.operations.quantum_kernel import Project


class ProjectedKernelSVC(CircuitClassifier):
    """An SVM on K(a, b) = exp(-gamma |r(a) - r(b)|^2 / v), where r holds the means of X, Y and Z on each qubit.

    v is the sum of their variances over the training rows. A row takes three circuits on a device, where the fidelity
    kernel takes one for each pair of rows.

    Parameters
    ----------
    gamma : how fast the kernel falls off.
    The others are as in `QuantumKernelSVC`.
    """

    def __init__(
        self,
        feature_map: Any = "zz_groups",
        scaling: str | None = "auto",
        *,
        bandwidth: float | str = "auto",
        C: float = 1.0,
        gamma: float = 1.0,
        class_weight: Any = None,
        shots: int | None = None,
        device: Any = None,
        train_on_device: bool = False,
        random_state: Any = None,
    ) -> None:
        self.feature_map = feature_map
        self.scaling = scaling
        self.bandwidth = bandwidth
        self.C = C
        self.gamma = gamma
        self.class_weight = class_weight
        self.shots = shots
        self.device = device
        self.train_on_device = train_on_device
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "ProjectedKernelSVC":
        check_number("C", self.C)
        check_number("gamma", self.gamma)
        check_count("shots", 1 if self.shots is None else self.shots)
        device = self._training_device(self.shots)
        rows = self._scaled_rows(X, y, sample_weight, self.feature_map).merged()
        self.seed_ = self._seed() if self.shots else 0
        projected = Project(self.feature_map, self.shots, self.seed_, device)(rows.X)
        variance = rows.shares @ ((projected - rows.shares @ projected) ** 2).sum(axis=1)
        # Below this, the rows differ by rounding alone.
        self.gamma_ = float(self.gamma / variance) if variance > 1e-20 else float(self.gamma)
        machine = SVC(C=self.C, gamma=self.gamma_).fit(projected, rows.is_fraud, rows.weights)
        self.support_vectors_, self.dual_coef_ = machine.support_vectors_, machine.dual_coef_[0]
        self.intercept_ = float(machine.intercept_[0])
        return self

    def _scorer(self, members: Members) -> Scorer:
        project = Project(self.feature_map, self.shots, self.seed_, self.device)
        kernel = RbfSum(self.support_vectors_, self.dual_coef_, self.intercept_, sigma=(2 * self.gamma_) ** -0.5)
        return Chain([self.scaler_, project], kernel)


SPEC = ModelSpec(
    "projected_qsvm",
    "projected QSVM",
    ProjectedKernelSVC,
    grid={"C": [3, 10, 30], "gamma": [0.1, 0.3], "bandwidth": [0.3]},
    most_rows=4000,
    most_columns=8,
    seedless_settings={"feature_map", "scaling", "bandwidth", "C", "gamma", "class_weight"},
)
