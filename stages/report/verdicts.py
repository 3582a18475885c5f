"""reports/README.md with its forest plot, verdicts.json and readings.csv: a verdict on every claim."""

from pathlib import Path

import pandas as pd

from qfraud.core.files import write_json, write_text
from qfraud.evaluation.metrics import DECIMALS
from stages.elliptic.report.claims import DAMICO
from stages.ethereum.report.claims import RAY
from stages.report.claims import Kind
from stages.report.front_page import write_front_page
from stages.report.judging import JudgedPaper, Judgement, judge
from stages.report.readings import label
from stages.report.studies import STUDY_NAMES
from stages.runner.outputs import output
from stages.runner.study import Study

PAPERS = (RAY, DAMICO)


def main() -> None:
    studies = {name: Study(name) for name in STUDY_NAMES}
    papers = [
        JudgedPaper(paper, [judge(claim, studies[claim.evidence.study]) for claim in paper.claims]) for paper in PAPERS
    ]
    write_front_page(papers, studies)

    # Timings differ from run to run, and these two files must not.
    untimed = [one for paper in papers for one in paper.judgements if one.claim.kind != Kind.TIMING]
    sources = {name: study.source for name, study in studies.items()}
    verdicts = {judged.claim.key: judged.verdict for judged in untimed}
    write_json(output(Path("reports/verdicts.json")), {"source": sources} | verdicts)
    table = pd.DataFrame([row for judged in untimed for row in _measurements(judged)])
    text = table.to_csv(index=False, lineterminator="\n", float_format=f"%.{DECIMALS}f")
    write_text(output(Path("reports/readings.csv")), text)


def _measurements(judged: Judgement) -> list[dict[str, str | float]]:
    return [
        {
            "claim": judged.claim.key,
            "reading": label(outcome.reading),
            "measurement": finding.label,
            "value": finding.estimate.value,
            **dict(zip(("low", "high"), finding.estimate.interval)),
            "needs": finding.requirement,
            "verdict": finding.verdict if judged.is_tested else judged.verdict,
            "source": judged.source,
        }
        for outcome in judged.outcomes
        for finding in outcome.findings
    ]
