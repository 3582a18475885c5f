"""What the front page says of this study."""

from collections.abc import Sequence

from qfraud.reporting.markdown import Page
from stages.fraud_tables.lineup import TITLES
from stages.fraud_tables.report.gaps import Gap, gaps, unit
from stages.runner.study import Study


def _tables(study: Study) -> str:
    count = len(study.metrics("features")["tables"])
    kind = "other fraud" if study.is_published else f"`{study.source}`"
    return f"{count} {kind} table{'' if count == 1 else 's'}"


def _tally(found: Sequence[Gap], ahead: str, behind: str) -> str:
    counts = [len([gap for gap in found if gap.is_ahead]), len([gap for gap in found if gap.is_behind])]
    return f"{ahead} in {counts[0]} of {len(found)} comparisons and {behind} in {counts[1]}"


def finding(study: Study) -> str:
    """A clause, for the summary."""
    found = gaps(study)
    entanglement = _tally([gap for gap in found if gap.pair.is_with_twin], "helps", "hurts")
    classical = _tally([gap for gap in found if not gap.pair.is_with_twin], "wins", "loses")
    return f"on {_tables(study)}, entanglement {entanglement}, and against classical models a quantum one {classical}"


def add_differences(page: Page, study: Study) -> None:
    page.text(
        f"Each quantum model's lead in PR-AUC on [{_tables(study)}]({study.reports.name}/tables.md), where all models "
        "get the same rows, columns and number of tuning trials. Its twin is the same model without entanglement. The "
        f"95% intervals are paired, by Student's t over the {unit(study)}s, and are not corrected for their number."
    )
    add_table(page, study)


def add_table(page: Page, study: Study) -> None:
    rows: dict[object, dict[str, str]] = {}
    for gap in gaps(study):
        row = rows.setdefault(gap.pair, {"Model": TITLES[gap.pair.model], "Against": gap.pair.other_title})
        row[f"Up to {gap.train_rows:,} training rows"] = str(gap)
    page.table(list(rows.values()))
