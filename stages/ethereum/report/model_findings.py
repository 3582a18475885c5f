"""What would bear out Ray's claims about single models and ensembles."""

import numpy as np

from qfraud.evaluation.intervals import Estimate, across
from stages.ethereum.report.ensembles import bags, stacks
from stages.ethereum.report.models import CLASSICAL, QUANTUM, QUANTUM_KINDS, title
from stages.report.estimates import estimate, family_estimates, member_estimate
from stages.report.rules import MARGIN, Finding
from stages.report.stacks import Stack
from stages.runner.study import Study

METRIC = "macro_f1"


def fewest_errors(kind: str, study: Study) -> list[Finding]:
    rivals = {name: estimate(study, name, kind) for name in (*CLASSICAL, "vqc", "qubo_svm")}
    best = min(rivals, key=lambda name: rivals[name].value)
    qsvm = estimate(study, "qsvm", kind)
    label = f"QSVM ({qsvm.value:,.0f}) − the best other model ({title(best)}, {rivals[best].value:,.0f})"
    return [Finding(label, qsvm - across(list(rivals.values()), np.min), below=0, digits=0)]


def stacking_helps(study: Study) -> list[Finding]:
    findings = []
    # The two stacks that the authors released, so that the test rows choose nothing.
    for name in ("lgbm + qsvm > logistic", "vqc > lgbm"):
        gain = member_estimate(study, "stack", name, METRIC) - estimate(study, "lgbm", METRIC)
        findings.append(Finding(f"({Stack.stored_as(name).title(title)}) − {title('lgbm')}", gain, above=0))
    return findings


def ten_best_are_quantum(study: Study) -> list[Finding]:
    quantum: list[Estimate] = []
    classical: list[Estimate] = []
    for ensemble in stacks(study) + bags(study):
        side = quantum if ensemble.holds_quantum_model else classical
        side.append(member_estimate(study, ensemble.family, ensemble.name, METRIC))
    tenth = across(quantum, lambda draws, axis: np.sort(draws, axis)[-10])
    label = f"tenth best of the {len(quantum)} with a quantum model − best of the {len(classical)} without"
    return [Finding(label, tenth - across(classical, np.max), above=0)]


def qubo_is_best(study: Study) -> list[Finding]:
    rivals = {name: estimate(study, name, METRIC) for name in QUANTUM if name != "qubo_svm"}
    best = max(rivals, key=lambda name: rivals[name].value)
    lead = estimate(study, "qubo_svm", METRIC) - across(list(rivals.values()), np.max)
    return [Finding(f"QUBO SVM − the best other quantum model, {title(best)}", lead, above=0)]


def qubo_dominates(study: Study) -> list[Finding]:
    gaps: dict[str, list[Estimate]] = {"a base model": [], "the meta model": []}
    for name, f1 in family_estimates(study, "stack_qubo", METRIC).items():
        role = "the meta model" if Stack.stored_as(name).meta_model == "qubo_svm" else "a base model"
        gaps[role].append(f1 - estimate(study, "qubo_svm", METRIC))
    findings = []
    for role, in_role in gaps.items():
        distance = across(in_role, lambda draws, axis: np.abs(draws).mean(axis))
        findings.append(Finding(f"mean distance of its stacks from it, as {role}", distance, below=MARGIN))
    return findings


def bagging_adds_little(study: Study) -> list[Finding]:
    findings = []
    for model in QUANTUM_KINDS:
        best_bag = across(list(family_estimates(study, f"bag_{model}", METRIC).values()), np.max)
        gain = best_bag - estimate(study, model, METRIC)
        findings.append(Finding(f"best bag − single, {title(model)}", gain, below=MARGIN))
    return findings
