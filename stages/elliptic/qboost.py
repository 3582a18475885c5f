"""QBoost over its grid and seeds, on the features and perhaps a network's embeddings."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.hardware.annealer_rehearsal import run_within_budget
from qfraud.hardware.solvers import sampler_named
from qfraud.models.qboost_path import fit_qboost_path
from stages.common.models.model_settings import checked_model
from stages.elliptic.search.grids import points_of, save_best
from stages.elliptic.search.inputs import Inputs, feature_inputs
from stages.runner.params import as_list, param, seeds
from stages.runner.study import Study


def main(network: str | None = None) -> None:
    study = Study("elliptic")
    annealer = sampler_named(param("elliptic.annealer.solver"), param("elliptic.annealer.budget_seconds"))
    inputs = feature_inputs(study, seeds("seeds" if annealer is None else "elliptic.annealer.paid_seeds"), network)
    runs = qboost_runs(inputs, None) if annealer is None else run_within_budget(partial(qboost_runs, inputs), annealer)
    save_best(study, "qboost" if network is None else f"{network}_qboost", runs, inputs)


def qboost_runs(inputs: Sequence[Inputs], sampler: Any) -> dict[str, list[Run]]:
    """One set of trees serves every regularization."""
    settings = dict(param("elliptic.qboost"))
    prices = sorted(as_list(settings.pop("regularization")))
    runs: dict[str, list[Run]] = {}
    for point in points_of(settings):
        model = checked_model("qboost", "elliptic.qboost", point).set_params(sampler=sampler)
        tasks = [(model, rows.seed, rows.train, rows.labels, rows.test, rows.validation, prices) for rows in inputs]
        paths = run_tasks(fit_qboost_path, tasks, "qboost", here=sampler is not None)
        for price, at_each_seed in zip(prices, zip(*paths)):
            runs[f"qboost {point | {'regularization': price}}"] = list(at_each_seed)
    return runs
