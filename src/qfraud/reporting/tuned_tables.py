"""The tuned protocol and its controls."""

import pandas as pd

from qfraud.evaluation.intervals import Estimate, mean_of
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number, title
from qfraud.reporting.model_rows import CLASSICAL, QUANTUM, with_interval
from qfraud.reporting.results import Results

# Each model with a quantum part, and what stands in for it.
CONTROLS = (
    ("qsvm", "qsvm_z", "no entanglement"),
    ("qsvm", "svm", "a tuned RBF kernel"),
    ("qsvm on signals", "qsvm_z on signals", "no entanglement"),
    ("qsvm on signals", "svm on signals", "a tuned RBF kernel"),
    ("lgbm + qsvm", "lgbm + qsvm_z", "no entanglement"),
    ("lgbm + qsvm", "lgbm + svm", "a tuned RBF kernel"),
    ("lgbm + qsvm", "lgbm", "the quantum member removed"),
    ("detector", "detector without qsvm", "the quantum member removed"),
)


def fresh_draws(results: Results) -> pd.DataFrame:
    return results.rows("tuned", "detector").query("split != 'main'")


def fresh_f1(results: Results) -> dict[str, Estimate]:
    """Mean F1 over the fresh draws. All models resample the same draws, so differences are paired."""
    return {str(name): mean_of(draws["f1"]) for name, draws in fresh_draws(results).groupby("model", sort=False)}


def tuned_study(page: Page, figures: Figures, results: Results) -> None:
    fresh, f1 = fresh_draws(results).groupby("model", sort=False), fresh_f1(results)
    main = results.rows("tuned", "detector").query("split == 'main'").groupby("model")["f1"].mean()
    untuned = {name: results.metrics(name)["f1"] for name in CLASSICAL + QUANTUM}
    page.section(
        "The tuned protocol",
        "`LightGBM, untuned` is the paper's protocol, for reference. Settings, blends and thresholds come from "
        "cross-validation on the training rows. A plus joins the members of "
        'an out-of-fold stack. "On signals" means features derived from the seven, which FraudDetector uses too. '
        f"Columns after the first two are means over {fresh.size().iloc[0]} fresh draws of the split. Precision "
        "at the "
        "real prevalence keeps each model's threshold and error rates. `tuned.csv` and `detector.csv` list what "
        "was chosen.",
    )
    rows = []
    for name, draws in fresh:
        row = {
            "Model": title(name),
            "F1, paper protocol": number(untuned.get(name)),
            "F1, main split": number(main[name]),
            "F1, fresh draws": number(draws["f1"].mean(), draws["f1"].std()),
            "PR-AUC": number(draws["pr_auc"].mean()),
            "False alarms": number(draws["fp"].mean(), digits=0),
            "Missed": number(draws["fn"].mean(), digits=0),
            "Precision at real prevalence": number(draws["real_precision"].mean()),
        }
        rates = [column for column in draws if column.startswith("recall_at_")]
        rows.append(row | {f"Recall at {100 * float(c.split('_')[-1]):g}% FPR": number(draws[c].mean()) for c in rates})
    page.table(rows)
    shown = ["svm", "logistic", "lgbm", "rf", "xgboost", "qsvm", "vqc", "qubo_svm", "detector"]
    series = {"paper protocol": [untuned.get(name, float("nan")) for name in shown], "tuned": list(main[shown])}
    figures.bars("tuned", "Tuning, on the main split", list(map(title, shown)), series, "phishing F1")

    page.section("Did the quantum part help?", "Paired differences in F1 over the fresh draws, with 95% intervals.")
    page.table(
        [
            {
                "Model": title(model),
                "Control": f"{title(control)}: {change}",
                "Model − control": with_interval(f1[model] - f1[control]),
            }
            for model, control, change in CONTROLS
            if model in f1
        ]
    )
