"""What would bear out Ray's claims about the data and the single models."""

from collections.abc import Callable, Iterable

import numpy as np

from qfraud.evaluation.intervals import Estimate, across, exactly
from stages.common.designs import Design
from stages.ethereum.lineup import BAGS, CLASSICAL_SINGLES, QSVM, QUANTUM_SINGLES, QUBO_SVM, VQC
from stages.ethereum.report import paper
from stages.ethereum.report.reading_results import Results
from stages.ethereum.report.side_by_side import side_by_side
from stages.report import margins
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study

QSVM_RIVALS = (*CLASSICAL_SINGLES, VQC, QUBO_SVM)


def among(results: Results, designs: Iterable[Design], metric: str, reduction: Callable[..., np.ndarray]) -> Estimate:
    return across([results.of(design, metric) for design in designs], reduction)


def table_1(study: Study, reading: Reading) -> list[Finding]:
    features = study.metrics("features")
    gaps = [
        abs(ours / theirs - 1)
        for (group, statistic), values in paper.TABLE_1.items()
        for ours, theirs in zip(features[group][statistic].values(), values)
    ]
    return [Finding("largest relative difference from the paper", exactly(max(gaps)), "below", margins.STATISTIC)]


def fewest_missed(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    lead = results.of(QSVM, "recall") - among(results, QSVM_RIVALS, "recall", np.max)
    return [Finding("share of phishing caught: QSVM − the best other model", lead, "above", tie=margins.CAUGHT)]


def classical_recall(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    return [
        Finding(
            f"{name}: the classical models' mean − that of QSVM and VQC",
            among(results, CLASSICAL_SINGLES, metric, np.mean) - among(results, (QSVM, VQC), metric, np.mean),
            "above",
        )
        for metric, name in {"macro_recall": "macro recall", "macro_f1": "macro F1"}.items()
    ]


def quantum_not_ahead(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    lead = among(results, QUANTUM_SINGLES, "macro_f1", np.max) - among(results, CLASSICAL_SINGLES, "macro_f1", np.max)
    return [Finding("macro F1: the best quantum model − the best classical one", lead, "below", margins.SCORE)]


def qubo_is_best(study: Study, reading: Reading) -> list[Finding]:
    results, findings = Results(study, reading), []
    groups: dict[str, tuple[Design, ...]] = {"alone": QUANTUM_SINGLES, "bagged": BAGS}
    for how, designs in groups.items():
        annealed = [design for design in designs if design.members == QUBO_SVM.members]
        others = [design for design in designs if design not in annealed]
        lead = among(results, annealed, "macro_f1", np.max) - among(results, others, "macro_f1", np.max)
        label = f"macro F1, {how}: QUBO SVM − the best other quantum model"
        findings.append(Finding(label, lead, "above", tie=margins.SCORE))
    return findings


def fewest_false_alarms(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    lead = results.of(QSVM, "precision") - among(results, QSVM_RIVALS, "precision", np.max)
    return [Finding("phishing precision: QSVM − the best other model", lead, "above", tie=margins.SCORE)]


def fewest_missed_at_equal_alarms(study: Study, reading: Reading) -> list[Finding]:
    compared = side_by_side(Results(study, reading))
    caught = {design: errors.caught_at_equal_alarms for design, errors in compared.items()}
    lead = caught[QSVM] - across([caught[rival] for rival in QSVM_RIVALS], np.max)
    return [Finding("share of phishing caught: QSVM − the best other model", lead, "above", tie=margins.CAUGHT)]
