"""Ray's three-level stack, and the same stack without its GCN."""

from qfraud.core.parallel import run_tasks
from qfraud.models.fitting import fit_and_score
from qfraud.models.stacking import LayeredStack
from stages.paper_models import paper_model, seeds_for
from stages.runner.study import Study
from stages.stacked_columns import with_predictions


def main() -> None:
    study = Study("ethereum_graph")
    levels = [[paper_model("qsvm"), paper_model("lgbm")], [paper_model("logistic")]]
    stack = LayeredStack(levels, cv=None, response="label")
    family = {}
    for title, bases in {"gcn > qsvm + lgbm > logistic": ("gcn",), "qsvm + lgbm > logistic": ()}.items():
        tasks = [(stack, seed, *with_predictions(study, bases, seed)) for seed in seeds_for([*bases, "qsvm"])]
        family[title] = run_tasks(fit_and_score, tasks, title)
    study.save_family("stack", family)
