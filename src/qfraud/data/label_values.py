"""Which of a label column's values means fraud."""

import numpy as np
import pandas as pd

from qfraud.core.errors import QfraudError
from qfraud.core.names import plain_name

FRAUD = {"1", "true", "yes", "y", "t", "fraud", "fraudulent", "phishing", "phish", "phishhack", "illicit", "scam"}
FRAUD |= {"malicious", "suspicious", "bad", "positive", "anomaly"}
CLEAN = {"0", "-1", "false", "no", "n", "f", "normal", "licit", "legit", "legitimate", "benign", "genuine"}
CLEAN |= {"good", "ok", "clean", "negative", "valid"}
CLEAN |= {negation + word for negation in ("non", "not", "no") for word in FRAUD}
UNLABELLED = {"unknown", "unlabelled", "unlabeled", "?", "na", "n/a", "nan", "null"}


class UnclearFraudClass(QfraudError):
    def __init__(self, message: str, values: list[str]) -> None:
        super().__init__(message)
        self.values = values


def _spelling(value: str) -> str:
    try:
        return f"{float(value.replace(',', '.')):g}"
    except ValueError:
        return plain_name(value)


def is_labelled(values: np.ndarray) -> np.ndarray:
    cells = pd.Series(values, dtype="str")
    return (cells.notna() & ~cells.str.lower().isin(UNLABELLED)).to_numpy()


def fraud_flags(values: np.ndarray, positive: str | None, where: str) -> np.ndarray:
    """`positive` is needed unless every value is a usual word or number for one of the classes."""
    position, distinct = pd.factorize(values)
    spellings = [_spelling(value) for value in distinct]
    shown = sorted(dict(zip(spellings, distinct)).values())
    listing = ", ".join(shown[:6]) + ", ..." * (len(shown) > 6)
    if positive is not None:
        if _spelling(positive) not in spellings:
            raise QfraudError(f"{where} has no label {positive!r}. It has: {listing}.")
        return np.isin(spellings, _spelling(positive))[position]
    # With 1, 0 and -1 together, one of them may mean "unknown".
    if not set(spellings) <= FRAUD | CLEAN or {"0", "-1"} <= set(spellings):
        raise UnclearFraudClass(f"{where} has the labels {listing}. Say which is fraud with --positive.", shown)
    return np.isin(spellings, list(FRAUD))[position]
