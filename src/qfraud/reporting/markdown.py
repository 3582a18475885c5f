"""Markdown pages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tabulate import tabulate

from qfraud.core.files import write_text


def escaped(text: object) -> str:
    """Someone else's text, which must show as it is."""
    return re.sub(r"([\\`*_\[\]<>|&#!~$])", r"\\\1", " ".join(str(text).split()))


def number(value: Any, spread: float = 0, digits: int = 3) -> str:
    if value is None:
        return ""
    return f"{value:,.{digits}f}" + (f" ± {spread:,.{digits}f}" if round(spread, digits) > 0 else "")


def seconds(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.3g}" if value < 100 else f"{value:,.0f}"


class Page:
    def __init__(self, heading: str, *paragraphs: str) -> None:
        self._blocks = [f"# {heading}", *paragraphs]

    def section(self, heading: str, *paragraphs: str) -> None:
        self._blocks += [f"## {heading}", *paragraphs]

    def subsection(self, heading: str, *paragraphs: str) -> None:
        self._blocks += [f"### {heading}", *paragraphs]

    def text(self, *paragraphs: str) -> None:
        self._blocks += paragraphs

    def table(self, rows: Sequence[Mapping[str, Any]]) -> None:
        self._blocks.append(tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True))

    def figure(self, path: Path, description: str) -> None:
        self._blocks.append(f"![{description}]({path.parent.name}/{path.name})")

    def write(self, path: Path) -> None:
        write_text(path, "\n\n".join(filter(None, self._blocks)) + "\n")
