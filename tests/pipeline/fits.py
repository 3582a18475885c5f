"""Watches every estimator's `fit` in a stage, to catch one that is given held-out rows."""

import inspect
import re
from collections import Counter
from dataclasses import dataclass
from functools import wraps

import numpy as np
from sklearn.base import BaseEstimator


@dataclass
class Fit:
    model: str
    X: np.ndarray
    y: np.ndarray
    options: dict


class FitLog:
    """Only the outermost fits: an ensemble may scale and sample its rows as it likes."""

    def __init__(self):
        self.fits, self._depth = [], 0
        waiting = [BaseEstimator]
        while waiting:
            kind = waiting.pop()
            self._watch(kind)
            waiting += kind.__subclasses__()

        def on_subclass(kind, **options):
            super(BaseEstimator, kind).__init_subclass__(**options)
            self._watch(kind)

        BaseEstimator.__init_subclass__ = classmethod(on_subclass)

    def _watch(self, kind):
        fit = vars(kind).get("fit")
        if not inspect.isfunction(fit):
            return

        @wraps(fit)
        def watched(model, X, *arguments, **options):
            # Settings are tried out on random numbers.
            if self._depth == 0 and inspect.currentframe().f_back.f_code.co_name != "_try_out":
                self.fits.append(Fit(type(model).__name__, np.asarray(X), next(iter(arguments), None), options))
            self._depth += 1
            try:
                return fit(model, X, *arguments, **options)
            finally:
                self._depth -= 1

        kind.fit = watched

    def leaks(self, files_read):
        """The models whose rows are not training rows of one of the splits that the stage read."""
        found = [re.fullmatch(r"(data/\w+)/splits/.*/rows\.npz", path) for path in files_read]
        splits = [(dict(np.load(match[0])), np.load(f"{match[1]}/features.npz")) for match in found if match]
        fits = self.fits if splits else []
        return sorted({fit.model for fit in fits if not any(_keeps_to(fit, *split) for split in splits)})


def _keeps_to(fit, split, features):
    if "edges" in fit.options:
        learnt = np.setdiff1d(np.flatnonzero(fit.y >= 0), fit.options.get("validation", []))
        return np.isin(learnt, split["train"]).all() and not np.isin(fit.options["edges"], split["hidden"]).any()
    allowed = features["X"][split["bag" if fit.model == "BaggedClassifier" else "train"]]
    # A hybrid's trees may see embeddings alone, so there the labels have to tell.
    if "step" in features and np.array_equal(fit.y, split["known"][split["train"]]):
        return True
    # A stage may append columns, and may drop Elliptic's first.
    return any(_counts(fit.X[:, : rows.shape[1]]) <= _counts(rows) for rows in (allowed, allowed[:, 1:]))


def _counts(rows):
    return Counter(row.tobytes() for row in rows.astype(float))
