"""The QSVM's kernel on a device, beside the exact one."""

from typing import Any

import numpy as np

from qfraud.core.arrays import distinct_rows
from qfraud.hardware.ibm import IBMDevice
from qfraud.hardware.ibm_rehearsal import IBMRehearsal
from qfraud.models.circuit_classifier import fit_circuit_scaler
from qfraud.models.common.scaling import scaled
from qfraud.quantum.kernels.fidelity import QuantumKernel


def kernel_errors(qsvm: Any, device: IBMDevice | IBMRehearsal, X: np.ndarray, size: int) -> dict[str, float]:
    """The mean absolute error of a size-by-size block, whose diagonal is measured too."""
    X = scaled(fit_circuit_scaler(X, qsvm.scaling, qsvm.bandwidth, qsvm.feature_map), X)
    rows = distinct_rows(X)[0]
    rows = rows[np.linspace(0, len(rows) - 1, min(size, len(rows))).astype(int)]
    exact = QuantumKernel(qsvm.feature_map).evaluate(rows)
    errors = {"exact_off_diagonal": (exact.sum() - len(rows)) / (exact.size - len(rows))}
    for setting in ("device", "mitigated"):
        device.mitigation = setting == "mitigated"
        measured = QuantumKernel(qsvm.feature_map, device=device).combine(rows, rows, None)
        errors[f"{setting}_error"] = np.abs(measured - exact).mean()
        errors[f"{setting}_diagonal"] = measured.diagonal().mean()
    return {name: float(value) for name, value in errors.items()}
