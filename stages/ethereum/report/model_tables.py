"""Ray's Figures 5, 6 and 7, and the authors' notebooks."""

from collections.abc import Sequence
from typing import Any

from qfraud.evaluation.metrics import count_metrics
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number
from qfraud.reporting.model_rows import HEADINGS, USUAL, model_row
from stages.common.designs import Bag, Stack
from stages.ethereum.lineup import BAGS, QUANTUM, STACKS
from stages.ethereum.report import paper
from stages.ethereum.report.models import single_models, title
from stages.ethereum.sweep import MACRO
from stages.report.added_models import own_model_rows
from stages.report.metric_bars import MetricsByTitle, metric_bars
from stages.runner.study import Study

PRECISION_AND_RECALL = ("precision", "recall", "macro_precision", "macro_recall")
COUNTS = ("tn", "fp", "fn", "tp")
MACRO_SERIES = {HEADINGS[metric]: metric for metric in MACRO}
ERROR_SERIES = {"false alarms (the usual false positives)": "fp", "missed phishing (Ray's false positives)": "fn"}


def add_single_models(page: Page, figures: Figures, study: Study) -> None:
    models, split = _singles(study), study.metrics("split")["main"]
    page.section(
        "Figure 5: single models",
        f"Trained on {sum(split['train'].values()):,} rows and tested on {split['test']['fraud']:,} phishing and "
        f"{split['test']['others']:,} other accounts. Of those others, "
        f"{split['test']['others_equal_to_a_training_row']:,} equal a training row. "
        "Precision, recall and F1 are the phishing class's, and ± is the standard deviation over seeds. "
        f"{paper.missing_figure(5)}",
    )
    for columns in (USUAL, PRECISION_AND_RECALL):
        page.table(_rows(models, columns) + own_model_rows(study, columns))
    metric_bars(figures, "figure_5", "Figure 5: single models", models, MACRO_SERIES, "mean over the two classes")


def add_ensembles(page: Page, figures: Figures, study: Study) -> None:
    best = _best_ensembles(study, 10)
    page.section(
        "Figure 6: the ten best ensembles",
        f"Ranked on the **test rows** among {len(STACKS) + len(BAGS)} stacks and bags, as in the paper, which flatters "
        "them. An arrow leads from base models to the meta model. `stack.csv` and `stack_qubo.csv` have every stack. "
        f"{paper.missing_figure(6)}",
    )
    page.table(_rows(best))
    heading = "Figure 6: the ten best ensembles, ranked on test rows"
    metric_bars(figures, "figure_6", heading, best, MACRO_SERIES, "mean over the two classes")

    page.section("Bagging", "Weights are each member's phishing F1 on the training rows of all bags.")
    page.table(_rows(_ensembles(study, BAGS)))


def add_errors(page: Page, figures: Figures, study: Study) -> None:
    page.section(
        "Figure 7: errors",
        f'Ray\'s "false positives" are missed phishing accounts. Both kinds are shown. {paper.missing_figure(7)}',
    )
    shown = _singles(study) | _best_ensembles(study, 5)
    metric_bars(figures, "figure_7", "Figure 7: errors", shown, ERROR_SERIES, "test accounts")


def add_notebooks(page: Page, study: Study) -> None:
    page.section("Beside the authors' notebooks", "The notebooks give these counts, for the authors' split.")
    ours = _singles(study) | _ensembles(study, STACKS)
    rows = []
    for design, theirs in paper.NOTEBOOKS.items():
        label = design.title(title)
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
    page.text(
        "The notebooks' VQC is one seed, with another readout. The notebook's 870 false positives are not what its "
        "code gives, even on the libraries of 2022: see [Models](../../docs/models.md#the-notebooks-stack)."
    )


def _singles(study: Study) -> dict[str, Any]:
    return {title(model): study.metrics(model) for model in single_models(study)}


def _ensembles(study: Study, designs: Sequence[Stack | Bag]) -> dict[str, Any]:
    stored = study.rows("stack", "stack_qubo", *(f"bag_{model}" for model in QUANTUM))
    by_name = stored.set_index("model").to_dict("index")
    return {design.title(title): by_name[design.name] for design in designs}


def _best_ensembles(study: Study, count: int) -> dict[str, Any]:
    ensembles = _ensembles(study, [*STACKS, *BAGS])
    ranked = sorted(ensembles, key=lambda label: -ensembles[label]["macro_f1"])
    return {label: ensembles[label] for label in ranked[:count]}


def _rows(models: MetricsByTitle, columns: Sequence[str] = USUAL) -> list[dict[str, str]]:
    return [model_row(label, metrics, columns) for label, metrics in models.items()]
