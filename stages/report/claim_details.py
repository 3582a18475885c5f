"""A claim that opens to its readings, and to the stages, parameters and data behind it."""

import json
from html import escape

from qfraud.reporting.markdown import Page, escaped
from qfraud.reporting.model_rows import with_interval
from stages.report.claims import Evidence, Kind
from stages.report.judging import Judgement
from stages.report.readings import label
from stages.report.sources import source_line
from stages.runner.params import param

_REMARKS = {Kind.AUTHORS: "", Kind.OUR_CHECK: " (our check)", Kind.TIMING: " (our timing)"}


def anchor(number: int) -> str:
    return f"c{number}"


def add_details(page: Page, judged: Judgement, number: int) -> None:
    claim = judged.claim
    summary = f"{number}. {escape(claim.text)}{_REMARKS[claim.kind]}: <b>{judged.verdict}</b>"
    page.text(f'<details id="{anchor(number)}">\n<summary>{summary}</summary>')
    page.text(f"**In the paper: {claim.section}.** {claim.statement}")
    if judged.outcomes:
        _add_parts(page, judged)
    if len(judged.outcomes) > 1:
        _add_readings(page, judged)
    page.text(_provenance(claim.evidence, judged.source), "</details>")


def _add_parts(page: Page, judged: Judgement) -> None:
    first = judged.outcomes[0]
    where = "" if judged.is_comparable else f", on `{judged.source}` data, which can't test the claim"
    page.text(f"Measured ({label(first.reading)}{where}):")
    page.table(
        [
            {"Part": finding.label, "Value": with_interval(finding.estimate), "Needs": finding.requirement}
            for finding in first.findings
        ]
    )


def _add_readings(page: Page, judged: Judgement) -> None:
    tally = "; ".join(f"{verdict}: {count}" for verdict, count in judged.tally.most_common())
    page.text(
        f"There are {len(judged.outcomes)} readings{f' ({tally})' if judged.is_tested else ''}. "
        + (f"The verdict changes with: **{', '.join(judged.depends_on)}**. " if judged.depends_on else "")
        + "The effect is how far the deciding part lies on the claim's side of its bound."
    )
    page.table(
        [
            {"Reading": label(outcome.reading), "Effect": with_interval(outcome.weakest.effect)}
            | ({"Verdict": outcome.verdict} if judged.is_tested else {})
            for outcome in judged.outcomes
        ]
    )


def _provenance(evidence: Evidence, source: str) -> str:
    if not evidence.stages:
        return "This needs only the paper's own numbers."
    stages = ", ".join(f"`{stage}`" for stage in evidence.stages)
    lines = [f"- Data: the `{evidence.study}` study. {source_line(source)}", f"- Stages: {stages}", "- Parameters:"]
    for key in evidence.parameters:
        value = json.dumps(param(key), ensure_ascii=False).replace('"', "")
        lines.append(f"  - `{key}`: {escaped(value)}")
    return "\n".join(lines)
