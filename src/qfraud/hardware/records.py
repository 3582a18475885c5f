"""Job records on disk, so that no job is paid for twice."""

import json
import os
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

import platformdirs

from qfraud.core.errors import QfraudError
from qfraud.core.files import write_json

FORMAT_VERSION = 1


class JobRecord:
    """What is known of the job that answers one request. The file is named after the request's content.

    Its `status` goes from "submitting" through "submitted" to "done" or "failed".
    """

    def __init__(self, service: str, *request: bytes | str) -> None:
        digest = sha256()
        for part in request:
            digest.update(sha256(part.encode() if isinstance(part, str) else part).digest())
        self.key = f"qfraud-{digest.hexdigest()[:24]}"
        folder = os.environ.get("QFRAUD_JOBS") or platformdirs.user_data_path("qfraud") / "jobs"
        self.path = Path(folder, f"{service}-{self.key}.json")
        self.fields: dict[str, Any] = self._read() if self.path.exists() else {}

    def _read(self) -> dict[str, Any]:
        try:
            fields = json.loads(self.path.read_text(encoding="utf-8"))
            version = fields["format_version"]
        except (ValueError, KeyError, TypeError) as error:
            raise QfraudError(f"The job record {self.path} is damaged. Delete it to pay for the job again.") from error
        if version != FORMAT_VERSION:
            raise QfraudError(f"The job record {self.path} has format {version}. Upgrade qfraud to read it.")
        return fields

    @property
    def status(self) -> str | None:
        return self.fields.get("status")

    @property
    def is_paid(self) -> bool:
        return self.status in ("submitted", "done")

    def save(self, status: str, **fields: Any) -> None:
        self.fields = {"format_version": FORMAT_VERSION, **self.fields, "status": status, **fields}
        write_json(self.path, self.fields)

    def failure(self, reason: object) -> QfraudError:
        self.save("failed", failed_ids=[*self.fields.get("failed_ids", []), self.fields["job_id"]])
        return QfraudError(f"Job {self.fields['job_id']} failed: {reason}. Running again submits it anew.")


def approve(device: str, seconds: float, budget: float) -> None:
    """Print the estimate, and refuse it above the budget."""
    if seconds:
        print(f"Estimated time on {device}: {seconds:,.3g} s, of a budget of {budget:,.3g} s.", file=sys.stderr)
    if seconds > budget:
        raise QfraudError(
            f"This needs about {seconds:,.1f} s on {device}, above the budget of {budget:,.1f} s. "
            "Raise budget_seconds, or use fewer rows, shots or reads."
        )
