"""The parts of Ray that need edges."""

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, title
from qfraud.reporting.model_rows import CLASSICAL, model_row
from qfraud.reporting.results import Results

GRAPH_MODELS = (*CLASSICAL, "qsvm", "vqc", "qubo_svm", "gcn", "cp_gcn")
SKYLINES = ("skyline_lgbm", "skyline_gcn")


def graph_study(page: Page, figures: Figures, results: Results) -> None:
    features, splits = results.metrics("features"), results.metrics("split")

    def size(split: str, part: str) -> str:
        return f"{splits[split][part]['fraud']:,} phishing and {splits[split][part]['others']:,} other accounts"

    page.section(
        "Single models and stacks",
        f"The graph has {features['rows']:,} accounts and {features['edges']:,} sender and receiver pairs. Models "
        f"train on {size('main', 'train')}, and are tested on {size('main', 'test')}. The networks set aside "
        f"{size('network', 'validation')} of those training rows, to stop early and to choose a threshold.",
    )
    models = {name: results.metrics(name) for name in GRAPH_MODELS}
    models |= {row["model"]: row for row in results.rows("stack").to_dict("records")}
    page.table([model_row(name, metrics) for name, metrics in models.items()])
    series = {"macro F1": [m["macro_f1"] for m in models.values()], "phishing F1": [m["f1"] for m in models.values()]}
    figures.bars("models", "Single models and stacks", list(map(title, models)), series, "F1")
    page.section(
        "The skyline",
        f"All labelled accounts: {size('skyline', 'train')} for training, {size('skyline', 'validation')} for "
        f"early stopping and the threshold, and {size('skyline', 'test')} for testing.",
    )
    page.table([model_row(name, results.metrics(name)) for name in SKYLINES])
