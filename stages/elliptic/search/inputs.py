"""The columns that a table model sees."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from qfraud.core.study_data import Split
from stages.runner.study import Study


@dataclass(frozen=True)
class Inputs:
    seed: int
    train: np.ndarray
    labels: np.ndarray
    validation: np.ndarray
    test: np.ndarray


def labelled_rows(split: Split) -> np.ndarray:
    """In the order of a network's stored embeddings."""
    return np.concatenate([split.train, split.validation, split.test])


def inputs_from(values: np.ndarray, split: Split, seed: int) -> Inputs:
    """`values` has a row for each of `labelled_rows`."""
    train, validation, test = np.split(values, np.cumsum([len(split.train), len(split.validation)]))
    return Inputs(seed, train, split.known[split.train], validation, test)


def feature_inputs(study: Study, seeds: Iterable[int], network: str | None) -> list[Inputs]:
    """The features for each seed, followed by the embeddings of `network` if there is one."""
    if network is not None:
        return hybrid_inputs(study, seeds, study.scores(network)["embedding"], with_features=True)
    split = study.split()
    features = study.X[labelled_rows(split)]
    return [inputs_from(features, split, seed) for seed in seeds]


def hybrid_inputs(study: Study, seeds: Iterable[int], embeddings: np.ndarray, with_features: bool) -> list[Inputs]:
    """`embeddings` has a table for each of the network's seeds."""
    split = study.split()
    features = [study.X[labelled_rows(split)]] if with_features else []
    # There may be more paid seeds than the network had.
    return [inputs_from(np.hstack([*features, embeddings[seed % len(embeddings)]]), split, seed) for seed in seeds]
