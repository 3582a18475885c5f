"""Timing and memory."""

import json
import resource
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from statistics import median
from tempfile import TemporaryFile

import psutil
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


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float


def run_command(command, meanwhile=lambda: None, **options):
    """The peak is of the command and its workers together, and is looked at twice a second, as is `meanwhile`."""
    started, peak = time.perf_counter(), 0
    with TemporaryFile() as said:
        run = psutil.Popen(command, stdout=said, stderr=said, **options)
        while not _ends_within(run, 0.5):
            with suppress(psutil.Error):
                peak = max(peak, _held_bytes([run, *run.children(recursive=True)]))
            meanwhile()
        seconds = time.perf_counter() - started
        said.seek(0)
        assert run.returncode == 0, said.read().decode()[-2000:]
    return Cost(seconds, peak / 1e9)


def _held_bytes(processes):
    """Shared pages count once."""
    usage = [process.memory_full_info() for process in processes]
    return sum(getattr(part, "pss", part.rss) for part in usage)


def _ends_within(run, seconds):
    with suppress(psutil.TimeoutExpired):
        run.wait(seconds)
        return True
    return False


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


def at_least(ratio, target):
    return f"{target}x: {'met' if ratio >= target else 'MISSED'}"


def at_most(ratio, target):
    return f"at most {target}x: {'met' if ratio <= target else 'MISSED'}"


def against(ours, peers, targets):
    """Rows for a table of peers. A target is the least ratio that we aim for."""
    rows = [{"Implementation": "qfraud", "Seconds": ours}]
    for name, seconds in peers.items():
        row = {"Implementation": name, "Seconds": seconds, "Ratio": seconds / ours}
        if name in targets:
            row["Target"] = at_least(seconds / ours, targets[name])
        rows.append(row)
    return rows
