"""A graph network over its grid and seeds, chosen on validation."""

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import choose_on_validation
from qfraud.graph.networks import NETWORKS, count_parameters
from qfraud.graph.training import Schedule, train_network
from stages.runner.params import grid, param, seeds
from stages.runner.study import Study

PAPER_INPUTS = 94


def main(name: str, model: str, split_name: str = "main") -> None:
    study, is_skyline = Study(name), split_name == "skyline"
    split, points = study.split(split_name), grid(param(f"network.{model}"))
    try:
        schedule = Schedule(**param(f"{name}.{'skyline.' * is_skyline}schedule"), device=param("network.device"))
    except TypeError as error:
        raise QfraudError(f"A schedule has a wrong key: {error}") from error
    X = study.X[:, : int(study.features["local"])]
    if name == "elliptic":
        step = study.features["step"]
    else:
        # Account features span nine orders of magnitude.
        X, step = np.log1p(X).astype(np.float32), np.zeros(len(X), np.int8)
    repeats = seeds(f"{name}.skyline.seeds" if is_skyline else "seeds")
    graph = (X, study.features["edges"], step, split)
    tasks = [(model, sizes, schedule, *graph, seed, name == "elliptic") for sizes in points for seed in repeats]
    # A skyline at Ray's size takes gigabytes, so its seeds run in turn, on all cores.
    runs = [train_network(*task) for task in tasks] if is_skyline else run_tasks(train_network, tasks, model)
    settings = [runs[start : start + len(repeats)] for start in range(0, len(runs), len(repeats))]
    best = choose_on_validation(settings, split.known[split.validation] == 1, beta=2 if name == "elliptic" else 1)
    facts = {
        "chosen": str(points[best]),
        "paper_size_parameters": count_parameters(NETWORKS[model](PAPER_INPUTS, **points[best])),
    }
    study.save_model("skyline_" * is_skyline + model, settings[best], split_name, **facts)
