"""This study's keys in params.yaml."""

from typing import Any

from qfraud.core.errors import QfraudError
from stages.check import rules
from stages.check.idle import Conditional, paid_seeds_of
from stages.check.rules import COUNT, NUMBER, SETTINGS
from stages.runner.params import param

# An own model may take neither these names nor a library model's.
RESERVED_NAMES = ("gcn", "cp_gcn", "gcn_rf", "cp_gcn_rf", "cp_gcn_qboost", "detector")


def _grids_by_model(key: str, value: Any) -> None:
    SETTINGS(key, value)
    if not value:
        raise QfraudError(f"{key} needs at least one model.")
    for name, settings in value.items():
        SETTINGS(f"{key}.{name}", settings)


def _qboost_grid(key: str, value: Any) -> None:
    SETTINGS(key, value)
    rules.one_or_more(NUMBER)(f"{key}.regularization", value.get("regularization"))


SCHEMA = {
    "elliptic": {
        **rules.EVERY_STUDY,
        **rules.added_models("elliptic_trees"),
        "local_features": rules.TWO_OR_MORE,
        "time_step": rules.FLAG,
        "reading_seeds": COUNT,
        "split": {
            "train_steps": COUNT,
            "validation_steps": COUNT,
            "test_steps": COUNT,
            "hidden_share": NUMBER,
            "seed": rules.SEED,
        },
        "schedule": rules.SCHEDULE,
        "rf": SETTINGS,
        "xgboost": SETTINGS,
        "qboost": _qboost_grid,
        "annealer": rules.ANNEALER,
        "detector": {"hops": COUNT, "trees": _grids_by_model},
    },
}


def conditionals() -> list[Conditional]:
    return [
        Conditional(
            "elliptic.local_features",
            94,
            acts=param("elliptic.source") != "graph-only",
            needs="an elliptic.source that has a features file",
        ),
        Conditional(
            "elliptic.split.seed",
            0,
            acts=param("elliptic.split.hidden_share") != 0,
            needs="an elliptic.split.hidden_share above 0",
        ),
        paid_seeds_of("elliptic.annealer"),
    ]
