"""What the models with a feature map share: columns scaled into its angles, and a device."""

from dataclasses import replace
from typing import Any

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.models.common.base import BinaryClassifier, check_flag
from qfraud.models.common.scaling import fit_scaler
from qfraud.models.common.weights import TrainingRows
from qfraud.operations.base import Transform
from qfraud.operations.scaling import Unchanged
from qfraud.quantum.circuits.encodings import check_column_order, encoding_for
from qfraud.quantum.devices.backends import as_device
from qfraud.quantum.devices.device import Device


def fit_circuit_scaler(
    X: np.ndarray,
    scaling: str | None,
    bandwidth: Any,
    feature_map: Any,
    weights: np.ndarray | None = None,
    centre: float = np.pi,
) -> Transform:
    """Scale so that nearby rows get overlapping states, at any number of qubits."""
    if isinstance(bandwidth, str) and bandwidth == "auto":
        bandwidth = 1 / np.sqrt(X.shape[1])
    elif scaling is None:
        raise QfraudError('bandwidth is the width that columns are scaled to, so it needs scaling="auto".')
    # The ZZ map's pair angles are (pi - a)(pi - b), so away from pi they scramble the state.
    if not encoding_for(feature_map, X.shape[1]).loads_amplitudes:
        return fit_scaler(X, scaling, bandwidth, centre, weights)
    # Amplitudes are normalised, so any size will do, and a small offset keeps a row apart from its negative.
    return Unchanged() if scaling is None else fit_scaler(X, scaling, bandwidth, 0.1, weights)


class CircuitClassifier(BinaryClassifier):
    takes_a_qubit_per_column = True

    scaling: str | None
    bandwidth: float | str
    device: Any
    train_on_device: bool

    def _scaled_rows(self, X: Any, y: Any, sample_weight: Any, feature_map: Any) -> TrainingRows:
        """Fits `scaler_`."""
        rows = self._training_rows(X, y, sample_weight, keep_units=self.scaling is None)
        check_column_order(feature_map, self._feature_names())
        self.scaler_ = fit_circuit_scaler(rows.X, self.scaling, self.bandwidth, feature_map, rows.weights, self._centre)
        return replace(rows, X=self.scaler_(rows.X))

    @property
    def _centre(self) -> float:
        """The middle of the scaled columns."""
        return 0.0 if self.scaling is None else np.pi

    def _training_device(self, shots: int | None = None) -> Device | None:
        check_flag("train_on_device", self.train_on_device)
        device = as_device(self.device, shots)
        if self.train_on_device and device is None:
            raise QfraudError("train_on_device needs a device.")
        return device if self.train_on_device else None
