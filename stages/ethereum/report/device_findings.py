"""What would bear out Ray's claims about devices."""

from qfraud.hardware.solvers import SOLVERS
from stages.ethereum.lineup import VQC, VQC_LGBM
from stages.ethereum.report import paper
from stages.ethereum.report.reading_results import Results
from stages.report import margins
from stages.report.estimates import member_estimate
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study


def noise_hurts_vqc(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    cost = results.on_device(VQC, "exact") - results.on_device(VQC, "noisy")
    return [Finding("macro F1: exact − under simulated noise", cost, "above")]


def noise_spares_stack(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    cost = results.on_device(VQC_LGBM, "exact") - results.on_device(VQC_LGBM, "noisy")
    return [Finding("macro F1: exact − under simulated noise", cost, "below", margins.SCORE)]


def stack_gains_under_noise(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    gain = results.on_device(VQC_LGBM, "noisy") - results.on_device(VQC, "noisy")
    label = "macro F1 under simulated noise: VQC → LightGBM − VQC"
    return [Finding(label, gain, "above", paper.GAIN_ON_DEVICE - margins.SCORE)]


def noise_hurts_on_each_device(study: Study, reading: Reading) -> list[Finding]:
    findings = []
    for device, facts in study.metrics("hardware_ibm")["devices"].items():
        exact, noisy = (
            member_estimate(study, "hardware_ibm", f"vqc, {device}, {setting}", "macro_f1", split="balanced")
            for setting in ("exact", "device")
        )
        findings.append(Finding(f"macro F1: exact − {device} ({facts['run_on']})", exact - noisy, "above"))
    return findings


def annealer_matches(study: Study, reading: Reading) -> list[Finding]:
    if SOLVERS["qpu"] not in study.metrics("hardware_anneal")["energy"]:
        return []
    real, simulated = (
        member_estimate(study, "hardware_anneal", SOLVERS[solver], "macro_f1", split="balanced")
        for solver in ("qpu", "simulated")
    )
    return [
        Finding("macro F1: distance of D-Wave from simulated annealing", abs(real - simulated), "below", margins.SCORE)
    ]
