"""From a model's name on the command line to an estimator that is tuned, calibrated and thresholded."""

from collections.abc import Sequence
from typing import Any

from qfraud.core.errors import QfraudError
from qfraud.models.catalogue import MODEL_NAMES
from qfraud.models.common.spec import spec_of
from qfraud.models.detector.account_signals import find_account_columns
from qfraud.models.detector.candidates import on_signals, practical_model, tuning_candidates
from qfraud.models.detector.fraud_detector import FraudDetector
from qfraud.models.ensembles.stacking import LayeredStack
from qfraud.workflows.flagging import Flagging

MODEL_CHOICES = ("detector", *MODEL_NAMES)


def _levels(name: str) -> list[list[str]]:
    """lgbm+qsvm:logistic is LightGBM and QSVM under logistic regression, which is also the default on top."""
    levels = [[member.strip() for member in level.split("+")] for level in name.split(":")]
    for member in (member for level in levels for member in level):
        if member not in MODEL_NAMES and levels != [["detector"]]:
            raise QfraudError(
                f"Unknown model {member!r}. Choose one of {', '.join(MODEL_CHOICES)}, or a stack such as "
                "lgbm+qsvm:logistic."
            )
    return [*levels, ["logistic"]] if len(levels[-1]) > 1 else levels


def build_model(name: str, columns: Sequence[str], flagging: Flagging, seed: int) -> FraudDetector:
    levels, accounts = _levels(name), find_account_columns(columns)
    if levels == [["detector"]]:
        return FraudDetector(random_state=seed, **vars(flagging))
    candidates: dict[str, Any]
    if len(levels) == 1:
        candidates = tuning_candidates(levels[0][0], accounts)
    else:
        stack = LayeredStack([[practical_model(member) for member in level] for level in levels], cv=3)
        candidates = on_signals({name: stack}, accounts)
    return FraudDetector(random_state=seed, candidates=candidates, blend=False, **vars(flagging))


def reduction_notes(name: str, columns: Sequence[str], rows: int) -> list[str]:
    """Which models see only part of the table."""
    members = [member for level in _levels(name) for member in level if member in MODEL_NAMES]
    most = FraudDetector().max_rows
    notes = []
    if rows > most:
        notes.append(f"Training samples {most:,} of the {rows:,} rows, the rarer class first.")
    has_signals = find_account_columns(columns) is not None
    for member in dict.fromkeys(members):
        most_rows, most_columns = spec_of(member).most_rows or rows, spec_of(member).most_columns
        if rows > most_rows:
            notes.append(f"{member} is reduced to {most_rows:,} of the {rows:,} rows.")
        if most_columns and (has_signals or len(columns) > most_columns):
            among = "the derived account signals" if has_signals else f"the {len(columns)} columns"
            notes.append(f"{member} is reduced to the {most_columns} most informative of {among}.")
    return notes
