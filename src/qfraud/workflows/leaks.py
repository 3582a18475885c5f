"""Columns that nearly give the label away, which a table does when its classes were collected in different ways."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.stats import rankdata

from qfraud.core.columns import Feature, Kind
from qfraud.evaluation.metrics import run_metrics
from qfraud.models.common.folds import out_of_fold
from qfraud.models.common.reduced import balanced_sample
from qfraud.models.common.repeats import repeat_groups
from qfraud.models.common.spec import spec_of
from qfraud.models.common.weights import TrainingRows
from qfraud.tables.labelled import LabelledTable
from qfraud.tables.table import shortened
from qfraud.workflows.listing import first_few

MOST_ROWS = 20_000
# The share of pairs of a fraud row and another that one column may put in order. Good features stay below it.
TELLING_ORDER = 0.96
BINS = 32
# One value is suspect if it holds this share of a class, and is a hundred times rarer in the other.
SHARE_OF_FRAUD, SHARE_OF_OTHERS, RARER_BY = 0.1, 0.4, 100
FEWEST_ROWS = 20
# The PR-AUC that a row's number may add to the features.
TELLING_GAIN = 0.1
MOST_COUNTERS, MOST_FINDINGS, NAMED = 5, 6, 4


@dataclass(frozen=True)
class Finding:
    how: str
    # The rows whose label it tells.
    rows: int


def find_leaks(table: LabelledTable, seed: int) -> list[str]:
    """A sentence for each finding, with the columns that share it."""
    rows = balanced_sample(table.is_fraud, MOST_ROWS, seed)
    X, is_fraud = table.X[rows], table.is_fraud[rows]
    found: dict[Finding, list[str]] = defaultdict(list)
    for name, values in islice(table.counters.items(), MOST_COUNTERS):
        if _order_told(values[rows], is_fraud) >= TELLING_ORDER or _adds_much(values[rows], X, is_fraud, seed):
            found[Finding("by row order, so it has to stay left out", len(table.X))].append(name)
    ordered = [column for column in range(X.shape[1]) if _follows_row_order(X[:, column])]
    if ordered and _adds_much(X[:, ordered[0]], np.delete(X, ordered, axis=1), is_fraud, seed):
        found[Finding("by following the row order", len(table.X))] = [table.names[column] for column in ordered]
    for column, feature in enumerate(table.rows.features):
        for finding in _findings(table.X[:, column], feature, table.is_fraud, rows):
            found[finding].append(feature.name)
    widest = sorted(found, key=lambda finding: -finding.rows)
    sentences = [f"{_listed(found[one])} may give the label away {one.how}." for one in widest[:MOST_FINDINGS]]
    named = {name for finding in widest[:MOST_FINDINGS] for name in found[finding][:NAMED]}
    if others := list(dict.fromkeys(n for finding in widest[MOST_FINDINGS:] for n in found[finding] if n not in named)):
        sentences.append(f"So may {_listed(others)}.")
    return sentences


def _listed(names: list[str]) -> str:
    return first_few([repr(shortened(name, 60)) for name in names], NAMED)


def _findings(values: np.ndarray, feature: Feature, is_fraud: np.ndarray, sample: np.ndarray) -> Iterator[Finding]:
    distinct, position = np.unique(values, return_inverse=True)
    fraud, others = (np.bincount(position[rows], minlength=len(distinct)) for rows in (is_fraud, ~is_fraud))
    of_fraud, of_others = fraud / fraud.sum(), others / others.sum()
    marks_fraud = (of_fraud >= SHARE_OF_FRAUD) & (of_fraud >= RARER_BY * of_others) & (fraud >= FEWEST_ROWS)
    marks_others = (of_others >= SHARE_OF_OTHERS) & (of_others >= RARER_BY * of_fraud)
    # With few rows of a class, luck alone would keep them all out of a value.
    marks_fraud &= of_fraud * others.sum() >= FEWEST_ROWS
    marks_others &= of_others * fraud.sum() >= FEWEST_ROWS
    # Where fraud is very rare, a value can be that much commoner in it and still hold mostly other rows.
    marks_fraud &= fraud >= 0.95 * (fraud + others)
    suspects = np.flatnonzero(marks_fraud | marks_others)
    for place in suspects[np.argsort(-fraud[suspects] - others[suspects])][:3]:
        value, count = distinct[place], fraud[place] + others[place]
        how = "by being empty" if np.isnan(value) else f'by the value "{shortened(feature.shown(value))}"'
        yield Finding(f"{how}: {fraud[place]:,} of those {count:,} rows are fraud", int(count))
    if not len(suspects) and _told(values[sample], feature, is_fraud[sample]) >= TELLING_ORDER:
        yield Finding("by its values, which alone tell nearly all the fraud from the rest", len(values))


def _told(values: np.ndarray, feature: Feature, is_fraud: np.ndarray) -> float:
    """The better of the values' own order, and that of each bin's share of fraud in the other half of the rows."""
    filled = np.nan_to_num(values, nan=-np.finfo(float).max)
    ranks = rankdata(filled, method="min")
    bins = ranks if feature.holds == Kind.CATEGORY else ranks * BINS // len(ranks)
    in_first_half, shares = np.random.default_rng(0).random(len(values)) < 0.5, np.empty(len(values))
    for half in (in_first_half, ~in_first_half):
        fraud, rows = (np.bincount(bins[~half], counted, bins.max() + 1) for counted in (is_fraud[~half], None))
        shares[half] = ((fraud + is_fraud.mean()) / (rows + 1))[bins[half]]
    return max(_order_told(filled, is_fraud), _area_under_roc(shares, is_fraud))


def _order_told(values: np.ndarray, is_fraud: np.ndarray) -> float:
    area = _area_under_roc(values, is_fraud)
    return max(area, 1 - area)


def _area_under_roc(values: np.ndarray, is_fraud: np.ndarray) -> float:
    return float((rankdata(values)[is_fraud].mean() - (is_fraud.sum() + 1) / 2) / (~is_fraud).sum())


def _follows_row_order(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return bool(max(np.mean(steps > 0), np.mean(steps < 0)) > 0.95)


def _adds_much(order: np.ndarray, X: np.ndarray, is_fraud: np.ndarray, seed: int) -> bool:
    """Alone, a row's number may say nothing, and still tell the label beside a column such as the month."""
    if not X.size or min(is_fraud.sum(), (~is_fraud).sum()) < FEWEST_ROWS:
        return False
    booster = spec_of("lgbm").build(n_estimators=60, learning_rate=0.15)

    def pr_auc(columns: np.ndarray) -> float:
        rows = TrainingRows(columns, is_fraud, weights=None, places=np.arange(len(X)))
        score = out_of_fold([booster], rows, repeat_groups(X), 2, seed)[:, 0]
        return run_metrics(is_fraud, score, score > 0)["pr_auc"]

    return pr_auc(np.column_stack([X, order])) - pr_auc(X) > TELLING_GAIN + 1 / np.sqrt(is_fraud.sum())
