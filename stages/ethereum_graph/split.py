"""Ray's small training set, the same with validation rows for the networks, and the skyline's large one."""

from qfraud.datasets.splits import share_split, sized_split, with_validation
from stages.common.split import save_splits
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("ethereum_graph"), param("ethereum_graph.split")
    labels, train, seed, share = study.labels(), settings["train"], settings["seed"], settings["validation_share"]
    small = sized_split(labels, (train["fraud"], train["others"]), seed=seed)
    large = share_split(labels, settings["skyline_test_share"], seed)
    splits = {
        "main": small,
        "network": with_validation(labels, small, share, seed),
        "skyline": with_validation(labels, large, share, seed + 1),
    }
    study.finish("split", save_splits(study, splits, labels))
