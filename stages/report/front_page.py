"""The front page's introduction, and its table of verdicts for a paper."""

from collections import Counter
from collections.abc import Iterable, Sequence

from qfraud.reporting.markdown import Page
from qfraud.reporting.model_rows import with_interval
from stages.report.rules import MARGIN, Judgement, Paper
from stages.report.sources import source_line
from stages.runner.study import Study


def new_front_page(studies: Iterable[Study]) -> Page:
    return Page(
        "Which claims hold",
        "Rules compute this page from the pipeline's results. Each measurement has a 95% interval, from a paired "
        "bootstrap over seeds and over test rows (whole time steps on Elliptic, circuits in the ansatz study). A "
        "claim **holds** if every interval lies in the range that it needs, **does not hold** if one lies wholly "
        f"outside, and is otherwise **inconclusive**. F-scores within {MARGIN} count as equal. On other data than a "
        "paper's, its claim is **not testable**, and the table shows what we did measure. Intervals are not "
        "corrected for the number of claims.",
        "\n".join(f"- [{study.name}]({study.name}/tables.md). {source_line(study.source)}" for study in studies),
    )


def add_paper(page: Page, paper: Paper, judgements: Sequence[Judgement]) -> None:
    counts = Counter(judged.verdict for judged in judgements)
    tally = "; ".join(f"{verdict}: {count}" for verdict, count in counts.most_common())
    page.section(paper.heading, f"{tally.capitalize()}.", paper.note)
    page.table([_row(judged) for judged in judgements])


def _row(judged: Judgement) -> dict[str, str]:
    claim = judged.claim
    ours = [
        f"{finding.label}: {with_interval(finding.estimate, finding.digits)}, needs {finding.requirement}"
        for finding in judged.findings
    ]
    caveat = " (in our implementation)" if claim.is_timed and judged.is_comparable else ""
    return {
        "Claim": claim.text,
        "Verdict": f"**{judged.verdict}**{caveat}",
        "Paper": claim.paper if judged.is_comparable else "",
        "Ours": "<br>".join(ours if judged.is_comparable else [f"On `{judged.source}`:", *ours]),
    }
