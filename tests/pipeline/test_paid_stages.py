"""The stages that pay, on mocks of the services."""

import numpy as np
import pytest

from qfraud.core.errors import QfraudError
from qfraud.core.study_data import Split
from stages.elliptic import qboost
from stages.ethereum.hardware import ibm as hardware_ibm
from stages.ethereum.hardware import vqc as hardware_vqc
from stages.runner.study import Study, save_arrays
from tests.hardware.test_annealer import cloud  # noqa: F401
from tests.hardware.test_ibm import service  # noqa: F401
from tests.pipeline.test_params import override  # noqa: F401


@pytest.mark.parametrize(("name", "network"), [("qboost", None), ("cp_gcn_qboost", "cp_gcn")])
def test_paid_seeds_are_estimated_before_the_first_job(cloud, override, blobs, name, network):  # noqa: F811
    def run(budget):
        annealer = {"solver": "qpu", "budget_seconds": budget, "paid_seeds": 2}
        override({"elliptic.annealer": annealer, "elliptic.qboost": {"n_estimators": 5, "regularization": [0, 0.1]}})
        qboost.main(network)

    study, (X, y) = Study("elliptic"), blobs
    train, validation, test = np.split(np.arange(len(X)), 3)
    save_arrays(study.data / "features.npz", {"X": X, "source": "synthetic"})
    save_arrays(study.data / "scores/cp_gcn.npz", {"embedding": X[None]})
    study.save_split("main", Split(y, train=train, validation=validation, test=test), y)

    with pytest.raises(QfraudError, match=r"about 0\.80 s"):
        run(budget=0.7)
    assert not cloud.answers
    run(budget=0.9)
    run(budget=1e-6)
    assert len(cloud.answers) == 4
    assert len(study.scores(name)["score"]) == 2


def test_training_on_an_ibm_device_is_part_of_the_estimate(service, override, blobs):  # noqa: F811
    def run(budget):
        ibm = {"backends": ["ibm_stub"], "shots": 16, "train_on_device": True, "kernel_block": 2, "paid_seeds": 1}
        override({"hardware.ibm": ibm | {"budget_seconds": budget}, "model.vqc.max_iter": 2})
        hardware_vqc.main()
        hardware_ibm.main()

    study, X, y = Study("ethereum"), blobs[0][:12, :2], blobs[1][:12]
    save_arrays(study.data / "features.npz", {"X": X, "source": "synthetic"})
    study.save_split("balanced", Split(y, train=np.arange(8), test=np.arange(8, 12)), y)

    with pytest.raises(QfraudError, match=r"about 12\.00 s"):
        run(budget=11)
    assert not service.submitted
    run(budget=12)
    run(budget=1e-6)
    assert len(service.submitted) == 4
