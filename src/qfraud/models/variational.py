"""A variational quantum classifier."""

from typing import Any

import numpy as np

from qfraud.core.arrays import distinct_rows, map_rows
from qfraud.core.errors import QfraudError, check_count
from qfraud.models.base import BinaryClassifier, two_columns
from qfraud.models.scaling import fit_circuit_scaler, scaled
from qfraud.quantum.ansatz import ansatz_circuit, ansatz_program
from qfraud.quantum.device import in_sequence
from qfraud.quantum.encodings import encoding_for
from qfraud.quantum.simulator import BLOCK_STATES
from qfraud.quantum.variational import positive_outcomes, reader, train_on_states, train_weights

EVALUATIONS_PER_WEIGHT = 10


class VariationalClassifier(BinaryClassifier):
    """P(fraud | x) is the probability of odd parity in ansatz(weights) state(x). COBYLA fits the weights.

    Parameters
    ----------
    feature_map, scaling, bandwidth : as in `QuantumKernelSVC`.
    ansatz : "two_local", "sim1" to "sim19", or a Qiskit circuit, which is used as it is.
    layers : repetitions of a named ansatz.
    max_iter : loss evaluations; "auto" is ten for each weight, and at least 100.
    readout : "parity", as in Ray's text, or "first_qubit", as in the library that Ray used.
    device : an `IBMDevice` that runs predictions, and `fit` too if `train_on_device`.
    """

    def __init__(
        self,
        feature_map: Any = "zz",
        ansatz: Any = "two_local",
        layers: int = 2,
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
        X, is_fraud = self._training_data(X, y)
        self.scaler_ = fit_circuit_scaler(X, self.scaling, self.bandwidth, self.feature_map)
        rows, position = distinct_rows(scaled(self.scaler_, X))
        encoding = encoding_for(self.feature_map, X.shape[1])
        program = ansatz_program(self.ansatz, encoding.qubits, self.layers)
        size = len(program.table.parameters)
        if not size:
            raise QfraudError("ansatz has no parameters to train.")
        budget = max(100, EVALUATIONS_PER_WEIGHT * size) if self.max_iter == "auto" else int(self.max_iter)
        positive = positive_outcomes(self.readout, encoding.qubits)
        if self.device is not None and self.train_on_device:
            self.device.check_budget(len(rows), jobs=budget)
            self.weights_, self.loss_curve_ = train_weights(
                lambda weights: self._measure(rows, weights)[position], is_fraud, size, budget, self._seed()
            )
        else:
            self.weights_, self.loss_curve_ = train_on_states(
                program, encoding.states(rows), position, is_fraud, positive, budget, self._seed()
            )
        self.n_iter_ = len(self.loss_curve_)
        return self

    def _measure(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        encoding = encoding_for(self.feature_map, rows.shape[1])
        circuit = in_sequence(encoding.circuit, ansatz_circuit(self.ansatz, encoding.qubits, self.layers))
        values = np.hstack([encoding.circuit_values(rows), np.tile(weights, (len(rows), 1))])
        outcomes = self.device.distributions(circuit, values)
        return outcomes[:, positive_outcomes(self.readout, encoding.qubits)].sum(axis=1).clip(0, 1)

    def predict_proba(self, X: Any) -> np.ndarray:
        X = self._scoring_data(X)
        X = scaled(self.scaler_, X)
        if self.device is not None:
            rows, position = distinct_rows(X)
            return two_columns(self._measure(rows, self.weights_)[position])
        encoding = encoding_for(self.feature_map, X.shape[1])
        program = ansatz_program(self.ansatz, encoding.qubits, self.layers)
        read = reader(program, self.weights_, positive_outcomes(self.readout, encoding.qubits), len(X))
        return two_columns(map_rows(lambda rows: read(encoding.states(rows)), X, program.size, least=BLOCK_STATES))

    def decision_function(self, X: Any) -> np.ndarray:
        return 2 * self.predict_proba(X)[:, 1] - 1
