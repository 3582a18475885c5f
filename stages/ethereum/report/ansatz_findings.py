"""What would bear out Ray's claims about circuits."""

import numpy as np

from qfraud.evaluation.intervals import across
from stages.ethereum.report import paper
from stages.ethereum.report.models import encoding_title
from stages.ethereum.report.sweep import QUANTITIES, Sweep
from stages.report import margins
from stages.report.rules import Finding


def second_layer_hurts(sweep: Sweep) -> list[Finding]:
    if not {1, 2} <= set(sweep.layers):
        return []
    return [
        Finding(f"macro F1: two layers − one, {encoding_title(one)}", sweep.mean(one, 2) - sweep.mean(one, 1), "below")
        for one in sweep.encodings
    ]


def depth_suits_z_maps(sweep: Sweep) -> list[Finding]:
    findings, layers = [], max(sweep.layers)
    z_maps = [one for one in sweep.encodings if one != "amplitude"]
    for encoding in z_maps if "amplitude" in sweep.encodings else []:
        gates = sweep.values(encoding, layers, "two_qubit_gates")
        deep = gates >= np.median(gates)
        lead = sweep.mean(encoding, layers, only=deep) - sweep.mean("amplitude", layers, only=deep)
        findings.append(Finding(f"macro F1 of the deeper half: {encoding_title(encoding)} − amplitude", lead, "above"))
    return findings


def scores_fall_with(quantity: str, sweep: Sweep) -> list[Finding]:
    return [
        Finding(f"r with {name}, {encoding_title(encoding)}", sweep.pearson(encoding, quantity, metric), "below")
        for metric, name in {"macro_f1": "macro F1", "macro_precision": "macro precision"}.items()
        for encoding in sweep.encodings
    ]


def recall_is_unmoved(sweep: Sweep) -> list[Finding]:
    findings = []
    for encoding in sweep.encodings:
        changes = []
        for layers in sweep.layers:
            values = sweep.values(encoding, layers, "expressibility")
            upper, lower = values >= np.median(values), values <= np.median(values)
            recalls = [sweep.mean(encoding, layers, "macro_recall", half) for half in (upper, lower)]
            changes.append(recalls[0] - recalls[1])
        label = f"macro recall: distance between the two halves, {encoding_title(encoding)}"
        findings.append(Finding(label, abs(across(changes, np.mean)), "below", margins.SCORE))
    return findings


def entanglement_is_stronger(sweep: Sweep) -> list[Finding]:
    gaps = [sweep.pearson(one, "von_neumann") - sweep.pearson(one, "expressibility") for one in sweep.encodings]
    return [Finding("mean r with entanglement − with expressibility", across(gaps, np.mean), "below")]


def measures_agree(sweep: Sweep) -> list[Finding]:
    return [
        Finding(
            f"distance between the two measures' r, {encoding_title(encoding)}",
            abs(sweep.pearson(encoding, "von_neumann") - sweep.pearson(encoding, "meyer_wallach")),
            "below",
            margins.CORRELATION,
        )
        for encoding in sweep.encodings
    ]


def correlations_are_strong(sweep: Sweep) -> list[Finding]:
    """By size alone, which doesn't depend on the way that Ray's axes run."""
    return [
        Finding(
            f"size of r with {QUANTITIES[quantity]}, {encoding_title(encoding)}",
            abs(sweep.pearson(encoding, quantity)),
            "above",
            round(abs(theirs[encoding]) - margins.CORRELATION, 2),
        )
        for quantity, theirs in paper.PEARSON.items()
        for encoding in sweep.encodings
    ]
