"""A model's test metrics under a reading. Intervals resample the accounts, and the draws or seeds."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from qfraud.evaluation.intervals import Bootstrap, Estimate
from stages.common.designs import Design
from stages.ethereum.readings.plan import Splits, needs_sigma, stored_name, trials, version_that_applies
from stages.ethereum.report.readings import UNSEEN_ROWS, splits_of, version_of
from stages.ethereum.unseen import unseen_test_rows
from stages.report.readings import Reading
from stages.runner.study import Study


@dataclass(frozen=True)
class Results:
    study: Study
    reading: Reading

    def of(self, design: Design, metric: str) -> Estimate:
        file, key = self._place(design, "flags")
        return _estimates(self._test_sets(balanced=False), file, key)[metric]

    def on_device(self, design: Design, kind: str) -> Estimate:
        """Macro F1 on the balanced rows. `kind` is "exact" or "noisy"."""
        _, key = self._place(design, kind)
        return _estimates(self._test_sets(balanced=True), "readings_noise", key)["macro_f1"]

    def scores(self, design: Design) -> np.ndarray:
        """A row for each trial."""
        file, key = self._place(design, "scores")
        return _stored(self.study, file)[key]

    def _place(self, design: Design, kind: str) -> tuple[str, str]:
        version = version_that_applies(version_of(self.reading), design.members)
        file = "readings_qubo" if needs_sigma(version, design.members) else "readings"
        return file, stored_name(design.name, version, splits_of(self.reading), kind)

    def _test_sets(self, balanced: bool) -> "_TestSets":
        return _test_sets(self.study, splits_of(self.reading), balanced, UNSEEN_ROWS in self.reading)


class _TestSets:
    """Each trial's test rows, as places among all the accounts, so that one account is resampled as one."""

    def __init__(self, study: Study, splits: Splits, balanced: bool, unseen_only: bool) -> None:
        names = [trial.balanced_split if balanced else trial.split for trial in trials(splits)]
        self.study, self._rows = study, np.array([study.split(name).test for name in names])
        counted = np.ones(self._rows.shape, bool)
        if unseen_only:
            counted = np.array([unseen_test_rows(study, name) for name in names])
        self.bootstrap = Bootstrap(study.labels() == 1, tested=self.by_account(counted))

    def by_account(self, marks: np.ndarray) -> np.ndarray:
        spread = np.zeros((len(marks), len(self.study.X)), bool)
        np.put_along_axis(spread, self._rows, marks, axis=1)
        return spread


_test_sets = cache(_TestSets)


@cache
def _stored(study: Study, file: str) -> Any:
    return study.scores(file)


@cache
def _estimates(test_sets: _TestSets, file: str, key: str) -> dict[str, Estimate]:
    return test_sets.bootstrap.metrics(test_sets.by_account(_stored(test_sets.study, file)[key]))
