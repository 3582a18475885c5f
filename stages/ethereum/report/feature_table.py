"""Ray's Table 1."""

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, escaped
from stages.ethereum.report import paper
from stages.runner.study import Study

CLASS_TITLES = {"fraud": "phishing", "others": "non-phishing"}
MOST_COLUMNS = 12


def add_feature_statistics(page: Page, figures: Figures, study: Study) -> None:
    features = study.metrics("features")
    names = list(features["fraud"]["mean"])[:MOST_COLUMNS]
    rows = {}
    for (group, statistic), theirs in paper.TABLE_1.items():
        label = f"{CLASS_TITLES[group]} {statistic}"
        rows[label] = [f"{features[group][statistic][name]:.4f}" for name in names]
        if study.is_published:
            rows[f"{label}, paper"] = [f"{value:.4f}" for value in theirs]
    counts = f"{features['fraud']['rows']:,} phishing and {features['others']['rows']:,} other accounts"
    page.section("Table 1: the features", f"Mean and population standard deviation over {counts}.")
    page.table([{"": label} | dict(zip(map(escaped, names), cells)) for label, cells in rows.items()])
    with figures.axes("table_1", "Table 1: the features", (9, 0.8 + 0.25 * len(rows))) as axes:
        axes.axis("off")
        axes.table(list(rows.values()), rowLabels=list(rows), colLabels=names, loc="center", edges="horizontal")
