"""What would bear out Ray's claims about circuits."""

import numpy as np

from qfraud.evaluation.intervals import Estimate
from stages.ethereum.report import paper
from stages.ethereum.report.models import encoding_title
from stages.ethereum.report.sweep import QUANTITIES, Sweep
from stages.report.rules import Finding

CORRELATION_MARGIN = 0.2


def second_layer_hurts(sweep: Sweep) -> list[Finding]:
    if not {1, 2} <= set(sweep.layers):
        return []
    findings = []
    for encoding in sweep.encodings:
        gain = sweep.mean_f1(encoding, 2) - sweep.mean_f1(encoding, 1)
        findings.append(Finding(f"two layers − one, {encoding_title(encoding)}", gain, below=0))
    return findings


def depth_suits_z_maps(sweep: Sweep) -> list[Finding]:
    findings = []
    for encoding in sweep.encodings:
        label = f"r with two-qubit gates, {encoding_title(encoding)}"
        coefficient = sweep.pearson(encoding, "two_qubit_gates")
        if encoding == "amplitude":
            findings.append(Finding(label, coefficient, below=0, digits=2))
        else:
            findings.append(Finding(label, coefficient, above=0, digits=2))
    return findings


def f1_falls_with(quantity: str, sweep: Sweep) -> list[Finding]:
    return [
        Finding(f"r, {encoding_title(encoding)}", sweep.pearson(encoding, quantity), below=0, digits=2)
        for encoding in sweep.encodings
    ]


def correlations_are_strong(sweep: Sweep) -> list[Finding]:
    """By size alone, which doesn't depend on the way that Ray's axes run."""
    return [
        Finding(
            f"size of r with {QUANTITIES[quantity]}, {encoding_title(encoding)}",
            Estimate(np.abs(sweep.pearson(encoding, quantity).draws)),
            above=round(abs(theirs[encoding]) - CORRELATION_MARGIN, 2),
            digits=2,
        )
        for quantity, theirs in paper.PEARSON.items()
        for encoding in sweep.encodings
    ]
