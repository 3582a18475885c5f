"""Lets `get_params` and `set_params`, and so a grid search, reach members that stand in lists or dicts."""

from collections.abc import Mapping
from typing import Any

from sklearn.base import BaseEstimator, clone

from qfraud.core.errors import QfraudError


class MemberSettings(BaseEstimator):
    """A member's address is its argument and its places in it: `levels__0__1`, or `candidates__svm`."""

    # The name of the argument that holds the members.
    members_argument: str

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        settings = super().get_params(deep)
        if deep:
            for address, member in _members(self.members_argument, getattr(self, self.members_argument)).items():
                # Seeds are left out, so that whatever seeds this ensemble leaves the members to it.
                own = {name: value for name, value in member.get_params().items() if not name.endswith("random_state")}
                settings |= {address: member} | {f"{address}__{name}": value for name, value in own.items()}
        return settings

    def set_params(self, **settings: Any) -> Any:
        argument = self.members_argument
        nested = {key: value for key, value in settings.items() if key.startswith(f"{argument}__")}
        super().set_params(**{key: value for key, value in settings.items() if key not in nested})
        # A member is replaced before its settings are set.
        for key in sorted(nested, key=len):
            members = _members(argument, getattr(self, argument))
            address = max((one for one in members if f"{key}__".startswith(f"{one}__")), key=len, default=None)
            if address is None:
                known = f"The members are {', '.join(members)}." if members else f"Set {argument} first."
                raise QfraudError(f"{key} names no member. {known}")
            setting = key.removeprefix(f"{address}__")
            # A copy, as the same object may stand in another place too.
            member = nested[key] if key == address else clone(members[address]).set_params(**{setting: nested[key]})
            setattr(self, argument, _replaced(argument, getattr(self, argument), address, member))
        return self


def _members(address: str, held: Any) -> dict[str, Any]:
    if isinstance(held, Mapping | list | tuple):
        items = held.items() if isinstance(held, Mapping) else enumerate(held)
        return {inner: member for key, item in items for inner, member in _members(f"{address}__{key}", item).items()}
    return {address: held} if hasattr(held, "get_params") and not isinstance(held, type) else {}


def _replaced(address: str, held: Any, target: str, member: Any) -> Any:
    if address == target:
        return member
    if isinstance(held, Mapping):
        return {key: _replaced(f"{address}__{key}", item, target, member) for key, item in held.items()}
    if isinstance(held, list | tuple):
        return [_replaced(f"{address}__{place}", item, target, member) for place, item in enumerate(held)]
    return held
