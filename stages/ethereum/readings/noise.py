"""The VQC, alone and under LightGBM, with and without a device's simulated noise."""

from copy import copy
from itertools import product
from typing import Any

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.hardware.ibm import IBMDevice
from qfraud.models.common.base import seeded
from stages.common.models.paper_models import paper_model
from stages.ethereum.hardware.devices import sized_for
from stages.ethereum.hardware.on_top import fit_on_top
from stages.ethereum.lineup import VQC, VQC_LGBM
from stages.ethereum.readings.plan import VQC_VERSIONS, Splits, stored_name, trials
from stages.ethereum.readings.versions import model_in
from stages.runner.params import param
from stages.runner.study import Study, save_arrays

NAME = "readings_noise"


def main() -> None:
    study = Study("ethereum")
    device = IBMDevice(param("readings.device"), param("readings.shots"))
    arrays = {}
    for version, splits in product(VQC_VERSIONS, Splits):
        vqc = sized_for(device, model_in(version, VQC), study.X.shape[1])
        tasks = [
            (vqc, paper_model("lgbm"), copy(device), trial.seed, *study.arrays(trial.balanced_split))
            for trial in trials(splits)
        ]
        results = run_tasks(_flags, tasks, f"{version}, {splits}")
        for name, kind in results[0]:
            arrays[stored_name(name, version, splits, kind)] = [flags[name, kind] for flags in results]
    save_arrays(study.data / "scores" / f"{NAME}.npz", arrays)
    study.finish(NAME, {"device": device.name, "qubits": device.qubits, "run_on": "simulated noise"})


def _flags(
    vqc: Any, booster: Any, device: IBMDevice, seed: int, X: np.ndarray, y: np.ndarray, test: np.ndarray
) -> dict[tuple[str, str], np.ndarray]:
    vqc = seeded(vqc, seed).fit(X, y)
    train_flags, flags = vqc.predict(X), {}
    for kind, run_on in {"exact": None, "noisy": device}.items():
        flagged = vqc.set_params(device=run_on).decision_function(test) > 0
        flags[VQC.name, kind] = flagged
        flags[VQC_LGBM.name, kind] = fit_on_top(booster, seed, X, y, test, train_flags, flagged).flagged
    return flags
