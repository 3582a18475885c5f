"""This study's keys in params.yaml."""

from functools import partial
from typing import Any

from qfraud.core.errors import QfraudError, check_count
from stages.check import rules
from stages.check.idle import Conditional, paid_seeds_of
from stages.check.rules import COUNT, LABEL, POSITIVE, SHARE, TEXT, TWO_OR_MORE, MayBeAbsent, list_of, or_null
from stages.runner.params import as_list, param

# An own model may take neither these names nor a library model's.
RESERVED_NAMES = ("qsvm_z", "qsvm_amplitude", "vqc_z", "vqc_amplitude", "detector", "stack", "stack_qubo", "tuned")


def _even_count(key: str, value: Any) -> None:
    TWO_OR_MORE(key, value)
    if value % 2:
        raise QfraudError(f"{key} must be even, as half of the rows are fraud; got {value}.")


def _simulated_device(key: str, value: Any) -> None:
    TEXT(key, value)
    if not value.startswith("fake_"):
        raise QfraudError(f"{key} must be a noise model, such as fake_belem, as the readings have no budget.")


SCHEMA = {
    "ethereum": {
        **rules.EVERY_STUDY,
        "table": {
            "label": TEXT,
            "positive": LABEL,
            "ignore": list_of(TEXT, least=0),
            "keep": MayBeAbsent(list_of(TEXT, least=0)),
            "id_column": MayBeAbsent(TEXT),
            "negative": MayBeAbsent(LABEL),
            "decimal": MayBeAbsent(TEXT),
        },
        "split": {
            "train": rules.CLASS_SIZES,
            "test": {"fraud": or_null(COUNT), "others": or_null(COUNT)},
            "bags": COUNT,
            "seed": or_null(rules.SEED),
            "fresh_draws": COUNT,
        },
    },
    "readings": {
        "draws": TWO_OR_MORE,
        "ansatz_draws": COUNT,
        "shots": COUNT,
        "device": _simulated_device,
    },
    "crosscheck": {"rows": COUNT, "tolerance": POSITIVE},
    "ansatz": {
        "sweep": {"circuits": list_of(COUNT), "encodings": list_of(TEXT), "layers": list_of(COUNT)},
        "control": {"evaluations_per_weight": COUNT, "seeds": COUNT},
        "fidelity_pairs": COUNT,
    },
    "scaling": {"sizes": list_of(partial(check_count, least=4)), "repeats": COUNT},
    "hardware": {
        "rows": _even_count,
        "ibm": {
            "backends": rules.one_or_more(TEXT),
            "shots": COUNT,
            "train_on_device": rules.FLAG,
            "kernel_block": TWO_OR_MORE,
            "budget_seconds": POSITIVE,
            "paid_seeds": COUNT,
        },
        "anneal": rules.ANNEALER | {"train_rows": or_null(TWO_OR_MORE)},
    },
    "tuned": {"prevalence": SHARE, "real_prevalence": SHARE, "false_positive_rates": list_of(SHARE, least=0)},
}


def conditionals() -> list[Conditional]:
    return [
        Conditional(
            "ethereum.table",
            {"label": "label", "positive": None, "ignore": []},
            acts=param("ethereum.source") == "custom",
            needs="ethereum.source=custom",
        ),
        Conditional(
            "hardware.ibm.paid_seeds",
            1,
            acts=not all(name.startswith("fake_") for name in as_list(param("hardware.ibm.backends"))),
            needs="a real device in hardware.ibm.backends",
        ),
        paid_seeds_of("hardware.anneal"),
    ]
