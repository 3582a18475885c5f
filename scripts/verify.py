"""Recompute everything in .verify/, and compare its numbers with the committed ones.

python -m scripts.verify [CHECKOUT]
"""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path, PurePosixPath
from typing import Any

from scripts.copies import ROOT, copy_pipeline

MOST_SHOWN = 10


def holds_results(name: str) -> bool:
    """Timings differ on every run, and pages and figures only repeat these files."""
    path = PurePosixPath(name)
    return path.suffix in (".json", ".csv") and "timings" not in path.parts


def reports_in(folder: Path) -> dict[str, str]:
    files = {path.relative_to(folder).as_posix(): path for path in folder.glob("reports/**/*")}
    return {name: path.read_text(encoding="utf-8") for name, path in files.items() if holds_results(name)}


def committed_reports(checkout: Path) -> dict[str, str]:
    """As they are at HEAD, or on disk where git has none, as in an archive or the demo."""

    def git(*arguments: str) -> str:
        return subprocess.run(["git", *arguments], cwd=checkout, capture_output=True, encoding="utf-8").stdout

    names = git("ls-tree", "-r", "--name-only", "HEAD", "reports").splitlines() if shutil.which("git") else []
    return {name: git("show", f"HEAD:./{name}") for name in names if holds_results(name)} or reports_in(checkout)


def values_of(name: str, text: str) -> dict[str, Any]:
    """Each value in a report, by its place."""
    if name.endswith(".json"):
        return _flattened(json.loads(text))
    rows = enumerate(csv.DictReader(text.splitlines()), start=2)
    return {f"line {line}, {column}": value for line, row in rows for column, value in row.items()}


def _flattened(section: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    values = {}
    for key, value in section.items():
        values |= _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return values


def _change(old: Any, new: Any) -> float | None:
    try:
        return float(new) - float(old)
    except (TypeError, ValueError):
        return None


def differences(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """A line for each value that differs: words and missing values first, then the largest changes."""
    changes = {key: _change(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}
    lines = []
    for key in sorted(changes, key=lambda key: -abs(changes[key] or float("inf"))):
        amount = "" if changes[key] is None else f" ({changes[key]:+.4g})"
        lines.append(f"{key}: {old.get(key, 'absent')} -> {new.get(key, 'absent')}{amount}")
    return lines


def compare(committed: dict[str, str], recomputed: dict[str, str]) -> bool:
    """Print what became of each file, the same ones first. Returns whether all are the same."""
    same, different = [], []
    for name in sorted(committed.keys() | recomputed.keys()):
        if name not in committed or name not in recomputed:
            different.append(f"DIFFERS  {name}: {'not recomputed' if name in committed else 'not committed'}")
            continue
        old, new = values_of(name, committed[name]), values_of(name, recomputed[name])
        if lines := differences(old, new):
            heading = f"DIFFERS  {name}: {len(lines):,} of {len(old | new):,} values"
            different.append("\n    ".join([heading, *lines[:MOST_SHOWN]]))
        else:
            same.append(f"same     {name}: {len(old):,} values")
    print(*same, *different, f"{len(same)} files came out the same, and {len(different)} differ.", sep="\n")
    return not different


def main(checkout: Path) -> None:
    folder = checkout / ".verify"
    shutil.rmtree(folder, ignore_errors=True)
    copy_pipeline(checkout, folder)
    # Stages seek the user's data and own models from DVC_ROOT.
    if subprocess.call(["dvc", "repro", "--no-run-cache"], cwd=folder, env=os.environ | {"DVC_ROOT": str(checkout)}):
        sys.exit("The pipeline failed, so nothing was compared.")
    if not compare(committed_reports(checkout), reports_in(folder)):
        sys.exit(f"The recomputed reports are in {folder / 'reports'}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT)
