"""The front page's section on what neither paper tried."""

from qfraud.reporting.markdown import Page
from qfraud.reporting.model_rows import with_interval
from stages.elliptic.report.models import MULTI_HOP_BIAS, MULTI_HOP_TREES
from stages.ethereum.report.models import FRAUD_DETECTOR, SIGNALS_BIAS, title
from stages.ethereum.report.tuned_results import NO_ENTANGLEMENT, control_gaps, fresh_f1
from stages.fraud_tables.report.findings import add_differences
from stages.report.estimates import estimate
from stages.runner.study import Study


def add_beyond_the_papers(page: Page, ethereum: Study, elliptic: Study, fraud_tables: Study) -> None:
    page.section(
        "Beyond the papers",
        f"Phishing F1 over fresh draws of the Ethereum split (`{ethereum.source}`). The draws share "
        "their pool of accounts, so these intervals show the luck of the split alone.",
    )
    shown = {
        "lgbm, untuned": title("lgbm, untuned"),
        "lgbm": f"{title('lgbm')}, tuned",
        "qsvm": f"{title('qsvm')}, tuned",
        "projected_qsvm": f"{title('projected_qsvm')}, tuned",
        "vqc": f"{title('vqc')}, tuned",
        "qsvm on signals": title("qsvm on signals"),
        FRAUD_DETECTOR: title(FRAUD_DETECTOR),
    }
    f1 = fresh_f1(ethereum)
    page.table([{"Model": label, "F1": with_interval(f1[name])} for name, label in shown.items() if name in f1])
    page.text(f"**Our own bias.** {SIGNALS_BIAS}")

    gaps = control_gaps(ethereum)
    intervals = {control: gap.interval for control, gap in gaps.items()}
    better = [control for control, (low, _) in intervals.items() if low > 0]
    worse = [control for control, (_, high) in intervals.items() if high < 0]
    entanglement_helps = [control for control in better if control.change == NO_ENTANGLEMENT]
    page.text(
        f"In {len(gaps)} [controls](ethereum/tables.md#did-the-quantum-part-help), the model with the quantum "
        f"part is better in {len(better)}, worse in {len(worse)}, and indistinguishable in "
        f"{len(gaps) - len(better) - len(worse)}. "
        f"Entanglement helps in {len(entanglement_helps)} of the controls that remove it alone.",
        f"On Elliptic (`{elliptic.source}`), trees on directed multi-hop features reach test F2 "
        f"{with_interval(estimate(elliptic, MULTI_HOP_TREES, 'f2'))}. {MULTI_HOP_BIAS}",
    )
    add_differences(page, fraud_tables)
