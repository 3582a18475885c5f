"""How long a job holds an IBM device."""

import math
from typing import Any

from qiskit.circuit import QuantumCircuit

# IBM's rule of thumb is 2 s a job and 350 µs a shot, of which 250 µs is the usual delay between shots.
SECONDS_PER_JOB = 2.0
SPARE_SECONDS_PER_SHOT = 100e-6
# For a device that doesn't state its delay.
LONGEST_KNOWN_DELAY = 4000e-6


def job_seconds(backend: Any, shots: int, physical: QuantumCircuit | None = None) -> int:
    """The time for this many shots in all, rounded up, as the service takes its limit in whole seconds."""
    delay = getattr(backend, "default_rep_delay", None)
    if delay is None:
        delay = LONGEST_KNOWN_DELAY
    duration = 0.0 if physical is None else physical.estimate_duration(backend.target, unit="s")
    return math.ceil(SECONDS_PER_JOB + shots * (delay + duration + SPARE_SECONDS_PER_SHOT))
