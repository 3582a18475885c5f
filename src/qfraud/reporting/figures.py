"""PNG figures. Each names the source of its data."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from qfraud.core.files import replacing
from qfraud.reporting.markdown import Page

# Okabe and Ito's colours, which colour-blind readers can tell apart. Past these, lines are dashed, and then dotted.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000"]
_STYLE: Any = {
    "axes.prop_cycle": f"cycler(linestyle=['-', '--', ':']) * cycler(color={COLOURS})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "font.size": 9,
    "legend.frameon": False,
    "text.parse_math": False,
}


class Figures:
    """Draws into `folder`, and shows each figure on `page`."""

    def __init__(self, page: Page, folder: Path, source: str) -> None:
        self.page, self.folder, self.source = page, folder, source

    @contextmanager
    def axes(self, name: str, heading: str, size: tuple[float, float] = (8, 4.2), **grid: Any) -> Iterator[Any]:
        with mpl.rc_context(_STYLE):
            figure = Figure(size, layout="constrained")
            figure.suptitle(f"{heading} (source: {self.source})", wrap=True)
            yield figure.subplots(**grid)
            path = self.folder / f"{name}.png"
            with replacing(path) as scratch:
                figure.savefig(scratch, dpi=110, metadata={"Software": None})
        self.page.figure(path, heading)

    def bars(
        self,
        name: str,
        heading: str,
        labels: Sequence[str],
        series: Mapping[str, Sequence[float]],
        unit: str,
        spreads: Mapping[str, Sequence[float]] | None = None,
        labelled: str = "model",
    ) -> None:
        """`spreads` has the lengths of each series' error bars."""
        height = 1.4 + len(labels) * (0.1 + 0.11 * len(series))
        with self.axes(name, heading, (8, height)) as axes:
            thickness = 0.8 / len(series)
            for place, (label, values) in enumerate(series.items()):
                places, errors = np.arange(len(labels)) + place * thickness, (spreads or {}).get(label)
                drawn = axes.barh(places, values, thickness, xerr=errors, error_kw={"linewidth": 0.8}, label=label)
                axes.bar_label(drawn, fmt="{:,.0f}" if np.nanmax(values) > 5 else "{:.2f}", fontsize=7, padding=2)
            axes.set_yticks(np.arange(len(labels)) + 0.4 - thickness / 2, labels)
            axes.set(xlabel=unit, ylabel=labelled, ylim=(len(labels) - 0.1, -0.4))
            axes.margins(x=0.08)
            axes.figure.legend(loc="outside lower center", ncols=len(series))

    def precision_recall(self, curves: Mapping[str, Mapping[str, np.ndarray]]) -> None:
        """A curve with a "spread" gets a band of that width on each side."""
        with self.axes("precision_recall", "Precision and recall") as axes:
            for label, curve in curves.items():
                (line,) = axes.plot(curve["recall"], curve["precision"], label=label)
                if "spread" in curve:
                    low, high = curve["precision"] - curve["spread"], curve["precision"] + curve["spread"]
                    axes.fill_between(curve["recall"], low, high, color=line.get_color(), alpha=0.15, linewidth=0)
            axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
            axes.figure.legend(loc="outside right center")


def log_axis(axis: Any) -> None:
    """Plain numbers, as math text is switched off."""
    axis.set_major_formatter(lambda value, _: f"{value:,.10g}")
    axis.set_minor_formatter(lambda value, _: "")
