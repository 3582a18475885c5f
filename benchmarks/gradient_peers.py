"""The peers of the gradients benchmark, in double precision. Each is handed the encoded states, so it pays no encoding.

Each returns a function from weights to the summed squared error of the parity, and its gradient.
"""

import jax
import numpy as np
import pennylane as qml
import tensorcircuit as tc

jax.config.update("jax_enable_x64", True)
tc.set_backend("jax")
tc.set_dtype("complex128")


def two_local(weights, qubits, ry, rz, cz):
    """These libraries have Qiskit's last qubit as their first wire."""
    wires = range(qubits - 1, -1, -1)
    for layer, angles in enumerate(weights.reshape(-1, 2, qubits)):
        for one in range(qubits if layer else 0):
            for other in range(one + 1, qubits):
                cz(wires[one], wires[other])
        for qubit, wire in enumerate(wires):
            ry(angles[0, qubit], wire)
            rz(angles[1, qubit], wire)


def compiled(parities, states, targets):
    states, targets = jax.numpy.asarray(states), jax.numpy.asarray(targets)
    step = jax.jit(jax.value_and_grad(lambda weights, states: ((parities(weights, states) - targets) ** 2).sum()))
    return lambda weights: jax.block_until_ready(step(weights, states))


def tensorcircuit(qubits, states, targets):
    signs = (-1.0) ** np.bitwise_count(np.arange(2**qubits))

    def parity(weights, state):
        circuit = tc.Circuit(qubits, inputs=state)
        ry, rz = (
            (lambda angle, wire: circuit.ry(wire, theta=angle)),
            (lambda angle, wire: circuit.rz(wire, theta=angle)),
        )
        two_local(weights, qubits, ry, rz, circuit.cz)
        final = circuit.state()
        return (final.real**2 + final.imag**2) @ signs

    return compiled(jax.vmap(parity, in_axes=(None, 0)), states, targets)


def pennylane_node(qubits, device, **options):
    @qml.qnode(qml.device(device, wires=qubits), **options)
    def parities(weights, states):
        qml.StatePrep(states, range(qubits))
        two_local(weights, qubits, qml.RY, qml.RZ, lambda *wires: qml.CZ(wires))
        return qml.expval(qml.prod(*map(qml.Z, range(qubits))))

    return parities


def pennylane_jax(qubits, states, targets):
    return compiled(pennylane_node(qubits, "default.qubit", interface="jax"), states, targets)


def lightning(qubits, states, targets):
    parities = pennylane_node(qubits, "lightning.qubit", diff_method="adjoint")
    gradient = qml.grad(lambda weights: ((parities(weights, states) - targets) ** 2).sum())

    def loss_and_gradient(weights):
        slopes = gradient(qml.numpy.array(weights, requires_grad=True))
        return gradient.forward, slopes

    return loss_and_gradient
