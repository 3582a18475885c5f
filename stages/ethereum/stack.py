"""Ray's two-level stacks. Those that hold the QUBO SVM have a stage of their own, as only they need model.sigma."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

from sklearn.dummy import DummyClassifier
from sklearn.frozen import FrozenEstimator

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.models.common.base import seeded
from qfraud.models.common.fitting import fit_and_score
from qfraud.models.ensembles.stacking import LayeredStack
from stages.common.models.model_settings import check_columns
from stages.common.models.paper_models import paper_model, seeds_for
from stages.runner.study import Study

BASES = ("lgbm", "svm", "qsvm", "vqc", "qubo_svm")
METAS = ("logistic", "lgbm", "qsvm", "vqc", "qubo_svm")
HOLDS_QUBO_SVM = {"stack": False, "stack_qubo": True}


class FittedBase(FrozenEstimator):
    """A model that a stack uses as it is."""

    def set_params(self, **settings: Any) -> "FittedBase":
        # FrozenEstimator's returns None, where a stack expects the model.
        super().set_params(**settings)
        return self


def main(name: str) -> None:
    study = Study("ethereum")
    arrays = study.arrays()
    tasks = {}
    for bases, meta in product([*combinations(BASES, 1), *combinations(BASES, 2)], METAS):
        if ("qubo_svm" in (*bases, meta)) != HOLDS_QUBO_SVM[name]:
            continue
        check_columns(paper_model(meta), study.X.shape[1] + len(bases))
        for seed in seeds_for([*bases, meta]):
            stack = _ray_stack([_fitted_base(study, base, seed) for base in bases], seeded(paper_model(meta), seed))
            tasks[f"{' + '.join(bases)} > {meta}", seed] = (stack, seed, *arrays)
    family: dict[str, list[Run]] = {}
    for (title, _), run in zip(tasks, run_tasks(fit_and_score, tasks.values(), name)):
        family.setdefault(title, []).append(run)
    study.save_family(name, family)


def _ray_stack(bases: Sequence[Any], meta: Any) -> LayeredStack:
    return LayeredStack([bases, [meta]], cv=None, response="label")


@cache
def _fitted_base(study: Study, name: str, seed: int) -> FittedBase:
    """Fitted once for all the stacks that hold it. A stack does the fit, so that extreme columns are scaled alike."""
    stack = _ray_stack([seeded(paper_model(name), seed)], DummyClassifier()).fit(*study.training())
    return FittedBase(stack.levels_[0][0])
