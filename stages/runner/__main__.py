"""python -m stages.runner STAGE [ARGUMENT...]"""

import sys
from importlib import import_module
from pathlib import Path

# `dvc exp run --temp` and `--queue` work on a copy, and an editable install would point at the original.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src"))

try:
    import_module(f"stages.{sys.argv[1]}").main(*sys.argv[2:])
except ValueError as error:
    # scikit-learn reports a wrong setting as a ValueError too.
    sys.exit(f"Error in {' '.join(sys.argv[1:])}: {error}")
