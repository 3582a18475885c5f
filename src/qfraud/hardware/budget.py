"""What a paid device has spent, counted once for all of its copies."""

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from filelock import FileLock

from qfraud.core.errors import QfraudError
from qfraud.core.files import write_json
from qfraud.hardware.records import jobs_folder, submission_lock


@dataclass(frozen=True)
class Unit:
    """What a budget counts."""

    setting: str
    noun: str
    template: str


SECONDS, SHOTS = Unit("budget_seconds", "time", "{:,.2f} s"), Unit("budget_shots", "use", "{:,.0f} shots")


def approve(device: str, amount: float, budget: float, unit: Unit = SECONDS) -> None:
    """Print the estimate, and refuse it above the budget."""
    needed, allowed = unit.template.format(amount), unit.template.format(budget)
    if amount > budget:
        raise QfraudError(
            f"This needs about {needed} on {device}, above the budget of {allowed}. "
            f"Raise {unit.setting}, or use fewer rows, shots or reads."
        )
    if amount:
        print(f"Estimated {unit.noun} on {device}: {needed}, of a budget of {allowed}.", file=sys.stderr)


class Spending:
    """What was charged for each job. It is kept in a file, which threads and pickled copies share.

    The copies keep their job records in the same `folder`, whatever a worker's own environment says.
    """

    def __init__(self, device: str, unit: Unit = SECONDS) -> None:
        self.device, self.unit = device, unit
        self.folder = jobs_folder()
        self._path = self.folder / f"{uuid4().hex}.spending"
        self._has_file = False

    def __getstate__(self) -> dict[str, Any]:
        # A copy that finds no file then knows that it is cut off from the others.
        if not self._has_file:
            with self._lock():
                self._write(self._read())
        return vars(self)

    @property
    def total(self) -> float:
        return sum(self._read().values())

    def approve(self, more: float, budget: float) -> None:
        approve(self.device, self.total + more, budget, self.unit)

    def charge(self, jobs: Mapping[str, float], budget: float) -> None:
        """Charge all of the jobs or none. A job that was charged before under its name counts once."""
        with self._lock():
            charges = self._read() | dict(jobs)
            approve(self.device, sum(charges.values()), budget, self.unit)
            self._write(charges)

    def refund(self, job: str) -> None:
        with self._lock():
            self._write({name: seconds for name, seconds in self._read().items() if name != job})

    def submission_lock(self) -> FileLock:
        # Comes first, so that a copy on another machine makes no folder for the lock.
        self._read()
        return submission_lock(self.folder)

    def _lock(self) -> FileLock:
        return FileLock(self.folder / "spending.lock")

    def _read(self) -> dict[str, float]:
        if self._path.exists():
            return json.loads(self._path.read_text(encoding="utf-8"))
        if self._has_file:
            raise QfraudError(
                f"The budget for {self.device} can't be held here, as its spending is in {self._path}, which is "
                "missing. Run where that file is, or give the model a new device or sampler with its own budget."
            )
        return {}

    def _write(self, charges: dict[str, float]) -> None:
        write_json(self._path, charges)
        self._has_file = True
