"""D'Amico's claims about time, on our code. None is counted for or against the paper."""

from collections.abc import Callable, Sequence

from qfraud.evaluation.intervals import mean_of
from stages.elliptic.report import evidence
from stages.elliptic.report.models import NETWORKS, TREES, title, total_seconds
from stages.report.claims import Claim, Kind
from stages.report.readings import Reading
from stages.report.rules import Finding
from stages.runner.study import Study


def _faster(column: str, quick: Sequence[str], slow: Sequence[str]) -> Callable[[Study, Reading], list[Finding]]:
    def measure(study: Study, reading: Reading) -> list[Finding]:
        # Two models' times are not paired, so each side is resampled by its own seed.
        return [
            Finding(
                f"time of {title(one)} / of {title(other)}",
                mean_of(total_seconds(study, one)[column], 0) / mean_of(total_seconds(study, other)[column], 1),
                "below",
                1,
            )
            for one in quick
            for other in slow
        ]

    return measure


TIMINGS = [
    Claim(
        key="cp_trains_faster",
        text="CP-GCN trains faster than GCN",
        section="§V.1",
        statement="CP-GCN trains in 11% less time.",
        evidence=evidence.ALL_MODELS,
        measure=_faster("train_seconds", ["cp_gcn"], ["gcn"]),
        kind=Kind.TIMING,
    ),
    Claim(
        key="cp_predicts_faster",
        text="CP-GCN predicts faster than GCN",
        section="§V.1, §VI",
        statement="CP-GCN predicts in 27% less time.",
        evidence=evidence.ALL_MODELS,
        measure=_faster("predict_seconds", ["cp_gcn"], ["gcn"]),
        kind=Kind.TIMING,
    ),
    Claim(
        key="qboost_predicts_faster",
        text="QBoost predicts faster than the other ensembles",
        section="§V.1, §VI",
        statement="QBoost predicts in 0.25 s, the forest in 0.33 s and XGBoost in 0.365 s.",
        evidence=evidence.ALL_MODELS,
        measure=_faster("predict_seconds", ["qboost"], ["rf", "xgboost"]),
        kind=Kind.TIMING,
    ),
    Claim(
        key="qboost_trains_slower",
        text="QBoost trains slower than the other ensembles",
        section="§V.1",
        statement="QBoost trains in 47 s, and the others in under a second.",
        evidence=evidence.ALL_MODELS,
        measure=_faster("train_seconds", ["rf", "xgboost"], ["qboost"]),
        kind=Kind.TIMING,
    ),
    Claim(
        key="xgboost_trains_fastest",
        text="XGBoost trains fastest of all",
        section="Table 4",
        statement="XGBoost trains in 0.07 s.",
        evidence=evidence.ALL_MODELS,
        measure=_faster("train_seconds", ["xgboost"], [*NETWORKS, "rf", "qboost"]),
        kind=Kind.TIMING,
    ),
    Claim(
        key="networks_predict_fastest",
        text="The networks predict faster than the ensembles",
        section="§V.2, Table 4",
        statement="The networks predict in 0.04 to 0.055 s, and the ensembles in 0.25 s or more.",
        evidence=evidence.ALL_MODELS,
        measure=_faster("predict_seconds", NETWORKS, TREES),
        kind=Kind.TIMING,
    ),
    Claim(
        key="full_quantum_predicts_faster",
        text="CP-GCN + QBoost predicts fastest of the hybrids",
        section="§V.1, §VI",
        statement="It predicts in 0.29 s, and the hybrids with a forest in 0.37 and 0.39 s.",
        evidence=evidence.ALL_MODELS,
        measure=_faster("predict_seconds", ["cp_gcn_qboost"], ["gcn_rf", "cp_gcn_rf"]),
        kind=Kind.TIMING,
    ),
]
