"""A support vector machine on a quantum kernel."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from qfraud.core.errors import QfraudError, check_count, check_number
from qfraud.models.circuit_classifier import CircuitClassifier
from qfraud.models.common.base import Members
from qfraud.models.common.reduced import balanced_sample
from qfraud.models.common.spec import ModelSpec
from qfraud.models.common.weights import TrainingRows
from qfraud.operations.base import Scorer, Transform
from qfraud.operations.composition import Chain
from qfraud.operations.quantum_kernel import QuantumKernelSum
from qfraud.operations.scaling import Stretch
from qfraud.quantum.kernels.alignment import align, bound, trainable_parameters
from qfraud.quantum.kernels.fidelity import QuantumKernel

# Alignment takes time with the square of its rows, and a few weights need no more than these.
ALIGNED_ROWS = 400


class QuantumKernelSVC(CircuitClassifier):
    """Flags x where sum_i a_i |<state(x_i)|state(x)>|^2 + b > 0.

    Parameters
    ----------
    feature_map : "z", "zz", "zz_groups" (ZZ on up to eight columns at a time), "amplitude", or a Qiskit circuit with
        one parameter for each column.
    scaling : "auto" scales columns by rank; None leaves them raw, as Ray does.
    bandwidth : the length of the interval that columns are scaled to. It needs scaling="auto".
    C, tol : the SVM's penalty, and its solver's tolerance.
    align : evaluations of kernel-target alignment, which first trains a weight for each column on the simulator.
    trainable : further parameters of a Qiskit `feature_map`, or their names, for alignment to train.
    class_weight : "balanced", or a weight for each label.
    shots : measurements for each kernel entry; None is exact. An `IBMDevice` or `QiskitDevice` has its own.
    device : one of those, a Qiskit simulator or an Aer noise model. It measures the kernel at prediction, and at
        `fit` if `train_on_device`.

    Attributes
    ----------
    feature_map_, input_weights_, alignment_curve_ : the map with its `trainable` parameters bound, the columns'
        weights, and the alignment at each evaluation.
    """

    def __init__(
        self,
        feature_map: Any = "zz",
        scaling: str | None = "auto",
        *,
        bandwidth: float | str = "auto",
        C: float = 1.0,
        tol: float = 1e-3,
        align: int = 0,
        trainable: Any = None,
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
        self.tol = tol
        self.align = align
        self.trainable = trainable
        self.class_weight = class_weight
        self.shots = shots
        self.device = device
        self.train_on_device = train_on_device
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "QuantumKernelSVC":
        check_number("C", self.C)
        check_number("tol", self.tol)
        check_count("align", self.align, least=0)
        device, trained = self._training_device(self.shots), trainable_parameters(self.feature_map, self.trainable)
        if trained and not self.align:
            raise QfraudError("trainable needs align above 0, such as align=30.")
        rows = self._scaled_rows(X, y, sample_weight, bound(self.feature_map, trained, np.zeros(len(trained))))
        self.seed_ = self._seed() if self.shots or self.align else 0
        self.feature_map_ = self.feature_map
        self._stretch: Stretch | None = None
        if self.align:
            rows = replace(rows, X=self._align(rows, trained)(rows.X))
        kernel = QuantumKernel(self.feature_map_, self.shots, self.seed_, device)
        with config_context(assume_finite=True):
            machine = SVC(kernel="precomputed", C=self.C, tol=self.tol)
            machine.fit(kernel.evaluate(rows.X), rows.is_fraud, rows.weights)
        self.smallest_eigenvalue_ = kernel.smallest_eigenvalue
        self.support_vectors_ = rows.X[machine.support_]
        self.dual_coef_ = machine.dual_coef_[0]
        self.intercept_ = float(machine.intercept_[0])
        return self

    def _align(self, rows: TrainingRows, trained: list[Any]) -> Transform:
        sample = rows[balanced_sample(rows.is_fraud, ALIGNED_ROWS, self.seed_)]
        labelled = (sample.X, sample.is_fraud, sample.shares)
        aligned = align(self.feature_map, trained, *labelled, centre=self._centre, budget=self.align, seed=self.seed_)
        self.feature_map_, self.input_weights_ = aligned.feature_map, aligned.input_weights
        self.alignment_curve_ = aligned.curve
        self._stretch = Stretch(self._centre, self.input_weights_)
        return self._stretch

    def _scorer(self, members: Members) -> Scorer:
        sums = (self.support_vectors_, self.dual_coef_, self.intercept_)
        kernel = QuantumKernelSum(*sums, self.feature_map_, self.shots, self.seed_, self.device)
        return Chain([self.scaler_] if self._stretch is None else [self.scaler_, self._stretch], kernel)


SPEC = ModelSpec(
    "qsvm",
    "QSVM",
    QuantumKernelSVC,
    grid={"C": [10, 30, 100], "bandwidth": [0.2, 0.3]},
    most_rows=2000,
    most_columns=8,
    seedless_settings={"feature_map", "scaling", "bandwidth", "C", "tol", "class_weight"},
)
