"""The forest plot: a row for each counted claim, with its effect and interval, and a mark for each reading."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from qfraud.reporting.figures import Figures
from stages.report.judging import JudgedPaper, Judgement
from stages.report.rules import CONSISTENT, DEPENDS, FAILS, HOLDS, INCONCLUSIVE, NOT_TESTABLE

BLUE, VERMILION, GREY = "#0072B2", "#D55E00", "#666666"
# Shapes as well as colours tell the verdicts apart.
MARKS: dict[str, dict[str, Any]] = {
    HOLDS: {"marker": "o", "color": BLUE, "label": "a reading that bears it out"},
    FAILS: {"marker": "x", "color": VERMILION, "label": "one that refutes it"},
    INCONCLUSIVE: {"marker": "|", "color": GREY, "label": "one that does neither"},
    NOT_TESTABLE: {"marker": "s", "color": GREY, "fillstyle": "none", "label": "one on other data than the paper's"},
}
FIRST: dict[str, Any] = {"marker": "D", "color": "black", "label": "the first reading, with its 95% interval"}
TICKS = (-1, -0.1, -0.01, 0, 0.01, 0.1, 1)
# The axis is linear within about this much of 0, and logarithmic beyond.
LINEAR_WIDTH = 0.005
# The readings' marks lie this far below the middle of their row, and the interval this far above.
OFFSET = 0.19


def draw_forest(figures: Figures, papers: Sequence[JudgedPaper]) -> None:
    rows: list[JudgedPaper | Judgement] = []
    for paper in papers:
        rows += [paper, *paper.counted]
    size, grid = (9, 1.9 + 0.27 * len(rows)), {"ncols": 3, "sharey": True, "width_ratios": [3.3, 4, 1.7]}
    with figures.axes("claims", "Claims by reading", size, **grid) as (claims, axes, verdicts):
        numbers = count(1)
        for place, row in enumerate(rows):
            if isinstance(row, JudgedPaper):
                claims.text(0, place, row.paper.authors, va="center", weight="bold")
                continue
            claims.text(0, place, f"{next(numbers)}. {row.claim.text}", va="center")
            verdicts.text(0, place, _verdict_text(row), va="center", color=_verdict_colour(row.verdict))
            _draw_claim(axes, place, row)
        claims.axis("off")
        verdicts.axis("off")
        _label_axis(axes, len(rows))


def _label_axis(axes: Any, rows: int) -> None:
    axes.axvline(0, color="black", linewidth=0.7)
    axes.set_xscale("asinh", linear_width=LINEAR_WIDTH)
    axes.set_xticks(TICKS, [f"{tick:g}" for tick in TICKS])
    axes.set(xlim=(-2.2, 2.2), ylim=(rows - 0.5, -0.5), yticks=[])
    axes.set_title("← against the claim          for the claim →       ", fontsize=9)
    axes.set_xlabel("effect: distance from the claim's bound, in score or correlation")
    axes.minorticks_off()
    axes.spines["left"].set_visible(False)
    keys = [axes.plot([], [], linestyle="", markersize=4, **style)[0] for style in (FIRST, *MARKS.values())]
    axes.figure.legend(handles=keys, loc="outside lower center", ncols=3)


def _draw_claim(axes: Any, place: int, judged: Judgement) -> None:
    axes.axhspan(place - 0.46, place + 0.46, color="#F2F2F2", linewidth=0, zorder=0)
    for outcome in judged.outcomes:
        style = MARKS[outcome.verdict if judged.is_tested else NOT_TESTABLE]
        axes.plot(outcome.weakest.effect.value, place + OFFSET, linestyle="", markersize=4, alpha=0.75, **style)
    if judged.outcomes:
        effect, colour = judged.outcomes[0].weakest.effect, "black" if judged.is_tested else "#999999"
        axes.hlines(place - OFFSET, *effect.interval, color=colour, linewidth=1.2)
        axes.plot(effect.value, place - OFFSET, markersize=3.5, **FIRST | {"color": colour})


def _verdict_text(judged: Judgement) -> str:
    if judged.verdict == NOT_TESTABLE:
        return "not testable"
    if judged.verdict == DEPENDS:
        return f"depends: holds in {judged.tally[HOLDS]} of {len(judged.outcomes)}"
    return judged.verdict


def _verdict_colour(verdict: str) -> str:
    return {HOLDS: BLUE, CONSISTENT: BLUE, FAILS: VERMILION, DEPENDS: "black"}.get(verdict, GREY)
