"""Which backends are simulations, and which are IBM's real devices."""

from typing import Any

from qiskit.providers.basic_provider import BasicSimulator
from qiskit.providers.fake_provider import GenericBackendV2

from qfraud.core.errors import QfraudError, needs_extra

with needs_extra("ibm"):
    from qiskit_aer.backends.aerbackend import AerBackend
    from qiskit_ibm_runtime import IBMBackend, fake_provider
    from qiskit_ibm_runtime.fake_provider.fake_backend import FakeBackendV2

SIMULATORS = (FakeBackendV2, AerBackend, GenericBackendV2, BasicSimulator)


def is_real(backend: Any) -> bool:
    """`backend` is a name or a backend object."""
    if isinstance(backend, str):
        if backend.lower().startswith("fake") and not backend.startswith("fake_"):
            raise QfraudError(f"A noise model is named like 'fake_belem'; got {backend!r}.")
        return not backend.startswith("fake_")
    if not isinstance(backend, (IBMBackend, *SIMULATORS)):
        raise QfraudError(f"backend must be a name, an IBM backend or a Qiskit simulator; got {backend!r}.")
    return isinstance(backend, IBMBackend)


def is_fake(backend: Any) -> bool:
    """Whether it is a snapshot of a device, whose target tells all of its noise."""
    return isinstance(backend, FakeBackendV2)


def noise_model_named(name: str) -> Any:
    stem = "Fake" + name.removeprefix("fake_").title()
    found = getattr(fake_provider, stem + "V2", None) or getattr(fake_provider, stem, None)
    if found is None:
        raise QfraudError(f"qiskit-ibm-runtime has no noise model named {name!r}.")
    return found()
