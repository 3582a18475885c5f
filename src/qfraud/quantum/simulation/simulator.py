"""The simulator as users call it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from qiskit.circuit import Parameter, QuantumCircuit

from qfraud.core.errors import QfraudError
from qfraud.quantum.circuits.rewriting import is_raw_vector, plain_circuit
from qfraud.quantum.simulation.batch import WORKING_COPIES, Batch, States, off_breaks, with_weights
from qfraud.quantum.simulation.limits import block_rows, require_states, require_width
from qfraud.quantum.simulation.observables import Observables
from qfraud.quantum.simulation.parts import independent_qubits, joined_states, split

Loss = Callable[[np.ndarray, slice], tuple[float, np.ndarray]]


class Simulator:
    """Runs one Qiskit circuit on many rows at once, exactly.

    Parameters
    ----------
    circuit : any unitary circuit. Final measurements are dropped.
    inputs : the parameters that take a row's values, in the order of its columns.

    Attributes
    ----------
    weights : the other parameters, in Qiskit's order. They have one value for all rows.
    """

    def __init__(self, circuit: QuantumCircuit, inputs: Sequence[Parameter] = ()) -> None:
        if not isinstance(circuit, QuantumCircuit) or not circuit.num_qubits:
            raise QfraudError(f"circuit must be a Qiskit circuit with at least one qubit; got {circuit!r}.")
        self.inputs, own = list(inputs), set(circuit.parameters)
        if len(own.intersection(self.inputs)) != len(self.inputs):
            raise QfraudError("inputs must be parameters of the circuit, each given once.")
        trained = own.difference(self.inputs)
        self.weights = [parameter for parameter in circuit.parameters if parameter in trained]
        self.qubits: int = circuit.num_qubits
        circuit = plain_circuit(circuit, from_zero=True)
        if any(is_raw_vector(step.operation) for step in circuit.data):
            raise QfraudError("raw_feature_vector has no gates until it is bound. It runs in a model's feature_map.")
        groups = self._independent_qubits(circuit)
        require_width(max(map(len, groups)))
        self.parts = split(circuit, groups, self.inputs, self.weights)

    def _independent_qubits(self, circuit: QuantumCircuit) -> list[list[int]]:
        return independent_qubits(circuit)

    def _beginning(self, X: np.ndarray) -> States:
        return [part.beginning.program.run(X[:, part.beginning.places]) for part in self.parts]

    def batch(self, X: np.ndarray, keep: bool = False) -> Batch:
        return Batch(self.parts, self._beginning, X, keep)

    def prepare(self, observables: Sequence[Any]) -> Observables:
        return Observables(observables, [part.qubits for part in self.parts])

    def part_states(self, X: np.ndarray, weights: np.ndarray) -> States:
        """For each part, a column for each row."""
        result = [np.empty((part.size, len(X)), complex) for part in self.parts]

        def store(states: States, rows: slice) -> None:
            for whole, own in zip(result, states):
                whole[:, rows] = own

        self.batch(X).map(store, weights)
        return result

    def states(self, X: Any = None, weights: Any = ()) -> np.ndarray:
        """A row of 2**qubits amplitudes for each row of X, in Qiskit's order."""
        X = self._rows(X)
        require_states(self.qubits, len(X))
        return joined_states(self.parts, self.part_states(X, self._weights(weights))).T

    def expectations(self, observables: Any, X: Any = None, weights: Any = ()) -> np.ndarray:
        """An observable's mean for each row. A list of observables gives a column for each.

        An observable is a `SparsePauliOp`, or a label such as "ZI", in which qubit 0 is the last.
        """
        values = self.batch(self._rows(X)).expectations(self.prepare(_as_list(observables)), self._weights(weights))
        return values if _is_list(observables) else values[:, 0]

    def gradients(self, observable: Any, X: Any = None, weights: Any = ()) -> np.ndarray:
        """For each row, the gradient of an observable's mean in the weights."""
        X, prepared = self._rows(X), self.prepare([observable])
        values = with_weights(X, off_breaks(self.parts, self._weights(weights)))
        gradients = np.zeros(values.shape)
        layers = sum(len(part.rest.row_by_row.layers) for part in self.parts)
        step = block_rows(max(part.size for part in self.parts), 2 * layers + WORKING_COPIES)
        for rows in (slice(start, start + step) for start in range(0, len(X), step)):
            programs = [part.rest.row_by_row.bind(values[rows, part.rest.places]) for part in self.parts]
            traces = [program.trace(states) for program, states in zip(programs, self._beginning(X[rows]))]
            states = [trace[-1] for trace in traces]
            pulls = prepared.pulls(states, prepared.part_means(states), np.ones((len(X[rows]), 1)))
            for part, program, trace, pull in zip(self.parts, programs, traces, pulls):
                gradients[rows, part.rest.places] += program.gradient(program.slopes(trace, pull)).T
        return gradients[:, X.shape[1] :]

    def objective(self, observables: Any, X: Any, loss: Loss) -> Callable[[Any], tuple[float, np.ndarray]]:
        """A function from weights to a loss and its gradient, as `scipy.optimize.minimize(jac=True)` takes.

        `loss(means, rows)` gets the expectations of a slice of the rows. It returns their loss, and its slope in each.
        """
        batch, prepared = self.batch(self._rows(X), keep=True), self.prepare(_as_list(observables))

        def loss_and_gradient(weights: Any) -> tuple[float, np.ndarray]:
            losses: dict[int, float] = {}

            def slopes_at(values: np.ndarray, rows: slice) -> np.ndarray:
                losses[rows.start], slopes = loss(values if _is_list(observables) else values[:, 0], rows)
                return np.reshape(slopes, values.shape)

            gradient = batch.expectations_and_gradient(prepared, self._weights(weights), slopes_at)[1]
            return float(sum(losses[start] for start in sorted(losses))), gradient

        return loss_and_gradient

    def _rows(self, X: Any) -> np.ndarray:
        X = np.zeros((1, 0)) if X is None else np.asarray(X, float)
        if X.ndim != 2 or X.shape[1] != len(self.inputs) or not len(X):
            raise QfraudError(
                f"X must have rows of {len(self.inputs)} values, one for each input; got shape {X.shape}."
            )
        return X

    def _weights(self, weights: Any) -> np.ndarray:
        weights = np.asarray(weights, float)
        if weights.shape != (len(self.weights),):
            raise QfraudError(f"The circuit has {len(self.weights)} weights; got shape {weights.shape}.")
        return weights


class FromStates(Simulator):
    """A circuit without inputs, which starts from the state that `first_states` makes of each row."""

    def __init__(self, circuit: QuantumCircuit, first_states: Callable[[np.ndarray], np.ndarray]) -> None:
        super().__init__(circuit)
        self._first_states = first_states

    def _independent_qubits(self, circuit: QuantumCircuit) -> list[list[int]]:
        return [list(range(circuit.num_qubits))]

    def _beginning(self, X: np.ndarray) -> States:
        return [self.parts[0].beginning.program.bind(np.zeros(0)).evolve(self._first_states(X))]


def _is_list(observables: Any) -> bool:
    return isinstance(observables, list | tuple)


def _as_list(observables: Any) -> Sequence[Any]:
    return observables if _is_list(observables) else [observables]
