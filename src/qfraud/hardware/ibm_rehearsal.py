"""Finding what a piece of work would cost on an IBM device, by doing it without paying."""

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.hardware.ibm import IBMDevice


class IBMRehearsal:
    """Stands in for a real device. It answers paid requests from their records, and only prices the others."""

    def __init__(self, device: IBMDevice) -> None:
        self.device = device
        self.mitigation = False
        self._unpaid: dict[str, int] = {}
        self._unrehearsed_seconds = 0
        self._calls_ahead = 0
        self._last_call_seconds = 0

    def __deepcopy__(self, memo: object) -> "IBMRehearsal":
        return self

    @property
    def seconds(self) -> int:
        return sum(self._unpaid.values()) + self._unrehearsed_seconds

    def check_budget(self, circuits: int, jobs: int = 1) -> None:
        self._calls_ahead = jobs

    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        unpaid = self.device.unpaid_seconds(circuit, values)
        self._unpaid |= unpaid
        self._calls_ahead -= 1
        self._last_call_seconds = sum(unpaid.values())
        if not unpaid:
            return self.device.distributions(circuit, values)
        outcomes = 2**circuit.num_qubits
        return np.full((len(values), outcomes), 1 / outcomes)

    def end_training(self) -> None:
        """The optimiser may stop early on made-up answers, where on the device it would go on."""
        self._unrehearsed_seconds += max(0, self._calls_ahead) * self._last_call_seconds
        self._calls_ahead = 0
