"""Single models, bags and stacks on one split and seed, which share their fits."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from qfraud.core.arrays import distinct_rows
from qfraud.core.magnitudes import extreme_units, in_range
from qfraud.core.study_data import Split
from qfraud.models.common.base import seeded
from qfraud.models.ensembles.bagging import fit_and_vote
from stages.common.designs import Bag, Design, Single, Stack
from stages.ethereum.ensembles import FittedBase, ray_bag, ray_stack
from stages.ethereum.readings.plan import Version, version_that_applies


@dataclass(frozen=True)
class Part:
    """One model to fit."""

    single: Single
    version: Version


@dataclass(frozen=True)
class Result:
    design: Design
    version: Version

    def parts(self) -> list[Part]:
        singles = [self.design] if isinstance(self.design, Single) else map(Single, self.design.members)
        return [Part(single, version_that_applies(self.version, single.members)) for single in singles]


def score_results(
    results: Sequence[Result], models: Mapping[Part, Any], X: np.ndarray, split: Split, seed: int
) -> dict[Result, np.ndarray]:
    """Each result's test scores. `models` has an unfitted estimator for each of their parts."""
    fits = _Fits(models, X, split, seed)
    with warnings.catch_warnings():
        # Ray's logistic regression stops early on raw features, and that is part of the protocol.
        warnings.simplefilter("ignore", ConvergenceWarning)
        return {result: fits.scores(result)[fits.position] for result in results}


class _Fits:
    def __init__(self, models: Mapping[Part, Any], X: np.ndarray, split: Split, seed: int) -> None:
        # A stack rescales extreme columns, so the bases that it shares must be fitted on the same.
        self.X = in_range(X.astype(float), extreme_units(X[split.train].astype(float)))
        self.models, self.split, self.seed = models, split, seed
        self.training = (self.X[split.train], split.known[split.train])
        # Half of Ray's test rows are repeats.
        self.test, self.position = distinct_rows(self.X[split.test])
        self._fitted: dict[Part, FittedBase] = {}
        self._votes: dict[Part, dict[str, np.ndarray]] = {}

    def scores(self, result: Result) -> np.ndarray:
        *bases, last = result.parts()
        match result.design:
            case Stack():
                stack = ray_stack([self._fit(base) for base in bases], seeded(self.models[last], self.seed))
                return stack.fit(*self.training).decision_function(self.test)
            case Bag(voting=voting):
                return self._vote(last)[voting]
        return self._fit(last).margins(self.test)

    def _fit(self, part: Part) -> FittedBase:
        if part not in self._fitted:
            self._fitted[part] = FittedBase(seeded(self.models[part], self.seed).fit(*self.training))
        return self._fitted[part]

    def _vote(self, part: Part) -> dict[str, np.ndarray]:
        if part not in self._votes:
            bag, rows = ray_bag(self.models[part], self.split, self.seed), self.split.bag
            self._votes[part] = fit_and_vote(bag, self.X[rows], self.split.known[rows], self.test)
        return self._votes[part]
