"""Get the published files that params.yaml asks for. Exits with 3 if one is out of reach."""

import sys
from importlib import import_module

from qfraud.core.errors import QfraudError
from qfraud.datasets.sources import OutOfReach, obtain
from stages.runner.params import param
from stages.runner.workspace import study_names

try:
    for study in study_names():
        downloads = import_module(f"stages.{study}.fetch").SOURCES.downloads
        for file in downloads.get(param(f"{study}.source"), ()):
            obtain(file)
except OutOfReach as error:
    print(
        f"The real data is out of reach: {error}\nRunning `make demo` instead. It replicates nothing.", file=sys.stderr
    )
    sys.exit(3)
except QfraudError as error:
    sys.exit(f"Error: {error}")
