"""The connection to IBM Quantum."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from qiskit.providers.exceptions import QiskitBackendNotFoundError

from qfraud.core.errors import QfraudError, needs_extra
from qfraud.hardware.faults import NETWORK_FAULTS, RUN_AGAIN, without_tokens

with needs_extra("ibm"):
    import qiskit_ibm_runtime as runtime
    from ibm_cloud_sdk_core import ApiException
    from qiskit_ibm_runtime.exceptions import IBMError


class IBMAccount:
    """Reaches one real device. It connects when first used, unless it is given the device's `backend`."""

    def __init__(self, device: str, backend: Any = None) -> None:
        self.device = device
        self._instance = None
        if backend is not None:
            self.backend, self.service = backend, backend.service
            # A copy connects anew, and must charge the same plan.
            self._instance = backend._instance

    def __getstate__(self) -> dict[str, Any]:
        # A service holds a token and open connections.
        return {"device": self.device, "_instance": self._instance}

    @cached_property
    def service(self) -> Any:
        token = os.environ.get("QISKIT_IBM_TOKEN")
        instance = self._instance or os.environ.get("QISKIT_IBM_INSTANCE")
        saved = runtime.QiskitRuntimeService.saved_accounts().values()
        if not token and not saved:
            raise QfraudError(f"{self.device} is a real device. Set QISKIT_IBM_TOKEN and QISKIT_IBM_INSTANCE.")
        if not instance and (token or not all(account.get("instance") for account in saved)):
            raise QfraudError("Set QISKIT_IBM_INSTANCE. Without it, IBM may choose a paid plan.")
        return runtime.QiskitRuntimeService(channel="ibm_quantum_platform", token=token, instance=instance)

    @cached_property
    def backend(self) -> Any:
        with self.plain_errors():
            return self.service.backend(self.device)

    def describe(self, error: Exception) -> str:
        accounts = list(runtime.QiskitRuntimeService.saved_accounts().values())
        if self._instance and "service" in vars(self):
            accounts.append(self.service.active_account())
        return without_tokens(error, [os.environ.get("QISKIT_IBM_TOKEN"), *(one.get("token") for one in accounts)])

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (IBMError, ApiException, QiskitBackendNotFoundError, *NETWORK_FAULTS) as error:
            raise QfraudError(f"IBM Quantum: {self.describe(error)}. {RUN_AGAIN}") from None
