"""`QuboSVC` on many rows, and a device's simulated noise, beside an earlier release. Each side has its own process."""

import json
import subprocess
import sys

import numpy as np

from benchmarks import earlier
from benchmarks.measuring import at_least, show, timed

# As in the pipeline: the smallest device has too few qubits for the ZZ map.
DEVICES = {"fake_belem": "amplitude", "fake_mumbai": "zz"}
TEST_ROWS, SHOTS = 300, 1024


def rows(count):
    X = np.random.default_rng(15).normal(size=(count, 7))
    return X, X[:, 0] * X[:, 1] + X[:, 2] > 0


def anneal():
    from qfraud import QuboSVC

    seconds, model = timed(lambda: QuboSVC(random_state=0).fit(*rows(3200)))
    return {"seconds": seconds, "energy": model.energy_}


def noisy_scores(name):
    """The VQC makes one evaluation, so that both releases keep the same first weights."""
    from qfraud import IBMDevice, VariationalClassifier

    X, y = rows(TEST_ROWS)
    model = VariationalClassifier(DEVICES[name], scaling=None, max_iter=1, random_state=0)
    if "optimizer" in model.get_params():
        model.set_params(optimizer="cobyla")
    model.fit(X, y)
    seconds, scores = timed(lambda: model.set_params(device=IBMDevice(name, SHOTS)).decision_function(X))
    return {"seconds": seconds, "scores": scores.tolist()}


def on_both(function, *arguments):
    call = f"import json; from {__name__} import {function.__name__} as f; print(json.dumps(f(*{arguments!r})))"
    outputs = (subprocess.check_output([sys.executable, "-c", call], env=env) for env in (None, earlier.environment()))
    return [json.loads(output) for output in outputs]


def row(job, own, peer, target):
    ratio = peer["seconds"] / own["seconds"]
    seconds = {"Seconds": own["seconds"], earlier.RELEASE: peer["seconds"]}
    return {"Job": job, **seconds, "Ratio": ratio, "Target": at_least(ratio, target)}


def main():
    own, peer = on_both(anneal)
    energies = {"Energy": f"{own['energy']:.1f}", "Its energy": f"{peer['energy']:.1f}"}
    show("QuboSVC", [row("3,200 rows", own, peer, 5) | energies])
    table = []
    for name in DEVICES:
        own, peer = on_both(noisy_scores, name)
        scores, expected = np.array(own["scores"]), np.array(peer["scores"])
        # Shots alone make this 1.
        spread = np.mean((scores - expected) ** 2 / (2 - scores**2 - expected**2) * SHOTS)
        assert 0.7 < spread < 1.4, spread
        table.append(row(name, own, peer, 3) | {"Gap over that of shots": spread})
    show(f"A VQC on {TEST_ROWS} rows under simulated noise", table)
