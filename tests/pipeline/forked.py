"""Runs stages one after another, each in a fork that spares it the libraries' imports, and records what it touched.

python forked.py FOLDER TRACE.json COMMAND...
"""

import json
import os
import runpy
import sys
import traceback
from importlib import import_module
from pathlib import Path

from fits import FitLog

LIBRARIES = (
    "pandas duckdb sklearn.ensemble sklearn.svm qiskit.circuit.library sympy dimod dwave.samplers matplotlib.figure"
)
# Torch and the boosters can't share a process on macOS.
LINUX_LIBRARIES = "lightgbm xgboost torch_geometric.nn torch._dynamo"


def traced(arguments, log):
    read, written = set(), set()

    def listen(event, details):
        if event == "open" and isinstance(details[0], str | Path) and not details[2] & (os.O_WRONLY | os.O_RDWR):
            read.add(os.path.relpath(details[0]))
        elif event == "os.rename":
            written.add(os.path.relpath(details[1]))

    sys.addaudithook(listen)
    sys.argv = ["runner", *arguments]
    runpy.run_module("stages.runner", run_name="__main__")
    modules = [module for name, module in sys.modules.items() if name.startswith(("qfraud", "stages"))]
    return {
        "modules": [os.path.relpath(module.__file__) for module in modules],
        "params": list(getattr(sys.modules.get("stages.runner.params"), "keys_read", ())),
        "read": [path for path in read if path.startswith(("data/", "reports/")) and ".qfraud-" not in path],
        "written": [path for path in written if not path.startswith("..") and "__pycache__" not in path],
        "fits": len(log.fits),
        "leaks": log.leaks(list(read)),
    }


def main(folder, trace, *commands):
    os.chdir(folder)
    sys.path[0] = folder
    os.environ |= {"LOKY_MAX_CPU_COUNT": "1", "OMP_NUM_THREADS": "1"}
    libraries = f"{LIBRARIES} {LINUX_LIBRARIES}" if sys.platform == "linux" else LIBRARIES
    for library in libraries.split():
        import_module(library)
    log = FitLog()
    for command in commands:
        if not (child := os.fork()):
            try:
                record = {command: traced(command.split()[3:], log)}
                with open(trace, "a") as file:
                    print(json.dumps(record), file=file)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            sys.exit(f"{command} failed")


if __name__ == "__main__":
    main(*sys.argv[1:])
