"""Fitting models on the main split and on each fresh draw, as the tuned protocol does."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from qfraud.core.parallel import run_tasks
from qfraud.evaluation.metrics import at_prevalence, recall_at, summarise
from qfraud.evaluation.runs import Run
from qfraud.models.common.fitting import fit_and_score
from stages.runner.params import param
from stages.runner.study import Study


@dataclass(frozen=True)
class Fit:
    model: str
    split: str
    seed: int


def column_names(study: Study) -> list[str]:
    return study.features["names"].tolist()


def named(study: Study, rows: Any) -> pd.DataFrame:
    """FraudDetector finds the account features by their names."""
    return pd.DataFrame(rows, columns=column_names(study))


def fit_on_draws(study: Study, models: Mapping[str, Any], main_seeds: Iterable[int]) -> dict[Fit, Run]:
    draws = sorted(int(folder.name) for folder in (study.data / "splits" / "draws").iterdir())
    seeds_by_split = {"main": main_seeds} | {f"draws/{draw}": [draw] for draw in draws}
    tasks = {}
    for split, seeds in seeds_by_split.items():
        X, y, test = study.arrays(split)
        for seed in seeds:
            for title, model in models.items():
                tasks[Fit(title, split, seed)] = (model, seed, named(study, X), y, named(study, test))
    return dict(zip(tasks, run_tasks(fit_and_score, tasks.values(), "fits")))


def table_of(study: Study, runs: Mapping[Fit, Run]) -> list[dict[str, Any]]:
    return [vars(fit) | _measure(study, run, fit.split) for fit, run in runs.items()]


def on_fresh_draws(table: Sequence[Mapping[str, Any]], model: str) -> dict[str, Any]:
    return summarise([{"f1": row["f1"]} for row in table if row["model"] == model and row["split"] != "main"])


def _measure(study: Study, run: Run, split: str) -> dict[str, Any]:
    (metrics,) = study.score([run], split)
    rates = param("tuned.false_positive_rates")
    recalls = {f"recall_at_{rate}": recall_at(study.answers(split), run.test, rate) for rate in rates}
    real = float(at_prevalence(metrics, param("tuned.real_prevalence"))["precision"])
    chosen = "; ".join(f"{member} {share:.2f}" for member, share in run.facts.get("members", {}).items())
    return metrics | {"real_precision": real} | recalls | {"chosen": chosen}
