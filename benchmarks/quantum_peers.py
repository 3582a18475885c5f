"""Ray's QSVM and VQC on other libraries, in double precision. Each returns scores for the test rows."""

from itertools import combinations

import jax
import jax.numpy as jnp
import numpy as np
import pennylane as qml
from qiskit.circuit.library import zz_feature_map
from qiskit_machine_learning.algorithms import QSVC
from qiskit_machine_learning.kernels import FidelityStatevectorKernel
from scipy.optimize import minimize
from sklearn.svm import SVC
from squlearn import Executor
from squlearn.encoding_circuit import QiskitEncodingCircuit
from squlearn.kernel import FidelityKernel

jax.config.update("jax_enable_x64", True)
QUBITS = 7
# Qiskit's qubit 0 is the last wire, so that both order their amplitudes alike.
DEVICE = qml.device("default.qubit", wires=list(reversed(range(QUBITS))))
ODD = np.bitwise_count(np.arange(2**QUBITS)) % 2.0


def zz_map(X):
    for _ in range(2):
        for q in range(QUBITS):
            qml.Hadamard(q)
            qml.RZ(2 * X[:, q], q)
        for a, b in combinations(range(QUBITS), 2):
            qml.IsingZZ(2 * (np.pi - X[:, a]) * (np.pi - X[:, b]), [a, b])


def two_local(weights):
    for layer, (ry, rz) in enumerate(weights.reshape(3, 2, QUBITS)):
        for pair in combinations(range(QUBITS), 2) if layer else ():
            qml.CZ(pair)
        for q in range(QUBITS):
            qml.RY(ry[q], q)
            qml.RZ(rz[q], q)


@qml.qnode(DEVICE)
def states(X):
    zz_map(X)
    return qml.state()


@qml.qnode(DEVICE)
def outcomes(X, weights):
    zz_map(X)
    two_local(weights)
    return qml.probs()


jitted_states = jax.jit(states)
jitted_parity = jax.jit(lambda X, weights: outcomes(X, weights) @ ODD)


@jax.jit
def parity_by_gates(encoded, weights):
    """The ansatz written directly in JAX, applied to states that were encoded once."""
    bits = (np.arange(2**QUBITS)[:, None] >> np.arange(QUBITS)) & 1
    signs = (-1.0) ** (bits.sum(axis=1) * (bits.sum(axis=1) - 1) // 2)
    for layer, (ry, rz) in enumerate(weights.reshape(3, 2, QUBITS)):
        encoded = encoded * signs if layer else encoded
        for q in range(QUBITS):
            cos, sin = jnp.cos(ry[q] / 2), jnp.sin(ry[q] / 2)
            halves = encoded.reshape(len(encoded), -1, 2, 2**q)
            zero, one = halves[:, :, 0], halves[:, :, 1]
            encoded = jnp.stack([cos * zero - sin * one, sin * zero + cos * one], axis=2).reshape(len(encoded), -1)
        encoded = encoded * jnp.exp(1j * (bits @ rz))
    return jnp.abs(encoded) ** 2 @ ODD


def _svm_on_states(encode, X, y, test):
    train = np.asarray(encode(X))
    machine = SVC(kernel="precomputed").fit(np.abs(train @ train.conj().T) ** 2, y)
    return machine.decision_function(np.abs(np.asarray(encode(test)) @ train.conj().T) ** 2)


def qsvm_pennylane(X, y, test):
    return _svm_on_states(states, X, y, test)


def qsvm_pennylane_jax(X, y, test):
    return _svm_on_states(jitted_states, X, y, test)


def qsvm_qiskit(X, y, test):
    kernel = FidelityStatevectorKernel(feature_map=zz_feature_map(QUBITS))
    return QSVC(quantum_kernel=kernel).fit(X, y).decision_function(test)


def qsvm_squlearn(X, y, test):
    circuit = QiskitEncodingCircuit(zz_feature_map, feature_dimension=QUBITS)
    kernel = FidelityKernel(circuit, Executor("qulacs"))
    return SVC(kernel="precomputed").fit(kernel.evaluate(X), y).decision_function(kernel.evaluate(test, X))


def _train(parity, X, y, test, start):
    def loss(weights):
        odd = np.asarray(parity(X, weights))
        return -np.log2(np.where(y == 1, odd, 1 - odd).clip(1e-10)).mean()

    return np.asarray(parity(test, minimize(loss, start, method="COBYLA", options={"maxiter": 100}).x))


def vqc_pennylane_jax(X, y, test, start):
    return _train(jitted_parity, X, y, test, start)


def vqc_pre_encoded(X, y, test, start):
    return _train(parity_by_gates, jitted_states(X), y, jitted_states(test), start)
