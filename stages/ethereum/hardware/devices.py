"""The devices that params.yaml names."""

from typing import Any

from qfraud.hardware.ibm import IBMDevice
from qfraud.hardware.ibm_backends import is_real
from qfraud.quantum.circuits.encodings import encoding_for
from stages.runner.params import as_list, param, seeds


def backend_names() -> list[str]:
    return as_list(param("hardware.ibm.backends"))


def device_seeds() -> range:
    return seeds("hardware.ibm.paid_seeds" if any(map(is_real, backend_names())) else "seeds")


def sized_for(device: IBMDevice, model: Any, columns: int) -> Any:
    """The model, with amplitude encoding where the device has too few qubits for its own."""
    has_room = encoding_for(model.feature_map, columns).qubits <= device.qubits
    return model if has_room else model.set_params(feature_map="amplitude")
