"""This study's keys in params.yaml."""

from typing import Any

from stages.check import rules
from stages.check.idle import Conditional
from stages.check.rules import COUNT, FLAG, LABEL, SCHEDULE, SHARE, TEXT, MayBeAbsent, or_null
from stages.runner.params import param

# An own model may take neither these names nor a library model's.
RESERVED_NAMES = ("gcn", "cp_gcn", "stack", "skyline_gcn", "skyline_lgbm")


def _early_stopping_settings(key: str, value: Any) -> None:
    rules.SETTINGS(key, value)
    COUNT(f"{key}.patience", value.get("patience"))


SCHEMA = {
    "ethereum_graph": {
        **rules.EVERY_STUDY,
        "transactions": {
            "keep_failed": FLAG,
            "positive": LABEL,
            "sender": or_null(TEXT),
            "receiver": or_null(TEXT),
            "value": or_null(TEXT),
            "unit": or_null(TEXT),
            "count": MayBeAbsent(TEXT),
            "label_column": MayBeAbsent(TEXT),
            "negative": MayBeAbsent(LABEL),
            "decimal": MayBeAbsent(TEXT),
            "allow_cut": MayBeAbsent(FLAG),
            "memory_limit": MayBeAbsent(TEXT),
        },
        "split": {
            "train": rules.CLASS_SIZES,
            "validation_share": SHARE,
            "skyline_test_share": SHARE,
            "seed": rules.SEED,
        },
        "schedule": SCHEDULE,
        "skyline": {"seeds": COUNT, "schedule": SCHEDULE, "lgbm": _early_stopping_settings},
    },
}


def conditionals() -> list[Conditional]:
    return [
        Conditional(
            "ethereum_graph.transactions.unit",
            None,
            acts=param("ethereum_graph.source") != "sample",
            needs="an ethereum_graph.source other than sample, which is in ether",
        )
    ]
