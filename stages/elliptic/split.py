"""D'Amico's split by time step."""

from qfraud.datasets.splits import temporal_split
from stages.common.split import save_splits
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("elliptic"), param("elliptic.split")
    labels = study.labels()
    steps = (settings["train_steps"], settings["validation_steps"], settings["test_steps"])
    split = temporal_split(labels, study.features["step"], steps, settings["hidden_share"], settings["seed"])
    study.finish("split", save_splits(study, {"main": split}, labels))
