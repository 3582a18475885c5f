"""The VQC on each device, LightGBM on top of it, and a block of the kernel. All paid IBM work is done here."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np

from qfraud.core.arrays import distinct_rows
from qfraud.core.errors import QfraudError
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.hardware.ibm import IBMDevice
from qfraud.hardware.ibm_rehearsal import IBMRehearsal
from qfraud.models.common.base import seeded
from stages.common.models.paper_models import paper_model
from stages.ethereum.hardware.devices import backend_names, device_seeds, sized_for
from stages.ethereum.hardware.kernel import kernel_errors
from stages.ethereum.hardware.on_top import fit_on_top
from stages.ethereum.hardware.vqc import SETTINGS, stored_outputs, vqc_for, vqc_on_device
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("ethereum"), param("hardware.ibm")
    X, y, test = study.arrays("balanced")
    block = settings["kernel_block"]
    if block > len(distinct_rows(X)[0]):
        raise QfraudError("hardware.ibm.kernel_block is above the number of distinct training rows.")
    devices = [IBMDevice(name, settings["shots"], settings["budget_seconds"]) for name in backend_names()]
    vqcs = {device: vqc_for(device, X.shape[1]) for device in devices}
    qsvms = {device: sized_for(device, paper_model("qsvm"), X.shape[1]) for device in devices}
    booster = paper_model("lgbm")
    paid = [device for device in devices if not device.is_simulated]
    for device in paid:
        device.approve(unpaid_seconds(vqcs[device], qsvms[device], device, device_seeds(), X, y, test, block))

    family: dict[str, list[Run]] = {}
    for seed, device in product(device_seeds(), devices):
        if device.is_simulated:
            outputs = stored_outputs(study, device, seed)
        else:
            (outputs,) = run_tasks(vqc_on_device, [(vqcs[device], device, seed, X, y, test)], device.name, here=True)
        for setting, flags, scores in zip(SETTINGS, outputs["train_flags"], outputs["test_scores"]):
            on_top = fit_on_top(booster, seed, X, y, test, flags, scores > 0)
            family.setdefault(f"vqc, {device.name}, {setting}", []).append(Run(scores))
            family.setdefault(f"vqc_lgbm, {device.name}, {setting}", []).append(on_top)

    blocks = [(qsvms[device], device, X, block) for device in devices]
    facts = {
        device.name: {
            "run_on": "simulated noise" if device.is_simulated else "hardware",
            "encoding": vqcs[device].feature_map,
            "kernel": errors,
        }
        for device, errors in zip(devices, run_tasks(kernel_errors, blocks, "kernels", here=bool(paid)))
    }
    study.save_family("hardware_ibm", family, "balanced", devices=facts)


def unpaid_seconds(
    vqc: Any,
    qsvm: Any,
    device: IBMDevice,
    seeds: Iterable[int],
    X: np.ndarray,
    y: np.ndarray,
    test: np.ndarray,
    block: int,
) -> int:
    """The most QPU time that `vqc_on_device` at each seed and `kernel_errors` have yet to pay for."""
    rehearsal = IBMRehearsal(device)
    for seed in seeds:
        model = seeded(vqc, seed).set_params(device=rehearsal).fit(X, y)
        rehearsal.end_training()
        model.decision_function(test)
    kernel_errors(qsvm, rehearsal, X, block)
    return rehearsal.seconds
