"""The tuned protocol and the detector, on the main split and on each fresh draw."""

from typing import Any

import pandas as pd

from qfraud.core.errors import check_number
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.metrics import at_prevalence, recall_at, summarise
from qfraud.evaluation.runs import Run
from qfraud.models.account_signals import find_account_columns
from qfraud.models.candidates import detector_candidates, tuning_candidates
from qfraud.models.catalogue import make_model
from qfraud.models.detector import FraudDetector
from qfraud.models.fitting import fit_and_score
from stages.runner.params import param, seeds
from stages.runner.study import Study

SINGLES = ("svm", "logistic", "lgbm", "rf", "xgboost", "qsvm", "vqc", "qubo_svm")


def main(name: str) -> None:
    study, settings = Study("ethereum"), param("tuned")
    check_number("tuned.real_prevalence", settings["real_prevalence"], below=1)
    names = study.features["names"].tolist()
    models = (_tuned if name == "tuned" else _detectors)(settings["prevalence"], names, len(study.split().train))
    draws = sorted(int(folder.name) for folder in (study.data / "splits" / "draws").iterdir())
    points = [("main", seed) for seed in (seeds() if name == "detector" else [0])]
    points += [(f"draws/{draw}", draw) for draw in draws]
    tasks: dict[tuple[str, str, int], tuple[Any, ...]] = {}
    for split, seed in points:
        X, y, test = study.arrays(split)
        frames = pd.DataFrame(X, columns=names), y, pd.DataFrame(test, columns=names)
        tasks |= {(title, split, seed): (model, seed, *frames) for title, model in models.items()}
    runs = dict(zip(tasks, run_tasks(fit_and_score, tasks.values(), name)))

    rows: list[dict[str, Any]] = [
        {"model": title, "split": split, "seed": seed} | _measure(study, run, split, settings)
        for (title, split, seed), run in runs.items()
    ]
    study.write_rows(name, rows)
    fresh = {
        title: summarise([{"f1": r["f1"]} for r in rows if r["model"] == title and r["split"] != "main"])
        for title in models
    }
    if name == "detector":
        study.save_model(
            name, [runs[name, split, seed] for split, seed in points if split == "main"], fresh_draws=fresh[name]
        )
    else:
        study.write_metrics(name, {"fresh_draws_f1": {title: summary["f1"] for title, summary in fresh.items()}})


def _tuned(prevalence: float, names: list[str], rows: int) -> dict[str, Any]:
    def grid(model: str, columns: Any = None) -> dict[str, Any]:
        fixed = {"feature_map": "z"} if model == "qsvm_z" else {}
        candidates = tuning_candidates(model.removesuffix("_z"), columns, **fixed)
        return {f"{model}({point})": candidate for point, candidate in candidates.items()}

    models = {"lgbm, untuned": make_model("lgbm")}
    models |= {model: FraudDetector(prevalence, candidates=grid(model), blend=False) for model in (*SINGLES, "qsvm_z")}
    columns = find_account_columns(names)
    for kernel in ("qsvm", "qsvm_z", "svm"):
        models[f"lgbm + {kernel}"] = FraudDetector(prevalence, candidates=grid("lgbm") | grid(kernel))
        if columns is not None:
            models[f"{kernel} on signals"] = FraudDetector(prevalence, candidates=grid(kernel, columns), blend=False)
    return models


def _detectors(prevalence: float, names: list[str], rows: int) -> dict[str, Any]:
    classical = detector_candidates((rows, len(names)), find_account_columns(names))
    del classical["qsvm"]
    return {
        "detector": FraudDetector(prevalence),
        "detector without qsvm": FraudDetector(prevalence, candidates=classical),
    }


def _measure(study: Study, run: Run, split: str, settings: dict[str, Any]) -> dict[str, Any]:
    (metrics,) = study.score([run], split)
    recalls = {
        f"recall_at_{rate}": recall_at(study.answers(split), run.test, rate)
        for rate in settings["false_positive_rates"]
    }
    real = float(at_prevalence(metrics, settings["real_prevalence"])["precision"])
    chosen = "; ".join(f"{member} {share:.2f}" for member, share in run.facts.get("members", {}).items())
    return metrics | {"real_precision": real} | recalls | {"chosen": chosen}
