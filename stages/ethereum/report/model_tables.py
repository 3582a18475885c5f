"""Ray's Figures 5, 6 and 7, and the authors' notebooks."""

from collections.abc import Iterable, Mapping
from typing import Any

from qfraud.evaluation.metrics import count_metrics
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number
from qfraud.reporting.model_rows import HEADINGS, model_row
from stages.ethereum.report import paper
from stages.ethereum.report.ensembles import Ensemble, bags, stacks
from stages.ethereum.report.models import single_models, title
from stages.report.added_models import own_model_rows
from stages.report.stacks import Stack
from stages.runner.study import Study

MACRO = ("macro_precision", "macro_recall", "macro_f1")
COUNTS = ("tn", "fp", "fn", "tp")
MetricsByTitle = dict[str, Mapping[str, Any]]


def add_single_models(page: Page, figures: Figures, study: Study) -> None:
    models, split = _singles(study), study.metrics("split")["main"]
    page.section(
        "Figure 5: single models",
        f"Trained on {sum(split['train'].values()):,} rows and tested on {split['test']['fraud']:,} phishing and "
        f"{split['test']['others']:,} other accounts. Of those others, "
        f"{split['test']['others_equal_to_a_training_row']:,} equal a training row. "
        "Precision, recall and F1 are the phishing class's, and ± is the standard deviation over seeds.",
    )
    page.table(_rows(models) + own_model_rows(study))
    _macro_bars(figures, "figure_5", "Figure 5: single models", models)


def add_ensembles(page: Page, figures: Figures, study: Study) -> None:
    ranked = _ranked_ensembles(study)
    best = _by_title(ranked[:10])
    page.section(
        "Figure 6: the ten best ensembles",
        f"Ranked on the **test rows** among {len(ranked)} stacks and bags, as in the paper, which flatters them. "
        "An arrow leads from base models to the meta model. `stack.csv` and `stack_qubo.csv` have every stack.",
    )
    page.table(_rows(best))
    _macro_bars(figures, "figure_6", "Figure 6: the ten best ensembles, ranked on test rows", best)

    page.section("Bagging", "Weights are each member's phishing F1 on the training rows of all bags.")
    page.table(_rows(_by_title(bags(study))))


def add_errors(page: Page, figures: Figures, study: Study) -> None:
    shown = _singles(study) | _by_title(_ranked_ensembles(study)[:5])
    page.section("Figure 7: errors", 'Ray\'s "false positives" are missed phishing accounts. Both kinds are shown.')
    errors = {"false alarms (the usual false positives)": "fp", "missed phishing (Ray's false positives)": "fn"}
    series = {label: [metrics[key] for metrics in shown.values()] for label, key in errors.items()}
    figures.bars("figure_7", "Figure 7: errors", list(shown), series, "test accounts")


def add_notebooks(page: Page, study: Study) -> None:
    page.section("Beside the authors' notebooks", "The notebooks give these counts, for the authors' split.")
    ours = _singles(study) | _by_title(stacks(study))
    rows = []
    for name, theirs in paper.NOTEBOOKS.items():
        # A single model is a stack of one level.
        label = Stack.stored_as(name).title(title)
        rows.append(
            {
                "Model": label,
                "TN, FP, FN, TP": ", ".join(f"{ours[label][count]:.0f}" for count in COUNTS),
                "Notebook": ", ".join(str(theirs[count]) for count in COUNTS),
                "F1": number(ours[label]["f1"]),
                "Notebook F1": number(count_metrics(**theirs)["f1"]),
            }
        )
    page.table(rows)


def _singles(study: Study) -> MetricsByTitle:
    return {title(model): study.metrics(model) for model in single_models(study)}


def _ranked_ensembles(study: Study) -> list[Ensemble]:
    return sorted(stacks(study) + bags(study), key=lambda ensemble: -ensemble.metrics["macro_f1"])


def _by_title(ensembles: Iterable[Ensemble]) -> MetricsByTitle:
    return {ensemble.title: ensemble.metrics for ensemble in ensembles}


def _rows(models: MetricsByTitle) -> list[dict[str, str]]:
    return [model_row(label, metrics) for label, metrics in models.items()]


def _macro_bars(figures: Figures, name: str, heading: str, models: MetricsByTitle) -> None:
    series = {HEADINGS[metric]: [metrics[metric] for metrics in models.values()] for metric in MACRO}
    figures.bars(name, heading, list(models), series, "mean over the two classes")
