"""Noise models and any Qiskit backend as devices, and training on one."""

import pickle

import numpy as np
import pytest
from qiskit.providers import BackendV2, Options
from qiskit.providers.basic_provider import BasicSimulator
from qiskit.providers.fake_provider import GenericBackendV2
from qiskit.transpiler import CouplingMap
from qiskit_aer import AerSimulator
from qiskit_aer.noise import NoiseModel, ReadoutError, depolarizing_error
from sklearn.base import clone

from qfraud import (
    IBMDevice,
    ProjectedKernelSVC,
    QfraudError,
    QiskitDevice,
    QuantumKernel,
    QuantumKernelSVC,
    VariationalClassifier,
)
from qfraud.operations.quantum_kernel import Project
from tests.quantum.test_any_circuit import ExactDevice

ROWS = np.array([[3.0, 2.6], [2.5, 3.3]])


class OtherProvider(BackendV2):
    """A backend that qfraud doesn't know to be free. It counts the shots that it is asked for."""

    max_circuits = None

    def __init__(self):
        super().__init__(name="other_provider")
        self.shots = 0

    @classmethod
    def _default_options(cls):
        return Options()

    @property
    def target(self):
        return BasicSimulator().target

    def run(self, circuits, shots, **options):
        self.shots += shots * len(circuits)
        return BasicSimulator().run(circuits, shots=shots, memory=True, seed_simulator=0)


@pytest.mark.parametrize(
    "backend", [AerSimulator(), BasicSimulator(), GenericBackendV2(3, seed=0, noise_info=False), NoiseModel()]
)
def test_a_simulator_without_noise_gives_the_exact_means(backend):
    np.testing.assert_allclose(Project("zz", 4000, 0, backend)(ROWS), Project("zz", None, 0)(ROWS), atol=0.06)


def test_a_noise_models_readout_errors_have_their_known_effect():
    noise = NoiseModel()
    noise.add_all_qubit_readout_error(ReadoutError([[0.8, 0.2], [0.2, 0.8]]))
    np.testing.assert_allclose(Project("zz", 4000, 0, noise)(ROWS), 0.6 * Project("zz", None, 0)(ROWS), atol=0.06)


def test_a_noise_models_gate_errors_reach_the_kernel():
    noise = NoiseModel()
    noise.add_all_qubit_quantum_error(depolarizing_error(1, 2), "cx")
    np.testing.assert_allclose(QuantumKernel(device=noise, shots=4000).evaluate(ROWS[:1], ROWS), 1 / 4, atol=0.03)


@pytest.mark.parametrize(
    "model",
    [
        QuantumKernelSVC(align=2),
        ProjectedKernelSVC(),
        VariationalClassifier(max_iter=5),
        VariationalClassifier(max_iter=5, reupload=True, readout="each_qubit"),
    ],
    ids=str,
)
def test_a_device_gets_the_circuit_that_was_trained(model, blobs):
    X, y = blobs[0][:8], blobs[1][:8]
    expected = model.set_params(random_state=0).fit(X, y).decision_function(X[:3])
    np.testing.assert_allclose(model.set_params(device=ExactDevice()).decision_function(X[:3]), expected, atol=1e-7)


def test_spsa_on_an_exact_device_takes_the_simulators_steps(blobs):
    X, y = blobs[0][:, :2], blobs[1]
    model = VariationalClassifier(layers=1, max_iter=3, batch_size=4, random_state=0)
    device = ExactDevice()
    on_device = clone(model).set_params(device=device, train_on_device=True).fit(X, y)
    np.testing.assert_allclose(on_device.weights_, model.set_params(optimizer="spsa").fit(X, y).weights_, atol=1e-6)
    with pytest.raises(QfraudError, match="no exact gradients"):
        model.set_params(optimizer="adam", device=device, train_on_device=True).fit(X, y)


def test_a_backend_that_may_cost_money_needs_a_budget_which_its_copies_share(blobs):
    X, y, backend = blobs[0][:, :2], blobs[1], OtherProvider()
    model = VariationalClassifier(layers=1, max_iter=3, batch_size=4, device=backend, train_on_device=True)
    with pytest.raises(QfraudError, match=r"Pass QiskitDevice\(backend\)"):
        model.fit(X, y)
    model.set_params(device=QiskitDevice(backend, shots=10, budget_shots=400))
    clone(model).fit(X, y)
    assert backend.shots == 3 * 2 * 4 * 10
    for copy in (clone(model), pickle.loads(pickle.dumps(model))):
        with pytest.raises(QfraudError, match="480 shots on other_provider, above the budget of 400 shots"):
            copy.fit(X, y)
    assert backend.shots == 240


def test_outcomes_too_many_to_hold_are_refused_before_anything_runs():
    for device in (
        IBMDevice("fake_belem"),
        GenericBackendV2(60, noise_info=False, coupling_map=CouplingMap.from_line(60)),
    ):
        with pytest.raises(QfraudError, match="The outcomes of 1 circuits of 60 qubits"):
            Project("z", None, 0, device)(np.zeros((1, 60)))
