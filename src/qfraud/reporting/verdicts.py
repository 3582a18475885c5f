"""The page of verdicts."""

from collections import Counter
from collections.abc import Mapping

from qfraud.reporting.damico_claims import DAMICO_CLAIMS
from qfraud.reporting.markdown import Page, source_line, title
from qfraud.reporting.model_rows import with_interval
from qfraud.reporting.ray_claims import RAY_CLAIMS
from qfraud.reporting.results import Results
from qfraud.reporting.rules import MARGIN, Claim
from qfraud.reporting.tuned_tables import CONTROLS, fresh_f1

PAPERS = {
    "Ray et al. 2022: phishing on Ethereum": (
        RAY_CLAIMS,
        "Differences and coefficients are in macro F1, the paper's measure, unless they count accounts. Ray "
        "doesn't say which way its expressibility axis runs. We take a lower KL divergence as more expressive.",
    ),
    "D'Amico et al. 2025: illicit Bitcoin transactions": (
        DAMICO_CLAIMS,
        "Differences are in F2. The paper's Table 2 contradicts itself: F2 lies between precision and recall, "
        "but the forest's is below both and QBoost's above both. The F2 that they imply reverses the table's order.",
    ),
}


def verdict_page(studies: Mapping[str, Results]) -> tuple[Page, dict[str, str]]:
    """The page, and the verdicts that don't rest on timings."""
    page = Page(
        "Which claims hold",
        "Rules compute this page from the pipeline's results. Each measurement has a 95% interval, from a paired "
        "bootstrap over seeds and over test rows (whole time steps on Elliptic, circuits in the ansatz study). A "
        "claim **holds** if every interval lies in the range that it needs, **does not hold** if one lies wholly "
        "outside, and is "
        f"otherwise **inconclusive**. F-scores within {MARGIN} count as equal. On other data than a paper's, its "
        "claim is "
        "**not testable**, and the table shows what we did measure. Intervals are not corrected for the number "
        "of claims.",
        "\n".join(f"- [{name}]({name}/tables.md). {source_line(results.source)}" for name, results in studies.items()),
    )
    stable: dict[str, str] = {}
    for heading, (claims, note) in PAPERS.items():
        rows = [_row(claim, studies[claim.study]) for claim in claims]
        stable |= {claim.key: verdict for claim, (verdict, _) in zip(claims, rows) if not claim.is_timed}
        tally = "; ".join(f"{verdict}: {count}" for verdict, count in Counter(v for v, _ in rows).most_common())
        page.section(heading, f"{tally.capitalize()}.", note)
        page.table([row for _, row in rows])
    _beyond(page, studies)
    return page, stable


def _row(claim: Claim, results: Results) -> tuple[str, dict[str, str]]:
    verdict, findings = claim.judge(results)
    ours = [f"{f.label}: {with_interval(f.estimate, f.digits)}, needs {f.requirement}" for f in findings]
    is_comparable = results.is_published or not claim.needs_published
    return verdict, {
        "Claim": claim.text,
        "Verdict": f"**{verdict}**" + " (in our implementation)" * (claim.is_timed and is_comparable),
        "Paper": claim.paper if is_comparable else "",
        "Ours": "<br>".join(ours if is_comparable else [f"On `{results.source}`:", *ours]),
    }


def _beyond(page: Page, studies: Mapping[str, Results]) -> None:
    f1 = fresh_f1(studies["ethereum"])
    page.section(
        "Beyond the papers",
        f"Phishing F1 over fresh draws of the Ethereum split (`{studies['ethereum'].source}`). The draws share "
        "their pool of accounts, so these intervals show the luck of the split alone.",
    )
    shown = [name for name in ("lgbm, untuned", "lgbm", "qsvm", "qsvm on signals", "detector") if name in f1]
    page.table(
        [
            {"Model": title(name) + ", tuned" * (name in ("lgbm", "qsvm")), "F1": with_interval(f1[name])}
            for name in shown
        ]
    )
    gaps = [(f1[model] - f1[control]).interval for model, control, _ in CONTROLS if model in f1]
    better, worse = sum(low > 0 for low, _ in gaps), sum(high < 0 for _, high in gaps)
    entangled = sum(
        (f1[model] - f1[control]).interval[0] > 0
        for model, control, change in CONTROLS
        if model in f1 and change == "no entanglement"
    )
    page.text(
        f"In {len(gaps)} [controls](ethereum/tables.md#did-the-quantum-part-help), the model with the quantum "
        f"part is better in {better}, worse in {worse}, and indistinguishable in {len(gaps) - better - worse}. "
        f"Entanglement helps in {entangled} of the controls that remove it alone.",
        f"On Elliptic (`{studies['elliptic'].source}`), trees on directed multi-hop features reach test F2 "
        f"{with_interval(studies['elliptic'].estimate('detector', 'f2'))}.",
    )
