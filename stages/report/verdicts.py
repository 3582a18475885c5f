"""reports/README.md and verdicts.json: a verdict on every claim."""

from pathlib import Path

from qfraud.core.files import write_json
from stages.report.beyond_the_papers import add_beyond_the_papers
from stages.report.front_page import add_paper, new_front_page
from stages.report.studies import PAPERS, STUDY_NAMES
from stages.runner.outputs import output
from stages.runner.study import Study


def main() -> None:
    studies = {name: Study(name) for name in STUDY_NAMES}
    page = new_front_page(studies.values())
    judgements = []
    for paper in PAPERS:
        of_paper = [claim.judge(studies[claim.study]) for claim in paper.claims]
        add_paper(page, paper, of_paper)
        judgements += of_paper
    add_beyond_the_papers(page, studies["ethereum"], studies["elliptic"])
    page.write(output(Path("reports/README.md")))

    sources = {name: study.source for name, study in studies.items()}
    # Timings differ from run to run, and this file must not.
    verdicts = {judged.claim.key: judged.verdict for judged in judgements if not judged.claim.is_timed}
    write_json(output(Path("reports/verdicts.json")), {"source": sources} | verdicts)
