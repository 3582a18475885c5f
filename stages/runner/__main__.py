"""python -m stages.runner STAGE [ARGUMENT...]"""

import sys
from importlib import import_module
from pathlib import Path

# `dvc exp run --temp` and `--queue` work on a copy, and an editable install would point at the original.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src"))

try:
    import_module(f"stages.{sys.argv[1]}").main(*sys.argv[2:])
except Exception as error:
    # This is how scikit-learn and the boosters report a wrong setting, as we do.
    if not isinstance(error, ValueError) and type(error).__name__ != "LightGBMError":
        raise
    sys.exit(f"Error in {' '.join(sys.argv[1:])}: {error}")
