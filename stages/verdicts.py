"""reports/README.md: a verdict on every claim."""

from pathlib import Path

from qfraud.core.files import write_json
from qfraud.reporting.results import Results
from qfraud.reporting.verdicts import verdict_page
from stages.runner.study import Study


def main() -> None:
    studies = {s.name: Results(s.data, s.reports) for s in map(Study, ("ethereum", "ethereum_graph", "elliptic"))}
    page, verdicts = verdict_page(studies)
    page.write(Path("reports/README.md"))
    write_json("reports/verdicts.json", {"source": {name: s.source for name, s in studies.items()}} | verdicts)
