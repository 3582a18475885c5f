"""The annealing rows of Ray's Table 2: the QUBO SVM on the balanced test rows, beside its exact relaxation."""

import numpy as np

from qfraud.annealing.solvers import SOLVERS, sampler_named
from qfraud.core.errors import check_count
from qfraud.core.parallel import run_tasks
from qfraud.models.fitting import fit_and_score
from qfraud.models.reduced import balanced_sample
from qfraud.models.relaxed_qubo_svc import RelaxedQuboSVC
from stages.paper_models import paper_model
from stages.runner.params import param, seeds
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("ethereum"), param("hardware.anneal")
    X, y, test = study.arrays("balanced")
    if settings["train_rows"] is not None:
        check_count("hardware.anneal.train_rows", settings["train_rows"], least=2)
        rows = balanced_sample(y == 1, settings["train_rows"], seed=0)
        X, y = X[rows], y[rows]
    model, sampler = paper_model("qubo_svm"), sampler_named(settings["solver"], settings["budget_seconds"])
    family = {}
    if sampler is not None:
        paid = paper_model("qubo_svm", sampler=sampler)
        tasks = [(paid, seed, X, y, test) for seed in seeds("hardware.anneal.paid_seeds")]
        family[SOLVERS[settings["solver"]]] = run_tasks(fit_and_score, tasks, here=True)
    family[SOLVERS["simulated"]] = run_tasks(
        fit_and_score, [(model, seed, X, y, test) for seed in seeds()], threads=True
    )
    family["exact, continuous multipliers"] = [fit_and_score(RelaxedQuboSVC(**model.get_params()), 0, X, y, test)]
    energies = {solver: np.mean([run.facts["energy"] for run in runs]) for solver, runs in family.items()}
    study.save_family("hardware_anneal", family, "balanced", energy=energies, training_rows=len(X))
