"""Which of two labels means fraud."""

from contextlib import suppress

import numpy as np

from qfraud.core.label_words import CLEAN, FRAUD, spelling


def fraud_position(classes: np.ndarray) -> int:
    """Fraud's place among two sorted labels: the larger number, the word that says so, or else the later word."""
    with suppress(ValueError, TypeError):
        return int(classes.astype(float).argmax())
    first, second = (_suspicion(label) for label in classes)
    return 0 if first > second else 1


def _suspicion(label: object) -> int:
    word = spelling(label)
    if word in FRAUD:
        return 1
    return -1 if word in CLEAN else 0
