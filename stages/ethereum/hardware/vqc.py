"""The VQC under simulated noise. It takes minutes, so it is a stage that needs no other model."""

from copy import copy
from typing import Any

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.hardware.ibm import IBMDevice
from qfraud.hardware.ibm_backends import is_real
from qfraud.models.common.base import seeded
from stages.common.models.paper_models import paper_model
from stages.ethereum.hardware.devices import backend_names, device_seeds, sized_for
from stages.runner.params import param
from stages.runner.study import Study, save_arrays

SETTINGS = ("exact", "device", "mitigated")
STORE = "noisy_vqc.npz"


def main() -> None:
    """Real devices are left to the next stage, which holds all paid work to one budget."""
    study = Study("ethereum")
    arrays = study.arrays("balanced")
    devices = [IBMDevice(name, param("hardware.ibm.shots")) for name in backend_names() if not is_real(name)]
    tasks = {
        (device.name, seed): (vqc_for(device, study.X.shape[1]), copy(device), seed, *arrays)
        for seed in device_seeds()
        for device in devices
    }
    stored: dict[str, np.ndarray] = {}
    for (name, seed), outputs in zip(tasks, run_tasks(vqc_on_device, tasks.values(), "devices")):
        stored |= {f"{name} {seed} {kind}": values for kind, values in outputs.items()}
    save_arrays(study.data / STORE, stored)


def stored_outputs(study: Study, device: IBMDevice, seed: int) -> dict[str, np.ndarray]:
    stored = np.load(study.data / STORE)
    return {kind: stored[f"{device.name} {seed} {kind}"] for kind in ("train_flags", "test_scores")}


def vqc_for(device: IBMDevice, columns: int) -> Any:
    return sized_for(device, paper_model("vqc", train_on_device=param("hardware.ibm.train_on_device")), columns)


def vqc_on_device(
    vqc: Any, device: IBMDevice, seed: int, X: np.ndarray, y: np.ndarray, test: np.ndarray
) -> dict[str, np.ndarray]:
    """The simulator's flags for the training rows, and the test scores. Each has a row for each of SETTINGS."""
    device.mitigation = False
    exact = seeded(vqc, seed).set_params(train_on_device=False).fit(X, y)
    trained = seeded(vqc, seed).set_params(device=device).fit(X, y) if vqc.train_on_device else exact
    flags, scores = [], []
    for setting in SETTINGS:
        model = exact if setting == "exact" else trained
        flags.append(model.set_params(device=None).predict(X))
        device.mitigation = setting == "mitigated"
        scores.append(model.set_params(device=None if setting == "exact" else device).decision_function(test))
    return {"train_flags": np.array(flags), "test_scores": np.array(scores)}
