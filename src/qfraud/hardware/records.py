"""Job records on disk, so that no job is paid for twice."""

import json
import os
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock

from qfraud.core.errors import QfraudError
from qfraud.core.files import write_json

FORMAT_VERSION = 1


def jobs_folder() -> Path:
    return Path(os.environ.get("QFRAUD_JOBS") or platformdirs.user_data_path("qfraud") / "jobs").absolute()


def submission_lock(folder: Path) -> FileLock:
    """Held from reading a record to saving its job's id, so that two runs never both submit a request."""
    return FileLock(folder / "submitting.lock")


class JobRecord:
    """What is known of the job that answers one request. The file is named after the request's content.

    Its `status` goes from "submitting" through "submitted" to "done" or "failed".
    """

    def __init__(self, folder: Path, service: str, *request: bytes | str) -> None:
        digest = sha256()
        for part in request:
            digest.update(sha256(part.encode() if isinstance(part, str) else part).digest())
        self.digest = digest.hexdigest()[:24]
        self.key = f"qfraud-{self.digest}"
        self.path = folder / f"{service}-{self.key}.json"
        self.fields: dict[str, Any] = {}
        self.reload()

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

    def reload(self) -> None:
        self.fields = self._read() if self.path.exists() else {}

    def give_up(self, **fields: Any) -> None:
        """Note that the job will never answer, so that the request is submitted anew."""
        job_id = self.fields["job_id"]
        with submission_lock(self.path.parent):
            self.reload()
            # Another run that waited for the same job may have submitted its successor by now.
            if self.status == "submitted" and self.fields["job_id"] == job_id:
                self.save("failed", failed_ids=[*self.fields.get("failed_ids", []), job_id], **fields)

    def failure(self, reason: str, **fields: Any) -> QfraudError:
        job_id = self.fields["job_id"]
        self.give_up(**fields)
        return QfraudError(f"Job {job_id} failed: {reason}. Running again submits it anew.")

    def note_gone(self, reason: str) -> None:
        print(f"Job {self.fields['job_id']} is gone ({reason}), so it needs submitting anew.", file=sys.stderr)
        self.give_up()
