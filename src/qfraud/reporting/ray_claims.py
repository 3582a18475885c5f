"""Ray's claims, and what would bear each one out."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from qfraud.evaluation.intervals import Estimate, across
from qfraud.reporting import papers
from qfraud.reporting.ansatz_tables import QUANTITIES
from qfraud.reporting.markdown import title
from qfraud.reporting.model_rows import CLASSICAL, ENSEMBLE_FAMILIES, QUANTUM
from qfraud.reporting.results import Results
from qfraud.reporting.rules import MARGIN, Claim, Finding
from qfraud.reporting.sweep import Sweep
from qfraud.reporting.timing_tables import growth_exponent, scaling_seconds

CORRELATION_MARGIN = 0.2


def _f1(results: Results, model: str, family: str | None = None) -> Estimate:
    return results.estimate(model, "macro_f1", family)


def _ensembles(results: Results, *families: str) -> dict[str, Estimate]:
    return {name: _f1(results, name, family) for family in families for name in results.rows(family)["model"]}


def fewest_errors(kind: str, results: Results) -> list[Finding]:
    rivals = {name: results.estimate(name, kind) for name in (*CLASSICAL, "vqc", "qubo_svm")}
    best, ours = min(rivals, key=lambda name: rivals[name].value), results.estimate("qsvm", kind)
    label = f"QSVM ({ours.value:,.0f}) − the best other model ({title(best)}, {rivals[best].value:,.0f})"
    return [Finding(label, ours - across(list(rivals.values()), np.min), below=0, digits=0)]


def stacking_helps(results: Results) -> list[Finding]:
    # The two stacks that the authors released, so that the test rows choose nothing.
    return [
        Finding(f"({title(stack)}) − LightGBM", _f1(results, stack, "stack") - _f1(results, "lgbm"), above=0)
        for stack in ("lgbm + qsvm > logistic", "vqc > lgbm")
    ]


def ten_best_are_quantum(results: Results) -> list[Finding]:
    ensembles = _ensembles(results, *ENSEMBLE_FAMILIES)
    quantum = [f1 for name, f1 in ensembles.items() if set(re.findall(r"\w+", name)) & set(QUANTUM)]
    classical = [f1 for name, f1 in ensembles.items() if not set(re.findall(r"\w+", name)) & set(QUANTUM)]
    tenth = across(quantum, lambda draws, axis: np.sort(draws, axis)[-10])
    label = f"tenth best of the {len(quantum)} with a quantum model − best of the {len(classical)} without"
    return [Finding(label, tenth - across(classical, np.max), above=0)]


def ensembles_match_gcn(results: Results) -> list[Finding]:
    stacks = _ensembles(results, "stack")
    return [Finding(f"({title(name)}) − GCN", f1 - _f1(results, "gcn"), above=-MARGIN) for name, f1 in stacks.items()]


def qubo_is_best(results: Results) -> list[Finding]:
    rivals = {name: _f1(results, name) for name in QUANTUM if name != "qubo_svm"}
    best = max(rivals, key=lambda name: rivals[name].value)
    lead = _f1(results, "qubo_svm") - across(list(rivals.values()), np.max)
    return [Finding(f"QUBO SVM − the best other quantum model, {title(best)}", lead, above=0)]


def qubo_dominates(results: Results) -> list[Finding]:
    stacks, findings = _ensembles(results, "stack_qubo"), []
    for role, is_meta in {"as a base model": False, "as the meta model": True}.items():
        gaps = [f1 - _f1(results, "qubo_svm") for name, f1 in stacks.items() if name.endswith("> qubo_svm") == is_meta]
        distance = across(gaps, lambda draws, axis: np.abs(draws).mean(axis))
        findings.append(Finding(f"mean distance of its stacks from it, {role}", distance, below=MARGIN))
    return findings


def bagging_adds_little(results: Results) -> list[Finding]:
    return [
        Finding(
            f"best bag − single, {title(model)}",
            across(list(_ensembles(results, f"bag_{model}").values()), np.max) - _f1(results, model),
            below=MARGIN,
        )
        for model in ("qsvm", "vqc", "qubo_svm")
    ]


def second_layer_hurts(name: str, results: Results) -> list[Finding]:
    sweep = Sweep(results, name)
    encodings = sweep.encodings if {1, 2} <= set(sweep.layers) else []
    return [
        Finding(f"two layers − one, {title(e)}", sweep.mean_f1(e, 2) - sweep.mean_f1(e, 1), below=0) for e in encodings
    ]


def depth_suits_z_maps(name: str, results: Results) -> list[Finding]:
    sweep = Sweep(results, name)
    return [
        Finding(
            f"r with two-qubit gates, {title(e)}",
            sweep.pearson(e, "two_qubit_gates"),
            digits=2,
            **{"below" if e == "amplitude" else "above": 0},
        )
        for e in sweep.encodings
    ]


def f1_falls_with(quantity: str, name: str, results: Results) -> list[Finding]:
    sweep = Sweep(results, name)
    return [Finding(f"r, {title(e)}", sweep.pearson(e, quantity), below=0, digits=2) for e in sweep.encodings]


def correlations_are_strong(results: Results) -> list[Finding]:
    """By size alone, which doesn't depend on the way that Ray's axes run."""
    sweep = Sweep(results, "ansatz")
    return [
        Finding(
            f"size of r with {QUANTITIES[quantity]}, {title(encoding)}",
            Estimate(np.abs(sweep.pearson(encoding, quantity).draws)),
            above=round(abs(theirs[encoding]) - CORRELATION_MARGIN, 2),
            digits=2,
        )
        for quantity, theirs in papers.RAY_PEARSON.items()
        for encoding in sweep.encodings
    ]


def time_growth(results: Results) -> list[Finding]:
    return [
        Finding("QSVM's exponent", growth_exponent(results, "qsvm"), above=0.7, below=1.3, digits=2),
        Finding("VQC's exponent", growth_exponent(results, "vqc"), above=1.3, digits=2),
    ]


def qsvm_trains_faster(results: Results) -> list[Finding]:
    qsvm, vqc = (scaling_seconds(results, model) for model in ("qsvm", "vqc"))
    return [Finding(f"VQC's time / QSVM's at {max(qsvm):,} rows", vqc[max(qsvm)] / qsvm[max(qsvm)], above=1, digits=2)]


def noise_costs(model: str, results: Results, **bounds: float) -> list[Finding]:
    def f1(device: str, setting: str) -> Estimate:
        return results.estimate(f"{model}, {device}, {setting}", "macro_f1", "hardware_ibm", "balanced")

    return [
        Finding(f"exact − {device} ({facts['run_on']})", f1(device, "exact") - f1(device, "device"), digits=3, **bounds)
        for device, facts in results.metrics("hardware_ibm")["devices"].items()
    ]


def _claim(key: str, *parts: Any, **options: Any) -> Claim:
    return Claim(key, "ethereum", *parts, **options)


def _with_control(key: str, text: str, paper: str, measure: Callable[[str, Results], list[Finding]]) -> list[Claim]:
    return [
        _claim(key, text, paper, partial(measure, "ansatz")),
        _claim(
            f"{key}_control",
            "The same, when the budget grows with the circuit (our control)",
            "",
            partial(measure, "ansatz_control"),
        ),
    ]


def _coefficients(quantity: str) -> str:
    return "r = " + ", ".join(f"{value:.2f}" for value in papers.RAY_PEARSON[quantity].values())


RAY_CLAIMS = [
    _claim(
        "fewest_missed",
        'QSVM misses the fewest phishing accounts (Ray\'s "false positives")',
        "Figure 7",
        partial(fewest_errors, "fn"),
    ),
    _claim(
        "fewest_false_alarms",
        "QSVM raises the fewest false alarms, and so has the best precision",
        "Abstract",
        partial(fewest_errors, "fp"),
    ),
    _claim(
        "stacking_helps", "Stacking a quantum model beats the classical model alone", "Figures 5 and 6", stacking_helps
    ),
    _claim("ten_best", "The ten best ensembles all hold a quantum model", "10 of 10", ten_best_are_quantum),
    Claim("ensembles_match_gcn", "ethereum_graph", "Ensembles match the GCN", "Figure 6", ensembles_match_gcn),
    _claim("qubo_is_best", "The QUBO SVM is the best single quantum model", "Figure 5", qubo_is_best),
    _claim("qubo_dominates", "Stacks that hold the QUBO SVM just repeat its result", "Section 6", qubo_dominates),
    _claim("bagging", "Bagging adds little", "Section 6", bagging_adds_little),
    *_with_control("second_layer", "Two ansatz layers are worse than one", "Figure 10", second_layer_hurts),
    *_with_control("depth", "Deep circuits suit Z and ZZ, but not amplitude encoding", "Section 6", depth_suits_z_maps),
    *_with_control(
        "expressibility",
        "F1 falls as circuits get more expressive",
        _coefficients("expressibility"),
        partial(f1_falls_with, "expressibility"),
    ),
    *_with_control(
        "entanglement",
        "F1 falls as circuits entangle more",
        _coefficients("von_neumann"),
        partial(f1_falls_with, "von_neumann"),
    ),
    _claim(
        "strong_correlations",
        "Those correlations are about as strong as reported",
        "0.71 to 0.94",
        correlations_are_strong,
    ),
    _claim(
        "time_growth",
        "Training time grows linearly for QSVM, and faster for VQC",
        "Figure 4",
        time_growth,
        is_timed=True,
    ),
    _claim(
        "qsvm_is_faster",
        "QSVM trains faster than VQC on large sets",
        "1,389 s and 56,903 s",
        qsvm_trains_faster,
        is_timed=True,
    ),
    _claim(
        "noise_hurts_vqc", "Device noise hurts the VQC", "0.67 to 0.61 and 0.64", partial(noise_costs, "vqc", above=0)
    ),
    _claim(
        "noise_spares_stack",
        "Device noise spares VQC + LightGBM",
        "0.86 to 0.85",
        partial(noise_costs, "vqc_lgbm", below=MARGIN),
    ),
]
