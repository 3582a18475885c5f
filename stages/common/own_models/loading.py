"""From `{class: package.module.Name, <its arguments>}` to a classifier."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from qfraud.core.errors import QfraudError
from stages.runner.workspace import workspace


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """A failure in the user's code is no bug of ours, so it gets one line, with its place."""
    try:
        yield
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        is_elsewhere = frame.filename != __file__ and not frame.filename.startswith("<")
        place = f" ({frame.filename}, line {frame.lineno})" if is_elsewhere else ""
        raise QfraudError(f"{key}: {type(error).__name__}: {' '.join(str(error).split())}{place}") from error


def class_named(key: str, path: str) -> Any:
    module, _, name = path.rpartition(".")
    if not module:
        raise QfraudError(f"{key}.class must be a module and a class, as in sklearn.svm.SVC; got {path!r}.")
    # The copy that --temp makes lacks a module that git doesn't track yet.
    if str(workspace()) not in sys.path:
        sys.path.append(str(workspace()))
    with blaming(f"{key}.class"):
        return getattr(import_module(module), name)


def build_own_model(key: str, settings: dict[str, Any]) -> Any:
    arguments = dict(settings)
    kind = class_named(key, arguments.pop("class"))
    can_score = any(hasattr(kind, method) for method in ("decision_function", "predict_proba", "predict"))
    if not isinstance(kind, type) or not hasattr(kind, "fit") or not can_score:
        raise QfraudError(f"{key}.class must have fit, and decision_function, predict_proba or predict.")
    with blaming(key):
        return kind(**arguments)
