"""Our simulation of a device's noise, against Aer's density matrices and the runtime's own Sampler."""

import numpy as np
import pytest
from qiskit.circuit import QuantumCircuit
from qiskit.circuit.library import efficient_su2, zz_feature_map
from qiskit_aer import AerSimulator

from qfraud import IBMDevice
from qfraud.hardware import noisy_simulation
from qfraud.hardware.noisy_simulation import DeviceNoise


def routed_circuit(qubits):
    """All pairs meet, so the transpiler has to swap, and the qubits end in other places."""
    return zz_feature_map(qubits, reps=1).compose(efficient_su2(qubits, reps=1))


def by_density_matrix(backend, bound):
    read = [
        bound.find_bit(step.qubits[0]).index for step in sorted(measurements(bound), key=lambda step: bit(bound, step))
    ]
    circuit = bound.remove_final_measurements(inplace=False)
    circuit.save_probabilities(read)
    simulator = AerSimulator.from_backend(backend, method="density_matrix")
    confusion = np.eye(1)
    for qubit in read:
        error = backend.target["measure"][qubit,].error
        confusion = np.kron([[1 - error, error], [error, 1 - error]], confusion)
    return confusion @ simulator.run(circuit).result().data()["probabilities"]


def measurements(circuit):
    return [step for step in circuit.data if step.name == "measure"]


def bit(circuit, step):
    return circuit.find_bit(step.clbits[0]).index


@pytest.mark.parametrize(("name", "layout"), [("fake_belem", [4, 0, 2]), ("fake_nairobi", [6, 1, 3, 0])])
def test_the_probabilities_are_those_of_aers_density_matrix(name, layout):
    device = IBMDevice(name, layout=layout)
    physical = device.transpile(routed_circuit(len(layout)))
    values = np.random.default_rng(0).uniform(-3, 3, (2, physical.num_parameters))
    values[1, -4:] = values[0, -4:]
    expected = [by_density_matrix(device.backend, physical.assign_parameters(row)) for row in values]
    np.testing.assert_allclose(DeviceNoise(device.backend.target).distributions(physical, values), expected, atol=1e-8)


def test_the_shots_are_spread_like_those_of_the_runtimes_sampler(monkeypatch):
    circuit, shots = routed_circuit(3), 50_000
    values = np.random.default_rng(1).uniform(-3, 3, (4, circuit.num_parameters))
    ours = IBMDevice("fake_belem", shots).distributions(circuit, values)
    monkeypatch.setattr(noisy_simulation, "MOST_QUBITS", 0)
    theirs = IBMDevice("fake_belem", shots).distributions(circuit, values)
    assert 0.3 < np.mean(shots * (ours - theirs) ** 2 / (ours + theirs)) < 2


def test_a_circuit_with_a_reset_is_left_to_aer():
    circuit = QuantumCircuit(1)
    circuit.x(0)
    circuit.reset(0)
    assert IBMDevice("fake_belem").distributions(circuit, np.zeros((1, 0)))[0, 0] > 0.9
