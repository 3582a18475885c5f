import numpy as np
import pandas as pd
import pytest
from qiskit.quantum_info import Statevector, entropy, partial_trace

from qfraud.quantum.circuit_metrics import circuit_metrics, describe_ansatz
from qfraud.quantum.circuits.ansatz import ansatz_circuit
from qfraud.quantum.simulation.program import Program


@pytest.mark.parametrize("number", range(1, 20))
def test_reference_values(number, real):
    expected = pd.read_csv(real("sim2019.csv"), index_col="circuit").loc[number]
    ours, deeper = (describe_ansatz(f"sim{number}", 4, layers, 5000) for layers in (1, 3))
    assert (ours["parameters"], ours["two_qubit_gates"]) == (expected.n_params, expected.n_2q)
    tolerance = max(0.025, 4 * expected.expr_sd)
    assert ours["kl"] == pytest.approx(expected.expr_published, abs=tolerance)
    assert deeper["kl"] == pytest.approx(expected.expr_L3_published, abs=tolerance)
    assert ours["meyer_wallach"] == pytest.approx(expected.mw_computed, abs=0.01)
    assert deeper["meyer_wallach"] == pytest.approx(expected.mw_L3_computed, abs=0.01)


@pytest.mark.parametrize(("name", "exact"), [("sim1", 0), ("sim9", 1), ("sim10", 0.375)])
def test_exact_entanglement(name, exact):
    assert describe_ansatz(name, 4, 1, 5000)["meyer_wallach"] == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("n", [3, 7, 8])
def test_sizes_at_other_widths(n):
    expected = {
        1: 4 * n,
        3: 6 * n - 2,
        6: 2 * n * n + 6 * n,
        8: 10 * n - 2,
        10: 3 * n,
        11: 8 * n - 8,
        14: 8 * n,
        19: 6 * n,
    }
    assert {number: ansatz_circuit(f"sim{number}", n, 2).num_parameters for number in expected} == expected


def test_entropy_equals_qiskit():
    circuit = ansatz_circuit("sim14", 3, 1)
    state = Statevector(fixed := circuit.assign_parameters(np.arange(circuit.num_parameters) * 0.7))
    expected = np.mean([entropy(partial_trace(state, [o for o in range(3) if o != q])) for q in range(3)])
    assert circuit_metrics(Program(fixed), pairs=2)["von_neumann"] == pytest.approx(expected, abs=1e-9)


def test_divergence_is_finite_where_haar_mass_underflows():
    assert 0 < describe_ansatz("sim1", 10, 1, 200)["kl"] < np.inf
