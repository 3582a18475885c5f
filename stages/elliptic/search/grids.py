"""Fitting each point of a grid, and keeping the one with the best validation F2."""

from collections.abc import Mapping, Sequence
from typing import Any

from sklearn.model_selection import ParameterGrid

from qfraud.core.errors import QfraudError
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run, choose_on_validation
from qfraud.models.common.fitting import fit_and_score
from stages.common.models.model_settings import check_columns, checked_model
from stages.elliptic.search.inputs import Inputs
from stages.runner.params import as_list, param
from stages.runner.study import Study


def points_of(settings: Mapping[str, Any]) -> list[dict[str, Any]]:
    """In the order of params.yaml, where ParameterGrid would sort by name: the first point wins a tie."""
    lists = {name: as_list(values) for name, values in settings.items()}
    if not all(lists.values()):
        raise QfraudError(f"A grid has an empty list: {settings}.")
    points = [{name: point[name] for name in lists} for point in ParameterGrid(lists)]
    return sorted(points, key=lambda point: [lists[name].index(value) for name, value in point.items()])


def grid_runs(model: str, key: str, inputs: Sequence[Inputs], only: str | None = None) -> dict[str, list[Run]]:
    """The runs at each point of the grid under `key`, or at the one titled `only`, by title."""
    candidates = {f"{model} {point}": checked_model(model, key, point) for point in points_of(param(key))}
    if only is not None:
        candidates = {only: candidates[only]}
    for candidate in candidates.values():
        check_columns(candidate, inputs[0].train.shape[1])
    tasks = [
        (candidate, rows.seed, rows.train, rows.labels, rows.test, rows.validation)
        for candidate in candidates.values()
        for rows in inputs
    ]
    runs = iter(run_tasks(fit_and_score, tasks, model))
    return {title: [next(runs) for _ in inputs] for title in candidates}


def best_point(study: Study, runs: Mapping[str, list[Run]]) -> str:
    """The title with the best mean validation F2. Every run gets its threshold."""
    split = study.split()
    return list(runs)[choose_on_validation(list(runs.values()), split.known[split.validation] == 1, beta=2)]


def save_best(study: Study, result: str, runs: Mapping[str, list[Run]], inputs: Sequence[Inputs]) -> None:
    best = best_point(study, runs)
    study.save_model(result, runs[best], chosen=best, inputs=inputs[0].train.shape[1])
