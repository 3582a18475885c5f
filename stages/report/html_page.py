"""reports/index.html: the front page and every study's pages, as one file that opens offline."""

from pathlib import Path

from qfraud.reporting.html import Part, write_html
from stages.report.studies import STUDY_NAMES
from stages.runner.outputs import output

REPORTS = Path("reports")


def main() -> None:
    parts = [Part(REPORTS / "README.md", "verdicts", "Verdicts", is_front_page=True)]
    for study in STUDY_NAMES:
        parts += [
            Part(REPORTS / study / "tables.md", study, study),
            Part(REPORTS / study / "timings.md", f"{study}-times"),
        ]
    write_html(parts, "qfraud: which claims hold", output(REPORTS / "index.html"))
