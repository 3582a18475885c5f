"""A zip of JSON, arrays and other files, read within limits."""

import json
import zipfile
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from qfraud.operations.base import require

LARGEST_BYTES = 2**31
# Parsed JSON takes many times the room of its text.
LARGEST_JSON_BYTES = 2**27


class TooLarge(ValueError):
    def __str__(self) -> str:
        return "it is too large when unpacked"


class Archive:
    def __init__(self, content: zipfile.ZipFile) -> None:
        self._zip = content
        self._bytes_left = LARGEST_BYTES
        members = content.infolist()
        if sum(member.file_size for member in members) > LARGEST_BYTES:
            raise TooLarge
        # zipfile unpacks the other methods without a limit.
        methods = {member.compress_type for member in members}
        require(methods <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}, "it is packed in an unknown way")

    def read(self, name: str, limit: int = LARGEST_BYTES) -> bytes:
        size = self._zip.getinfo(name).file_size
        # A manifest could ask for one file any number of times.
        self._bytes_left -= size
        if size > limit or self._bytes_left < 0:
            raise TooLarge
        with self._zip.open(name) as member:
            return member.read(size)

    def read_json(self, name: str) -> Any:
        return json.loads(self.read(name, LARGEST_JSON_BYTES))

    def read_array(self, name: str) -> np.ndarray:
        return np.lib.format.read_array(BytesIO(self.read(name)), allow_pickle=False)


def array_file(array: np.ndarray) -> bytes:
    np.save(buffer := BytesIO(), array, allow_pickle=False)
    return buffer.getvalue()


def write_archive(path: Path, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same model gives the same file.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
