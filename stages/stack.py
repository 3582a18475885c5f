"""Ray's two-level stacks, on the predictions that the base models' stages stored.

The stacks that hold the QUBO SVM have a stage of their own, as only they depend on model.sigma.
"""

from itertools import combinations, product

from qfraud.core.parallel import run_tasks
from qfraud.models.fitting import fit_and_score
from stages.paper_models import paper_model, seeds_for
from stages.runner.study import Study
from stages.stacked_columns import with_predictions

BASES = ("lgbm", "svm", "qsvm", "vqc", "qubo_svm")
METAS = ("logistic", "lgbm", "qsvm", "vqc", "qubo_svm")


def main(name: str) -> None:
    study = Study("ethereum")
    base_sets = [chosen for size in (1, 2) for chosen in combinations(BASES, size)]
    tasks = {
        (f"{' + '.join(bases)} > {meta}", seed): (paper_model(meta), seed, *with_predictions(study, bases, seed))
        for bases, meta in product(base_sets, METAS)
        if ("qubo_svm" in (*bases, meta)) == (name == "stack_qubo")
        for seed in seeds_for([*bases, meta])
    }
    family: dict[str, list] = {}
    for (title, _), run in zip(tasks, run_tasks(fit_and_score, tasks.values(), name)):
        family.setdefault(title, []).append(run)
    study.save_family(name, family)
