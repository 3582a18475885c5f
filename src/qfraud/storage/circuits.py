"""A user's Qiskit circuit as data: plain gates, and formulas for their angles."""

import operator
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from qiskit.circuit import (
    Barrier,
    Delay,
    Instruction,
    Parameter,
    ParameterExpression,
    ParameterVector,
    ParameterVectorElement,
    QuantumCircuit,
)
from qiskit.circuit.library import UnitaryGate

from qfraud.operations.base import require, require_floats
from qfraud.quantum.circuits.gates import CircuitPower, DiagonalEvolution
from qfraud.quantum.circuits.rewriting import (
    RAW_VECTOR,
    STANDARD_GATES,
    is_raw_vector,
    keeping_parameters,
    plain_circuit,
)

# Far more than a table has columns.
MOST_QUBITS = 10_000
# SymPy's names for what a Qiskit expression can do.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Add": lambda *terms: reduce(operator.add, terms),
    "Mul": lambda *factors: reduce(operator.mul, factors),
    "Pow": operator.pow,
    "Abs": ParameterExpression.abs,
    "sign": ParameterExpression.sign,
    "conjugate": ParameterExpression.conjugate,
    "exp": ParameterExpression.exp,
    "log": ParameterExpression.log,
    "sin": ParameterExpression.sin,
    "cos": ParameterExpression.cos,
    "tan": ParameterExpression.tan,
    "asin": ParameterExpression.arcsin,
    "acos": ParameterExpression.arccos,
    "atan": ParameterExpression.arctan,
}


@dataclass
class SavedParameter:
    """Its own name, or its vector's. Names decide which column a parameter takes."""

    name: str
    in_vector: bool


@dataclass
class Formula:
    """One of `FUNCTIONS` on numbers and formulas, or "parameter" on a place among the circuit's parameters."""

    function: str
    arguments: list[Any]


@dataclass
class SavedGate:
    name: str
    qubits: list[int]
    angles: list[float | Formula]
    # A unitary's matrix, or a diagonal evolution's energies.
    array: np.ndarray | None = None
    # A power's circuit and exponent.
    base: QuantumCircuit | None = None
    exponent: float = 1.0

    def build(self, parameters: list[Parameter]) -> Instruction:
        angles = [_expression(angle, parameters) for angle in self.angles]
        if self.base is not None:
            return CircuitPower(self.base, self.exponent, angles)
        if self.array is not None and self.name == "unitary":
            return UnitaryGate(self.array)
        if self.array is not None:
            require_floats(self.array, 2 ** len(self.qubits))
            return DiagonalEvolution(self.array, *angles)
        if self.name == "raw_vector":
            return Instruction(RAW_VECTOR, len(self.qubits), 0, angles)
        return STANDARD_GATES[self.name].base_class(*angles)


@dataclass
class SavedCircuit:
    qubits: int
    parameters: list[SavedParameter]
    phase: float | Formula
    gates: list[SavedGate]

    def build(self) -> QuantumCircuit:
        require(0 < self.qubits <= MOST_QUBITS, "a circuit has too many qubits, or none")
        sizes = Counter(parameter.name for parameter in self.parameters if parameter.in_vector)
        vectors = {name: iter(ParameterVector(name, size)) for name, size in sizes.items()}
        parameters = [next(vectors[one.name]) if one.in_vector else Parameter(one.name) for one in self.parameters]
        circuit = QuantumCircuit(self.qubits, global_phase=_expression(self.phase, parameters))
        for gate in self.gates:
            require(all(0 <= qubit < self.qubits for qubit in gate.qubits), "a gate is on no qubit")
            circuit.append(gate.build(parameters), gate.qubits)
        return keeping_parameters(circuit, parameters)


def describe_circuit(source: Any) -> SavedCircuit:
    require(isinstance(source, QuantumCircuit), f"a {type(source).__name__} is not data")
    circuit = plain_circuit(source, from_zero=True)
    places = {parameter.name: place for place, parameter in enumerate(circuit.parameters)}
    gates = [
        _describe_gate(step.operation, [circuit.find_bit(qubit).index for qubit in step.qubits], places)
        for step in circuit.data
        if not isinstance(step.operation, Barrier | Delay)
    ]
    parameters = [
        SavedParameter(one.vector.name, True)
        if isinstance(one, ParameterVectorElement)
        else SavedParameter(one.name, False)
        for one in circuit.parameters
    ]
    return SavedCircuit(circuit.num_qubits, parameters, _describe_angle(circuit.global_phase, places), gates)


def _describe_gate(gate: Instruction, qubits: list[int], places: dict[str, int]) -> SavedGate:
    if isinstance(gate, UnitaryGate):
        return SavedGate("unitary", qubits, [], array=gate.to_matrix())
    angles = [_describe_angle(angle, places) for angle in gate.params]
    if isinstance(gate, DiagonalEvolution):
        return SavedGate(gate.name, qubits, angles, array=gate.energies.astype(float))
    if isinstance(gate, CircuitPower):
        return SavedGate(gate.name, qubits, angles, base=gate.base, exponent=gate.exponent)
    return SavedGate("raw_vector" if is_raw_vector(gate) else gate.name, qubits, angles)


def _describe_angle(angle: Any, places: dict[str, int]) -> float | Formula:
    import sympy

    def describe(term: Any) -> float | Formula:
        if term.is_number:
            return float(term)
        if term.is_Symbol:
            return Formula("parameter", [places[term.name]])
        require(type(term).__name__ in FUNCTIONS, f"an angle uses {type(term).__name__}")
        return Formula(type(term).__name__, [describe(argument) for argument in term.args])

    return describe(sympy.sympify(angle.sympify())) if isinstance(angle, ParameterExpression) else float(angle)


def _expression(angle: float | Formula, parameters: list[Parameter]) -> Any:
    if not isinstance(angle, Formula):
        return float(angle)
    if angle.function == "parameter":
        (place,) = angle.arguments
        require(place >= 0, "an index is out of range")
        return parameters[place]
    return FUNCTIONS[angle.function](*(_expression(argument, parameters) for argument in angle.arguments))
