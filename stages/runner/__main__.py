"""python -m stages.runner STAGE [ARGUMENT...]"""

import sys
from importlib import import_module
from pathlib import Path

# `dvc exp run --temp` and `--queue` work on a copy, and an editable install would point at the original.
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "src"))

from qfraud.core.errors import plain_failure
from qfraud.core.garbage import collect_less_often
from qfraud.core.progress import clock
from stages.runner.outputs import discard_outputs
from stages.runner.workspace import anchor_path_variables

collect_less_often()
try:
    anchor_path_variables()
    with clock("running"):
        import_module(f"stages.{sys.argv[1]}").main(*sys.argv[2:])
except (Exception, KeyboardInterrupt) as error:
    discard_outputs()
    line = plain_failure(error)
    if line is None:
        raise
    sys.exit(f"Error in {' '.join(sys.argv[1:])}: {line}")
