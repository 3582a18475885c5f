"""Ray's bagging of one kind of quantum model."""

from typing import Any

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.models.ensembles.bagging import VOTINGS, BaggedClassifier, fit_and_vote
from stages.common.models.paper_models import paper_model, seeds_for
from stages.runner.study import Study


def main(model: str) -> None:
    study = Study("ethereum")
    split = study.split()
    labels = split.known[split.bag]
    size = int((split.known[split.train] == 0).sum())
    settings: dict[str, Any] = {"n_estimators": int((labels == 0).sum()) // size, "bag_size": size, "shuffle": False}
    rows = (study.X[split.bag], labels, study.X[split.test])
    tasks = [
        (BaggedClassifier(paper_model(model), random_state=seed, **settings), *rows) for seed in seeds_for([model])
    ]
    results = run_tasks(fit_and_vote, tasks, f"bagging {model}")
    family = {f"{model} bag, {voting}": [Run(scores[voting]) for scores in results] for voting in VOTINGS}
    study.save_family(f"bag_{model}", family)
