"""params.yaml, read as DVC reads it."""

from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

# For the test that compares them with dvc.yaml.
keys_read: set[str] = set()


@cache
def all_params() -> dict[str, Any]:
    return YAML(typ="safe").load(Path("params.yaml"))


def param(key: str) -> Any:
    keys_read.add(key)
    value = all_params()
    for part in key.split("."):
        value = value[part]
    return value


def seeds(key: str = "seeds") -> range:
    return range(param(key))


def as_list(value: Any) -> list[Any]:
    """A single value stands for a list of one."""
    return value if isinstance(value, list) else [value]
