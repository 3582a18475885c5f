"""Each model with the settings that its tuning draws from. A model and its twin get the very same trials."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.stats import loguniform, randint
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.model_selection import RandomizedSearchCV, StratifiedShuffleSplit
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline

from qfraud.models.common.encoder import Encoder, Style
from qfraud.models.common.reduced import informative_columns
from qfraud.models.common.scaling import UNIT_VARIANCE, RankScaler
from qfraud.models.common.spec import spec_of
from stages.fraud_tables.lineup import TWINS

VALIDATION_SHARE = 1 / 3


class FewColumns(TransformerMixin, BaseEstimator):
    """The `count` most informative of a table's columns, one number each, so that each can have a qubit."""

    def __init__(self, kinds: Sequence[str], count: int) -> None:
        self.kinds = kinds
        self.count = count

    def fit_transform(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        self.encoder_ = Encoder(self.kinds, Style.CIRCUIT)
        encoded = self.encoder_.fit_transform(X[:, : len(self.kinds)], y)
        self.columns_ = informative_columns(encoded, y == 1, self.count)
        return encoded[:, self.columns_]

    def fit(self, X: np.ndarray, y: np.ndarray) -> "FewColumns":
        self.fit_transform(X, y)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return self.encoder_.transform(X[:, : len(self.kinds)])[:, self.columns_]


@dataclass(frozen=True)
class Search:
    model: Any
    space: dict[str, Any]

    def with_settings(self, **settings: Any) -> "Search":
        return replace(self, model=clone(self.model).set_params(**settings))

    def pipeline(self, kinds: Sequence[str], columns: int, trials: int) -> Pipeline:
        """It tries settings on a third of its training rows, and fits the best on all."""
        validation = StratifiedShuffleSplit(1, test_size=VALIDATION_SHARE, random_state=0)
        search = RandomizedSearchCV(
            self.model, self.space, n_iter=trials, scoring="average_precision", cv=validation, error_score="raise"
        )
        return make_pipeline(FewColumns(kinds, columns), RankScaler(UNIT_VARIANCE), search)


def searches() -> dict[str, Search]:
    bandwidth = loguniform(0.15, 1.2)
    quantum = {
        "qsvm": Search(spec_of("qsvm").build(), {"C": loguniform(0.3, 100), "bandwidth": bandwidth, "align": [0, 6]}),
        "projected_qsvm": Search(
            spec_of("projected_qsvm").build(),
            {"C": loguniform(0.3, 100), "bandwidth": bandwidth, "gamma": loguniform(0.03, 1)},
        ),
        "vqc": Search(
            spec_of("vqc").build(optimizer="adam", batch_size=128, max_iter=200),
            {"bandwidth": bandwidth, "reupload": [False, True], "readout": ["parity", "each_qubit"]},
        ),
    }
    twins = {TWINS[name]: search.with_settings(feature_map="z") for name, search in quantum.items()}
    twins[TWINS["vqc"]] = twins[TWINS["vqc"]].with_settings(ansatz="separable")
    classical = {
        "svm": Search(spec_of("svm").build(), {"C": loguniform(0.3, 100), "gamma": loguniform(0.005, 0.5)}),
        "network": Search(
            MLPClassifier(solver="lbfgs", max_iter=100),
            {"hidden_layer_sizes": [(8,), (16,), (32,)], "alpha": loguniform(0.1, 30)},
        ),
        "lgbm": Search(
            spec_of("lgbm").build(),
            {"num_leaves": randint(3, 24), "learning_rate": loguniform(0.02, 0.2), "min_child_samples": randint(5, 30)},
        ),
    }
    return quantum | twins | classical
