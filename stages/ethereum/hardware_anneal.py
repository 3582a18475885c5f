"""The annealing rows of Ray's Table 2: the QUBO SVM on the balanced test rows, beside its exact relaxation."""

from functools import partial
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.hardware.annealer_rehearsal import run_within_budget
from qfraud.hardware.solvers import SOLVERS, sampler_named
from qfraud.models.common.fitting import fit_and_score
from qfraud.models.common.reduced import balanced_sample
from qfraud.models.relaxed_qubo_svm import RelaxedQuboSVC
from stages.common.models.paper_models import paper_model
from stages.runner.params import param, seeds
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("ethereum"), param("hardware.anneal")
    X, y, test = study.arrays("balanced")
    if settings["train_rows"] is not None:
        if settings["train_rows"] > len(X):
            raise QfraudError(f"hardware.anneal.train_rows is above the split's {len(X)} training rows.")
        rows = balanced_sample(y == 1, settings["train_rows"], seed=0)
        X, y = X[rows], y[rows]
    model, sampler = paper_model("qubo_svm"), sampler_named(settings["solver"], settings["budget_seconds"])
    family = {}
    if sampler is not None:
        family[SOLVERS[settings["solver"]]] = run_within_budget(partial(_paid_runs, X, y, test), sampler)
    family[SOLVERS["simulated"]] = run_tasks(
        fit_and_score, [(model, seed, X, y, test) for seed in seeds()], threads=True
    )
    family["exact, continuous multipliers"] = [fit_and_score(RelaxedQuboSVC(**model.get_params()), 0, X, y, test)]
    energies = {solver: np.mean([run.facts["energy"] for run in runs]) for solver, runs in family.items()}
    study.save_family("hardware_anneal", family, "balanced", energy=energies, training_rows=len(X))


def _paid_runs(X: np.ndarray, y: np.ndarray, test: np.ndarray, sampler: Any) -> list[Run]:
    model = paper_model("qubo_svm", sampler=sampler)
    return run_tasks(
        fit_and_score, [(model, seed, X, y, test) for seed in seeds("hardware.anneal.paid_seeds")], here=True
    )
