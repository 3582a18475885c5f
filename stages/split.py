"""Draw a study's splits, and put their test labels aside."""

from typing import Any

import numpy as np

from qfraud.core.datasets import Split
from qfraud.core.errors import QfraudError, check_count
from qfraud.data import splits
from stages.runner.params import param
from stages.runner.study import Study

# The authors' test rows follow this many training rows.
RAY_TRAINING_ROWS = 960


def main(name: str) -> None:
    study = Study(name)
    labels = study.labels()
    drawn = DRAWERS[name](study, labels, param(f"{name}.split"))
    metrics = {}
    for title, split in drawn.items():
        study.save_split(title, split, labels)
        parts = {"train": split.train, "validation": split.validation, "test": split.test}
        counts = {part: np.bincount(labels[rows]).tolist() for part, rows in parts.items() if len(rows)}
        if "/" not in title:
            metrics[title] = {part: {"fraud": fraud, "others": others} for part, (others, fraud) in counts.items()}
    if name == "ethereum":
        seen = {row.tobytes() for row in study.X[drawn["main"].train]}
        others = study.X[drawn["main"].test][labels[drawn["main"].test] == 0]
        metrics["main"]["test"]["others_equal_to_a_training_row"] = sum(row.tobytes() in seen for row in others)
    study.write_metrics("split", metrics)


def _sizes(settings: dict[str, Any], part: str) -> Any:
    if not isinstance(settings[part], dict) or set(settings[part]) != {"fraud", "others"}:
        raise QfraudError(f"split.{part} needs the keys fraud and others; got {settings[part]!r}.")
    return settings[part]["fraud"], settings[part]["others"]


def _ethereum(study: Study, labels: np.ndarray, settings: dict[str, Any]) -> dict[str, Split]:
    sizes = (labels, _sizes(settings, "train"), _sizes(settings, "test"), settings["bags"])
    # Only the authors' arrays come in an order that means something.
    seed = settings["seed"] if study.source == "published" else settings["seed"] or 0
    main = splits.sized_split(*sizes, seed, RAY_TRAINING_ROWS)
    check_count("split.fresh_draws", settings["fresh_draws"])
    draws = {f"draws/{draw}": splits.sized_split(*sizes, 1000 + draw) for draw in range(settings["fresh_draws"])}
    return {"main": main, "balanced": splits.balanced_test(labels, main, param("hardware.rows"), seed or 0)} | draws


def _ethereum_graph(study: Study, labels: np.ndarray, settings: dict[str, Any]) -> dict[str, Split]:
    seed, share = settings["seed"], settings["validation_share"]
    check_count("split.seed", seed, least=0)
    main = splits.sized_split(labels, _sizes(settings, "train"), seed=seed)
    skyline = splits.share_split(labels, settings["skyline_test_share"], seed)
    return {
        "main": main,
        "network": splits.with_validation(labels, main, share, seed),
        "skyline": splits.with_validation(labels, skyline, share, seed + 1),
    }


def _elliptic(study: Study, labels: np.ndarray, settings: dict[str, Any]) -> dict[str, Split]:
    sizes = (settings["train_steps"], settings["validation_steps"], settings["test_steps"])
    step = study.features["step"]
    return {"main": splits.temporal_split(labels, step, sizes, settings["hidden_share"], settings["seed"])}


DRAWERS = {"ethereum": _ethereum, "ethereum_graph": _ethereum_graph, "elliptic": _elliptic}
