"""One single model under Ray's protocol."""

from qfraud.core.parallel import run_tasks
from qfraud.models.fitting import fit_and_score
from stages.paper_models import paper_model, seeds_for
from stages.runner.study import Study


def main(name: str, model: str) -> None:
    study = Study(name)
    estimator, arrays = paper_model(model), study.arrays()
    tasks = [(estimator, seed, *arrays, None, True) for seed in seeds_for([model])]
    study.save_model(model, run_tasks(fit_and_score, tasks, model))
