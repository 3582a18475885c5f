"""Markdown pages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tabulate import tabulate

from qfraud.core.files import write_text

_NAMES = {
    "svm": "RBF SVM",
    "logistic": "logistic regression",
    "lgbm": "LightGBM",
    "rf": "random forest",
    "extra_trees": "extra trees",
    "xgboost": "XGBoost",
    "qsvm": "QSVM",
    "qsvm_z": "QSVM (Z)",
    "qsvm_amplitude": "QSVM (amplitude)",
    "vqc": "VQC",
    "vqc_z": "VQC (Z)",
    "vqc_amplitude": "VQC (amplitude)",
    "vqc_lgbm": "VQC + LightGBM",
    "qubo_svm": "QUBO SVM",
    "gcn": "GCN",
    "cp_gcn": "CP-GCN",
    "qboost": "QBoost",
    "gcn_rf": "GCN + RF",
    "cp_gcn_rf": "CP-GCN + RF",
    "cp_gcn_qboost": "CP-GCN + QBoost",
    "skyline_lgbm": "LightGBM",
    "skyline_gcn": "GCN",
    "detector": "FraudDetector",
    "z": "Z",
    "zz": "ZZ",
}
_SOURCES = {
    "published": "the paper's data",
    "sample": "a labelled sample of the Ethereum graph, not the paper's data",
    "graph-only": "Elliptic's real graph and labels with features computed from the graph, not the paper's features",
    "synthetic": "generated data, not the paper's",
    "custom": "your own data, not the paper's",
}


def title(name: str) -> str:
    """A model, stack or bag as readers know it."""
    return re.sub(r"\w+", lambda word: _NAMES.get(word[0], word[0]), name).replace(" > ", " → ")


def source_line(source: str) -> str:
    return f"Source: `{source}`, {_SOURCES[source]}."


def escaped(text: object) -> str:
    """Someone else's text, which must show as it is."""
    return re.sub(r"([\\`*_\[\]<>|&#!])", r"\\\1", " ".join(str(text).split()))


def number(value: Any, spread: float = 0, digits: int = 3) -> str:
    if value is None:
        return ""
    return f"{value:,.{digits}f}" + (f" ± {spread:,.{digits}f}" if round(spread, digits) > 0 else "")


def seconds(value: float | None) -> str:
    return "" if value is None else f"{value:.3g}" if value < 100 else f"{value:,.0f}"


class Page:
    def __init__(self, heading: str, *paragraphs: str) -> None:
        self._blocks = [f"# {heading}", *paragraphs]

    def section(self, heading: str, *paragraphs: str) -> None:
        self._blocks += [f"## {heading}", *paragraphs]

    def text(self, *paragraphs: str) -> None:
        self._blocks += paragraphs

    def table(self, rows: Sequence[Mapping[str, Any]]) -> None:
        self._blocks.append(tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True))

    def figure(self, path: Path, description: str) -> None:
        self._blocks.append(f"![{description}]({path.parent.name}/{path.name})")

    def write(self, path: Path) -> None:
        write_text(path, "\n\n".join(filter(None, self._blocks)) + "\n")
