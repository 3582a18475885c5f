"""params.yaml, read as DVC reads it."""

from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from qfraud.core.errors import QfraudError, check_count

# For the test that compares them with dvc.yaml.
keys_read: set[str] = set()


@cache
def _all_params() -> dict[str, Any]:
    return YAML(typ="safe").load(Path("params.yaml"))


def param(key: str) -> Any:
    keys_read.add(key)
    value = _all_params()
    for part in key.split("."):
        if not isinstance(value, dict) or part not in value:
            raise QfraudError(f"params.yaml has no {key}.")
        value = value[part]
    return value


def seeds(key: str = "seeds") -> range:
    check_count(key, param(key))
    return range(param(key))


def grid(settings: dict[str, Any]) -> list[dict[str, Any]]:
    """Every combination of the listed values. A single value stands for a list of one."""
    points: list[dict[str, Any]] = [{}]
    for name, values in settings.items():
        points = [point | {name: v} for point in points for v in (values if isinstance(values, list) else [values])]
    if not points:
        raise QfraudError(f"A grid has an empty list: {settings}.")
    return points
