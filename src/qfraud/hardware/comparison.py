"""Models on a device beside the same models on the exact simulator."""

from typing import Any

import numpy as np

from qfraud.core.arrays import distinct_rows
from qfraud.hardware.ibm import IBMDevice
from qfraud.models.base import margin, seeded
from qfraud.models.scaling import fit_circuit_scaler, scaled
from qfraud.quantum.kernel import QuantumKernel


def vqc_on_device(
    vqc: Any, booster: Any, device: IBMDevice, seed: int, X: np.ndarray, y: np.ndarray, test: np.ndarray
) -> dict[tuple[str, str], np.ndarray]:
    """Test scores by (model, "exact" or "device" or "mitigated"), for the VQC and for a booster on top of it."""
    device.mitigation = False
    exact = seeded(vqc, seed).set_params(train_on_device=False).fit(X, y)
    trained = seeded(vqc, seed).set_params(device=device).fit(X, y) if vqc.train_on_device else exact
    scores = {}
    for setting, model in {"exact": exact, "device": trained, "mitigated": trained}.items():
        model.set_params(device=None)
        stack = seeded(booster, seed).fit(np.column_stack([X, model.predict(X)]), y)
        device.mitigation = setting == "mitigated"
        model.set_params(device=None if setting == "exact" else device)
        scores["vqc", setting] = model.decision_function(test)
        scores["vqc_lgbm", setting] = margin(stack, np.column_stack([test, scores["vqc", setting] > 0]))
    return scores


def kernel_errors(qsvm: Any, device: IBMDevice, X: np.ndarray, size: int) -> dict[str, float]:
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
