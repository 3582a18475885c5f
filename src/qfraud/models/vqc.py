"""A variational quantum classifier."""

from typing import Any

import numpy as np

from qfraud.core.arrays import distinct_rows
from qfraud.core.errors import QfraudError, check_count
from qfraud.models.circuit_scaling import fit_circuit_scaler
from qfraud.models.common.base import BinaryClassifier, Members, check_flag
from qfraud.models.common.spec import ModelSpec
from qfraud.operations.base import Scorer
from qfraud.operations.composition import Chain
from qfraud.operations.variational import VariationalCircuit
from qfraud.quantum.ansatz import ansatz_program, check_own_ansatz
from qfraud.quantum.device import check_training_device
from qfraud.quantum.encodings import check_column_order, encoding_for
from qfraud.quantum.variational import positive_outcomes, train_on_states, train_weights

EVALUATIONS_PER_WEIGHT = 10


class VariationalClassifier(BinaryClassifier):
    """P(fraud | x) is the probability of odd parity in ansatz(weights) state(x). COBYLA fits the weights.

    Parameters
    ----------
    feature_map, scaling, bandwidth : as in `QuantumKernelSVC`.
    ansatz : "two_local", "sim1" to "sim19", or a Qiskit circuit, which is used as it is. All its parameters
        are weights, and `weights_` follows `ansatz.parameters`.
    layers : repetitions of a named ansatz; "auto" is 2.
    max_iter : loss evaluations; "auto" is ten for each weight, and at least 100.
    readout : what means fraud. "parity" is an odd number of ones, as in Ray's text. "first_qubit" is a 1 on
        qubit 0, and "first_qubit_zero" a 0 there, as in Ray's notebooks.
    device : an `IBMDevice` that runs predictions, and `fit` too if `train_on_device`.
    """

    takes_a_qubit_per_column = True
    scores_mean_readout = True

    def __init__(
        self,
        feature_map: Any = "zz",
        ansatz: Any = "two_local",
        layers: int | str = "auto",
        max_iter: int | str = "auto",
        scaling: str | None = "auto",
        random_state: Any = None,
        *,
        bandwidth: float | str = "auto",
        readout: str = "parity",
        device: Any = None,
        train_on_device: bool = False,
    ) -> None:
        self.feature_map = feature_map
        self.ansatz = ansatz
        self.layers = layers
        self.max_iter = max_iter
        self.scaling = scaling
        self.random_state = random_state
        self.bandwidth = bandwidth
        self.readout = readout
        self.device = device
        self.train_on_device = train_on_device

    def fit(self, X: Any, y: Any) -> "VariationalClassifier":
        if self.max_iter != "auto":
            check_count("max_iter", self.max_iter)
        check_flag("train_on_device", self.train_on_device)
        check_training_device(self.device, self.train_on_device)
        X, is_fraud = self._training_data(X, y, keep_units=self.scaling is None)
        check_column_order(self.feature_map, self._feature_names())
        self.scaler_ = fit_circuit_scaler(X, self.scaling, self.bandwidth, self.feature_map)
        rows, position = distinct_rows(self.scaler_(X))
        encoding = encoding_for(self.feature_map, X.shape[1])
        check_own_ansatz(self.ansatz, self.layers, encoding.data_parameters)
        program = ansatz_program(self.ansatz, encoding.qubits, self.layers)
        size = len(program.table.parameters)
        if not size:
            raise QfraudError("ansatz has no parameters to train.")
        budget = max(100, EVALUATIONS_PER_WEIGHT * size) if self.max_iter == "auto" else int(self.max_iter)
        positive = positive_outcomes(self.readout, encoding.qubits)
        if self.train_on_device:
            self.device.check_budget(len(rows), jobs=budget)
            self.weights_, self.loss_curve_ = train_weights(
                lambda weights: self._circuit(weights).measure(self.device, rows)[position],
                is_fraud,
                size,
                budget,
                self._seed(),
            )
        else:
            self.weights_, self.loss_curve_ = train_on_states(
                program, encoding.states(rows), position, is_fraud, positive, budget, self._seed()
            )
        self.n_iter_ = len(self.loss_curve_)
        return self

    def _scorer(self, members: Members) -> Scorer:
        return Chain([self.scaler_], self._circuit(self.weights_))

    def _circuit(self, weights: np.ndarray) -> VariationalCircuit:
        return VariationalCircuit(self.feature_map, self.ansatz, self.layers, self.readout, weights, self.device)

    def predict_proba(self, X: Any) -> np.ndarray:
        X = self._scoring_data(X)
        return self._class_probabilities(self._circuit(self.weights_).probability(self.scaler_(X)))


SPEC = ModelSpec(
    "vqc",
    "VQC",
    VariationalClassifier,
    grid={"bandwidth": [0.3, 0.6], "max_iter": [200]},
    most_rows=1000,
    most_columns=8,
)
