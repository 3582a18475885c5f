"""Made-up results turn each claim's rule to every verdict that it can have.

A claim has one world that bears it out and one that refutes it. Each stored run comes from one of the two.
"""

from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import pytest

from qfraud.evaluation.intervals import Estimate, exactly
from stages.elliptic.readings.plan import HYBRIDS, OTHER_VERSIONS
from stages.elliptic.report import paper as damico
from stages.ethereum import lineup
from stages.ethereum.readings.plan import Splits
from stages.ethereum.report.paper import TABLE_1
from stages.ethereum.report.readings import SCALED, UNSEEN_ROWS
from stages.report.claims import Kind
from stages.report.judging import Judgement, Outcome, judge
from stages.report.readings import crossed
from stages.report.rules import CONSISTENT, DEPENDS, FAILS, HOLDS, INCONCLUSIVE, NOT_TESTABLE, Finding, across_parts
from stages.runner.study import Study
from tests.reporting import made_up
from tests.reporting.made_up import ANSWERS, Folder, grid
from tests.reporting.test_claims import CLAIMS

# Whether each of the two runs bears the claim out, in the first reading and in the others.
RUNS = {
    HOLDS: {"first": [True, True], "other": [True, True]},
    FAILS: {"first": [False, False], "other": [False, False]},
    DEPENDS: {"first": [True, True], "other": [False, False]},
    INCONCLUSIVE: {"first": [True, False], "other": [True, False]},
}


@dataclass(frozen=True)
class Errors:
    """The shares of fraud that a model catches, and of the others that it flags."""

    caught: float
    flagged: float

    def flags(self, split="main"):
        spread = np.arange(len(ANSWERS[split])) * 0.618 % 1
        return spread < np.where(ANSWERS[split], self.caught, self.flagged)


GOOD, FAIR, POOR = Errors(0.98, 0.02), Errors(0.7, 0.3), Errors(0.4, 0.6)
KEEN, SHY = Errors(0.98, 0.9), Errors(0.4, 0.02)


@dataclass(frozen=True)
class Models:
    """The results that a claim is about, and their errors in its two worlds. All others are FAIR."""

    names: list[str]
    if_true: Errors = GOOD
    if_false: Errors = POOR

    def flags(self, name, runs, split="main"):
        errors = [self.if_true if is_true else self.if_false for is_true in runs]
        return np.array([(one if name in self.names else FAIR).flags(split) for one in errors])


def holding(*models):
    return [one.name for one in lineup.IN_READINGS if len(one.members) > 1 and set(models) & set(one.members)]


RAY_MODELS = {
    "qsvm_ensembles_miss_fewest": Models([*holding("qsvm"), *made_up.BAGS["qsvm"]], KEEN, SHY),
    "fewest_missed": Models(["qsvm"], KEEN, SHY),
    "fewest_false_alarms": Models(["qsvm"], SHY, KEEN),
    "fewest_missed_at_equal_alarms": Models(["qsvm"], GOOD, Errors(0.1, 0.3)),
    "classical_recall": Models(made_up.CLASSICAL),
    "quantum_not_ahead": Models(["vqc_z"], POOR, GOOD),
    "qubo_is_best": Models(["qubo_svm", *made_up.BAGS["qubo_svm"]]),
    "stacking_helps": Models(["lgbm + qsvm > logistic", "vqc > lgbm"]),
    "ten_best": Models(holding("qsvm", "vqc", "qubo_svm")),
    "qubo_dominates": Models(["qubo_svm"], FAIR, GOOD),
    "bagging": Models(made_up.BAGS["vqc"], FAIR, GOOD),
    "noise_hurts_vqc": Models(["vqc noisy"], POOR, GOOD),
    "noise_spares_stack": Models(["vqc > lgbm noisy"], FAIR, POOR),
    "stack_gains_under_noise": Models(["vqc noisy"], Errors(0.2, 0.8), FAIR),
}
OTHER_MODELS = {
    "noise_hurts_on_each_device": Models([f"vqc, {device}, device" for device in made_up.DEVICES], POOR, GOOD),
    "annealer_matches": Models(["D-Wave QPU"], FAIR, POOR),
    "ensembles_match_gcn": Models(["gcn"], FAIR, GOOD),
    "skyline": Models(["skyline_lgbm"], KEEN, SHY),
    "best_score": Models(["cp_gcn_rf"]),
    "hybrid_matches_classical": Models(["cp_gcn_rf"], FAIR, POOR),
    "hybrids_lead": Models(["gcn_rf", "cp_gcn_rf"]),
    "cp_matches": Models(["cp_gcn"], FAIR, POOR),
    "qboost_leads": Models(["qboost"]),
    "networks_trail": Models(["gcn", "cp_gcn"], POOR, GOOD),
}
# Each macro score in the two worlds, given a table of fits with their circuits' properties.
SWEEPS = {
    "second_layer": (lambda t: -t.layers, lambda t: t.layers),
    "depth": (lambda t: np.where(t.encoding == "amplitude", 0, 1), lambda t: np.where(t.encoding == "amplitude", 1, 0)),
    "expressibility": (lambda t: t.kl, lambda t: -t.kl),
    "entanglement": (lambda t: -t.von_neumann, lambda t: t.von_neumann),
    "entanglement_is_stronger": (lambda t: -t.von_neumann, lambda t: t.von_neumann),
    "recall_is_unmoved": (lambda t: 0 * t.kl, lambda t: 0.07 * t.kl),
    "measures_agree": (lambda t: 0 * t.kl + 64, lambda t: t.von_neumann),
    "strong_correlations": (lambda t: t.kl, lambda t: 0 * t.kl),
}
SWEEPS |= {f"{key}_control": SWEEPS[key] for key in ("second_layer", "depth", "expressibility", "entanglement")}
# The models whose times are short if the claim is true, and long if it is false.
QUICK = {
    "lgbm_trains_faster": ["skyline_lgbm"],
    "cp_trains_faster": ["cp_gcn"],
    "cp_predicts_faster": ["cp_gcn"],
    "qboost_predicts_faster": ["qboost"],
    "qboost_trains_slower": ["rf", "xgboost"],
    "xgboost_trains_fastest": ["xgboost"],
    "networks_predict_fastest": ["gcn", "cp_gcn"],
    "full_quantum_predicts_faster": ["cp_gcn_qboost"],
}
# The QSVM's and the VQC's seconds at each size, in the two worlds. The QUBO SVM takes under a second.
SCALING = {
    "time_growth": (lambda t: np.where(t.model == "qsvm", t.rows, t.rows**2), lambda t: t.rows**2),
    "qsvm_is_faster": (lambda t: np.where(t.model == "qsvm", 1, 2), lambda t: np.where(t.model == "qsvm", 2, 1)),
    "qubo_trains_fastest": (lambda t: 2, lambda t: 0.01),
}
WITHOUT_INTERVALS = ("table_1", "fewer_parameters", "table_2")


def write_ray_models(folder, key, runs):
    def flags_of(design, version, splits, kind):
        name, split = (design.name, "main") if kind == "flags" else (f"{design.name} {kind}", "balanced")
        return RAY_MODELS[key].flags(name, runs["first" if splits == Splits.DRAWS else "other"], split)

    folder.readings(flags_of)


def write_other_models(folder, key, runs):
    def family(file, names, side="first", split="main"):
        arrays = {stored: OTHER_MODELS[key].flags(name, runs[side], split) for stored, name in names.items()}
        np.savez(folder.data / "scores" / f"{file}.npz", **arrays)

    for model in made_up.MODELS[folder.study]:
        family(model, {"flagged": model})
    family("stack", {name: name for name in made_up.GRAPH_STACKS})
    family("hardware_anneal", {name: name for name in made_up.SOLVERS}, split="balanced")
    on_devices = [f"vqc, {device}, {setting}" for device in made_up.DEVICES for setting in ("exact", "device")]
    family("hardware_ibm", {name: name for name in on_devices}, split="balanced")
    family("readings_networks", {"gcn": "gcn", "cp_gcn": "cp_gcn"}, "other")
    family("readings_hybrids", {one.stored_name(h): h.name for one, h in product(OTHER_VERSIONS, HYBRIDS)}, "other")


def write_sweeps(folder, key, runs):
    rising = made_up.circuits().ansatz / 7
    circuits = made_up.circuits().assign(kl=rising, von_neumann=rising, meyer_wallach=-rising)
    folder.csv("circuits", circuits)
    fits = made_up.sweep("")[["ansatz", "encoding", "layers", "seed"]]
    if_true, if_false = (world(fits.merge(circuits)) for world in SWEEPS[key])

    def sweep_of(*names):
        is_true = np.array(runs["first" if Splits.DRAWS in names else "other"])[fits.seed]
        columns = [prefix + metric for prefix in ("", "unseen_") for metric in made_up.MACRO]
        return fits.assign(**dict.fromkeys(columns, np.where(is_true, if_true, if_false)))

    folder.sweeps(sweep_of)


def write_times(folder, key, runs):
    for model in made_up.MODELS[folder.study]:
        seconds = np.where(runs["first"], 0.1, 10) if model in QUICK[key] else np.ones(2)
        folder.csv(f"timings/{model}", pd.DataFrame({"train_seconds": seconds, "predict_seconds": seconds}))


def write_scaling(folder, key, runs):
    table = grid(model=["qsvm", "vqc"], rows=made_up.SIZES, is_true=runs["first"])
    if_true, if_false = (world(table) for world in SCALING[key])
    folder.csv("timings/scaling", table.assign(train_seconds=np.where(table.is_true, if_true, if_false)))


def write_shutdown(folder, key, runs):
    early, late = (Models(["any"], *worlds).flags("any", runs["first"]) for worlds in [(GOOD, POOR), (POOR, GOOD)])
    for model in ("rf", "xgboost", "qboost"):
        folder.model(model, np.where(made_up.STEPS < 43, early, late))


def write_exact(monkeypatch, folder, key, runs):
    scale = 1 if all(runs["first"]) else 1.1
    features = {"fraud": {}, "others": {}}
    for (group, statistic), values in TABLE_1.items():
        features[group][statistic] = dict(zip("abcdefg", scale * np.array(values)))
    folder.json("features", features)
    folder.json("cp_gcn", {"paper_size_parameters": int(4031 * scale)})
    for model in ("rf", "xgboost", "qboost"):
        monkeypatch.setitem(damico.SCORES, model, {"f2": 0.7 * scale, "precision": 0.7, "recall": 0.7})


def possible_verdicts(claim):
    verdicts = [HOLDS, FAILS] if claim.key in WITHOUT_INTERVALS else [HOLDS, FAILS, INCONCLUSIVE]
    return [*verdicts, DEPENDS] if len(claim.readings) > 1 else verdicts


@pytest.mark.parametrize("key", CLAIMS)
def test_each_rule_can_give_each_verdict(key, results, monkeypatch):
    claim = CLAIMS[key]
    writers = [
        (RAY_MODELS, write_ray_models),
        (OTHER_MODELS, write_other_models),
        (SWEEPS, write_sweeps),
        (QUICK, write_times),
        (SCALING, write_scaling),
        (["shutdown"], write_shutdown),
        (WITHOUT_INTERVALS, partial(write_exact, monkeypatch)),
    ]
    write, folder = next(write for keys, write in writers if key in keys), Folder(results, claim.evidence.study)
    for verdict in possible_verdicts(claim):
        write(folder, key, RUNS[verdict])
        expected = CONSISTENT if (key, verdict) == ("fewer_parameters", HOLDS) else verdict
        assert judge(claim, Study(folder.study)).verdict == expected


def test_other_data_tests_no_claim_but_keeps_the_measurements(results):
    for study in made_up.MODELS:
        Folder(results, study).features("synthetic")
    studies = {name: Study(name) for name in made_up.MODELS}
    judged = {key: judge(claim, studies[claim.evidence.study]) for key, claim in CLAIMS.items()}
    tested = {key: one.verdict for key, one in judged.items() if one.verdict != NOT_TESTABLE}
    assert tested == {"fewer_parameters": CONSISTENT, "table_2": FAILS}
    assert all(one.outcomes for one in judged.values())


def test_the_annealers_claim_needs_an_annealer(results):
    Folder(results, "ethereum").json("hardware_anneal", {"energy": {"simulated annealing": -3.0}})
    assert judge(CLAIMS["annealer_matches"], Study("ethereum")).verdict == NOT_TESTABLE


def test_only_the_authors_claims_are_counted():
    counted = {key for key, claim in CLAIMS.items() if claim.kind == Kind.AUTHORS}
    ours = {*QUICK, *SCALING, "table_2", "fewest_false_alarms", "strong_correlations"}
    assert not counted & ours
    assert not any(key.endswith("_control") for key in counted)


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ({"side": "above", "bound": -2}, HOLDS),
        ({"side": "below", "bound": 2}, HOLDS),
        ({"side": "above"}, INCONCLUSIVE),
        ({"side": "below"}, INCONCLUSIVE),
        ({"side": "above", "bound": 2}, FAILS),
        ({"side": "below", "bound": -2}, FAILS),
        ({"side": "above", "bound": 2, "tie": 1.1}, INCONCLUSIVE),
        ({"side": "above", "bound": 2, "tie": 1}, FAILS),
    ],
)
def test_the_whole_interval_decides(rule, verdict):
    assert Finding("", Estimate(np.linspace(-1, 1, 1001)), **rule).verdict == verdict


def test_a_claim_is_as_weak_as_its_weakest_part():
    mixes = ([HOLDS, HOLDS], [HOLDS, INCONCLUSIVE], [INCONCLUSIVE, FAILS])
    assert list(map(across_parts, mixes)) == [HOLDS, INCONCLUSIVE, FAILS]
    unsure, wrong = Finding("", Estimate(np.linspace(-9, 9, 1001)), "above"), Finding("", exactly(-1), "above")
    assert Outcome((), [unsure, wrong]).weakest is wrong


def test_a_verdict_depends_on_just_what_changes_it():
    outcomes = [
        Outcome(reading, [Finding("", exactly(-1 if SCALED in reading else 1), "above")])
        for reading in crossed([SCALED], [UNSEEN_ROWS])
    ]
    assert Judgement(CLAIMS["bagging"], outcomes, "published", is_comparable=True).depends_on == ["scaling"]
