import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]
MIRROR = Path(os.environ.get("QFRAUD_DATA_MIRROR") or ROOT.parent / "shared/data")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """No test reaches the network, an account, or the user's cache and job records."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("QFRAUD_", "QISKIT_IBM_", "DWAVE_", "DVC_")):
                patch.delenv(name)
        for name in ("HOME", "XDG_CONFIG_HOME", "QFRAUD_CACHE", "QFRAUD_JOBS", "DVC_SITE_CACHE_DIR"):
            patch.setenv(name, str(home))
        patch.setenv("QFRAUD_OFFLINE", "1")
        patch.setenv("DVC_NO_ANALYTICS", "1")
        patch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        yield


@pytest.fixture(scope="session")
def real():
    """A path in the data mirror. Without it, the test is skipped."""

    def find(name):
        if not (MIRROR / name).exists():
            pytest.skip(f"{name} is not in QFRAUD_DATA_MIRROR")
        return MIRROR / name

    return find


@pytest.fixture(scope="session")
def accounts():
    """Generated account features, with an id and a label."""
    from qfraud.datasets.generated_accounts import generated_accounts

    data = generated_accounts(500, 0.2)
    table = pd.DataFrame(data.X, columns=data.names).assign(label=data.labels)
    table.insert(0, "account", [f"{number:05}" for number in range(len(table))])
    return table


@pytest.fixture
def blobs():
    random = np.random.default_rng(0)
    y = np.arange(120) % 2
    return random.normal(size=(120, 3)) + 2.5 * y[:, None], y


@pytest.fixture(scope="session")
def command():
    """Run qfraud in a new process."""

    def run(*arguments, ok=True, **options):
        done = subprocess.run(
            [sys.executable, "-m", "qfraud", *map(str, arguments)],
            capture_output=True,
            text=True,
            **{"stdin": subprocess.DEVNULL} | options,
        )
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
