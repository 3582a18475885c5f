"""Putting a study's source files in data/<study>/raw."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pooch

from qfraud.core.errors import check_choice
from qfraud.core.files import write_json
from qfraud.datasets.sources import PublishedFile, obtain
from stages.common.sources.user_files import data_files, user_path
from stages.runner.outputs import output
from stages.runner.params import param
from stages.runner.study import Study

MOST_CHECKSUMS = 4


@dataclass(frozen=True)
class Sources:
    """The values of `<study>.source`. Every study also has `synthetic` and `custom`."""

    study: str
    downloads: Mapping[str, Sequence[PublishedFile]]
    # Writes the synthetic source's files into a folder.
    generate: Callable[[Path], None]
    # Sources that the user must get by hand, each with what to get.
    by_hand: Mapping[str, str] = field(default_factory=dict)

    def chosen(self) -> str:
        key = f"{self.study}.source"
        check_choice(key, param(key), [*self.downloads, *self.by_hand, "synthetic", "custom"])
        return param(key)

    def user_path(self) -> Path | None:
        """The user's files, if the chosen source reads any."""
        wanted = {"custom": "your data (docs/your-data.md)", **self.by_hand}.get(self.chosen())
        return None if wanted is None else user_path(self.study, wanted)


def fetch(sources: Sources) -> None:
    study, source = Study(sources.study), sources.chosen()
    # Comes first, as it refuses a path that the next lines would delete.
    own = sources.user_path()
    raw = output(study.data / "raw")
    shutil.rmtree(raw, ignore_errors=True)
    raw.mkdir(parents=True)
    if own is not None:
        _copy_own(own, raw)
    elif source == "synthetic":
        sources.generate(raw)
    else:
        for file in sources.downloads[source]:
            shutil.copyfile(obtain(file), raw / file.name)
    write_json(output(study.reports / "metrics" / "fetch.json"), {"source": source} | _description(raw))


def _description(raw: Path) -> dict[str, Any]:
    files = sorted(path for path in raw.rglob("*") if path.is_file())
    facts: dict[str, Any] = {"files": len(files), "bytes": sum(path.stat().st_size for path in files)}
    if len(files) <= MOST_CHECKSUMS:
        facts["sha256"] = {path.name: pooch.file_hash(str(path))[:12] for path in files}
    return facts


def _copy_own(path: Path, raw: Path) -> None:
    for file in data_files(path):
        copy = raw / (file.relative_to(path) if path.is_dir() else file.name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
