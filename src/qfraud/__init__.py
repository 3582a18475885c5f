"""Quantum and quantum-inspired fraud detection. Names load on first use, to keep start-up short."""

from importlib import import_module
from typing import Any

_HOMES = {
    "Annealer": "hardware.annealer",
    "BaggedClassifier": "models.bagging",
    "FraudDetector": "models.detector",
    "IBMDevice": "hardware.ibm",
    "LayeredStack": "models.stacking",
    "QBoostClassifier": "models.qboost",
    "QfraudError": "core.errors",
    "QuantumKernel": "quantum.kernel",
    "QuantumKernelSVC": "models.quantum_kernel_svc",
    "QuboSVC": "models.qubo_svc",
    "VariationalClassifier": "models.variational",
    "account_features": "transactions.features",
    "load_model": "workflows.model_file",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'qfraud' has no attribute {name!r}")
    return getattr(import_module(f"qfraud.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
