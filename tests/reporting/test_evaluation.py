import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr
from sklearn import metrics as reference

from qfraud.evaluation.equal_errors import false_alarms_at, misses_at
from qfraud.evaluation.intervals import Bootstrap, Estimate, across, correlation, exactly
from qfraud.evaluation.metrics import at_prevalence, recall_at, run_metrics, sampled_curve, summarise
from qfraud.evaluation.runs import Run, choose_on_validation
from qfraud.evaluation.thresholds import best_threshold


def scored(seed, rows=60):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % 4 == 0
    return y, (random.normal(size=rows) + y).round(1)


@given(st.integers(0, 10**6))
def test_metrics_equal_scikit_learn(seed):
    y, score = scored(seed)
    ours = run_metrics(y, score, score > 0.5)
    for prefix, average in {"": "binary", "macro_": "macro"}.items():
        expected = reference.precision_recall_fscore_support(y, score > 0.5, average=average)[:3]
        assert [ours[prefix + name] for name in ("precision", "recall", "f1")] == pytest.approx(expected)
    assert ours["f2"] == pytest.approx(reference.fbeta_score(y, score > 0.5, beta=2))
    assert ours["pr_auc"] == pytest.approx(reference.average_precision_score(y, score))
    alarms, recall, _ = reference.roc_curve(y, score, drop_intermediate=False)
    assert recall_at(y, score, 0.1) == pytest.approx(recall[alarms <= 0.1].max())
    weights = np.where(y, 0.01 / y.sum(), 0.99 / (~y).sum())
    expected = reference.precision_score(y, score > 0.5, sample_weight=weights)
    assert at_prevalence(ours, 0.01)["precision"] == pytest.approx(expected)


@given(st.integers(0, 10**6))
def test_threshold_equals_brute_force(seed):
    y, score = scored(seed, 24)
    best = max(reference.fbeta_score(y, score >= cut, beta=2) for cut in set(score))
    assert reference.fbeta_score(y, score > best_threshold(score, y, ~y, 2), beta=2) == pytest.approx(best)


def test_settings_are_chosen_by_their_mean_over_seeds():
    y, noisy = scored(0)
    lucky, steady = [Run(noisy, y * 1.0), Run(noisy, -1.0 * y)], [Run(noisy, noisy + 2 * y)] * 2
    assert choose_on_validation([lucky, steady], y) == 1


def test_bootstrap_has_binomial_width_and_is_paired():
    y = np.arange(20_000) % 2 == 0
    flagged = np.random.default_rng(0).random((1, len(y))) < 0.3
    bootstrap = Bootstrap(y)
    recall = bootstrap.metrics(flagged)["recall"]
    assert np.ptp(recall.interval) == pytest.approx(2 * 1.96 * (0.21 / 10_000) ** 0.5, rel=0.15)
    assert (recall - bootstrap.metrics(flagged)["recall"]).interval == (0, 0)


def test_seeds_and_groups_widen_the_interval():
    y, group = np.ones(1000, bool), np.arange(1000) // 100
    by_row, by_group = (Bootstrap(y, g).metrics(group[None] < 5)["recall"] for g in (None, group))
    assert np.ptp(by_group.interval) > 5 * np.ptp(by_row.interval)
    assert Bootstrap(y).metrics(np.array([y, ~y]))["recall"].interval == (0, 1)


def test_correlation_equals_scipy():
    x, y = np.random.default_rng(0).normal(size=(2, 19))
    assert correlation(x, list(map(exactly, x + y))).value == pytest.approx(pearsonr(x, x + y).statistic)


def test_an_interval_holds_the_middle_95_percent_of_the_replicates():
    assert Estimate(np.array([9, *np.linspace(0, 1, 1001)])).interval == pytest.approx((0.025, 0.975))


def test_the_best_of_several_is_picked_in_each_replicate():
    rivals = [Estimate(np.array([2.0, 0, 5])), Estimate(np.array([1.0, 3, 4]))]
    assert across(rivals, np.max).draws.tolist() == [2, 3, 5]


def test_the_spread_over_seeds_is_the_sample_deviation():
    assert summarise([{"f1": 0.1}, {"f1": 0.2}, {"f1": 0.6}]) == {"f1": 0.3, "std": {"f1": 0.2646}}
    assert summarise([{"f1": 0.1}])["std"] == {"f1": 0}


def test_a_curve_gives_the_precision_where_each_recall_is_first_reached():
    y, falling = np.array([True, False, True, False]), np.array([4, 3, 2, 1])
    curve = sampled_curve(y, np.array([falling, -falling]), points=2)
    assert curve["precision"] == pytest.approx([(1 + 1 / 2) / 2, (2 / 3 + 1 / 2) / 2])


def test_validation_sets_each_threshold_for_f2():
    y, score = np.array([True, False, False, False, True, False]), np.array([6.0, 5, 4, 3, 2, 1])
    run = Run(test=score, validation=score)
    choose_on_validation([[run]], y)
    assert (run.threshold, run.facts["validation_f2"]) == (1.5, pytest.approx(10 / 13))


@pytest.mark.parametrize("seed", range(5))
def test_equal_errors_match_trying_every_threshold(seed):
    random = np.random.default_rng(seed)
    is_fraud, score = random.random(60) < 0.3, random.integers(12, size=60)
    errors = [((score < cut)[is_fraud].sum(), (score >= cut)[~is_fraud].sum()) for cut in range(13)]
    for allowed in range(0, 20, 3):
        assert false_alarms_at(is_fraud, score, allowed) == min(fp for fn, fp in errors if fn <= allowed)
        assert misses_at(is_fraud, score, allowed) == min(fn for fn, fp in errors if fp <= allowed)


def test_an_interval_over_draws_covers_the_luck_of_the_split():
    is_fraud, accounts = np.ones(4000, bool), np.arange(4000)
    tested = np.array([accounts % 4 != draw for draw in range(4)])
    lucky = np.array([accounts < 4000 * share for share in (0.2, 0.4, 0.6, 0.8)])
    even = np.array([accounts < 2000] * 4)
    over_lucky, over_even = (Bootstrap(is_fraud, tested=tested).metrics(flags)["recall"] for flags in (lucky, even))
    assert over_lucky.value == over_even.value == pytest.approx(0.5)
    assert np.ptp(over_lucky.interval) > 0.3 > 0.05 > np.ptp(over_even.interval) > 0.01
