import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, TargetEncoder

from qfraud import (
    BaggedClassifier,
    FraudDetector,
    LayeredStack,
    QBoostClassifier,
    QuantumKernelSVC,
    QuboSVC,
    VariationalClassifier,
    load_model,
    save_model,
)
from qfraud.models.common.encoder import PRIOR_ROWS, Encoder, Style
from tests.mixed import CAUSES, mixed_table

pytestmark = [pytest.mark.usefixtures("members_in_turn"), pytest.mark.filterwarnings("ignore:Left out")]

LINEAR = LogisticRegression(max_iter=2000)
MODELS = [
    QuantumKernelSVC(),
    VariationalClassifier(random_state=0),
    QuboSVC(num_reads=2, random_state=0),
    QBoostClassifier(5),
    BaggedClassifier(QuantumKernelSVC(), 3, random_state=0),
    LayeredStack([[QuantumKernelSVC(), QBoostClassifier(5)], [QuantumKernelSVC()]], cv=2, random_state=0),
    FraudDetector(cv=2, random_state=0),
]


def parts(cause, seed):
    table = mixed_table(200, cause, seed)
    return table.drop(columns="label"), table["label"]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_every_model_learns_from_a_mixed_frame_and_is_saved(model, tmp_path):
    fitted, (new, labels) = clone(model).fit(*parts("channel", 0)), parts("channel", 1)
    assert fitted.left_out_ == {"claim_id": "id", "remark": "free text"}
    new.loc[:4, "channel"], new.loc[5:9, ["amount", "opened"]] = "pigeon", None
    scores = fitted.decision_function(new)
    assert roc_auc_score(labels, scores) > 0.8
    save_model(fitted, tmp_path / "model")
    loaded = load_model(tmp_path / "model").detector
    np.testing.assert_allclose(loaded.decision_function(new[loaded.columns[::-1]]), scores, atol=1e-9)


@pytest.mark.parametrize("cause", CAUSES)
def test_each_kind_of_column_carries_its_signal(cause):
    new, labels = parts(cause, 1)
    for model in (QBoostClassifier(5), BaggedClassifier(make_pipeline(StandardScaler(), LINEAR), 3, random_state=0)):
        assert roc_auc_score(labels, model.fit(*parts(cause, 0)).decision_function(new)) > 0.85


def test_left_out_columns_are_listed_and_not_needed():
    X, y = parts("amount", 0)
    with pytest.warns(UserWarning, match="Left out id columns: claim_id. Left out free text columns: remark."):
        fitted = QBoostClassifier(2).fit(X, y)
    assert (fitted.predict(X.drop(columns="remark")) == fitted.predict(X)).all()


def test_pandas_own_types_give_what_text_gives():
    X, y = parts("opened", 0)
    typed = X.convert_dtypes().assign(
        amount=X["amount"].str.replace("[$,]", "", regex=True).astype(float),
        channel=X["channel"].mask(X["channel"] == "?").astype("category"),
        opened=pd.to_datetime(X["opened"], dayfirst=True),
    )
    first, second = (QuantumKernelSVC().fit(table, y) for table in (X, typed))
    np.testing.assert_allclose(first.decision_function(typed), second.decision_function(X))


def test_an_empty_cell_where_training_had_none_gets_the_middle_value(blobs):
    X, y = blobs
    fitted, middle = QuantumKernelSVC().fit(X, y), np.sort(X[:, 1])[len(X) // 2]
    assert fitted.decision_function([[0, np.nan, 1]]) == fitted.decision_function([[0, middle, 1]])


def test_shares_of_fraud_equal_scikit_learns():
    random = np.random.default_rng(0)
    X, y = random.integers(5, size=(300, 1)).astype(float), random.integers(2, size=300)
    new = np.array([[0.0], [4], [-1], [9], [np.nan]])
    reference = TargetEncoder(smooth=PRIOR_ROWS).fit(X, y).transform(new)
    np.testing.assert_allclose(Encoder(["category"], Style.CIRCUIT).fit(X, y).transform(new), reference)


@pytest.mark.parametrize("style", Style)
def test_a_training_row_does_not_see_its_own_label_in_a_small_category(style):
    random = np.random.default_rng(0)
    X, y = np.column_stack([random.integers(400, size=1000), random.random(1000)]), random.integers(2, size=1000)
    assert roc_auc_score(y, Encoder(["category", "number"], style).fit_transform(X, y)[:, 0]) < 0.55


class FirstColumn(ClassifierMixin, BaseEstimator):
    """Scores by the first column as it was encoded."""

    takes_a_qubit_per_column = True

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X):
        return X[:, 0]

    predict = decision_function


def test_the_detector_learns_encodings_inside_its_folds():
    """Learned from all rows, each shop's share of fraud would seem to tell these random labels."""
    random = np.random.default_rng(0)
    X = pd.DataFrame({"shop": pd.Categorical(np.arange(120) % 30), "x": random.random(120)})
    fitted = FraudDetector(candidates={"share": FirstColumn()}, random_state=0).fit(X, random.integers(2, size=120))
    assert np.ptp(fitted.predict_proba(X)[:, 1]) < 0.25
