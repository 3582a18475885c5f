"""What would bear out Ray's claims about training time, if they were about our code."""

from qfraud.evaluation.intervals import exactly
from stages.ethereum.report.models import title
from stages.ethereum.report.scaling_times import growth_exponent, seconds_by_size
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study

# Time that grows no faster than this power of the size counts as linear.
LINEAR = 1.3


def time_growth(study: Study, reading: Reading) -> list[Finding]:
    return [
        Finding("the power of the size by which QSVM's time grows", growth_exponent(study, "qsvm"), "below", LINEAR),
        Finding("the power of the size by which VQC's time grows", growth_exponent(study, "vqc"), "above", LINEAR),
    ]


def qsvm_trains_faster(study: Study, reading: Reading) -> list[Finding]:
    qsvm, vqc = seconds_by_size(study, "qsvm"), seconds_by_size(study, "vqc")
    largest = max(qsvm)
    return [Finding(f"VQC's time / QSVM's at {largest:,} rows", vqc[largest] / qsvm[largest], "above", 1)]


def qubo_trains_fastest(study: Study, reading: Reading) -> list[Finding]:
    # The median leaves out the imports, which the first fit pays for.
    annealed, findings = exactly(study.rows("timings/qubo_svm")["train_seconds"].median()), []
    for model in ("qsvm", "vqc"):
        times = seconds_by_size(study, model)
        size = min(times, key=lambda rows: abs(rows - len(study.split().train)))
        findings.append(
            Finding(f"{title(model)}'s time at {size:,} rows / QUBO SVM's", times[size] / annealed, "above", 1)
        )
    return findings
