"""Ray's arrays, and account graphs from transactions."""

from pathlib import Path
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.names import ACCOUNT_FEATURES
from qfraud.core.study_data import UNKNOWN, Dataset
from qfraud.transactions.features import read_accounts


def read_ray_arrays(folder: Path) -> Dataset:
    """The training rows, then the test rows. Column 0 of the one-hot labels is phishing."""
    X, labels = (
        np.concatenate([np.load(folder / f"{part}_{kind}.npy") for part in ("train", "test")])
        for kind in ("data", "labels")
    )
    check_account_features(X)
    return Dataset(X.astype(float), list(ACCOUNT_FEATURES), labels[:, 0].astype(np.int8))


def read_account_graph(files: list[Path], labels: Path | None, **options: Any) -> tuple[Dataset, str]:
    """The graph, and an account of what was read."""
    with read_accounts(files, labels=labels, **options) as accounts:
        frame, edges = accounts.frame(), accounts.edges()
    X = frame[list(ACCOUNT_FEATURES)].to_numpy(float)
    check_account_features(X)
    known = frame["label"].fillna(UNKNOWN).to_numpy(np.int8)
    return Dataset(X, list(ACCOUNT_FEATURES), known, edges, local=X.shape[1]), str(accounts.summary)


def check_account_features(X: np.ndarray) -> None:
    if X.ndim != 2 or X.shape[1] != len(ACCOUNT_FEATURES):
        raise QfraudError(f"Expected {len(ACCOUNT_FEATURES)} account features; got an array of shape {X.shape}.")
    incoming, outgoing, degree, received, sent, strength, neighbors = X.T
    faults = {
        "a value is NaN, infinite or negative": ~(np.isfinite(X) & (X >= 0)).all(axis=1),
        "degree is not in_degree + out_degree": degree != incoming + outgoing,
        "strength is not in_strength + out_strength": ~np.isclose(strength, received + sent, rtol=1e-5),
        "neighbors exceeds degree": neighbors > degree,
    }
    for fault, rows in faults.items():
        if rows.any():
            raise QfraudError(f"In row {rows.argmax()} of the account features, {fault}.")
