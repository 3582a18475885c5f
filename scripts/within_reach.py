"""Get the published files that params.yaml asks for. Exits with 3 if one is out of reach."""

import sys
from pathlib import Path

from ruamel.yaml import YAML

from qfraud.core.errors import QfraudError
from qfraud.data.sources import PUBLISHED, OutOfReach, obtain

params = YAML(typ="safe").load(Path("params.yaml"))
try:
    for (study, source), files in PUBLISHED.items():
        for file in files if params[study]["source"] == source else ():
            obtain(file)
except OutOfReach as error:
    print(
        f"The real data is out of reach: {error}\nRunning `make demo` instead. It replicates nothing.", file=sys.stderr
    )
    sys.exit(3)
except QfraudError as error:
    sys.exit(f"Error: {error}")
