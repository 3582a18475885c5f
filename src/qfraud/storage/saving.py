"""From a fitted estimator to a model file."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from qfraud.core.errors import QfraudError
from qfraud.models.catalogue import MODEL_NAMES
from qfraud.models.common.base import BinaryClassifier, Members
from qfraud.models.common.spec import spec_of
from qfraud.operations.base import Scorer, Transform
from qfraud.operations.composition import Chain, Label
from qfraud.operations.scaling import Standardise, Unchanged
from qfraud.storage.model_file import write_model
from qfraud.storage.saved_model import SavedClassifier, SavedModel, numbered_columns


def save_model(fitted: Any, path: str | Path, columns: Sequence[str] | None = None) -> None:
    """Save any of qfraud's table estimators, or a loaded model, for `load_model` and `qfraud score`.

    `columns` names those of a model that was fitted on an array; they are 1, 2, 3... otherwise.
    A device or sampler is not stored.
    """
    model = fitted if isinstance(fitted, SavedModel) else as_saved_model(fitted, columns)
    try:
        write_model(model, path)
    except QfraudError:
        raise
    except (ValueError, TypeError) as error:
        raise QfraudError(f"The model can't be saved: {error}.") from error


def as_saved_model(fitted: Any, columns: Sequence[str] | None = None) -> SavedModel:
    estimator = fitted
    while isinstance(estimator, Pipeline):
        estimator = estimator[-1]
    if not isinstance(estimator, BinaryClassifier):
        name = type(estimator).__name__
        raise QfraudError(f"{name} is not one of qfraud's table estimators. To save it, wrap it in a FraudDetector.")
    check_is_fitted(estimator)
    detector = SavedClassifier(
        columns=_column_names(fitted, columns),
        scorer=scorer_of(fitted),
        labels=estimator.classes_.tolist(),
        fraud_label=np.asarray(estimator.fraud_label_).item(),
        is_mean_readout=estimator.scores_mean_readout,
        cutoff_=getattr(estimator, "cutoff_", 0.0),
        prevalence_=getattr(estimator, "prevalence_", None),
        members_={str(name): share for name, share in getattr(estimator, "members_", {}).items()},
    )
    # Behind a pipeline's scalers, the estimator never saw the table's own values.
    typical = estimator.typical_row_.tolist() if estimator is fitted else None
    return SavedModel(detector, id_column=None, typical=typical)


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
        return Chain([_transform_of(step) for _, step in model.steps[:-1]], scorer_of(model[-1]))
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
    if step in (None, "passthrough"):
        return Unchanged()
    if type(step) is StandardScaler:
        mean = step.mean_ if step.with_mean else np.zeros(step.n_features_in_)
        return Standardise(mean, step.scale_ if step.with_std else np.ones(step.n_features_in_))
    if not hasattr(step, "operation"):
        raise QfraudError(f"{type(step).__name__} can't be saved. Scale with StandardScaler or RankScaler.")
    return step.operation()
