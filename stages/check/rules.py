"""The rules that schemas are written in. Ranges are checked where a value is used."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from qfraud.core.errors import QfraudError, check_count, check_number
from qfraud.models.catalogue import MODEL_NAMES
from stages.runner.params import as_list

Check = Callable[[str, Any], None]


@dataclass(frozen=True)
class MayBeAbsent:
    rule: Any


def check_against(rule: Any, key: str, value: Any) -> None:
    """A rule is a check, or a dictionary of the rules for a section's keys."""
    if isinstance(rule, MayBeAbsent):
        check_against(rule.rule, key, value)
    elif isinstance(rule, dict):
        _check_section(rule, key, value)
    else:
        rule(key, value)


def _check_section(rules: dict[str, Any], key: str, section: Any) -> None:
    if not isinstance(section, dict):
        raise QfraudError(f"{key or 'params.yaml'} needs the keys {', '.join(rules)}; got {section!r}.")
    prefix = f"{key}." if key else ""
    for name, value in section.items():
        if name not in rules:
            close = get_close_matches(str(name), rules, n=1)
            hint = f"Did you mean {prefix}{close[0]}?" if close else f"The keys there are {', '.join(rules)}."
            raise QfraudError(f"{prefix}{name} is not a parameter. {hint}")
        check_against(rules[name], prefix + name, value)
    for name, rule in rules.items():
        if name not in section and not isinstance(rule, MayBeAbsent):
            raise QfraudError(f"params.yaml has no {prefix}{name}.")


def of_type(description: str, *types: type) -> Check:
    def check(key: str, value: Any) -> None:
        # Not isinstance, to which true and false are whole numbers.
        if type(value) not in types:
            raise QfraudError(f"{key} must be {description}; got {value!r}.")

    return check


def or_null(rule: Check) -> Check:
    def check(key: str, value: Any) -> None:
        if value is not None:
            rule(key, value)

    return check


def list_of(rule: Check, least: int = 1) -> Check:
    def check(key: str, values: Any) -> None:
        if not isinstance(values, list) or len(values) < least:
            raise QfraudError(f"{key} must be a list, as in [a, b]; got {values!r}.")
        for value in values:
            rule(f"Each of {key}", value)
            if values.count(value) > 1:
                raise QfraudError(f"{key} lists {value!r} twice.")

    return check


def one_or_more(rule: Check) -> Check:
    def check(key: str, value: Any) -> None:
        list_of(rule)(key, as_list(value))

    return check


def added_models(*stages: str) -> dict[str, MayBeAbsent]:
    """Settings for any model of the library, provided that one of these stages of dvc.yaml lists it."""

    def check(model: str, key: str, value: Any) -> None:
        SETTINGS(key, value)
        defined = YAML(typ="safe").load(Path("dvc.yaml"))["stages"]
        if not any(model in defined[stage]["foreach"] for stage in stages):
            raise QfraudError(f"{key} would do nothing: add {model} to {' or '.join(stages)} in dvc.yaml.")

    return {model: MayBeAbsent(partial(check, model)) for model in MODEL_NAMES}


TEXT = of_type("text", str)
FLAG = of_type("true or false", bool)
NUMBER = of_type("a number", int, float)
NUMBER_OR_WORD = of_type("a number or a word", int, float, str)
LABEL = or_null(one_or_more(of_type("a label", int, float, str, bool)))
# A model's own arguments, which model_settings.py checks.
SETTINGS = of_type("settings, as in {name: value}", dict)
COUNT: Check = check_count
SEED = partial(check_count, least=0)
POSITIVE: Check = check_number
SHARE = partial(check_number, below=1)
TWO_OR_MORE = partial(check_count, least=2)
LAYER_SIZES = list_of(of_type("a list of layer sizes, as in [[50, 10]]", list))

EVERY_STUDY = {"source": TEXT, "path": TEXT, "own_models": SETTINGS}
CLASS_SIZES = {"fraud": COUNT, "others": COUNT}
SCHEDULE = {
    "epochs": COUNT,
    "learning_rate": POSITIVE,
    "weight_decay": NUMBER,
    "fraud_weight": NUMBER_OR_WORD,
    "patience": or_null(COUNT),
}
ANNEALER = {"solver": TEXT, "budget_seconds": POSITIVE, "paid_seeds": COUNT}
