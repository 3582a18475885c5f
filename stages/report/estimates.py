"""A study's test metrics with their bootstrap replicates. All models share the replicates, so differences pair up."""

from functools import cache

import numpy as np

from qfraud.evaluation.intervals import Bootstrap, Estimate
from stages.runner.study import Study


def estimate(study: Study, model: str, metric: str, split: str = "main") -> Estimate:
    return _estimates(study, model, "flagged", split)[metric]


def member_estimate(study: Study, family: str, member: str, metric: str, split: str = "main") -> Estimate:
    """A metric of one member of a family, such as one of the stacks."""
    return _estimates(study, family, member, split)[metric]


def steps_of_test_rows(study: Study, split: str = "main") -> np.ndarray:
    return study.features["step"][study.split(split).test]


@cache
def _estimates(study: Study, file: str, key: str, split: str) -> dict[str, Estimate]:
    return _bootstrap(study, split).metrics(study.scores(file)[key])


@cache
def _bootstrap(study: Study, split: str) -> Bootstrap:
    # Nodes of one time step are far from independent, so whole steps are resampled.
    groups = steps_of_test_rows(study, split) if "step" in study.features else None
    return Bootstrap(study.answers(split), groups)
