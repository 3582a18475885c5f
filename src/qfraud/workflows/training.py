"""qfraud train."""

from dataclasses import replace

import numpy as np

from qfraud.models.common.reduced import balanced_sample
from qfraud.storage.saved_model import SavedModel
from qfraud.storage.saving import as_saved_model
from qfraud.storage.training_record import Measure, TrainingRecord
from qfraud.tables.labelled import LabelledTable
from qfraud.workflows.drift import distribution_of
from qfraud.workflows.explaining import log_odds_lost
from qfraud.workflows.flagging import Flagging
from qfraud.workflows.leaks import find_leaks
from qfraud.workflows.recipes import build_model
from qfraud.workflows.validation import Validation, fit_and_validate

# Importances come from scoring about this many altered rows.
ALTERED_ROWS, FEWEST_ROWS, MOST_ROWS = 8000, 10, 400


def train(table: LabelledTable, name: str, flagging: Flagging, seed: int, folds: int | None = 0) -> SavedModel:
    """A model with its record, validated in so many `folds`: None is the model's own, and 0 is not at all."""
    detector = build_model(name, table.names, flagging, seed)
    validation = fit_and_validate(detector, table, folds, seed)
    model = replace(as_saved_model(detector), id_column=table.id_column)
    model.training = TrainingRecord(
        table.label_column,
        table.fraud_labels,
        rows=len(table.X),
        fraud_rows=int(table.is_fraud.sum()),
        threshold_rule=flagging.rule,
        validation_method="" if validation is None else validation.method,
        validation={} if validation is None else _measures(validation, flagging.prevalence),
        leaks=find_leaks(table, seed),
        importances=_importances(model, table, seed),
        distributions=[
            distribution_of(values, feature, table.is_fraud) for values, feature in zip(table.X.T, table.rows.features)
        ],
    )
    return model


def _measures(validation: Validation, prevalence: float | None) -> dict[str, Measure]:
    chance = validation.chance(prevalence)
    return {
        name: Measure(estimate.value, *estimate.interval, chance=chance[name])
        for name, estimate in validation.metrics(prevalence).items()
    }


def _importances(model: SavedModel, table: LabelledTable, seed: int) -> list[float]:
    """Each column's share of how far the log-odds move when a row gets another row's value there."""
    size = int(np.clip(ALTERED_ROWS // len(table.names), FEWEST_ROWS, MOST_ROWS))
    X = table.X[balanced_sample(table.is_fraud, size, seed)]
    moved = np.abs(log_odds_lost(model, X, np.random.default_rng(seed).permutation(X))).mean(axis=0)
    return (moved / (moved.sum() or 1)).tolist()
