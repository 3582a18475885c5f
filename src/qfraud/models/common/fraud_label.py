"""Which of two labels means fraud."""

import re
from contextlib import suppress

import numpy as np

from qfraud.core.label_words import CLEAN, FRAUD, spelling

NEGATIONS = {"no", "non", "not"}
# A class with less than half the other's rows is taken for fraud, where the words don't tell.
RARE_SHARE = 1 / 3


def fraud_position(classes: np.ndarray, counts: np.ndarray) -> int | None:
    """Fraud's place among two labels: the larger number, the word that says so, or the rare class. Else None."""
    with suppress(ValueError, TypeError):
        return int(classes.astype(float).argmax())
    first, second = (_suspicion(str(label)) for label in classes)
    if first != second:
        return 0 if first > second else 1
    return int(counts.argmin()) if counts.min() < RARE_SHARE * counts.sum() else None


def _suspicion(label: str) -> int:
    """1 for fraud, -1 for its absence, and 0 if the label says neither."""
    if meaning := _meaning(spelling(label)):
        return meaning
    # A phrase, such as "is_fraud" or "not a scam". Its single letters would pass for yes and no.
    words = {word for word in re.findall("[a-z]+", label.lower()) if len(word) > 1}
    meaning = int(np.sign(sum(map(_meaning, words - NEGATIONS))))
    return -meaning if words & NEGATIONS else meaning


def _meaning(word: str) -> int:
    if word in FRAUD:
        return 1
    return -1 if word in CLEAN else 0
