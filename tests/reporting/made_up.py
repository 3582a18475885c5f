"""Stored results for all three studies, in which every model, seed, split and metric differs from the others."""

import json
from functools import cache
from itertools import product
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd

ANSWERS = {"main": np.arange(600) % 3 == 0, "balanced": np.arange(600) % 2 == 0}
STEPS = 40 + np.arange(600) // 100
CLASSICAL = ["svm", "logistic", "lgbm", "rf", "xgboost"]
QUANTUM = ["qsvm", "qsvm_z", "qsvm_amplitude", "vqc", "vqc_z", "vqc_amplitude", "qubo_svm"]
MODELS = {
    "ethereum": [*CLASSICAL, *QUANTUM, "detector"],
    "ethereum_graph": [*CLASSICAL, "qsvm", "vqc", "qubo_svm", "gcn", "cp_gcn", "skyline_lgbm", "skyline_gcn"],
    "elliptic": ["gcn", "cp_gcn", "rf", "xgboost", "qboost", "gcn_rf", "cp_gcn_qboost", "cp_gcn_rf", "detector"],
}
CLASSICAL_STACKS = ["svm > lgbm", "lgbm + svm > logistic"]
QUANTUM_STACKS = ["lgbm + qsvm > logistic", "vqc > lgbm", "vqc > qsvm", "svm > vqc"]
QUBO_AS_BASE = ["qubo_svm > lgbm", "svm + qubo_svm > logistic"]
QUBO_AS_META = ["svm > qubo_svm", "qubo_svm > qubo_svm"]
BAGS = {model: [f"{model} bag, majority", f"{model} bag, f1"] for model in ("qsvm", "vqc", "qubo_svm")}
GRAPH_STACKS = ["gcn > qsvm + lgbm > logistic", "qsvm + lgbm > logistic"]
DEVICES = ["fake_belem", "fake_geneva"]
ENCODINGS = ["z", "zz", "amplitude"]
SIZES = [10, 20, 40, 80]
PARAMETERS = {"gcn": 11902, "cp_gcn": 4031}
TUNED = [*CLASSICAL, "qsvm", "vqc", "qubo_svm", "qsvm_z", "lgbm + qsvm", "lgbm + qsvm_z", "lgbm + svm"]
DETECTORS = ["detector", "detector without qsvm"]


def random_for(*names):
    return np.random.default_rng(crc32(repr(names).encode()))


def flags(study, model, split="main"):
    """Two seeds' predictions."""
    random, answers = random_for(study, model), ANSWERS[split]
    chance = np.where(answers, random.uniform(0.4, 0.95), random.uniform(0.02, 0.4))
    return random.random((2, len(answers))) < chance


@cache
def metrics(study, model, split="main"):
    """The textbook formulas, averaged over the seeds."""
    flagged, fraud = flags(study, model, split), ANSWERS[split]
    tp, fp = flagged[:, fraud].sum(axis=1), flagged[:, ~fraud].sum(axis=1)
    fn, tn = fraud.sum() - tp, (~fraud).sum() - fp
    precision, recall, other_precision, other_recall = tp / (tp + fp), tp / (tp + fn), tn / (tn + fn), tn / (tn + fp)
    f1 = 2 / (1 / precision + 1 / recall)
    by_seed = {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "precision": precision, "recall": recall, "f1": f1}
    by_seed["f2"] = 5 / (1 / precision + 4 / recall)
    by_seed["macro_precision"] = (precision + other_precision) / 2
    by_seed["macro_recall"] = (recall + other_recall) / 2
    by_seed["macro_f1"] = (f1 + 2 / (1 / other_precision + 1 / other_recall)) / 2
    return {name: values.mean() for name, values in by_seed.items()} | {"pr_auc": precision.mean() * 0.9}


def with_random(table, name, columns):
    return table.assign(**{column: random_for(name, column).uniform(0.1, 1, len(table)) for column in columns})


def grid(**values):
    return pd.DataFrame(product(*values.values()), columns=list(values))


def timings(study, model):
    return with_random(grid(seed=range(3)), (study, model), ["train_seconds", "predict_seconds"])


def scaling():
    table = grid(model=["qsvm", "vqc"], rows=SIZES, generated_rows=[0, 0])
    return with_random(table, "scaling", ["train_seconds", "predict_seconds"])


def circuits():
    table = grid(ansatz=range(5), encoding=ENCODINGS, layers=[1, 2], source=["published"])
    return with_random(table, "circuits", ["kl", "von_neumann", "meyer_wallach", "two_qubit_gates", "parameters"])


def sweep(name):
    table = grid(ansatz=range(5), encoding=ENCODINGS, layers=[1, 2], seed=[0, 1])
    return with_random(table, name, list(metrics("", "")))


def tuned(name):
    table = grid(model=TUNED if name == "tuned" else DETECTORS, split=["main", "draws/0", "draws/1", "draws/2"])
    return with_random(table, name, [*metrics("", ""), "real_precision", "recall_at_0.01"])


class Folder:
    def __init__(self, root: Path, study: str):
        self.study, self.data, self.reports = study, root / "data" / study, root / "reports" / study
        for path in (self.data / "scores", self.reports / "metrics", self.reports / "timings"):
            path.mkdir(parents=True, exist_ok=True)

    def json(self, name, content):
        (self.reports / "metrics" / f"{name}.json").write_text(json.dumps(content))

    def csv(self, name, table):
        table.to_csv(self.reports / f"{name}.csv", index=False)

    def features(self, source):
        steps = {"step": STEPS} if self.study == "elliptic" else {}
        np.savez(self.data / "features.npz", source=source, **steps)

    def splits(self):
        rows = np.arange(len(STEPS))
        np.save(self.data / "labels.npy", ANSWERS["main"].astype(int))
        for name, answers in ANSWERS.items():
            (self.data / "splits" / name).mkdir(parents=True)
            np.save(self.data / "splits" / name / "answers.npy", answers)
            np.savez(self.data / "splits" / name / "rows.npz", known=rows, train=rows[:0], test=rows)
        counts = {"fraud": 200, "others": 400, "others_equal_to_a_training_row": 3}
        parts = dict.fromkeys(["train", "validation", "test"], counts)
        self.json("split", dict.fromkeys(["main", "network", "skyline"], parts))
        group = {"rows": 300} | dict.fromkeys(["mean", "std"], dict.fromkeys("abcdefg", 1.0))
        self.json("features", {"rows": 600, "edges": 900, "fraud": group, "others": group})

    def model(self, name):
        flagged = flags(self.study, name)
        np.savez(self.data / "scores" / f"{name}.npz", flagged=flagged, score=flagged - 0.5)
        facts = {"validation_f2": 0.5, "chosen": "defaults", "paper_size_parameters": PARAMETERS.get(name)}
        self.json(name, metrics(self.study, name) | facts)
        self.csv(f"timings/{name}", timings(self.study, name))

    def family(self, name, members, split="main"):
        np.savez(self.data / "scores" / f"{name}.npz", **{one: flags(self.study, one, split) for one in members})
        self.csv(name, pd.DataFrame([{"model": one} | metrics(self.study, one, split) for one in members]))


def write_results(root):
    for study, models in MODELS.items():
        folder = Folder(root, study)
        folder.features("published")
        folder.splits()
        for model in models:
            folder.model(model)
    Folder(root, "ethereum_graph").family("stack", GRAPH_STACKS)

    folder = Folder(root, "ethereum")
    folder.family("stack", CLASSICAL_STACKS + QUANTUM_STACKS)
    folder.family("stack_qubo", QUBO_AS_BASE + QUBO_AS_META)
    for model, bags in BAGS.items():
        folder.family(f"bag_{model}", bags)
    runs = map(", ".join, product(["vqc", "vqc_lgbm"], DEVICES, ["exact", "device", "mitigated"]))
    folder.family("hardware_ibm", list(runs), "balanced")
    kernel = ["device_error", "mitigated_error", "device_diagonal", "mitigated_diagonal", "exact_off_diagonal"]
    facts = {"run_on": "simulated noise", "encoding": "zz", "kernel": dict.fromkeys(kernel, 0.1)}
    folder.json("hardware_ibm", {"devices": dict.fromkeys(DEVICES, facts)})
    folder.family("hardware_anneal", ["simulated annealing"], "balanced")
    folder.json("hardware_anneal", {"energy": {"simulated annealing": -3.0}})
    folder.csv("timings/scaling", scaling())
    folder.csv("circuits", circuits())
    for name in ("ansatz", "ansatz_control"):
        folder.csv(name, sweep(name))
    for name in ("tuned", "detector"):
        folder.csv(name, tuned(name))
