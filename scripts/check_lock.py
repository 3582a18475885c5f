"""Fail unless dvc.lock is current. Nothing is run, and no data is needed."""

import subprocess
import sys

plan = subprocess.run(["dvc", "repro", "--allow-missing", "--dry"], capture_output=True, text=True)
stale = [line for line in plan.stdout.splitlines() if line.startswith("Stage") and "didn't change" not in line]
stale += [line for line in plan.stdout.splitlines() if line.startswith(("Running", "Restoring"))]
if plan.returncode or stale:
    sys.exit("\n".join([plan.stderr, *stale, "dvc.lock is not current. Run `make repro` and commit."]))
print("dvc.lock is current.")
