import numpy as np
import pytest
from qiskit.circuit.library import pauli_feature_map, z_feature_map, zz_feature_map
from qiskit_machine_learning.algorithms import QSVC
from qiskit_machine_learning.kernels import FidelityStatevectorKernel

from qfraud import QuantumKernel, QuantumKernelSVC

CUSTOM = pauli_feature_map(3, paulis=["Y", "ZX"])


@pytest.mark.parametrize(("ours", "circuit"), [("z", z_feature_map(3)), ("zz", zz_feature_map(3)), (CUSTOM, CUSTOM)])
def test_equals_qiskit(ours, circuit, blobs):
    X, reference = blobs[0], FidelityStatevectorKernel(feature_map=circuit)
    for rows in [(X[:20],), (X[[0, 1, 0, 5]], X[20:50])]:
        np.testing.assert_allclose(QuantumKernel(ours).evaluate(*rows), reference.evaluate(*rows), atol=1e-9)


def test_blocked_gram_matrix():
    X = np.random.default_rng(0).normal(size=(700, 4))
    unit = X / np.linalg.norm(X, axis=1, keepdims=True)
    np.testing.assert_allclose(QuantumKernel("amplitude").evaluate(X), (unit @ unit.T) ** 2, atol=1e-12)


def test_drops_into_qsvc(blobs):
    X, y = blobs
    theirs = QSVC(quantum_kernel=QuantumKernel("zz")).fit(X[:80], y[:80])
    ours = QuantumKernelSVC(scaling=None).fit(X[:80], y[:80])
    np.testing.assert_allclose(ours.decision_function(X[80:]), theirs.decision_function(X[80:]), atol=1e-8)


def test_shot_noise_has_binomial_size_and_is_repaired(blobs):
    X, sampled = blobs[0], QuantumKernel("zz", shots=100)
    exact = QuantumKernel("zz").evaluate(X[:60], X[60:])
    squared_error = (sampled.evaluate(X[:60], X[60:]) - exact) ** 2
    assert squared_error.mean() == pytest.approx((exact * (1 - exact) / 100).mean(), rel=0.1)
    assert np.linalg.eigvalsh(sampled.evaluate(X))[0] > -1e-9
    assert sampled.smallest_eigenvalue < -0.1
