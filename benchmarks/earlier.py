"""An earlier release, as the peer of the jobs that no other library does. It comes from the git history."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "79565f8"
ROOT = Path(__file__).resolve().parents[1]


@cache
def _unpacked():
    folder = TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive, check=True)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder.name], check=True)
    return folder


def environment():
    """For a process in which `qfraud` is that release."""
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(_unpacked().name, "src")), str(ROOT)])}
