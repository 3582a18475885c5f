"""Paired differences in PR-AUC, with their intervals."""

from dataclasses import dataclass

import pandas as pd
from scipy.stats import t

from stages.fraud_tables.lineup import PAIRS, Pair
from stages.runner.study import Study


@dataclass(frozen=True)
class Gap:
    """By how much the pair's model is ahead of the other, with a 95% interval."""

    pair: Pair
    train_rows: int
    mean: float
    margin: float

    @property
    def is_ahead(self) -> bool:
        return self.mean - self.margin > 0

    @property
    def is_behind(self) -> bool:
        return self.mean + self.margin < 0

    def __str__(self) -> str:
        """A bound that rounds to 0 keeps its sign, which says whether the interval holds 0."""
        return f"{self.mean:+.3f} [{self.mean - self.margin:+.3f}, {self.mean + self.margin:+.3f}]"


def scores(study: Study) -> pd.DataFrame:
    """A column for each model."""
    # A table may be named 007 or NA.
    rows = study.rows("compare", dtype={"table": str}, keep_default_na=False)
    return rows.pivot(index=["train_rows", "table", "draw"], columns="model", values="pr_auc")


def unit(study: Study) -> str:
    """What the intervals are over. Draws of one table share its rows, so they count only where there is no other."""
    return "table" if len(study.metrics("features")["tables"]) > 1 else "draw"


def gaps(study: Study) -> list[Gap]:
    found = []
    for train_rows, of_size in scores(study).groupby("train_rows"):
        means = of_size.groupby(unit(study)).mean()
        for pair in PAIRS:
            differences = means[pair.model] - means[pair.other]
            margin = t.ppf(0.975, len(differences) - 1) * differences.sem()
            found.append(Gap(pair, int(train_rows), float(differences.mean()), float(margin)))
    return found
