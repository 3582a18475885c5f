"""Any provider's Qiskit backend, within a budget of shots."""

from typing import Any
from uuid import uuid4

import numpy as np
from qiskit.circuit import QuantumCircuit

from qfraud.core.errors import QfraudError, check_count, needs_extra
from qfraud.quantum.devices.backends import DEFAULT_SHOTS, IBM_BACKEND, BackendDevice, is_a


class QiskitDevice(BackendDevice):
    """Runs circuits for the quantum models. Unlike `IBMDevice`, it keeps no job records.

    Parameters
    ----------
    backend : a Qiskit backend, or an Aer noise model.
    budget_shots : the most shots that this object and all of its copies may take together. Qiskit's own simulators
        cost nothing, and have no limit.
    seed : seeds a simulator.
    """

    def __init__(self, backend: Any, shots: int = DEFAULT_SHOTS, budget_shots: int = 1_000_000, seed: int = 0) -> None:
        check_count("budget_shots", budget_shots)
        if is_a(backend, IBM_BACKEND):
            raise QfraudError("Use IBMDevice for IBM's devices. It counts their seconds, and keeps job records.")
        super().__init__(backend, shots, seed)
        self.budget_shots, self._spending = budget_shots, None
        if not self.is_simulated:
            with needs_extra("ibm"):
                from qfraud.hardware.budget import SHOTS, Spending

            self._spending = Spending(self.backend.name, SHOTS)

    def __deepcopy__(self, memo: Any) -> "QiskitDevice":
        # Clones of an estimator share one connection.
        return self

    def __repr__(self) -> str:
        return f"<QiskitDevice {self.backend.name}, shots={self.shots}>"

    def check_budget(self, circuits: int, jobs: int = 1) -> None:
        if self._spending is not None:
            self._spending.approve(circuits * jobs * self.shots, self.budget_shots)

    def distributions(self, circuit: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        self.check_budget(len(values))
        return super().distributions(circuit, values)

    def _run(self, physical: QuantumCircuit, values: np.ndarray) -> np.ndarray:
        if self._spending is not None:
            self._spending.charge({uuid4().hex: len(values) * self.shots}, self.budget_shots)
        return super()._run(physical, values)
