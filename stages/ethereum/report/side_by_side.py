"""Each model with its threshold moved until it makes as many errors of one kind as the QSVM."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from qfraud.evaluation.equal_errors import false_alarms_at, misses_at
from qfraud.evaluation.intervals import Estimate, mean_of
from qfraud.evaluation.metrics import flag_metrics
from stages.common.designs import Design
from stages.ethereum.lineup import QSVM, SIDE_BY_SIDE
from stages.ethereum.readings.plan import trials
from stages.ethereum.report.reading_results import Results
from stages.ethereum.report.readings import splits_of


@dataclass(frozen=True)
class Errors:
    """Each has a value for each trial."""

    fraud: np.ndarray
    missed: np.ndarray
    false_alarms: np.ndarray
    false_alarms_at_equal_misses: np.ndarray
    missed_at_equal_alarms: np.ndarray

    @property
    def caught_at_equal_alarms(self) -> Estimate:
        return mean_of(1 - self.missed_at_equal_alarms / self.fraud)


@cache
def side_by_side(results: Results) -> dict[Design, Errors]:
    answers = [results.study.answers(trial.split) for trial in trials(splits_of(results.reading))]

    def own_errors(scores: np.ndarray, kind: str) -> np.ndarray:
        return np.array([flag_metrics(is_fraud, score > 0)[kind] for is_fraud, score in zip(answers, scores)])

    anchor = results.scores(QSVM)
    anchor_missed, anchor_alarms = own_errors(anchor, "fn"), own_errors(anchor, "fp")
    compared = {}
    for design in SIDE_BY_SIDE:
        scores = results.scores(design)
        compared[design] = Errors(
            fraud=np.sum(answers, axis=1),
            missed=own_errors(scores, "fn"),
            false_alarms=own_errors(scores, "fp"),
            false_alarms_at_equal_misses=np.array(list(map(false_alarms_at, answers, scores, anchor_missed))),
            missed_at_equal_alarms=np.array(list(map(misses_at, answers, scores, anchor_alarms))),
        )
    return compared
