"""Ray's Table 1."""

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, escaped
from stages.ethereum.report import paper
from stages.runner.study import Study

CLASS_TITLES = {"fraud": "phishing", "others": "non-phishing"}
MOST_FEATURES = 12


def add_feature_statistics(page: Page, figures: Figures, study: Study) -> None:
    features = study.metrics("features")
    names = list(features["fraud"]["mean"])[:MOST_FEATURES]
    counts = f"{features['fraud']['rows']:,} phishing and {features['others']['rows']:,} other accounts"
    page.section("Table 1: the features", f"Mean and population standard deviation (std) over {counts}.")
    rows = []
    for place, name in enumerate(names):
        ours, theirs = {"Feature": escaped(name)}, {"Feature": f"{escaped(name)}, paper"}
        for (group, statistic), values in paper.TABLE_1.items():
            column = f"{CLASS_TITLES[group]} {statistic}".capitalize()
            ours[column] = f"{features[group][statistic][name]:.4f}"
            theirs[column] = f"{values[place]:.4f}" if study.is_published else ""
        rows += [ours, theirs] if study.is_published else [ours]
    page.table(rows)
    means = {label: [features[group]["mean"][name] for name in names] for group, label in CLASS_TITLES.items()}
    figures.bars("table_1", "Table 1: the features", names, means, "mean over the class's accounts", labelled="feature")
