"""Ray's claims, in the order of the front page."""

from collections.abc import Callable
from functools import partial

from stages.ethereum.report import ansatz_findings, model_findings, running_findings
from stages.ethereum.report.paper import PEARSON
from stages.ethereum.report.sweep import Sweep
from stages.ethereum_graph.report.claims import ENSEMBLES_MATCH_GCN
from stages.report.rules import MARGIN, Claim, Finding, Paper


def _with_control(key: str, text: str, paper: str, measure: Callable[[Sweep], list[Finding]]) -> list[Claim]:
    """A claim about circuits is judged on Ray's sweep, and again on our control."""
    return [
        Claim(
            key=key,
            study="ethereum",
            text=text,
            paper=paper,
            measure=lambda study: measure(Sweep(study, "ansatz")),
        ),
        Claim(
            key=f"{key}_control",
            study="ethereum",
            text="The same, when the budget grows with the circuit (our control)",
            paper="",
            measure=lambda study: measure(Sweep(study, "ansatz_control")),
        ),
    ]


def _coefficients(quantity: str) -> str:
    return "r = " + ", ".join(f"{value:.2f}" for value in PEARSON[quantity].values())


_CLAIMS = [
    Claim(
        key="fewest_missed",
        study="ethereum",
        text='QSVM misses the fewest phishing accounts (Ray\'s "false positives")',
        paper="Figure 7",
        measure=partial(model_findings.fewest_errors, "fn"),
    ),
    Claim(
        key="fewest_false_alarms",
        study="ethereum",
        text="QSVM raises the fewest false alarms, and so has the best precision",
        paper="Abstract",
        measure=partial(model_findings.fewest_errors, "fp"),
    ),
    Claim(
        key="stacking_helps",
        study="ethereum",
        text="Stacking a quantum model beats the classical model alone",
        paper="Figures 5 and 6",
        measure=model_findings.stacking_helps,
    ),
    Claim(
        key="ten_best",
        study="ethereum",
        text="The ten best ensembles all hold a quantum model",
        paper="10 of 10",
        measure=model_findings.ten_best_are_quantum,
    ),
    ENSEMBLES_MATCH_GCN,
    Claim(
        key="qubo_is_best",
        study="ethereum",
        text="The QUBO SVM is the best single quantum model",
        paper="Figure 5",
        measure=model_findings.qubo_is_best,
    ),
    Claim(
        key="qubo_dominates",
        study="ethereum",
        text="Stacks that hold the QUBO SVM just repeat its result",
        paper="Section 6",
        measure=model_findings.qubo_dominates,
    ),
    Claim(
        key="bagging",
        study="ethereum",
        text="Bagging adds little",
        paper="Section 6",
        measure=model_findings.bagging_adds_little,
    ),
    *_with_control(
        key="second_layer",
        text="Two ansatz layers are worse than one",
        paper="Figure 10",
        measure=ansatz_findings.second_layer_hurts,
    ),
    *_with_control(
        key="depth",
        text="Deep circuits suit Z and ZZ, but not amplitude encoding",
        paper="Section 6",
        measure=ansatz_findings.depth_suits_z_maps,
    ),
    *_with_control(
        key="expressibility",
        text="F1 falls as circuits get more expressive",
        paper=_coefficients("expressibility"),
        measure=partial(ansatz_findings.f1_falls_with, "expressibility"),
    ),
    *_with_control(
        key="entanglement",
        text="F1 falls as circuits entangle more",
        paper=_coefficients("von_neumann"),
        measure=partial(ansatz_findings.f1_falls_with, "von_neumann"),
    ),
    Claim(
        key="strong_correlations",
        study="ethereum",
        text="Those correlations are about as strong as reported",
        paper="0.71 to 0.94",
        measure=lambda study: ansatz_findings.correlations_are_strong(Sweep(study, "ansatz")),
    ),
    Claim(
        key="time_growth",
        study="ethereum",
        text="Training time grows linearly for QSVM, and faster for VQC",
        paper="Figure 4",
        measure=running_findings.time_growth,
        is_timed=True,
    ),
    Claim(
        key="qsvm_is_faster",
        study="ethereum",
        text="QSVM trains faster than VQC on large sets",
        paper="1,389 s and 56,903 s",
        measure=running_findings.qsvm_trains_faster,
        is_timed=True,
    ),
    Claim(
        key="noise_hurts_vqc",
        study="ethereum",
        text="Device noise hurts the VQC",
        paper="0.67 to 0.61 and 0.64",
        measure=partial(running_findings.noise_costs, "vqc", above=0),
    ),
    Claim(
        key="noise_spares_stack",
        study="ethereum",
        text="Device noise spares VQC + LightGBM",
        paper="0.86 to 0.85",
        measure=partial(running_findings.noise_costs, "vqc_lgbm", below=MARGIN),
    ),
]
RAY = Paper(
    heading="Ray et al. 2022: phishing on Ethereum",
    note="Differences and coefficients are in macro F1, the paper's measure, unless they count accounts. Ray "
    "doesn't say which way its expressibility axis runs. We take a lower KL divergence as more expressive.",
    claims=_CLAIMS,
)
