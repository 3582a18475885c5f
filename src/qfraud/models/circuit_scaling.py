"""Scaling columns into the angles of a feature map."""

from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.models.common.scaling import fit_scaler
from qfraud.operations.base import Transform
from qfraud.operations.scaling import Unchanged
from qfraud.quantum.encodings import encoding_for


def fit_circuit_scaler(X: np.ndarray, scaling: str | None, bandwidth: Any, feature_map: Any) -> Transform:
    """Scale so that nearby rows get overlapping states, at any number of qubits."""
    if isinstance(bandwidth, str) and bandwidth == "auto":
        bandwidth = 1 / np.sqrt(X.shape[1])
    elif scaling is None:
        raise QfraudError('bandwidth is the width that columns are scaled to, so it needs scaling="auto".')
    # The ZZ map's pair angles are (pi - a)(pi - b), so away from pi they scramble the state.
    if not encoding_for(feature_map, X.shape[1]).loads_amplitudes:
        return fit_scaler(X, scaling, bandwidth, centre=np.pi)
    # Amplitudes are normalised, so any size will do, and a small offset keeps a row apart from its negative.
    return Unchanged() if scaling is None else fit_scaler(X, scaling, bandwidth, centre=0.1)
