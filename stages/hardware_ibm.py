"""The gate-based rows of Ray's Table 2, on the balanced test rows."""

from copy import copy
from typing import Any

from qfraud.core.arrays import distinct_rows
from qfraud.core.errors import check_count
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run
from qfraud.hardware.comparison import kernel_errors, vqc_on_device
from qfraud.hardware.ibm import IBMDevice
from qfraud.quantum.encodings import encoding_for
from stages.paper_models import paper_model
from stages.runner.params import param, seeds
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("ethereum"), param("hardware.ibm")
    X, y, test = study.arrays("balanced")
    check_count("hardware.ibm.kernel_block", settings["kernel_block"], least=2)
    backends = settings["backends"] if isinstance(settings["backends"], list) else [settings["backends"]]
    devices = [IBMDevice(name, settings["shots"], settings["budget_seconds"]) for name in backends]
    is_paid = not all(device.is_simulated for device in devices)
    repeats = seeds("hardware.ibm.paid_seeds" if is_paid else "seeds")
    vqcs = {
        device: _fitting(device, "vqc", X.shape[1], train_on_device=settings["train_on_device"]) for device in devices
    }
    for device in devices:
        circuits = len(repeats) * len(distinct_rows(test)[0]) + settings["kernel_block"] ** 2
        device.check_budget(circuits)

    points = [(device, seed) for seed in repeats for device in devices]
    tasks = [
        (vqcs[device], paper_model("lgbm"), device if is_paid else copy(device), seed, X, y, test)
        for device, seed in points
    ]
    family: dict[str, list[Run]] = {}
    for (device, _), scores in zip(points, run_tasks(vqc_on_device, tasks, "devices", here=is_paid)):
        for (model, setting), score in scores.items():
            family.setdefault(f"{model}, {device.name}, {setting}", []).append(Run(score))
    blocks = [(_fitting(device, "qsvm", X.shape[1]), device, X, settings["kernel_block"]) for device in devices]
    facts = {
        device.name: {
            "run_on": "simulated noise" if device.is_simulated else "hardware",
            "encoding": vqcs[device].feature_map,
            "kernel": errors,
        }
        for device, errors in zip(devices, run_tasks(kernel_errors, blocks, "kernels", here=is_paid))
    }
    study.save_family("hardware_ibm", family, "balanced", devices=facts)


def _fitting(device: IBMDevice, model: str, columns: int, **settings: Any) -> Any:
    """The paper's model, with amplitude encoding where the device has too few qubits for its own."""
    estimator = paper_model(model, **settings)
    fits = encoding_for(estimator.feature_map, columns).qubits <= device.qubits
    return estimator if fits else estimator.set_params(feature_map="amplitude")
