"""The single models as params.yaml sets them for Ray's protocol."""

from collections.abc import Iterable
from typing import Any

from stages.common.models.model_settings import checked_model, may_be_random
from stages.runner.params import param, seeds

# Arguments that have a key of their own.
OWN_KEYS = {"qubo_svm": {"sigma": "model.sigma"}}


def paper_model(name: str, **overrides: Any) -> Any:
    own = {argument: param(key) for argument, key in OWN_KEYS.get(name, {}).items() if argument not in overrides}
    return checked_model(name, f"model.{name}", param(f"model.{name}")).set_params(**own | overrides)


def seeds_for(names: Iterable[str]) -> range:
    """One seed is enough where none of the models draws random numbers."""
    return seeds() if any(may_be_random(name, param(f"model.{name}")) for name in names) else range(1)
