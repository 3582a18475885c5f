"""Quantum and quantum-inspired fraud detection. Names load on first use, to keep start-up short."""

from importlib import import_module
from typing import Any

_HOMES = {
    "Annealer": "hardware.annealer",
    "BaggedClassifier": "models.ensembles.bagging",
    "FraudDetector": "models.detector.fraud_detector",
    "GraphClassifier": "graph.classifier",
    "IBMDevice": "hardware.ibm",
    "LayeredStack": "models.ensembles.stacking",
    "ProjectedKernelSVC": "models.projected_qsvm",
    "QBoostClassifier": "models.qboost",
    "QfraudError": "core.errors",
    "QiskitDevice": "hardware.qiskit_device",
    "QuantumKernel": "quantum.kernels.fidelity",
    "QuantumKernelSVC": "models.qsvm",
    "QuboSVC": "models.qubo_svm",
    "Simulator": "quantum.simulation.simulator",
    "VariationalClassifier": "models.vqc",
    "account_features": "transactions.features",
    "load_model": "storage.model_file",
    "save_model": "storage.saving",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'qfraud' has no attribute {name!r}")
    return getattr(import_module(f"qfraud.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
