from contextlib import suppress

import joblib

from qfraud.core.errors import QfraudError
from qfraud.hardware.budget import Spending


def test_processes_share_one_budget(monkeypatch, tmp_path):
    def accepted(spending, worker):
        count = 0
        with suppress(QfraudError):
            for job in range(100):
                spending.charge({f"{worker} {job}": 1}, budget=60)
                count += 1
        return count

    monkeypatch.setenv("QFRAUD_JOBS", str(tmp_path))
    spending = Spending("a device")
    counts = joblib.Parallel(2)(joblib.delayed(accepted)(spending, worker) for worker in range(4))
    assert sum(counts) == spending.seconds == 60
