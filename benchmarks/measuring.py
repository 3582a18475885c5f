"""Timing and memory."""

import json
import resource
import subprocess
import sys
import time
from statistics import median

from tabulate import tabulate


def race(jobs, rounds):
    """Median seconds of each job. They take turns, so that a slow spell hits all alike, after one warm-up."""
    times = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, job in jobs.items():
            times[name].append(timed(job)[0])
    return {name: median(seconds[1:]) for name, seconds in times.items()}


def timed(job):
    started = time.perf_counter()
    result = job()
    return time.perf_counter() - started, result


def in_new_process(function, *arguments):
    """Seconds and peak GB of `function(*arguments)` in a process of its own."""
    call = f"from {function.__module__} import {function.__name__} as f; from benchmarks.measuring import report"
    output = subprocess.check_output([sys.executable, "-c", f"{call}; report(lambda: f(*{arguments!r}))"], text=True)
    return json.loads(output.splitlines()[-1])


def peak_gigabytes():
    # On Linux, ru_maxrss would count the parent's memory at the fork too.
    if sys.platform == "linux":
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e9
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9


def report(job):
    print(json.dumps([timed(job)[0], peak_gigabytes()]))


def show(heading, rows):
    print(f"\n## {heading}\n\n{tabulate(rows, headers='keys', tablefmt='github', floatfmt='.3g')}", flush=True)


def against(ours, peers, targets):
    """Rows for a table of peers. A target is the least ratio that we aim for."""
    rows = [{"Implementation": "qfraud", "Seconds": ours}]
    for name, seconds in peers.items():
        row = {"Implementation": name, "Seconds": seconds, "Ratio": seconds / ours}
        if name in targets:
            row["Target"] = f"{targets[name]}x: {'met' if seconds / ours >= targets[name] else 'MISSED'}"
        rows.append(row)
    return rows
