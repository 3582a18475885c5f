"""Our own controls of Ray, and its claims about time on our code. None is counted for or against the paper."""

from collections.abc import Callable
from functools import partial

from stages.ethereum.report import ansatz_findings, device_findings, evidence, model_findings, timing_findings
from stages.ethereum.report.circuit_claims import on_sweep
from stages.ethereum.report.paper import missing_figure
from stages.ethereum.report.readings import AUTHORS_SPLIT, model_readings, sweep_readings
from stages.ethereum.report.sweep import Sweep, stored_sweep
from stages.report.claims import Claim, Kind
from stages.report.readings import crossed
from stages.report.rules import Finding


def _fully_trained(key: str, text: str, measure: Callable[[Sweep], list[Finding]]) -> Claim:
    return Claim(
        key=f"{key}_control",
        text=f"Trained longer, {text}",
        section="§6",
        statement="Ray's 100 evaluations hardly train a large circuit. Here the budget grows with the weights.",
        evidence=evidence.CONTROL_SWEEP,
        measure=lambda study, reading: measure(stored_sweep(study, "ansatz_control")),
        readings=[(AUTHORS_SPLIT,)],
        kind=Kind.OUR_CHECK,
    )


CHECKS = [
    Claim(
        key="fewest_missed_at_equal_alarms",
        text="At equal false alarms, the QSVM misses the fewest",
        section="§6",
        statement="Any model misses less by flagging more. Here each raises no more false alarms than the QSVM.",
        evidence=evidence.MODELS,
        measure=model_findings.fewest_missed_at_equal_alarms,
        readings=crossed([AUTHORS_SPLIT]),
        kind=Kind.OUR_CHECK,
    ),
    Claim(
        key="fewest_false_alarms",
        text="In the usual sense, the QSVM has the best precision",
        section="abstract",
        statement="A reader may take the abstract to say that the QSVM raises the fewest false alarms for each "
        "phishing account that it catches. Section 6 uses the words otherwise, so this is no claim of Ray's.",
        evidence=evidence.MODELS,
        measure=model_findings.fewest_false_alarms,
        readings=model_readings(),
        kind=Kind.OUR_CHECK,
    ),
    Claim(
        key="strong_correlations",
        text="The circuits' correlations are as strong as reported",
        section="§6",
        statement="The counted claims ask for each correlation's sign. This asks for its size, 0.71 to 0.94.",
        evidence=evidence.SWEEP,
        measure=on_sweep(ansatz_findings.correlations_are_strong),
        readings=sweep_readings(),
        kind=Kind.OUR_CHECK,
    ),
    _fully_trained("second_layer", "two layers are worse than one", ansatz_findings.second_layer_hurts),
    _fully_trained("depth", "deep circuits suit Z and ZZ", ansatz_findings.depth_suits_z_maps),
    _fully_trained(
        "expressibility", "expressive circuits score lower", partial(ansatz_findings.scores_fall_with, "expressibility")
    ),
    _fully_trained(
        "entanglement", "entangling circuits score lower", partial(ansatz_findings.scores_fall_with, "von_neumann")
    ),
    Claim(
        key="noise_hurts_on_each_device",
        text="Noise hurts the VQC on each device of Table 2",
        section="Table 2",
        statement="Ray's text speaks of the 5-qubit device. This takes every device in `hardware.ibm.backends`.",
        evidence=evidence.DEVICES,
        measure=device_findings.noise_hurts_on_each_device,
        readings=[(AUTHORS_SPLIT,)],
        kind=Kind.OUR_CHECK,
    ),
]
TIMINGS = [
    Claim(
        key="time_growth",
        text="Training time is linear for QSVM, and worse for VQC",
        section="§6",
        statement=f"The QSVM's time grows linearly with the rows, and the VQC's polynomially. {missing_figure(4)}",
        evidence=evidence.TIMES,
        measure=timing_findings.time_growth,
        kind=Kind.TIMING,
    ),
    Claim(
        key="qsvm_is_faster",
        text="The QSVM trains faster than the VQC on large sets",
        section="§6",
        statement=f"On 20,000 rows the QSVM took 1,389 s and the VQC 56,903 s. {missing_figure(4)}",
        evidence=evidence.TIMES,
        measure=timing_findings.qsvm_trains_faster,
        kind=Kind.TIMING,
    ),
    Claim(
        key="qubo_trains_fastest",
        text="The QUBO SVM trains fastest of the quantum models",
        section="§6",
        statement="The annealed SVM was the fastest quantum model to train. We anneal by simulation.",
        evidence=evidence.TIMES,
        measure=timing_findings.qubo_trains_fastest,
        kind=Kind.TIMING,
    ),
]
