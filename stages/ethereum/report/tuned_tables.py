"""The tuned protocol and its controls."""

from math import nan

import pandas as pd

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number
from qfraud.reporting.model_rows import with_interval
from stages.ethereum.report.models import CLASSICAL, FRAUD_DETECTOR, QUANTUM_KINDS, single_models, title
from stages.ethereum.report.tuned_results import control_gaps, fresh_draws, main_split
from stages.runner.study import Study

# A column's name goes on with the false positive rate that it was measured at.
RECALL_AT = "recall_at_"


def add_tuned_protocol(page: Page, figures: Figures, study: Study) -> None:
    fresh = fresh_draws(study).groupby("model", sort=False)
    tuned = main_split(study).groupby("model")["f1"].mean()
    untuned = {name: study.metrics(name)["f1"] for name in single_models(study)}
    page.section(
        "The tuned protocol",
        "`LightGBM, untuned` is the paper's protocol, for reference. Settings, blends and thresholds come from "
        "cross-validation on the training rows. A plus joins the members of an out-of-fold stack. "
        '"On signals" means features derived from the seven, which FraudDetector uses too. '
        f"Columns after the first two are means over {fresh.size().iloc[0]} fresh draws of the split. Precision "
        "at the real prevalence keeps each model's threshold and error rates. `tuned.csv` and `detector.csv` list "
        "what was chosen.",
    )
    page.table(
        [
            {
                "Model": title(name),
                "F1, paper protocol": number(untuned.get(name)),
                "F1, main split": number(tuned[name]),
                **_fresh_draw_cells(draws),
            }
            for name, draws in fresh
        ]
    )
    shown = [*CLASSICAL, *QUANTUM_KINDS, FRAUD_DETECTOR]
    series = {"paper protocol": [untuned.get(name, nan) for name in shown], "tuned": list(tuned[shown])}
    figures.bars("tuned", "Tuning, on the main split", list(map(title, shown)), series, "phishing F1")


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


def _fresh_draw_cells(draws: pd.DataFrame) -> dict[str, str]:
    cells = {
        "F1, fresh draws": number(draws["f1"].mean(), draws["f1"].std()),
        "PR-AUC": number(draws["pr_auc"].mean()),
        "False alarms": number(draws["fp"].mean(), digits=0),
        "Missed": number(draws["fn"].mean(), digits=0),
        "Precision at real prevalence": number(draws["real_precision"].mean()),
    }
    for column in draws.filter(like=RECALL_AT):
        rate = float(column.removeprefix(RECALL_AT))
        cells[f"Recall at {100 * rate:g}% FPR"] = number(draws[column].mean())
    return cells
