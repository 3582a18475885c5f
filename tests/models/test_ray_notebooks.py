import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score

from qfraud import LayeredStack, QuantumKernelSVC, QuboSVC, VariationalClassifier
from qfraud.datasets.ethereum import read_ray_arrays
from qfraud.datasets.splits import sized_split
from qfraud.models.common.spec import spec_of
from stages.common.designs import Single
from stages.ethereum.report.paper import NOTEBOOKS, TABLE_1

QSVM, LGBM = QuantumKernelSVC(scaling=None), spec_of("lgbm").build()
VQC = VariationalClassifier(scaling=None, optimizer="cobyla", max_iter=100)


@pytest.fixture(scope="module")
def data(real):
    return read_ray_arrays(real("ethereum"))


def predict(model, data):
    split = sized_split(data.labels, (160, 160), (1000, 10000), 5, first_test_row=960)
    assert split.train.tolist() == list(range(320))
    return data.labels[split.test], model.fit(data.X[split.train], data.labels[split.train]).predict(data.X[split.test])


def test_table_1(data):
    for (group, statistic), expected in TABLE_1.items():
        ours = getattr(data.X[data.labels == (group == "fraud")], statistic)(axis=0)
        np.testing.assert_allclose(ours, expected, atol=0.001, rtol=0)


def test_svm_counts(data):
    counts = confusion_matrix(*predict(spec_of("svm").build(), data)).ravel()
    assert dict(zip(["tn", "fp", "fn", "tp"], counts)) == NOTEBOOKS[Single("svm")]


def stack(bases, meta):
    return LayeredStack([bases, [meta]], cv=None, response="label", random_state=0)


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (LGBM, 0.687),
        (QSVM, 0.450),
        (QuboSVC(150, None, random_state=0), 0.56),
        (stack([LGBM, QSVM], spec_of("logistic").build()), 0.682),
        (stack([VQC], LGBM), 0.700),
        (stack([VQC], QSVM), 0.415),
    ],
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_phishing_f1(model, expected, data):
    assert f1_score(*predict(model, data)) == pytest.approx(expected, abs=0.03)
