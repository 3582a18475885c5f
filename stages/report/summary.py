"""The five sentences that open the front page."""

from collections import Counter
from collections.abc import Mapping, Sequence

from stages.common.designs import Single
from stages.elliptic.report.claims import DAMICO
from stages.ethereum.lineup import QSVM
from stages.ethereum.report.claims import CENTRAL_CLAIM, RAY
from stages.ethereum.report.reading_results import Results
from stages.ethereum.report.side_by_side import side_by_side
from stages.ethereum.report.tuned_results import fresh_f1
from stages.fraud_tables.report.findings import finding
from stages.report.judging import JudgedPaper, Judgement
from stages.report.readings import FIRST_READING
from stages.report.rules import CONSISTENT, DEPENDS, FAILS, HOLDS, INCONCLUSIVE, NOT_TESTABLE
from stages.runner.study import Study

_FOR_ONE = {
    HOLDS: "holds",
    FAILS: "does not hold",
    DEPENDS: "depends on the reading",
    INCONCLUSIVE: "is inconclusive",
    CONSISTENT: "is consistent with what we built",
    NOT_TESTABLE: "is not testable with this data",
}
_FOR_MANY = {
    HOLDS: "hold",
    FAILS: "do not hold",
    DEPENDS: "depend on the reading",
    INCONCLUSIVE: "are inconclusive",
    CONSISTENT: "are consistent with what we built",
    NOT_TESTABLE: "are not testable with this data",
}


def summary_sentences(papers: Sequence[JudgedPaper], studies: Mapping[str, Study]) -> list[str]:
    ray, damico = (next(one.counted for one in papers if one.paper is paper) for paper in (RAY, DAMICO))
    ethereum = studies["ethereum"]
    on_other_data = "" if ethereum.is_published else f" on `{ethereum.source}` data"
    remedy = "" if studies["elliptic"].is_published else ", as they need Elliptic's own features (`make replicate`)"
    return [
        f"Of Ray et al.'s {len(ray)} claims about phishing on Ethereum, {_tally(ray)}.",
        _central_claim(next(judged for judged in ray if judged.claim is CENTRAL_CLAIM)),
        _like_with_like(ethereum, on_other_data),
        f"{_tuning(ethereum, on_other_data)}; {finding(studies['fraud_tables'])}.",
        f"Of D'Amico et al.'s {len(damico)} claims about illicit Bitcoin transactions, {_tally(damico)}{remedy}.",
    ]


def _tally(judgements: Sequence[Judgement]) -> str:
    counts = Counter(judged.verdict for judged in judgements)
    phrases = {verdict: _counted(counts[verdict], verdict) for verdict in _FOR_ONE if counts[verdict]}
    # These would otherwise pass for even bets.
    never = [judged for judged in judgements if judged.verdict == DEPENDS and not judged.tally[HOLDS]]
    if never:
        phrases[DEPENDS] += f" (of which {_counted(len(never), HOLDS)} under none)"
    *most, last = phrases.values()
    return f"{', '.join(most)} and {last}" if most else last


def _counted(count: int, verdict: str) -> str:
    return f"{count} {(_FOR_ONE if count == 1 else _FOR_MANY)[verdict]}"


def _central_claim(judged: Judgement) -> str:
    counts = (
        f": {judged.tally[HOLDS]} of {len(judged.outcomes)} readings bear it out, and {judged.tally[FAILS]} refute it"
    )
    return (
        "Its central claim, that ensembles with a quantum-kernel support vector machine (QSVM) miss the fewest "
        f"phishing accounts, {_FOR_ONE[judged.verdict]}{counts if judged.verdict == DEPENDS else ''}."
    )


def _like_with_like(study: Study, on_other_data: str) -> str:
    compared = side_by_side(Results(study, FIRST_READING))
    qsvm, lgbm = compared[QSVM], compared[Single("lgbm")]
    return (
        f"Over {len(qsvm.missed)} fresh splits{on_other_data}, the QSVM misses {qsvm.missed.mean():,.0f} of "
        f"{qsvm.fraud.mean():,.0f} phishing accounts and raises {qsvm.false_alarms.mean():,.0f} false alarms, where "
        f"LightGBM, set to miss as few, raises {lgbm.false_alarms_at_equal_misses.mean():,.0f}."
    )


def _tuning(study: Study, on_other_data: str) -> str:
    f1 = fresh_f1(study)
    return (
        f"Tuned{on_other_data}, the QSVM reaches a phishing F1 of {f1['qsvm'].value:.3f}, beside "
        f"{f1['qsvm_z'].value:.3f} without entanglement and {f1['svm'].value:.3f} with a classical kernel"
    )
