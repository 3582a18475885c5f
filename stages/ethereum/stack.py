"""Ray's two-level stacks. Those that hold the QUBO SVM have a stage of their own, as only they need model.sigma."""

from functools import cache

from sklearn.dummy import DummyClassifier

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.models.common.base import seeded
from qfraud.models.common.fitting import fit_and_score
from stages.common.models.model_settings import check_columns
from stages.common.models.paper_models import paper_model, seeds_for
from stages.ethereum.ensembles import FittedBase, ray_stack
from stages.ethereum.lineup import STACKS
from stages.runner.study import Study

HOLDS_QUBO_SVM = {"stack": False, "stack_qubo": True}


def main(name: str) -> None:
    study = Study("ethereum")
    arrays = study.arrays()
    tasks = {}
    for stack in STACKS:
        if ("qubo_svm" in stack.members) != HOLDS_QUBO_SVM[name]:
            continue
        check_columns(paper_model(stack.meta), study.X.shape[1] + len(stack.bases))
        for seed in seeds_for(stack.members):
            bases = [_shared_base(study, base, seed) for base in stack.bases]
            tasks[stack, seed] = (ray_stack(bases, seeded(paper_model(stack.meta), seed)), seed, *arrays)
    family: dict[str, list[Run]] = {}
    for (stack, _), run in zip(tasks, run_tasks(fit_and_score, tasks.values(), name)):
        family.setdefault(stack.name, []).append(run)
    study.save_family(name, family)


@cache
def _shared_base(study: Study, name: str, seed: int) -> FittedBase:
    """Fitted once for all the stacks that hold it. A stack does the fit, so that extreme columns are scaled alike."""
    X, y, test = study.arrays()
    stack = ray_stack([seeded(paper_model(name), seed)], DummyClassifier()).fit(X, y)
    base = FittedBase(stack.levels_[0][0])
    # Each task gets a copy, which would score the test rows anew.
    ray_stack([base], DummyClassifier()).fit(X, y).predict(test)
    return base
