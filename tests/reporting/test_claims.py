"""Each claim measures the right metric of the right models, and needs the right range.

No two made-up results are alike, and the expected values are worked out here, so any swap shows.
"""

from math import inf

import numpy as np
import pytest
from scipy.stats import linregress, pearsonr

from qfraud.evaluation.intervals import Estimate, exactly
from stages.report.estimates import estimate
from stages.report.rules import FAILS, HOLDS, INCONCLUSIVE, NOT_TESTABLE, Finding, combined
from stages.report.studies import PAPERS
from stages.runner.study import Study
from tests.reporting import made_up
from tests.reporting.made_up import BAGS, CLASSICAL, ENCODINGS, QUANTUM, Folder, metrics

CLAIMS = {claim.key: claim for paper in PAPERS for claim in paper.claims}


def needs(value, above=-inf, below=inf):
    return {"value": value, "above": above, "below": below}


def f1(model, study="ethereum", split="main"):
    return metrics(study, model, split)["macro_f1"]


def f2(model):
    return metrics("elliptic", model)["f2"]


def fewest(errors):
    fewest_of_others = min(metrics("ethereum", model)[errors] for model in [*CLASSICAL, "vqc", "qubo_svm"])
    return [needs(metrics("ethereum", "qsvm")[errors] - fewest_of_others, below=0)]


def ten_best():
    bags = [bag for pair in BAGS.values() for bag in pair]
    quantum = made_up.QUANTUM_STACKS + made_up.QUBO_AS_BASE + made_up.QUBO_AS_META + bags
    tenth = sorted(map(f1, quantum), reverse=True)[9]
    return [needs(tenth - max(map(f1, made_up.CLASSICAL_STACKS)), above=0)]


def distance_from_qubo(stacks):
    return needs(np.mean([abs(f1(stack) - f1("qubo_svm")) for stack in stacks]), below=0.02)


def noise_cost(model, device):
    return f1(f"{model}, {device}, exact", split="balanced") - f1(f"{model}, {device}, device", split="balanced")


def f1_by_circuit(sweep, encoding, layers):
    fits = made_up.sweep(sweep)
    return fits[(fits.encoding == encoding) & (fits.layers == layers)].groupby("ansatz").macro_f1.mean()


def r(sweep, encoding, column):
    circuits = made_up.circuits().set_index(["encoding", "layers"]).sort_index()[column]
    return np.mean([pearsonr(circuits[encoding, n], f1_by_circuit(sweep, encoding, n)).statistic for n in (1, 2)])


def circuit_claims(sweep, suffix):
    second_layer = [f1_by_circuit(sweep, e, 2).mean() - f1_by_circuit(sweep, e, 1).mean() for e in ENCODINGS]
    z, zz, amplitude = (r(sweep, encoding, "two_qubit_gates") for encoding in ENCODINGS)
    return {
        f"second_layer{suffix}": [needs(gain, below=0) for gain in second_layer],
        f"depth{suffix}": [needs(z, above=0), needs(zz, above=0), needs(amplitude, below=0)],
        f"expressibility{suffix}": [needs(-r(sweep, encoding, "kl"), below=0) for encoding in ENCODINGS],
        f"entanglement{suffix}": [needs(r(sweep, encoding, "von_neumann"), below=0) for encoding in ENCODINGS],
    }


def seconds_by_size(model):
    return made_up.scaling().groupby(["model", "rows"]).train_seconds.mean()[model]


def exponent(model):
    largest = seconds_by_size(model).tail(3)
    return linregress(np.log(largest.index), np.log(largest)).slope


def time_ratio(column):
    return made_up.timings("elliptic", "cp_gcn")[column].mean() / made_up.timings("elliptic", "gcn")[column].mean()


def table_2_gap(f2, precision, recall):
    return needs(f2 - 5 / (1 / precision + 4 / recall), above=-0.02, below=0.02)


@pytest.fixture(scope="module")
def expected():
    best_single = max(map(f2, ["gcn", "cp_gcn", "rf", "xgboost", "qboost"]))
    least_sizes = {"kl": [0.52, 0.51, 0.64], "von_neumann": [0.74, 0.72, 0.74]}
    return {
        "fewest_missed": fewest("fn"),
        "fewest_false_alarms": fewest("fp"),
        "stacking_helps": [needs(f1(s) - f1("lgbm"), above=0) for s in ("lgbm + qsvm > logistic", "vqc > lgbm")],
        "ten_best": ten_best(),
        "ensembles_match_gcn": [
            needs(f1(stack, "ethereum_graph") - f1("gcn", "ethereum_graph"), above=-0.02)
            for stack in made_up.GRAPH_STACKS
        ],
        "qubo_is_best": [needs(f1("qubo_svm") - max(map(f1, set(QUANTUM) - {"qubo_svm"})), above=0)],
        "qubo_dominates": [distance_from_qubo(made_up.QUBO_AS_BASE), distance_from_qubo(made_up.QUBO_AS_META)],
        "bagging": [needs(max(map(f1, bags)) - f1(model), below=0.02) for model, bags in BAGS.items()],
        **circuit_claims("ansatz", ""),
        **circuit_claims("ansatz_control", "_control"),
        "strong_correlations": [
            needs(abs(r("ansatz", encoding, column)), above=least)
            for column, bounds in least_sizes.items()
            for encoding, least in zip(ENCODINGS, bounds)
        ],
        "time_growth": [needs(exponent("qsvm"), above=0.7, below=1.3), needs(exponent("vqc"), above=1.3)],
        "qsvm_is_faster": [needs(seconds_by_size("vqc")[80] / seconds_by_size("qsvm")[80], above=1)],
        "noise_hurts_vqc": [needs(noise_cost("vqc", device), above=0) for device in made_up.DEVICES],
        "noise_spares_stack": [needs(noise_cost("vqc_lgbm", device), below=0.02) for device in made_up.DEVICES],
        "fewer_parameters": [needs(1 - 4031 / 11902, above=0.655, below=0.665)],
        "cp_matches": [needs(f2("cp_gcn") - f2("gcn"), above=-0.02)],
        "cp_is_faster": [needs(time_ratio("train_seconds"), below=1), needs(time_ratio("predict_seconds"), below=1)],
        "qboost_leads": [needs(f2("qboost") - f2(rival), above=0) for rival in ("rf", "xgboost")],
        "hybrids_lead": [needs(f2(hybrid) - best_single, above=0) for hybrid in ("gcn_rf", "cp_gcn_rf")],
        "best_score": [needs(f2("cp_gcn_rf"), above=0.728)],
        "table_2": [
            table_2_gap(0.679, precision=0.878, recall=0.705),
            table_2_gap(0.706, precision=0.647, recall=0.737),
            table_2_gap(0.726, precision=0.689, recall=0.717),
        ],
    }


def judge(key):
    return CLAIMS[key].judge(Study(CLAIMS[key].study))


@pytest.mark.parametrize("key", CLAIMS)
def test_claim_measures_what_it_says(key, expected, stored_results, monkeypatch):
    monkeypatch.chdir(stored_results)
    found = [needs(finding.estimate.value, finding.above, finding.below) for finding in judge(key).findings]
    assert found == [pytest.approx(finding) for finding in expected[key]]


@pytest.mark.parametrize(
    ("key", "rivals"),
    [
        ("fewest_missed", [*CLASSICAL, "vqc", "qubo_svm"]),
        ("qubo_is_best", ["qsvm", "qsvm_z", "qsvm_amplitude", "vqc", "vqc_z", "vqc_amplitude"]),
        ("hybrids_lead", ["gcn", "cp_gcn", "rf", "xgboost", "qboost"]),
    ],
)
def test_a_claim_to_be_best_faces_exactly_its_rivals(key, rivals, results):
    """A best of several hides all but the winner, so each model takes a turn at being perfect."""
    study, usual = CLAIMS[key].study, [finding.estimate.value for finding in judge(key).findings]
    noticed = set()
    for model in made_up.MODELS[study]:
        folder = Folder(results, study)
        np.savez(folder.data / "scores" / f"{model}.npz", flagged=made_up.ANSWERS["main"][None])
        if all(finding.estimate.value != value for finding, value in zip(judge(key).findings, usual)):
            noticed.add(model)
        folder.model(model)
    subject = {"fewest_missed": {"qsvm"}, "qubo_is_best": {"qubo_svm"}}.get(key, set())
    assert noticed == set(rivals) | subject


def test_elliptic_intervals_resample_whole_steps(results):
    right_in_early_steps = made_up.ANSWERS["main"] & (made_up.STEPS < 43)
    widths = {}
    for study in ("elliptic", "ethereum"):
        np.savez(results / "data" / study / "scores/rf.npz", flagged=right_in_early_steps[None])
        widths[study] = np.ptp(estimate(Study(study), "rf", "recall").interval)
    assert widths["elliptic"] > 3 * widths["ethereum"]


def test_other_data_tests_no_claim_but_shows_the_measurement(results):
    published = judge("qboost_leads")
    Folder(results, "elliptic").features("synthetic")
    synthetic = judge("qboost_leads")
    assert published.verdict != NOT_TESTABLE == synthetic.verdict
    assert synthetic.findings[0].estimate.value == published.findings[0].estimate.value
    assert (judge("fewer_parameters").verdict, judge("table_2").verdict) == (HOLDS, FAILS)


@pytest.mark.parametrize(
    ("bounds", "verdict"),
    [
        ({"above": -2}, HOLDS),
        ({"below": 2}, HOLDS),
        ({"above": 0}, INCONCLUSIVE),
        ({"below": 0}, INCONCLUSIVE),
        ({"above": 2}, FAILS),
        ({"below": -2}, FAILS),
    ],
)
def test_the_whole_interval_decides(bounds, verdict):
    assert Finding("", Estimate(np.linspace(-1, 1, 1001)), **bounds).verdict == verdict


def test_a_claim_is_as_weak_as_its_weakest_part():
    unsure = Finding("", Estimate(np.linspace(-1, 1, 1001)), above=0)
    sure, wrong = Finding("", exactly(1), above=0), Finding("", exactly(-1), above=0)
    assert [combined(parts) for parts in ([sure, sure], [sure, unsure], [unsure, wrong])] == [
        HOLDS,
        INCONCLUSIVE,
        FAILS,
    ]
