"""Ray's bagging of one kind of quantum model."""

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.models.ensembles.bagging import fit_and_vote
from stages.common.models.paper_models import paper_model, seeds_for
from stages.ethereum.ensembles import ray_bag
from stages.ethereum.lineup import BAGS
from stages.runner.study import Study


def main(model: str) -> None:
    study = Study("ethereum")
    split = study.split()
    rows = (study.X[split.bag], split.known[split.bag], study.X[split.test])
    tasks = [(ray_bag(paper_model(model), split, seed), *rows) for seed in seeds_for([model])]
    results = run_tasks(fit_and_vote, tasks, f"bagging {model}")
    family = {bag.name: [Run(scores[bag.voting]) for scores in results] for bag in BAGS if bag.model == model}
    study.save_family(f"bag_{model}", family)
