"""What a model file holds, and how it scores."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, logit

from qfraud.core.columns import UNSEEN, Feature, FeatureRows, Kind, numbered_columns
from qfraud.core.errors import QfraudError
from qfraud.operations.base import Scorer, require
from qfraud.operations.decisions import Decisions, refuse_infinity
from qfraud.storage.training_record import TrainingRecord

# Keeps the log-odds of a certain outcome finite.
LEAST_PROBABILITY = 1e-12


@dataclass
class SavedClassifier(Decisions):
    """Predicts as the estimator that was saved did. Rows are flagged where the scorer gives more than 0."""

    features: list[Feature]
    scorer: Scorer
    labels: list[bool | int | float | str]
    fraud_label: bool | int | float | str
    # A variational circuit's score is 2p - 1. Any other is taken as the log-odds less `cutoff_`.
    is_mean_readout: bool
    cutoff_: float
    # These two are a FraudDetector's.
    prevalence_: float | None
    members_: dict[str, float]

    def __post_init__(self) -> None:
        require(len(self.labels) == len(set(self.labels)) == 2, "it doesn't have two labels")
        self.classes_ = np.array(self.labels)
        self._fraud_position = self.labels.index(self.fraud_label)

    @property
    def columns(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def threshold_(self) -> float:
        return float(expit(self.cutoff_))

    def log_odds(self, X: Any) -> np.ndarray:
        """The log-odds of fraud, wherever its label is in `classes_`."""
        score = self._fraud_margin(X)
        if self.is_mean_readout:
            return logit(((score + 1) / 2).clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY))
        return score + self.cutoff_

    def predict_proba(self, X: Any) -> np.ndarray:
        return self._class_probabilities(expit(self.log_odds(X)))

    def _fraud_margin(self, X: Any) -> np.ndarray:
        return self.scorer(self._rows(X))

    def _rows(self, X: Any) -> np.ndarray:
        if isinstance(X, FeatureRows):
            return X.X
        if hasattr(X, "iloc") or any(feature.holds != Kind.NUMBER for feature in self.features):
            from qfraud.tables.frames import read_frame

            X = read_frame(self._own_columns(X), self.features)
        elif hasattr(X, "columns") and set(self.columns) <= set(X.columns):
            X = X[self.columns]
        try:
            rows = np.asarray(X, float)
        except (ValueError, TypeError, OverflowError) as error:
            raise QfraudError(f"X must hold numbers that fit a float: {error}") from error
        if rows.ndim != 2 or rows.shape[1] != len(self.columns) or not len(rows):
            raise QfraudError(f"X must be rows of {len(self.columns)} columns; got the shape {rows.shape}.")
        refuse_infinity(rows, self.columns)
        return rows

    def _own_columns(self, X: Any) -> Any:
        """A DataFrame's columns go by name, unless the model was fitted without names."""
        import pandas as pd

        frame = pd.DataFrame(X)
        missing = [name for name in self.columns if name not in frame.columns]
        if not missing:
            return frame[self.columns]
        numbered = numbered_columns(frame.shape[1])
        if not set(self.columns) <= set(numbered):
            raise QfraudError(f"X lacks columns that the model needs: {', '.join(missing[:10])}.")
        if self.columns == numbered[: len(self.columns)] != numbered:
            raise QfraudError(f"X must be rows of {len(self.columns)} columns; got the shape {frame.shape}.")
        return frame.set_axis(numbered, axis=1)[self.columns]


@dataclass
class SavedModel:
    """A classifier, the column that names a table's rows, and a typical non-fraud row to explain scores against."""

    detector: SavedClassifier
    id_column: str | None
    typical: list[float] | None
    training: TrainingRecord | None = None

    @property
    def columns(self) -> list[str]:
        return self.detector.columns

    def log_odds(self, X: Any) -> np.ndarray:
        return self.detector.log_odds(X)

    def check(self) -> None:
        """Raise ValueError unless the parts fit together and give a score."""
        count = len(self.columns)
        require(0 < count == len(set(self.columns)), "its columns are missing or repeated")
        require(self.typical is None or len(self.typical) == count, "its typical row has other columns")
        self.detector.scorer.check(count)
        self._check_features()
        if self.training is not None:
            self.training.check(count)
        # Circuits are checked as they are built.
        probe = FeatureRows(np.array([self.typical or [1.0] * count], float), self.detector.features)
        with np.errstate(all="ignore"):
            require(np.isfinite(self.log_odds(probe)).all(), "its score is not finite")

    def _check_features(self) -> None:
        for column, feature in enumerate(self.detector.features):
            require(feature.holds in list(Kind) and feature.date_order in (None, "day", "month"), "a column is unknown")
            if feature.holds == Kind.CATEGORY and self.typical is not None:
                require(UNSEEN <= self.typical[column] < len(feature.categories), "a typical category is unknown")
