"""What would bear out Ray's claims about stacks and bags."""

from typing import Any

import numpy as np

from qfraud.evaluation.intervals import across
from stages.common.designs import Single
from stages.ethereum.lineup import BAGS, LGBM_QSVM_LOGISTIC, QUANTUM, QUBO_SVM, READING_STACKS, VQC_LGBM
from stages.ethereum.report.model_findings import among
from stages.ethereum.report.models import title
from stages.ethereum.report.reading_results import Results
from stages.ethereum.report.readings import AVERAGE_STACK, EVERY_STACK, SVM_BASELINE
from stages.report import margins
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study


def qsvm_ensembles_miss_fewest(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    # Ray excepts the stacks that hold the QUBO SVM too.
    holding = [stack for stack in READING_STACKS if "qsvm" in stack.members and "qubo_svm" not in stack.members]
    without = [stack for stack in READING_STACKS if "qsvm" not in stack.members]
    ours: Any = np.mean if AVERAGE_STACK in reading else np.min if EVERY_STACK in reading else np.max
    theirs: Any = np.mean if AVERAGE_STACK in reading else np.max
    qsvm_bags, other_bags = [bag for bag in BAGS if bag.model == "qsvm"], [bag for bag in BAGS if bag.model != "qsvm"]
    leads = {
        "stacks": among(results, holding, "recall", ours) - among(results, without, "recall", theirs),
        "bags": among(results, qsvm_bags, "recall", np.max) - among(results, other_bags, "recall", np.max),
    }
    return [
        Finding(f"share of phishing caught: {kind} with a QSVM − without", lead, "above", tie=margins.CAUGHT)
        for kind, lead in leads.items()
    ]


def stacking_helps(study: Study, reading: Reading) -> list[Finding]:
    results, baseline = Results(study, reading), Single("svm" if SVM_BASELINE in reading else "lgbm")
    return [
        Finding(f"{name}: gain of {stack.title(title)}", results.of(stack, key) - results.of(baseline, key), "above")
        # The authors' own two with LightGBM, so that the test rows choose nothing.
        for stack in (LGBM_QSVM_LOGISTIC, VQC_LGBM)
        for key, name in {"macro_f1": "macro F1", "f1": "phishing F1"}.items()
    ]


def ten_best(study: Study, reading: Reading) -> list[Finding]:
    results = Results(study, reading)
    quantum = [stack for stack in READING_STACKS if set(stack.members) & set(QUANTUM)]
    tenth = among(results, quantum, "macro_f1", lambda draws, axis: np.sort(draws, axis)[-10])
    rivals: dict[str, Any] = {"classical stack": [one for one in READING_STACKS if one not in quantum], "bag": BAGS}
    return [
        Finding(
            f"macro F1: the tenth best quantum stack − the best {kind}",
            tenth - among(results, designs, "macro_f1", np.max),
            "above",
            tie=margins.SCORE,
        )
        for kind, designs in rivals.items()
    ]


def qubo_dominates(study: Study, reading: Reading) -> list[Finding]:
    results, findings = Results(study, reading), []
    roles = {
        "a base": [stack for stack in READING_STACKS if "qubo_svm" in stack.bases],
        "the meta model": [stack for stack in READING_STACKS if stack.meta == "qubo_svm"],
    }
    for role, stacks in roles.items():
        gaps = [abs(results.of(stack, "macro_f1") - results.of(QUBO_SVM, "macro_f1")) for stack in stacks]
        label = f"macro F1: mean distance of its stacks from it, as {role}"
        findings.append(Finding(label, across(gaps, np.mean), "below", margins.SCORE))
    return findings


def bagging_adds_little(study: Study, reading: Reading) -> list[Finding]:
    results, findings = Results(study, reading), []
    for model in QUANTUM:
        best_bag = among(results, [bag for bag in BAGS if bag.model == model], "macro_f1", np.max)
        gain = best_bag - results.of(Single(model), "macro_f1")
        findings.append(Finding(f"macro F1: the better bag − one {title(model)}", gain, "below", margins.SCORE))
    return findings
