"""A Qiskit backend or an Aer noise model as a device."""

from typing import Any
from zlib import crc32

import numpy as np
from qiskit import transpile
from qiskit.circuit import QuantumCircuit
from qiskit.primitives import BackendSamplerV2
from qiskit.providers import BackendV2

from qfraud.core.errors import QfraudError, check_count
from qfraud.quantum.devices.device import Device, values_for
from qfraud.quantum.devices.readout import outcome_shares, require_outcomes

DEFAULT_SHOTS = 1024
# Their packages are optional, so they are known by name.
NOISE_MODEL, IBM_BACKEND = "qiskit_aer.NoiseModel", "qiskit_ibm_runtime.IBMBackend"
SIMULATORS = (
    "qiskit.BasicSimulator",
    "qiskit.GenericBackendV2",
    "qiskit_aer.AerBackend",
    "qiskit_ibm_runtime.FakeBackendV2",
)
# Qiskit holds every shot of a request in memory, as text.
SHOTS_PER_REQUEST = 2**20


def is_a(value: Any, *classes: str) -> bool:
    """Each of `classes` is a package and the name of a class in it."""
    return any(f"{kind.__module__.partition('.')[0]}.{kind.__name__}" in classes for kind in type(value).__mro__)


class BackendDevice:
    """Runs circuits through Qiskit's own sampler, with no limit on the cost."""

    def __init__(self, backend: Any, shots: int = DEFAULT_SHOTS, seed: int = 0) -> None:
        check_count("shots", shots)
        check_count("seed", seed, least=0)
        if is_a(backend, NOISE_MODEL):
            from qiskit_aer import AerSimulator

            backend = AerSimulator(noise_model=backend)
        if not isinstance(backend, BackendV2):
            raise QfraudError(f"backend must be a Qiskit backend or an Aer noise model; got {backend!r}.")
        self.backend, self.shots, self.seed = backend, shots, seed
        self.is_simulated = is_a(backend, *SIMULATORS)

    def check_budget(self, circuits: int, jobs: int = 1) -> None:
        """There is none."""

    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        qubits = circuit.num_qubits
        if qubits > (self.backend.num_qubits or qubits):
            raise QfraudError(f"The circuit has {qubits} qubits and {self.backend.name} has {self.backend.num_qubits}.")
        require_outcomes(len(values), qubits)
        physical = transpile(circuit.measure_all(inplace=False), self.backend, optimization_level=1, seed_transpiler=0)
        values = values_for(physical, circuit, values)
        step = max(1, SHOTS_PER_REQUEST // self.shots)
        return np.vstack([self._run(physical, values[start : start + step]) for start in range(0, len(values), step)])

    def _run(self, physical: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        seed = crc32(values.tobytes(), self.seed) % 2**28 if self.is_simulated else None
        sampler = BackendSamplerV2(backend=self.backend, options={"seed_simulator": seed})
        return outcome_shares(sampler.run([(physical, values)], shots=self.shots).result())


def as_device(given: Any, shots: int | None = None) -> Device | None:
    """What a model's `device` argument stands for. `shots` is the model's own setting, if it has one."""
    if is_a(given, NOISE_MODEL, *SIMULATORS):
        return BackendDevice(given, DEFAULT_SHOTS if shots is None else shots)
    if isinstance(given, BackendV2):
        wrapper = "IBMDevice" if is_a(given, IBM_BACKEND) else "QiskitDevice"
        raise QfraudError(f"{given.name} may cost money. Pass {wrapper}(backend), which keeps to a budget.")
    if given is not None and not hasattr(given, "distributions"):
        raise QfraudError(
            'device must be an IBMDevice, such as IBMDevice("fake_belem"), a QiskitDevice, a Qiskit simulator or an '
            f"Aer noise model; got {given!r}."
        )
    if given is not None and shots is not None and shots != getattr(given, "shots", None):
        raise QfraudError(f"shots={shots!r} is for the simulator. Leave it out, and set the device's own shots.")
    return given
