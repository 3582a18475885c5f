"""This study's keys in params.yaml."""

from stages.check.idle import Conditional
from stages.check.rules import COUNT, TEXT, TWO_OR_MORE, list_of
from stages.runner.params import param

SCHEMA = {
    "fraud_tables": {
        "source": TEXT,
        "path": TEXT,
        "label": TEXT,
        "train_rows": list_of(COUNT),
        "columns": COUNT,
        "trials": COUNT,
        "draws": TWO_OR_MORE,
    },
}


def conditionals() -> list[Conditional]:
    is_custom = param("fraud_tables.source") == "custom"
    return [Conditional("fraud_tables.label", "label", acts=is_custom, needs="fraud_tables.source=custom")]
