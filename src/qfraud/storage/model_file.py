"""Reading and writing a model file: a zip of a JSON manifest, arrays and the boosters' own files."""

import json
import zipfile
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.core.files import replacing
from qfraud.operations.base import require
from qfraud.storage.archive import Archive, TooLarge, write_archive
from qfraud.storage.format_1 import read_format_1
from qfraud.storage.manifest import decode, encode
from qfraud.storage.saved_model import SavedModel

FORMAT_VERSION = 2
MANIFEST = "manifest.json"


def write_model(model: SavedModel, path: str | Path) -> None:
    files: dict[str, bytes] = {}
    manifest = {"format_version": FORMAT_VERSION, "model": encode(model, files)}
    with replacing(path) as scratch:
        write_archive(scratch, {MANIFEST: json.dumps(manifest, indent=1, allow_nan=False).encode(), **files})
        # Better to hear now, with the estimator at hand, that the file would not open.
        with zipfile.ZipFile(scratch) as written:
            _read(Archive(written))


class _LaterFormat(Exception):
    pass


def load_model(path: str | Path) -> SavedModel:
    """A model from `qfraud train` or `save_model`. It runs no code from the file."""
    if Path(path).is_dir():
        raise QfraudError(f"{path} is a folder; give a model file.")
    if not Path(path).is_file():
        raise QfraudError(f"{path} does not exist.")
    with open(path, "rb") as file:
        try:
            return _read(Archive(zipfile.ZipFile(file)))
        except _LaterFormat as version:
            raise QfraudError(f"{path} has format {version}. Upgrade qfraud to read it.") from None
        except TooLarge:
            raise QfraudError(f"{path} is too large when unpacked to be a qfraud model.") from None
        except ImportError:
            raise
        # zipfile, NumPy and Qiskit each have many ways to fail on bytes that they didn't write.
        except Exception as error:
            cause = " ".join(str(error).split())[:200]
            raise QfraudError(f"{path} is damaged or is not a qfraud model: {cause}") from error


def _read(archive: Archive) -> SavedModel:
    manifest = archive.read_json(MANIFEST)
    version = manifest["format_version"]
    require(type(version) is int and version >= 1, "it has no format")
    if version > FORMAT_VERSION:
        raise _LaterFormat(version)
    model = read_format_1(manifest, archive) if version == 1 else decode(manifest["model"], archive)
    require(isinstance(model, SavedModel), "it holds no model")
    model.check()
    return model
