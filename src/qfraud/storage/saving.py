"""From a fitted estimator to a model file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from qfraud.core.columns import Feature, numbered_columns
from qfraud.core.errors import QfraudError
from qfraud.models.catalogue import MODEL_NAMES
from qfraud.models.common.base import BinaryClassifier, Members
from qfraud.models.common.spec import spec_of
from qfraud.operations.base import Scorer, Transform
from qfraud.operations.composition import Chain, Label
from qfraud.operations.scaling import Standardise
from qfraud.storage.model_file import write_model
from qfraud.storage.saved_model import SavedClassifier, SavedModel


def save_model(fitted: Any, path: str | Path, columns: Sequence[str] | None = None) -> None:
    """Save any of qfraud's table estimators, or a loaded model, for `load_model` and `qfraud score`.

    `columns` names those of a model that was fitted on an array; they are 1, 2, 3... otherwise.
    A device or sampler is not stored.
    """
    if isinstance(fitted, SavedClassifier):
        fitted = SavedModel(fitted, id_column=None, typical=None)
    if isinstance(fitted, SavedModel):
        if columns is not None and list(columns) != fitted.columns:
            raise QfraudError("A loaded model keeps the names of its columns. Leave columns out.")
        model = fitted
    else:
        model = as_saved_model(fitted, columns)
    try:
        write_model(model, path)
    except QfraudError:
        raise
    except (ValueError, TypeError) as error:
        raise QfraudError(f"The model can't be saved: {error}.") from error


def as_saved_model(fitted: Any, columns: Sequence[str] | None = None) -> SavedModel:
    steps = _steps(fitted)
    *scalers, estimator = steps
    if not isinstance(estimator, BinaryClassifier):
        raise QfraudError(f"{type(estimator).__name__} is not one of qfraud's table estimators.{_advice(estimator)}")
    check_is_fitted(estimator)
    scorer = scorer_of(fitted)
    detector = SavedClassifier(
        features=_features(steps[0], columns),
        scorer=scorer,
        labels=estimator.classes_.tolist(),
        fraud_label=np.asarray(estimator.fraud_label_).item(),
        is_mean_readout=estimator.scores_mean_readout,
        cutoff_=getattr(estimator, "cutoff_", 0.0),
        prevalence_=getattr(estimator, "prevalence_", None),
        members_={str(name): share for name, share in getattr(estimator, "members_", {}).items()},
    )
    return SavedModel(detector, id_column=None, typical=_unscaled(estimator.typical_row_, scalers))


def _steps(model: Any) -> list[Any]:
    """The steps that do something, in order. A model that is no pipeline is its own only step."""
    if not isinstance(model, Pipeline):
        return [model]
    return [inner for _, step in model.steps if step not in (None, "passthrough") for inner in _steps(step)]


def _advice(model: Any) -> str:
    if hasattr(model, "best_estimator_"):
        return " Save its best_estimator_."
    if isinstance(model, ClassifierMixin):
        return " To save it, wrap it in a FraudDetector."
    return ""


def _unscaled(row: np.ndarray, scalers: list[Any]) -> list[float] | None:
    """In the table's own values. Scalers keep each column's order, so the middle value stays the middle one."""
    for scaler in reversed(scalers):
        if not hasattr(scaler, "inverse_transform"):
            return None
        row = scaler.inverse_transform([row])[0]
    return row.tolist()


def _features(first_step: Any, given: Sequence[str] | None) -> list[Feature]:
    names = _column_names(first_step, given)
    if not isinstance(first_step, BinaryClassifier):
        return [Feature(name) for name in names]
    renamed = dict(zip(_column_names(first_step, None), names))
    return [replace(feature, name=renamed[feature.name]) for feature in first_step.features_]


def _column_names(fitted: Any, given: Sequence[str] | None) -> list[str]:
    count, own = fitted.n_features_in_, getattr(fitted, "feature_names_in_", None)
    if given is None:
        return numbered_columns(count) if own is None else list(own)
    names = [str(name) for name in given]
    if len(names) != count or (own is not None and names != list(own)):
        raise QfraudError(f"columns must name the {count} columns that the model was fitted on, in their order.")
    return names


def scorer_of(model: Any) -> Scorer:
    """The operations that give this fitted model's margin."""
    if isinstance(model, BinaryClassifier):
        return model.operation(AS_OPERATIONS)
    if isinstance(model, Pipeline):
        *scalers, last = _steps(model)
        return Chain([_transform_of(scaler) for scaler in scalers], scorer_of(last))
    for spec in map(spec_of, MODEL_NAMES):
        if spec.operation is not None and type(model) is type(spec.estimator()):
            try:
                scorer = spec.operation(model)
                scorer.check(model.n_features_in_)
            except ValueError as error:
                raise QfraudError(f"{type(model).__name__} can't be saved: {error}.") from error
            return scorer
    raise QfraudError(f"{type(model).__name__} can't be saved. Members can be: {', '.join(MODEL_NAMES)}.")


AS_OPERATIONS = Members(margin=scorer_of, label=lambda model: Label(scorer_of(model)))


def _transform_of(step: Any) -> Transform:
    if type(step) is StandardScaler:
        mean = step.mean_ if step.with_mean else np.zeros(step.n_features_in_)
        return Standardise(mean, step.scale_ if step.with_std else np.ones(step.n_features_in_))
    if not hasattr(step, "operation"):
        raise QfraudError(f"{type(step).__name__} can't be saved. Scale with StandardScaler or RankScaler.")
    return step.operation()
