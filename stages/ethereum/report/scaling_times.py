"""Estimates of training time against the number of rows."""

import numpy as np

from qfraud.evaluation.intervals import Estimate, mean_of
from stages.runner.study import Study

# A time that was stored as 0 has no logarithm.
LEAST_SECONDS = 1e-4


def seconds_by_size(study: Study, model: str) -> dict[int, Estimate]:
    table = study.rows("timings/scaling")
    by_size = table[table["model"] == model].groupby("rows")
    return {size: mean_of(fits["train_seconds"], seed=size) for size, fits in by_size}


def growth_exponent(study: Study, model: str) -> Estimate:
    """The slope of log time against log size, over the three largest sizes. It is 0 if there is one size."""
    times = seconds_by_size(study, model)
    sizes = sorted(times)[-3:]
    log_times = np.log([times[size].draws.clip(LEAST_SECONDS) for size in sizes])
    centred = np.log(sizes) - np.log(sizes).mean()
    return Estimate(centred @ log_times / (centred @ centred or np.inf))
