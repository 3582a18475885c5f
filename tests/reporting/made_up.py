"""Stored results for all three studies, in which every model, seed, split and metric differs from the others."""

import json
import shutil
from functools import cache
from itertools import product
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd
from ruamel.yaml import YAML

from stages.elliptic.readings import plan as elliptic_plan
from stages.ethereum import lineup
from stages.ethereum.readings.plan import (
    SWEEP_READINGS,
    VQC_VERSIONS,
    Splits,
    Version,
    needs_sigma,
    stored_name,
    version_that_applies,
)
from stages.fraud_tables.lineup import TITLES as OTHER_TABLES_MODELS

ROOT = Path(__file__).resolve().parents[2]
# Each account has a twin with the same features. Every split has the same classes at the same places.
ACCOUNTS = np.arange(630)
FEATURES = (ACCOUNTS % 315)[:, None].astype(float)
SHIFTS = {Splits.MAIN: [0, 0], Splits.DRAWS: [60, 150]}
IS_BALANCED = np.arange(600) % 3 != 2
ANSWERS = {"main": np.arange(600) % 3 == 0, "balanced": np.arange(400) % 2 == 0}
STEPS = 40 + np.arange(600) // 100
CLASSICAL = ["svm", "logistic", "lgbm", "rf", "xgboost"]
QUANTUM = ["qsvm", "qsvm_z", "qsvm_amplitude", "vqc", "vqc_z", "vqc_amplitude", "qubo_svm"]
MODELS = {
    "ethereum": [*CLASSICAL, *QUANTUM, "detector"],
    "ethereum_graph": [*CLASSICAL, "qsvm", "vqc", "qubo_svm", "gcn", "cp_gcn", "skyline_lgbm", "skyline_gcn"],
    "elliptic": ["gcn", "cp_gcn", "rf", "xgboost", "qboost", "gcn_rf", "cp_gcn_qboost", "cp_gcn_rf", "detector"],
}
STACKS = [stack.name for stack in lineup.STACKS]
BAGS = {model: [f"{model} bag, majority", f"{model} bag, f1"] for model in ("qsvm", "vqc", "qubo_svm")}
GRAPH_STACKS = ["gcn > qsvm + lgbm > logistic", "qsvm + lgbm > logistic"]
DEVICES = ["fake_belem", "fake_geneva"]
SOLVERS = ["D-Wave QPU", "simulated annealing"]
ENCODINGS = ["z", "zz", "amplitude"]
CIRCUITS = 8
MACRO = ["macro_precision", "macro_recall", "macro_f1"]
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
    return metrics_of(flags(study, model, split), ANSWERS[split])


def metrics_of(flagged, fraud, counted=True):
    """The textbook formulas, averaged over the seeds."""
    tp, fp, fn, tn = (
        (counted & (flagged == flag) & (fraud == label)).sum(axis=1) for flag, label in [(1, 1), (1, 0), (0, 1), (0, 0)]
    )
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
    table = grid(ansatz=range(CIRCUITS), encoding=ENCODINGS, layers=[1, 2], source=["published"])
    return with_random(table, "circuits", ["kl", "von_neumann", "meyer_wallach", "two_qubit_gates", "parameters"])


def sweep(name):
    table = grid(ansatz=range(CIRCUITS), encoding=ENCODINGS, layers=[1, 2], seed=[0, 1])
    return with_random(table, name, [*metrics("", ""), *(f"unseen_{metric}" for metric in MACRO)])


def scores_from(flagged):
    """Fraud ranks first among the flagged rows, and last among the others."""
    return np.where(flagged, 1, -1) * np.where(ANSWERS["main"], 2, 1) * np.linspace(1, 1.5, 600)


def random_flags(design, version, splits, kind):
    return flags("ethereum", (design.name, str(version), str(splits), kind), "main" if kind == "flags" else "balanced")


def tuned(name):
    table = grid(model=TUNED if name == "tuned" else DETECTORS, split=["main", "draws/0", "draws/1", "draws/2"])
    return with_random(table, name, [*metrics("", ""), "real_precision", "recall_at_0.01", "recall_at_0.001"])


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
        np.savez(self.data / "features.npz", source=source, X=FEATURES, **steps)

    def splits(self):
        np.save(self.data / "labels.npy", (ACCOUNTS % 3 == 0).astype(int)[: 600 if self.study == "elliptic" else None])
        for name, balanced_name, shift in [
            ("main", "balanced", 0),
            ("skyline", "skyline/balanced", 0),
            *((f"readings/{n}", f"readings/{n}/balanced", shift) for n, shift in enumerate(SHIFTS[Splits.DRAWS])),
        ]:
            test, train = np.split(np.roll(ACCOUNTS, -shift), [600])
            for folder, rows in {name: test, balanced_name: test[IS_BALANCED]}.items():
                (self.data / "splits" / folder).mkdir(parents=True)
                np.save(self.data / "splits" / folder / "answers.npy", rows % 3 == 0)
                np.savez(self.data / "splits" / folder / "rows.npz", known=ACCOUNTS, train=train, test=rows)
        counts = {"fraud": 200, "others": 400, "others_equal_to_a_training_row": 3}
        parts = dict.fromkeys(["train", "validation", "test"], counts)
        self.json("split", dict.fromkeys(["main", "network", "skyline"], parts))
        group = {"rows": 300} | dict.fromkeys(["mean", "std"], dict.fromkeys("abcdefg", 1.0))
        self.json("features", {"rows": 600, "edges": 900, "fraud": group, "others": group})

    def model(self, name, flagged=None):
        flagged = flags(self.study, name) if flagged is None else flagged
        np.savez(self.data / "scores" / f"{name}.npz", flagged=flagged, score=flagged - 0.5)
        facts = {"validation_f2": 0.5, "chosen": "defaults", "paper_size_parameters": PARAMETERS.get(name)}
        self.json(name, metrics(self.study, name) | facts)
        self.csv(f"timings/{name}", timings(self.study, name))

    def family(self, name, members, split="main"):
        np.savez(self.data / "scores" / f"{name}.npz", **{one: flags(self.study, one, split) for one in members})
        self.csv(name, pd.DataFrame([{"model": one} | metrics(self.study, one, split) for one in members]))

    def readings(self, flags_of=random_flags):
        """`flags_of` takes a design, a version, the kind of splits, and "flags", "exact" or "noisy"."""
        files = {"readings": {}, "readings_qubo": {}, "readings_noise": {}}
        for design, version, splits in product(lineup.IN_READINGS, Version, Splits):
            if version_that_applies(version, design.members) == version:
                file = files["readings_qubo" if needs_sigma(version, design.members) else "readings"]
                flagged = file[stored_name(design.name, version, splits)] = flags_of(design, version, splits, "flags")
                if version == Version.AS_SET and design in lineup.SIDE_BY_SIDE:
                    file[stored_name(design.name, version, splits, "scores")] = scores_from(flagged)
        for key in product([lineup.VQC, lineup.VQC_LGBM], VQC_VERSIONS, Splits, ["exact", "noisy"]):
            files["readings_noise"][stored_name(key[0].name, *key[1:])] = flags_of(*key)
        for name, arrays in files.items():
            np.savez(self.data / "scores" / f"{name}.npz", **arrays)

    def sweeps(self, sweep_of=lambda *names: sweep(" ".join(names))):
        """`sweep_of` takes a stage's name, or a version and the kind of splits."""
        for name in ("ansatz", "ansatz_control"):
            self.csv(name, sweep_of(name))
        others = [sweep_of(one.version, one.splits).assign(**vars(one)) for one in SWEEP_READINGS]
        self.csv("readings_ansatz", pd.concat(others))


def other_tables(folder, names=("first", "second", "third")):
    folder.features("published")
    folder.json("features", {"tables": {name: {"rows": 900, "fraud": 90} for name in names}})
    sizes = {"train": {"fraud": 60, "others": 260}}
    folder.json("split", {f"{name}/{size}/0": sizes for name in names for size in (320, 3200)})
    cells = grid(table=names, train_rows=[320, 3200], draw=[0, 1], model=list(OTHER_TABLES_MODELS))
    folder.csv("compare", with_random(cells, "compare", ["pr_auc"]))
    folder.csv("timings/compare", with_random(cells, "timings", ["seconds"]))


def write_results(root):
    shutil.copy(ROOT / "params.yaml", root)
    params = YAML(typ="safe").load(root / "params.yaml")
    YAML(typ="safe").dump(params | {"seeds": 2, "readings": params["readings"] | {"draws": 2}}, root / "params.yaml")
    for study, models in MODELS.items():
        folder = Folder(root, study)
        folder.features("published")
        folder.splits()
        for model in models:
            folder.model(model)
    Folder(root, "ethereum_graph").family("stack", GRAPH_STACKS)
    others = {model: flags("elliptic", f"other {model}") for model in ("gcn", "cp_gcn")}
    np.savez(root / "data/elliptic/scores/readings_networks.npz", **others)
    hybrids = [one.stored_name(hybrid) for one in elliptic_plan.OTHER_VERSIONS for hybrid in elliptic_plan.HYBRIDS]
    Folder(root, "elliptic").family("readings_hybrids", hybrids)

    other_tables(Folder(root, "fraud_tables"))
    folder = Folder(root, "ethereum")
    folder.readings()
    folder.sweeps()
    folder.family("stack", [stack for stack in STACKS if "qubo" not in stack])
    folder.family("stack_qubo", [stack for stack in STACKS if "qubo" in stack])
    for model, bags in BAGS.items():
        folder.family(f"bag_{model}", bags)
    runs = map(", ".join, product(["vqc", "vqc_lgbm"], DEVICES, ["exact", "device", "mitigated"]))
    folder.family("hardware_ibm", list(runs), "balanced")
    kernel = ["device_error", "mitigated_error", "device_diagonal", "mitigated_diagonal", "exact_off_diagonal"]
    facts = {"run_on": "simulated noise", "encoding": "zz", "kernel": dict.fromkeys(kernel, 0.1)}
    folder.json("hardware_ibm", {"devices": dict.fromkeys(DEVICES, facts)})
    folder.family("hardware_anneal", SOLVERS, "balanced")
    folder.json("hardware_anneal", {"energy": dict.fromkeys(SOLVERS, -3.0)})
    folder.csv("timings/scaling", scaling())
    folder.csv("circuits", circuits())
    points = grid(point=["small", "defaults"], split=["main", "draws/0", "draws/1"], was_chosen=[True])
    folder.csv("lgbm_grid", with_random(points, "lgbm_grid", ["pr_auc", "tied_at_top"]))
    for name in ("tuned", "detector"):
        folder.csv(name, tuned(name))
