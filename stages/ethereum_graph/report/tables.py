"""The graph study's tables, figures, timings and precision-recall curves."""

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page
from qfraud.reporting.model_rows import USUAL, model_row
from stages.ethereum_graph.lineup import STACKS
from stages.ethereum_graph.report.models import SKYLINE_TITLES, single_models, title
from stages.report.added_models import own_model_rows
from stages.report.metric_bars import metric_bars
from stages.report.study_report import StudyReport
from stages.runner.study import Study

STACK_COLUMNS = ("macro_f1", "f1", "fp", "fn")
SKYLINE_COLUMNS = ("precision", "recall", *USUAL)


def main() -> None:
    study = Study("ethereum_graph")
    titles = {model: title(model) for model in single_models(study)}
    report = StudyReport(study, "Ray et al. 2022: the parts that need the graph", titles)
    add_models(report.page, report.figures, study)
    add_skyline(report.page, study)
    report.timings.section("The skyline")
    report.add_timings(SKYLINE_TITLES)
    report.write()


def add_models(page: Page, figures: Figures, study: Study) -> None:
    features = study.metrics("features")
    page.section(
        "Single models and stacks",
        f"The graph has {features['rows']:,} accounts and {features['edges']:,} sender and receiver pairs. Models "
        f"train on {_accounts(study, 'main', 'train')}, and are tested on {_accounts(study, 'main', 'test')}. "
        f"The networks set aside {_accounts(study, 'network', 'validation')} of those training rows, to stop early "
        "and to choose a threshold. ± and error bars are standard deviations over seeds.",
    )
    models = {title(model): study.metrics(model) for model in single_models(study)}
    page.table([model_row(label, metrics) for label, metrics in models.items()] + own_model_rows(study))
    stored = study.rows("stack").set_index("model").to_dict("index")
    stacks = {stack.title(title): stored[stack.name] for stack in STACKS}
    page.table([model_row(label, metrics, STACK_COLUMNS) for label, metrics in stacks.items()])
    metric_bars(
        figures,
        "models",
        "Single models and stacks",
        models | stacks,
        {"macro F1": "macro_f1", "phishing F1": "f1"},
        "F1",
    )


def add_skyline(page: Page, study: Study) -> None:
    train, validation, test = (_accounts(study, "skyline", part) for part in ("train", "validation", "test"))
    page.section(
        "The skyline",
        f"All labelled accounts: {train} for training, {validation} for early stopping and the threshold, and "
        f"{test} for testing.",
    )
    page.table([model_row(label, study.metrics(model), SKYLINE_COLUMNS) for model, label in SKYLINE_TITLES.items()])


def _accounts(study: Study, split: str, part: str) -> str:
    counts = study.metrics("split")[split][part]
    return f"{counts['fraud']:,} phishing and {counts['others']:,} other accounts"
