"""Ray's claims about circuits."""

from collections.abc import Callable
from functools import partial

from stages.ethereum.report import ansatz_findings, evidence
from stages.ethereum.report.paper import PEARSON, missing_figure
from stages.ethereum.report.readings import sweep_readings
from stages.ethereum.report.sweep import Sweep, sweep_under
from stages.report.claims import Claim
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study


def on_sweep(measure: Callable[[Sweep], list[Finding]]) -> Callable[[Study, Reading], list[Finding]]:
    return lambda study, reading: measure(sweep_under(study, reading))


def _coefficients(quantity: str) -> str:
    z, zz, amplitude = (f"{PEARSON[quantity][encoding]:.2f}" for encoding in ("z", "zz", "amplitude"))
    return f"Pearson's r with F1 is {z} for Z, {zz} for ZZ and {amplitude} for amplitude encoding"


CIRCUIT_CLAIMS = [
    Claim(
        key="second_layer",
        text="Two ansatz layers are worse than one",
        section="§6",
        statement=f"Macro F1 drops from one layer to two, with each of the three encodings. {missing_figure(10)}",
        evidence=evidence.SWEEP,
        measure=on_sweep(ansatz_findings.second_layer_hurts),
        readings=sweep_readings(),
    ),
    Claim(
        key="depth",
        text="Deep circuits suit Z and ZZ, not amplitude",
        section="§6",
        statement="A deep ansatz with many entangling gates does well with the Z and ZZ maps, and poorly with "
        "amplitude encoding. We take the half of the circuits with the most two-qubit gates, at the most layers.",
        evidence=evidence.SWEEP,
        measure=on_sweep(ansatz_findings.depth_suits_z_maps),
        readings=sweep_readings(),
    ),
    Claim(
        key="expressibility",
        text="More expressive circuits score lower",
        section="§6",
        statement=f"Precision and F1 fall as expressibility rises: {_coefficients('expressibility')}. We ask only for "
        "the sign. We take a lower Kullback–Leibler (KL) divergence as more expressive, since entanglement, which goes "
        f"with it, has the same sign in the paper. {missing_figure(8)}",
        evidence=evidence.SWEEP,
        measure=on_sweep(partial(ansatz_findings.scores_fall_with, "expressibility")),
        readings=sweep_readings(),
    ),
    Claim(
        key="recall_is_unmoved",
        text="Expressibility leaves recall unchanged",
        section="§6",
        statement="Recall shows no significant change with expressibility. We compare the more expressive half of "
        f"the circuits with the other. {missing_figure(8)}",
        evidence=evidence.SWEEP,
        measure=on_sweep(ansatz_findings.recall_is_unmoved),
        readings=sweep_readings(),
    ),
    Claim(
        key="entanglement",
        text="More entangling circuits score lower",
        section="§6",
        statement=f"Precision and F1 fall as entangling capacity rises: {_coefficients('von_neumann')}. We ask only "
        f"for the sign. {missing_figure(9)}",
        evidence=evidence.SWEEP,
        measure=on_sweep(partial(ansatz_findings.scores_fall_with, "von_neumann")),
        readings=sweep_readings(),
    ),
    Claim(
        key="entanglement_is_stronger",
        text="Entanglement hurts more than expressibility",
        section="§6",
        statement=f"F1's correlation with entangling capacity is the more negative of the two. {missing_figure(9)}",
        evidence=evidence.SWEEP,
        measure=on_sweep(ansatz_findings.entanglement_is_stronger),
        readings=sweep_readings(),
    ),
    Claim(
        key="measures_agree",
        text="The two entanglement measures agree",
        section="§6",
        statement="The Meyer-Wallach and von Neumann measures have similar correlations with F1.",
        evidence=evidence.SWEEP,
        measure=on_sweep(ansatz_findings.measures_agree),
        readings=sweep_readings(),
    ),
]
