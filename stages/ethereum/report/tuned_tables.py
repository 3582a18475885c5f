"""The tuned protocol and its controls."""

from math import nan

import pandas as pd

from qfraud.evaluation.metrics import deviation
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number
from qfraud.reporting.model_rows import spread_in, with_interval
from stages.ethereum.lineup import CLASSICAL, QUANTUM
from stages.ethereum.report.models import FRAUD_DETECTOR, SIGNALS_BIAS, single_models, title
from stages.ethereum.report.tuned_results import control_gaps, fresh_draws, main_split
from stages.runner.params import param
from stages.runner.study import Study


def add_tuned_protocol(page: Page, figures: Figures, study: Study) -> None:
    fresh = fresh_draws(study).groupby("model", sort=False)
    on_main_split = main_split(study).groupby("model")["f1"]
    tuned = on_main_split.mean()
    untuned = {name: study.metrics(name) for name in single_models(study)}
    page.section(
        "The tuned protocol",
        "`LightGBM, untuned` is the paper's protocol, for reference, and `VQC, untuned` the library's defaults. "
        "Settings, blends and thresholds come from "
        "cross-validation on the training rows. A plus joins the members of an out-of-fold stack. "
        '"On signals" means features derived from the seven. `tuned.csv` and `detector.csv` list what was chosen.',
        f"**Our own bias.** {SIGNALS_BIAS}",
    )
    page.table(
        [
            {
                "Model": title(name),
                "F1, paper protocol": number(untuned.get(name, {}).get("f1")),
                "F1, main split": number(tuned[name]),
                "F1, fresh draws": number(draws["f1"].mean(), deviation(draws["f1"])),
                "PR-AUC, fresh draws": number(draws["pr_auc"].mean()),
            }
            for name, draws in fresh
        ]
    )
    page.text(
        f"Means over the {fresh.size().iloc[0]} fresh draws. Real precision is at the real prevalence, with each "
        "model's threshold and error rates kept. Recall is given at shares of the other accounts that are flagged."
    )
    page.table([{"Model": title(name)} | _error_cells(draws) for name, draws in fresh])

    shown = [*CLASSICAL, *QUANTUM, FRAUD_DETECTOR]
    as_in_paper = [untuned.get(name, {"f1": nan}) for name in shown]
    series = {
        "paper protocol, main split": [metrics["f1"] for metrics in as_in_paper],
        "tuned, main split": list(tuned[shown]),
        "tuned, fresh draws": list(fresh["f1"].mean()[shown]),
    }
    spreads = {
        "paper protocol, main split": [spread_in(metrics, "f1") for metrics in as_in_paper],
        "tuned, main split": list(on_main_split.agg(deviation)[shown]),
        "tuned, fresh draws": list(fresh["f1"].agg(deviation)[shown]),
    }
    unit = "phishing F1, ± the standard deviation over seeds or draws"
    figures.bars("tuned", "What tuning adds", list(map(title, shown)), series, unit, spreads)


def add_lgbm_grid(page: Page, study: Study) -> None:
    points = study.rows("lgbm_grid").query("split != 'main'").groupby("point", sort=False)
    page.section(
        "What tuning does to LightGBM's ranking",
        "Tuning picks one point of a grid by cross-validated log loss, and not by PR-AUC. These are each point's test "
        "means over the fresh draws.",
    )
    page.table(
        [
            {
                "Settings": f"`{point}`",
                "Times chosen": str(draws["was_chosen"].sum()),
                "PR-AUC": number(draws["pr_auc"].mean()),
                "Rows tied at the top": number(draws["tied_at_top"].mean(), digits=0),
            }
            for point, draws in points
        ]
    )
    if study.is_published:
        page.text(
            "[Models](../../docs/models.md#why-tuning-lowers-lightgbms-pr-auc) says why the tuned PR-AUC is lower."
        )


def add_controls(page: Page, study: Study) -> None:
    page.section("Did the quantum part help?", "Paired differences in F1 over the fresh draws, with 95% intervals.")
    page.table(
        [
            {
                "Model": title(control.model),
                "Control": f"{title(control.stand_in)}: {control.change}",
                "Model − control": with_interval(gap),
            }
            for control, gap in control_gaps(study).items()
        ]
    )


def _error_cells(draws: pd.DataFrame) -> dict[str, str]:
    recalls = {
        f"Recall at {100 * rate:g}%": number(draws[f"recall_at_{rate}"].mean())
        for rate in param("tuned.false_positive_rates")
    }
    return {
        "False alarms": number(draws["fp"].mean(), digits=0),
        "Missed": number(draws["fn"].mean(), digits=0),
        "Real precision": number(draws["real_precision"].mean()),
    } | recalls
