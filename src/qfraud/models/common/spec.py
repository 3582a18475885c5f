"""All that the rest of the code knows about a model."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from qfraud.core.errors import QfraudError
from qfraud.operations.base import Scorer


@dataclass(frozen=True)
class ModelSpec:
    """`name` is also the model's module in `qfraud.models`, and `title` is what tables call it."""

    name: str
    title: str
    # Makes an unfitted estimator, and imports its library only then.
    estimator: Callable[[], Any]
    # The values that cross-validation chooses among.
    grid: Mapping[str, list[Any]]
    # For a library's model: the fitted estimator as an operation that gives its margin, which is what gets saved.
    # Our own estimators have a `_scorer` method instead.
    operation: Callable[[Any], Scorer] | None = None
    # These keep a fit to about a second. Larger tables are reduced.
    most_rows: int | None = None
    most_columns: int | None = None
    needs_scaling: bool = False
    # With no other settings than these, a fit draws no random numbers. None means that it always does.
    seedless_settings: Collection[str] | None = None
    # Given the class's arguments, all other names that the library takes, each with its usual name.
    aliases: Callable[[Collection[str]], Mapping[str, str]] = lambda arguments: {}
    # Defaults that the class shows as None.
    unstated_defaults: Mapping[str, Any] = field(default_factory=dict)

    def build(self, **settings: Any) -> Any:
        return self.estimator().set_params(**self.under_usual_names(settings))

    def under_usual_names(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """The settings with each alias replaced, as a booster that is given two names for one thing ignores one."""
        defaults = self.estimator().get_params()
        usual = {argument: argument for argument in defaults} | dict(self.aliases(defaults))
        if unknown := set(settings) - set(usual):
            raise QfraudError(f"{self.name} has no setting named {', '.join(sorted(map(str, unknown)))}.")
        defaults |= self.unstated_defaults
        renamed = {key: value for key, value in settings.items() if usual[key] == key}
        for alias in sorted(settings.keys() - renamed.keys()):
            key = usual[alias]
            # An alias may replace a value that only spells out the default.
            if key in renamed and renamed[key] not in (defaults.get(key), settings[alias]):
                raise QfraudError(f"{alias} is {self.name}'s other name for {key}, which is set too. Set {key} alone.")
            renamed[key] = settings[alias]
        return renamed


def spec_of(name: str) -> ModelSpec:
    """Imports that model alone, so that a stage depends on no other."""
    module = f"qfraud.models.{name}"
    spec = getattr(import_module(module), "SPEC", None) if name.isidentifier() and find_spec(module) else None
    if spec is None:
        raise QfraudError(f"qfraud has no model named {name!r}.")
    return spec
