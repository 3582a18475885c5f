"""reports/README.md: the summary first, and the details further down."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page
from stages.report import margins
from stages.report.beyond_the_papers import add_beyond_the_papers
from stages.report.claim_details import add_details, anchor
from stages.report.claims import Kind
from stages.report.forest import draw_forest
from stages.report.judging import JudgedPaper, Judgement
from stages.report.rules import CONSISTENT, DEPENDS, FAILS, HOLDS, INCONCLUSIVE, NOT_TESTABLE
from stages.report.sources import source_line
from stages.report.summary import summary_sentences
from stages.runner.outputs import output
from stages.runner.study import Study

# The short table names this many of the things that a verdict depends on. The details name all.
MOST_TOPICS = 2
SHORT_NAMES = (
    "A VQC is a variational quantum classifier, whose trained circuit is its ansatz; Z, ZZ and amplitude are ways to "
    "load data into it. The QUBO SVM is a support vector machine that an annealer fits. A GCN is a graph convolutional "
    "network, and CP-GCN its tensorised form. [Models](../docs/models.md) describes them all."
)


def write_front_page(papers: Sequence[JudgedPaper], studies: Mapping[str, Study]) -> None:
    page = Page("Which claims hold", "\n".join(f"- {sentence}" for sentence in summary_sentences(papers, studies)))
    judged_on = {claim.evidence.study for paper in papers for claim in paper.paper.claims}
    of_papers = {name: study for name, study in studies.items() if name in judged_on}
    sources = ", ".join(f"{name} {study.source}" for name, study in of_papers.items())
    draw_forest(Figures(page, output(Path("reports/figures")), sources), papers)

    uncounted = {
        kind: [one for paper in papers for one in paper.of_kind(kind)] for kind in (Kind.OUR_CHECK, Kind.TIMING)
    }
    in_order = [one for paper in papers for one in paper.counted] + uncounted[Kind.OUR_CHECK] + uncounted[Kind.TIMING]
    numbers = {judged.claim.key: number for number, judged in enumerate(in_order, start=1)}

    page.section(
        "The verdicts",
        "A [reading](#how-a-verdict-is-reached) is one way to settle what a paper leaves open. A claim's number leads "
        "to its readings, and to what they rest on.",
    )
    rows = []
    for paper in papers:
        rows += [{"No.": "", "Claim": f"**{paper.paper.authors}**"}, *_rows(paper.counted, numbers)]
    page.table(rows)
    page.text(SHORT_NAMES)
    page.text("\n".join(f"- [{name}]({name}/tables.md). {source_line(one.source)}" for name, one in of_papers.items()))

    page.section("Not counted", "These say nothing for or against the authors' claims.")
    page.subsection("Our own checks")
    page.table(_rows(uncounted[Kind.OUR_CHECK], numbers))
    page.subsection("Timings of our own code", "The papers timed other code on other machines.")
    page.table(_rows(uncounted[Kind.TIMING], numbers))
    add_beyond_the_papers(page, studies["ethereum"], studies["elliptic"], studies["fraud_tables"])
    _add_method(page, papers)

    page.section("Each claim", "[readings.csv](readings.csv) has every part of every reading, except for timings.")
    for paper in papers:
        page.subsection(paper.paper.heading)
        for judged in sorted(paper.judgements, key=lambda judged: numbers[judged.claim.key]):
            add_details(page, judged, numbers[judged.claim.key])
    page.write(output(Path("reports/README.md")))


def _rows(judgements: Sequence[Judgement], numbers: Mapping[str, int]) -> list[dict[str, str]]:
    return [
        {
            "No.": f"[{numbers[judged.claim.key]}](#{anchor(numbers[judged.claim.key])})",
            "Claim": judged.claim.text,
            "Verdict": judged.verdict,
            "Mainly on": ", ".join(judged.depends_on[:MOST_TOPICS]),
        }
        for judged in judgements
    ]


def _add_method(page: Page, papers: Sequence[JudgedPaper]) -> None:
    page.section(
        "How a verdict is reached",
        "Under each reading, each part of a claim is measured with a 95% interval. The reading bears the claim out if "
        "every interval lies on the claim's side of its bound, and refutes it if one lies wholly on the other side.",
    )
    meanings = {
        HOLDS: "Every reading bears it out.",
        FAILS: "Every reading refutes it.",
        DEPENDS: "The readings differ.",
        INCONCLUSIVE: "No reading does either: the intervals are too wide, or it is a near tie.",
        CONSISTENT: "It matches, but we built the model to match.",
        NOT_TESTABLE: "It needs the paper's data, or a real device. We still show what we measured.",
    }
    page.table([{"Verdict": verdict, "Meaning": meaning} for verdict, meaning in meanings.items()])
    page.text(
        f"**Margins.** Scores within {margins.SCORE} count as the same, as do shares of fraud caught within "
        f"{margins.CAUGHT}, and correlations within {margins.CORRELATION}. A claim to be best that falls short by less "
        "is a near tie, and is not refuted. Margins and readings are fixed in the code, and are not parameters.",
        "**Intervals** come from a paired bootstrap. On fresh draws it resamples the draws, each with its own seed, "
        "and the accounts; on one fixed split, the seeds and the test rows. Claims about circuits resample the "
        "circuits and their runs, and Elliptic's whole time steps and the seeds. No interval is corrected for the "
        "number of claims.",
        "**Limits.** Not every combination is run: [the manual](../docs/pipeline.md#readings) lists those that are.",
    )
    for paper in papers:
        readings = [reading for claim in paper.paper.claims for reading in claim.readings]
        alternatives = dict.fromkeys(alternative for reading in readings for alternative in reading)
        page.subsection(f"Readings of {paper.paper.authors}", paper.paper.first_reading)
        page.text("\n".join(f"- **{alternative.name}**: {alternative.meaning}" for alternative in alternatives))
