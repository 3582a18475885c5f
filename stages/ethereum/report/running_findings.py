"""What would bear out Ray's claims about running the models: training time and device noise."""

from math import inf

from stages.ethereum.report.scaling_times import growth_exponent, seconds_by_size
from stages.report.estimates import member_estimate
from stages.report.rules import Finding
from stages.runner.study import Study


def time_growth(study: Study) -> list[Finding]:
    return [
        Finding("QSVM's exponent", growth_exponent(study, "qsvm"), above=0.7, below=1.3, digits=2),
        Finding("VQC's exponent", growth_exponent(study, "vqc"), above=1.3, digits=2),
    ]


def qsvm_trains_faster(study: Study) -> list[Finding]:
    qsvm, vqc = seconds_by_size(study, "qsvm"), seconds_by_size(study, "vqc")
    largest = max(qsvm)
    return [Finding(f"VQC's time / QSVM's at {largest:,} rows", vqc[largest] / qsvm[largest], above=1, digits=2)]


def noise_costs(model: str, study: Study, above: float = -inf, below: float = inf) -> list[Finding]:
    findings = []
    for device, facts in study.metrics("hardware_ibm")["devices"].items():
        exact, noisy = (
            member_estimate(study, "hardware_ibm", f"{model}, {device}, {setting}", "macro_f1", split="balanced")
            for setting in ("exact", "device")
        )
        findings.append(Finding(f"exact − {device} ({facts['run_on']})", exact - noisy, above=above, below=below))
    return findings
