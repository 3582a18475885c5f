"""Ray's Table 1 and Figures 5, 6 and 7."""

from typing import Any

import pandas as pd

from qfraud.evaluation.metrics import count_metrics
from qfraud.reporting import papers
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, escaped, number, title
from qfraud.reporting.model_rows import CLASSICAL, ENSEMBLE_FAMILIES, HEADINGS, QUANTUM, model_row
from qfraud.reporting.results import Results

MACRO = ("macro_precision", "macro_recall", "macro_f1")
GROUPS = {"fraud": "phishing", "others": "non-phishing"}


def feature_statistics(page: Page, figures: Figures, results: Results) -> None:
    features = results.metrics("features")
    names = list(features["fraud"]["mean"])[:12]
    rows = {}
    for (group, statistic), theirs in papers.RAY_TABLE_1.items():
        label = f"{GROUPS[group]} {statistic}"
        rows[label] = [f"{features[group][statistic][name]:.4f}" for name in names]
        if results.is_published:
            rows[f"{label}, paper"] = [f"{value:.4f}" for value in theirs]
    counts = f"{features['fraud']['rows']:,} phishing and {features['others']['rows']:,} other accounts"
    page.section("Table 1: the features", f"Mean and population standard deviation over {counts}.")
    page.table([{"": label} | dict(zip(map(escaped, names), cells)) for label, cells in rows.items()])
    with figures.axes("table_1", "Table 1: the features", (9, 0.8 + 0.25 * len(rows))) as axes:
        axes.axis("off")
        axes.table(list(rows.values()), rowLabels=list(rows), colLabels=names, loc="center", edges="horizontal")


def single_models(page: Page, figures: Figures, results: Results) -> None:
    models = {name: results.metrics(name) for name in CLASSICAL + QUANTUM}
    split = results.metrics("split")["main"]
    page.section(
        "Figure 5: single models",
        f"Trained on {sum(split['train'].values()):,} rows and tested on {split['test']['fraud']:,} phishing and "
        f"{split['test']['others']:,} other accounts. Of those others, "
        f"{split['test']['others_equal_to_a_training_row']:,} equal a training row. "
        "Precision, recall and F1 are the phishing class's, and ± is the standard deviation over seeds.",
    )
    page.table([model_row(name, metrics) for name, metrics in models.items()])
    _macro_bars(figures, "figure_5", "Figure 5: single models", models)


def ensembles(page: Page, figures: Figures, results: Results) -> None:
    table = results.rows(*ENSEMBLE_FAMILIES).set_index("model")
    best = _as_dict(table.sort_values("macro_f1", ascending=False, kind="stable").head(10))
    page.section(
        "Figure 6: the ten best ensembles",
        f"Ranked on the **test rows** among {len(table)} stacks and bags, as in the paper, which flatters them. "
        "An arrow leads from base models to the meta model. `stack.csv` and `stack_qubo.csv` have every stack.",
    )
    page.table([model_row(name, metrics) for name, metrics in best.items()])
    _macro_bars(figures, "figure_6", "Figure 6: the ten best ensembles, ranked on test rows", best)

    page.section("Bagging", "Weights are each member's phishing F1 on the training rows of all bags.")
    page.table([model_row(name, row) for name, row in _as_dict(table[table.index.str.contains(" bag")]).items()])

    shown = {name: results.metrics(name) for name in CLASSICAL + QUANTUM} | dict(list(best.items())[:5])
    page.section("Figure 7: errors", 'Ray\'s "false positives" are missed phishing accounts. Both kinds are shown.')
    errors = {"false alarms (the usual false positives)": "fp", "missed phishing (Ray's false positives)": "fn"}
    series = {label: [metrics[key] for metrics in shown.values()] for label, key in errors.items()}
    figures.bars("figure_7", "Figure 7: errors", list(map(title, shown)), series, "test accounts")
    if results.is_published:
        _notebooks(page, _as_dict(table) | shown)


def _notebooks(page: Page, ours: dict[str, Any]) -> None:
    page.section("Beside the authors' notebooks", "The notebooks give these counts, for the authors' split.")
    rows = []
    for name, (tn, fp, fn, tp) in papers.RAY_NOTEBOOKS.items():
        rows.append(
            {
                "Model": title(name),
                "TN, FP, FN, TP": ", ".join(f"{ours[name][count]:.0f}" for count in ("tn", "fp", "fn", "tp")),
                "Notebook": f"{tn}, {fp}, {fn}, {tp}",
                "F1": number(ours[name]["f1"]),
                "Notebook F1": number(count_metrics(tp, fp, fn, tn)["f1"]),
            }
        )
    page.table(rows)


def _as_dict(table: pd.DataFrame) -> dict[str, Any]:
    return {str(name): row.to_dict() for name, row in table.iterrows()}


def _macro_bars(figures: Figures, name: str, heading: str, models: dict[str, Any]) -> None:
    series = {HEADINGS[metric]: [metrics[metric] for metrics in models.values()] for metric in MACRO}
    figures.bars(name, heading, list(map(title, models)), series, "mean over the two classes")
