"""The peers of the gradients benchmark, in double precision. They are handed the encoded states.

Each returns a function from weights to the summed squared error of the parity, and its gradient.
"""

from itertools import combinations, pairwise

import jax
import numpy as np
import pennylane as qml
import tensorcircuit as tc

jax.config.update("jax_enable_x64", True)
tc.set_backend("jax")
tc.set_dtype("complex128")


def two_local(weights, qubits, entanglement, ry, rz, cz):
    # These libraries have Qiskit's last qubit as their first wire.
    wires = range(qubits - 1, -1, -1)
    pairs = list(combinations(wires, 2) if entanglement == "full" else pairwise(wires))
    for layer, angles in enumerate(weights.reshape(-1, 2, qubits)):
        for pair in pairs if layer else []:
            cz(*pair)
        for qubit, wire in enumerate(wires):
            ry(wire, theta=angles[0, qubit])
            rz(wire, theta=angles[1, qubit])


def tensorcircuit(qubits, entanglement, states, targets):
    signs = (-1.0) ** np.bitwise_count(np.arange(2**qubits))

    def parity(weights, state):
        circuit = tc.Circuit(qubits, inputs=state)
        two_local(weights, qubits, entanglement, circuit.ry, circuit.rz, circuit.cz)
        final = circuit.state()
        return (final.real**2 + final.imag**2) @ signs

    def loss(weights, states):
        return ((jax.vmap(parity, in_axes=(None, 0))(weights, states) - targets) ** 2).sum()

    step, states = jax.jit(jax.value_and_grad(loss)), jax.numpy.asarray(states)
    return lambda weights: jax.block_until_ready(step(weights, states))


def lightning(qubits, entanglement, states, targets):
    gates = {
        "ry": lambda wire, theta: qml.RY(theta, wire),
        "rz": lambda wire, theta: qml.RZ(theta, wire),
        "cz": lambda *wires: qml.CZ(wires),
    }

    @qml.qnode(qml.device("lightning.qubit", wires=qubits), diff_method="adjoint")
    def parities(weights):
        qml.StatePrep(states, range(qubits))
        two_local(weights, qubits, entanglement, **gates)
        return qml.expval(qml.prod(*map(qml.Z, range(qubits))))

    gradient = qml.grad(lambda weights: ((parities(weights) - targets) ** 2).sum())

    def loss_and_gradient(weights):
        slopes = gradient(qml.numpy.array(weights, requires_grad=True))
        return gradient.forward, slopes

    return loss_and_gradient
