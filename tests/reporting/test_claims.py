"""Each claim measures the right metric of the right models, under the right reading, against the right bound.

No two made-up results are alike, and the expected values are worked out here, so any swap shows.
"""

from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.stats import linregress, pearsonr

from stages.elliptic.report.readings import EMBEDDINGS_ALONE, TIME_STEP
from stages.ethereum.readings.plan import Splits
from stages.ethereum.report import readings
from stages.ethereum.report.paper import TABLE_1
from stages.report.estimates import estimate
from stages.report.verdicts import PAPERS
from stages.runner.params import all_params
from stages.runner.study import Study
from tests.reporting import made_up
from tests.reporting.made_up import ANSWERS, BAGS, CLASSICAL, ENCODINGS, QUANTUM, flags, metrics, metrics_of

CLAIMS = {claim.key: claim for paper in PAPERS for claim in paper.claims}
RIVALS = [*CLASSICAL, "vqc", "qubo_svm"]
QUANTUM_METAS = ["lgbm > qsvm", "lgbm > vqc", "lgbm > qubo_svm", "vqc > qsvm"]
STACKS = [stack for stack in made_up.STACKS if stack.endswith(("> lgbm", "> logistic"))] + QUANTUM_METAS
ALL_BAGS = [bag for pair in BAGS.values() for bag in pair]
CHANGES = {
    readings.NOTEBOOK_READOUT: ("notebook readout", ["vqc"]),
    readings.SAMPLED_KERNEL: ("sampled kernel", ["qsvm"]),
    readings.SCALED: ("scaled", ["svm", "logistic", "vqc"]),
}


def above(value, bound=0, tie=0):
    return {"value": value, "side": "above", "bound": bound, "tie": tie}


def below(value, bound=0, tie=0):
    return above(value, bound, tie) | {"side": "below"}


def splits_of(reading):
    return "main" if readings.AUTHORS_SPLIT in reading else "draws"


def version_of(reading, name):
    changed = [
        version for key, (version, models) in CHANGES.items() if key in reading and any(m in name for m in models)
    ]
    return changed[0] if changed else "as set"


@cache
def unseen(shift, balanced):
    accounts = np.roll(made_up.ACCOUNTS, -shift)
    met, marks = {account % 315 for account in accounts[600:]}, []
    for account in accounts[:600][made_up.IS_BALANCED] if balanced else accounts[:600]:
        marks.append(account % 315 not in met)
        met.add(account % 315)
    return marks


@cache
def ray(reading, name, kind="flags"):
    splits, split = splits_of(reading), "main" if kind == "flags" else "balanced"
    marks = np.array([unseen(shift, split == "balanced") for shift in made_up.SHIFTS[Splits(splits)]])
    flagged = flags("ethereum", (name, version_of(reading, name), splits, kind), split)
    return metrics_of(flagged, ANSWERS[split], marks if readings.UNSEEN_ROWS in reading else True)


def model_claims(reading):
    def each(metric, names):
        return [ray(reading, name)[metric] for name in names]

    def one(name, metric="macro_f1"):
        return ray(reading, name)[metric]

    def lead(metric, names, others, tie):
        return above(max(each(metric, names)) - max(each(metric, others)), tie=tie)

    holding = each("recall", [stack for stack in STACKS if "qsvm" in stack and "qubo" not in stack])
    without = each("recall", [stack for stack in STACKS if "qsvm" not in stack])
    stack_lead = (min if readings.EVERY_STACK in reading else max)(holding) - max(without)
    if readings.AVERAGE_STACK in reading:
        stack_lead = np.mean(holding) - np.mean(without)
    quantum = [stack for stack in STACKS if any(model in stack for model in BAGS)]
    tenth = sorted(each("macro_f1", quantum))[-10]
    baseline = "svm" if readings.SVM_BASELINE in reading else "lgbm"
    on_qubo = [stack for stack in STACKS if "qubo" in stack.split(">")[0]]
    return {
        "qsvm_ensembles_miss_fewest": [
            above(stack_lead, tie=0.005),
            lead("recall", BAGS["qsvm"], BAGS["vqc"] + BAGS["qubo_svm"], 0.005),
        ],
        "fewest_missed": [lead("recall", ["qsvm"], RIVALS, 0.005)],
        "fewest_false_alarms": [lead("precision", ["qsvm"], RIVALS, 0.02)],
        "classical_recall": [
            above(np.mean(each(metric, CLASSICAL)) - np.mean(each(metric, ["qsvm", "vqc"])))
            for metric in ("macro_recall", "macro_f1")
        ],
        "quantum_not_ahead": [below(max(each("macro_f1", QUANTUM)) - max(each("macro_f1", CLASSICAL)), 0.02)],
        "qubo_is_best": [
            lead("macro_f1", ["qubo_svm"], QUANTUM[:-1], 0.02),
            lead("macro_f1", BAGS["qubo_svm"], BAGS["qsvm"] + BAGS["vqc"], 0.02),
        ],
        "stacking_helps": [
            above(one(stack, metric) - one(baseline, metric))
            for stack, metric in product(["lgbm + qsvm > logistic", "vqc > lgbm"], ["macro_f1", "f1"])
        ],
        "ten_best": [
            above(tenth - max(each("macro_f1", others)), tie=0.02) for others in (set(STACKS) - set(quantum), ALL_BAGS)
        ],
        "qubo_dominates": [
            below(np.mean([abs(one(stack) - one("qubo_svm")) for stack in stacks]), 0.02)
            for stacks in (on_qubo, ["lgbm > qubo_svm"])
        ],
        "bagging": [below(max(each("macro_f1", bags)) - one(model), 0.02) for model, bags in BAGS.items()],
    }


def caught_at_qsvms_alarms(reading, name):
    qsvm, model = (flags("ethereum", (one, "as set", splits_of(reading), "flags")) for one in ("qsvm", name))
    fraud, caught = ANSWERS["main"], []
    for theirs, scores in zip(qsvm, made_up.scores_from(model)):
        allowed = [cut for cut in scores if (scores[~fraud] >= cut).sum() <= theirs[~fraud].sum()]
        caught.append((scores[fraud] >= min(allowed)).mean())
    return np.mean(caught)


def noise_claims(reading):
    def f1(name, kind):
        return ray(reading, name, kind)["macro_f1"]

    return {
        "noise_hurts_vqc": [above(f1("vqc", "exact") - f1("vqc", "noisy"))],
        "noise_spares_stack": [below(f1("vqc > lgbm", "exact") - f1("vqc > lgbm", "noisy"), 0.02)],
        "stack_gains_under_noise": [above(f1("vqc > lgbm", "noisy") - f1("vqc", "noisy"), 0.22)],
    }


def circuit_claims(sweep, prefix=""):
    means = made_up.sweep(sweep).groupby(["encoding", "layers", "ansatz"]).mean()
    circuits = made_up.circuits().set_index(["encoding", "layers", "ansatz"]).sort_index()
    circuits["expressibility"] = -circuits.kl

    def scores(encoding, layers, metric="macro_f1"):
        return means[prefix + metric][encoding, layers]

    def r(encoding, column, metric="macro_f1"):
        return np.mean([pearsonr(circuits[column][encoding, n], scores(encoding, n, metric)).statistic for n in (1, 2)])

    def upper_half(encoding, layers, column):
        return circuits[column][encoding, layers].rank() > made_up.CIRCUITS / 2

    def recall_change(encoding, layers):
        recall, upper = scores(encoding, layers, "macro_recall"), upper_half(encoding, layers, "expressibility")
        return recall[upper].mean() - recall[~upper].mean()

    def falls(column):
        return [below(r(e, column, metric)) for metric in ("macro_f1", "macro_precision") for e in ENCODINGS]

    sizes = {"expressibility": [0.62, 0.61, 0.74], "von_neumann": [0.84, 0.82, 0.84]}
    return {
        "second_layer": [below(scores(e, 2).mean() - scores(e, 1).mean()) for e in ENCODINGS],
        "depth": [
            above((scores(e, 2) - scores("amplitude", 2))[upper_half(e, 2, "two_qubit_gates")].mean())
            for e in ("z", "zz")
        ],
        "expressibility": falls("expressibility"),
        "entanglement": falls("von_neumann"),
        "recall_is_unmoved": [below(abs(recall_change(e, 1) + recall_change(e, 2)) / 2, 0.02) for e in ENCODINGS],
        "entanglement_is_stronger": [below(np.mean([r(e, "von_neumann") - r(e, "expressibility") for e in ENCODINGS]))],
        "measures_agree": [below(abs(r(e, "von_neumann") - r(e, "meyer_wallach")), 0.1) for e in ENCODINGS],
        "strong_correlations": [
            above(abs(r(e, column)), least) for column, bounds in sizes.items() for e, least in zip(ENCODINGS, bounds)
        ],
    }


def sweep_claims(reading):
    name = f"{version_of(reading, 'vqc')} {splits_of(reading)}"
    return circuit_claims("ansatz" if name == "as set main" else name, "unseen_" * (readings.UNSEEN_ROWS in reading))


def elliptic_claims(reading):
    def f2(model):
        if model in ("gcn_rf", "cp_gcn_rf", "cp_gcn_qboost") and reading:
            time_step = "other time step" if TIME_STEP in reading else "time step as set"
            model += f" | {time_step} | {'embeddings alone' if EMBEDDINGS_ALONE in reading else 'with features'}"
        return metrics("elliptic", f"other {model}" if model in ("gcn", "cp_gcn") and TIME_STEP in reading else model)[
            "f2"
        ]

    networks, trees = [f2("gcn"), f2("cp_gcn")], [f2("rf"), f2("xgboost"), f2("qboost")]
    best = max(*networks, *trees, f2("cp_gcn_qboost"))
    return {
        "best_score": [above(f2("cp_gcn_rf"), 0.728)],
        "hybrid_matches_classical": [above(f2("cp_gcn_rf") - f2("gcn_rf"), -0.02)],
        "hybrids_lead": [above(f2(hybrid) - best, tie=0.02) for hybrid in ("gcn_rf", "cp_gcn_rf")],
        "cp_matches": [above(f2("cp_gcn") - f2("gcn"), -0.02)],
        "qboost_leads": [above(f2("qboost") - f2(rival), tie=0.02) for rival in ("rf", "xgboost")],
        "networks_trail": [below(max(networks) - min(trees), tie=0.02)],
    }


def timing_claims():
    by_size = made_up.scaling().groupby(["model", "rows"]).train_seconds.mean()

    def exponent(model):
        return linregress(np.log(by_size[model].tail(3).index), np.log(by_size[model].tail(3))).slope

    def seconds(model, column, study="elliptic"):
        network = {"gcn_rf": "gcn", "cp_gcn_rf": "cp_gcn", "cp_gcn_qboost": "cp_gcn"}.get(model)
        return made_up.timings(study, model)[column].mean() + (seconds(network, column) if network else 0)

    def faster(column, quick, slow):
        return [below(seconds(one, column) / seconds(other, column), 1) for one in quick for other in slow]

    train, predict, annealed = "train_seconds", "predict_seconds", made_up.timings("ethereum", "qubo_svm")
    gcn, lgbm = (seconds(f"skyline_{model}", train, "ethereum_graph") for model in ("gcn", "lgbm"))
    return {
        "time_growth": [below(exponent("qsvm"), 1.3), above(exponent("vqc"), 1.3)],
        "qsvm_is_faster": [above(by_size["vqc", 80] / by_size["qsvm", 80], 1)],
        "qubo_trains_fastest": [above(by_size[model, 20] / annealed[train].median(), 1) for model in ("qsvm", "vqc")],
        "lgbm_trains_faster": [above(gcn / lgbm, 1)],
        "cp_trains_faster": faster(train, ["cp_gcn"], ["gcn"]),
        "cp_predicts_faster": faster(predict, ["cp_gcn"], ["gcn"]),
        "qboost_predicts_faster": faster(predict, ["qboost"], ["rf", "xgboost"]),
        "qboost_trains_slower": faster(train, ["rf", "xgboost"], ["qboost"]),
        "xgboost_trains_fastest": faster(train, ["xgboost"], ["gcn", "cp_gcn", "rf", "qboost"]),
        "networks_predict_fastest": faster(predict, ["gcn", "cp_gcn"], ["rf", "xgboost", "qboost"]),
        "full_quantum_predicts_faster": faster(predict, ["cp_gcn_qboost"], ["gcn_rf", "cp_gcn_rf"]),
    }


def claims_with_one_reading():
    def balanced(name):
        return metrics("ethereum", name, "balanced")["macro_f1"]

    def graph(name, metric="macro_f1"):
        return metrics("ethereum_graph", name)[metric]

    def fall(model):
        flagged, later = flags("elliptic", model), made_up.STEPS >= 43
        return metrics_of(flagged, ANSWERS["main"], ~later)["f2"] - metrics_of(flagged, ANSWERS["main"], later)["f2"]

    table_2 = [(0.679, 0.878, 0.705), (0.706, 0.647, 0.737), (0.726, 0.689, 0.717)]
    return {f"{key}_control": findings for key, findings in circuit_claims("ansatz_control").items()} | {
        "table_1": [below(1 - 1 / np.max(list(TABLE_1.values())), 0.001)],
        "annealer_matches": [below(abs(balanced("D-Wave QPU") - balanced("simulated annealing")), 0.02)],
        "noise_hurts_on_each_device": [
            above(balanced(f"vqc, {device}, exact") - balanced(f"vqc, {device}, device")) for device in made_up.DEVICES
        ],
        "ensembles_match_gcn": [above(graph(stack) - graph("gcn"), -0.02) for stack in made_up.GRAPH_STACKS],
        "skyline": [
            above(graph("skyline_lgbm", "recall") - graph("skyline_gcn", "recall"), -0.02),
            below(graph("skyline_lgbm", "precision") - graph("skyline_gcn", "precision")),
        ],
        "fewer_parameters": [below(1 - 4031 / 11902 - 0.66, 0.005)],
        "shutdown": [above(fall(model)) for model in ("rf", "xgboost", "qboost")],
        "table_2": [below(abs(f2 - 5 / (1 / precision + 4 / recall)), 0.02) for f2, precision, recall in table_2],
        **timing_claims(),
    }


def equal_alarms(reading):
    best = max(caught_at_qsvms_alarms(reading, name) for name in RIVALS)
    return {"fewest_missed_at_equal_alarms": [above(caught_at_qsvms_alarms(reading, "qsvm") - best, tie=0.005)]}


def test_every_claim_measures_what_it_says_under_every_reading(results):
    studies, fixed = {name: Study(name) for name in made_up.MODELS}, claims_with_one_reading()
    groups = [cache(group) for group in (model_claims, noise_claims, sweep_claims, elliptic_claims, equal_alarms)]
    for key, claim in CLAIMS.items():
        group = next((group for group in groups if key in group(())), lambda reading: fixed)
        for reading in claim.readings:
            findings = claim.measure(studies[claim.evidence.study], reading)
            found = [above(one.estimate.value, one.bound, one.tie) | {"side": one.side} for one in findings]
            assert found == [pytest.approx(one) for one in group(reading)[key]], (key, reading)


def test_the_time_step_reading_means_the_same_whatever_is_set(results):
    def lead(reading):
        return CLAIMS["cp_matches"].measure(Study("elliptic"), reading)[0].estimate.value

    before = lead(()), lead((TIME_STEP,))
    all_params()["elliptic"]["time_step"] = True
    assert (lead((TIME_STEP,)), lead(())) == before


def test_elliptic_intervals_resample_whole_steps(results):
    right_in_early_steps = ANSWERS["main"] & (made_up.STEPS < 43)
    widths = {}
    for study in ("elliptic", "ethereum"):
        np.savez(results / "data" / study / "scores/rf.npz", flagged=right_in_early_steps[None])
        widths[study] = np.ptp(estimate(Study(study), "rf", "recall").interval)
    assert widths["elliptic"] > 3 * widths["ethereum"]
