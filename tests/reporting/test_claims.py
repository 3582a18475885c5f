"""Each claim is judged on made-up results that bear it out, and on some that don't."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from qfraud.evaluation.intervals import Estimate, exactly
from qfraud.reporting import papers
from qfraud.reporting.damico_claims import DAMICO_CLAIMS
from qfraud.reporting.ray_claims import RAY_CLAIMS
from qfraud.reporting.rules import FAILS, HOLDS, INCONCLUSIVE, NOT_TESTABLE, Finding, combined

CLAIMS = {claim.key: claim for claim in RAY_CLAIMS + DAMICO_CLAIMS}
NOTEBOOK_STACKS = ["lgbm + qsvm > logistic", "vqc > lgbm"]
FAMILIES = {
    "stack": [*NOTEBOOK_STACKS, *(f"qsvm > meta{number}" for number in range(9)), "svm > lgbm"],
    "stack_qubo": ["qubo_svm > lgbm", "svm > qubo_svm"],
    **{f"bag_{model}": [f"{model} bag, f1"] for model in ("qsvm", "vqc", "qubo_svm")},
}
GRID = list(product(range(12), ("z", "zz", "amplitude"), (1, 2)))


class MadeUp:
    """Every model scores 0.5 unless `scores` says otherwise."""

    def __init__(self, scores=(), sweep=None, times=None, sizes=(11902, 4031), is_published=True):
        self.scores, self.sweep, self.times, self.is_published = dict(scores), sweep, times, is_published
        self.sizes = dict(zip(("gcn", "cp_gcn"), sizes))

    def estimate(self, model, metric, family=None, split="main"):
        return exactly(self.scores.get(model, 0.5))

    def metrics(self, name):
        return {"devices": {"chip": {"run_on": "simulated noise"}}, "paper_size_parameters": self.sizes.get(name)}

    def rows(self, name):
        if name in FAMILIES:
            return pd.DataFrame({"model": FAMILIES[name]})
        if name == "timings/scaling":
            rows = [(model, size, float(size) ** power) for model, power in self.times.items() for size in (10, 20, 40)]
            return pd.DataFrame(rows, columns=["model", "rows", "train_seconds"])
        if name.startswith("timings/"):
            return pd.DataFrame(self.times[name[8:]], [0], ["train_seconds", "predict_seconds"])
        table = pd.DataFrame(GRID, columns=["ansatz", "encoding", "layers"])
        if name == "circuits":
            size = table.ansatz
            return table.assign(kl=-size, von_neumann=size, two_qubit_gates=size, parameters=0, source="")
        return table.assign(macro_f1=self.sweep(table))


def by_sweep(f1):
    return MadeUp(sweep=f1), MadeUp(sweep=lambda table: -f1(table))


def by_score(*models, good=0.6, bad=0.4):
    return MadeUp(dict.fromkeys(models, good)), MadeUp(dict.fromkeys(models, bad))


CASES = {
    "fewest_missed": by_score("qsvm", good=0.4, bad=0.6),
    "fewest_false_alarms": by_score("qsvm", good=0.4, bad=0.6),
    "stacking_helps": by_score(*NOTEBOOK_STACKS),
    "ten_best": by_score("svm > lgbm", good=0.4, bad=0.6),
    "ensembles_match_gcn": by_score("gcn", good=0.51, bad=0.6),
    "qubo_is_best": by_score("qubo_svm"),
    "qubo_dominates": by_score("qubo_svm > lgbm", good=0.51, bad=0.4),
    "bagging": by_score("vqc bag, f1", good=0.51, bad=0.6),
    "second_layer": by_sweep(lambda table: -table.layers),
    "depth": by_sweep(lambda table: table.ansatz * np.where(table.encoding == "amplitude", -1, 1)),
    "expressibility": by_sweep(lambda table: -table.ansatz),
    "entanglement": by_sweep(lambda table: -table.ansatz),
    "strong_correlations": (MadeUp(sweep=lambda table: -table.ansatz), MadeUp(sweep=lambda table: table.layers)),
    "time_growth": (MadeUp(times={"qsvm": 1, "vqc": 2}), MadeUp(times={"qsvm": 2, "vqc": 1})),
    "qsvm_is_faster": (MadeUp(times={"qsvm": 1, "vqc": 2}), MadeUp(times={"qsvm": 2, "vqc": 1})),
    "noise_hurts_vqc": by_score("vqc, chip, device", good=0.4, bad=0.5),
    "noise_spares_stack": by_score("vqc_lgbm, chip, device", good=0.49, bad=0.4),
    "fewer_parameters": (MadeUp(), MadeUp(sizes=(11902, 9000))),
    "cp_matches": by_score("cp_gcn", good=0.49, bad=0.4),
    "cp_is_faster": (MadeUp(times={"gcn": 2, "cp_gcn": 1}), MadeUp(times={"gcn": 1, "cp_gcn": 2})),
    "qboost_leads": by_score("qboost"),
    "hybrids_lead": by_score("gcn_rf", "cp_gcn_rf"),
    "best_score": by_score("cp_gcn_rf", good=0.74, bad=0.7),
}


@pytest.mark.parametrize("key", sorted(set(CLAIMS) - {"table_2"}))
def test_each_rule_turns_both_ways(key):
    assert [CLAIMS[key].judge(results)[0] for results in CASES[key.removesuffix("_control")]] == [HOLDS, FAILS]


def test_table_2_would_hold_if_it_added_up(monkeypatch):
    assert CLAIMS["table_2"].judge(MadeUp())[0] == FAILS
    for model, f2 in {"rf": 0.734, "xgboost": 0.717, "qboost": 0.711}.items():
        monkeypatch.setitem(papers.DAMICO[model], "f2", f2)
    assert CLAIMS["table_2"].judge(MadeUp())[0] == HOLDS


def test_other_data_tests_no_claim_but_shows_the_measurement():
    verdict, findings = CLAIMS["qboost_leads"].judge(MadeUp({"qboost": 0.9}, is_published=False))
    assert (verdict, findings[0].estimate.value) == (NOT_TESTABLE, pytest.approx(0.4))


def test_an_interval_across_the_bound_is_inconclusive():
    unsure = Finding("", Estimate(np.linspace(-1, 1, 1001)), above=0)
    sure, wrong = Finding("", exactly(1), above=0), Finding("", exactly(-1), above=0)
    assert [combined([unsure, other]) for other in (sure, wrong)] == [INCONCLUSIVE, FAILS]
