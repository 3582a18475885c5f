"""Column names."""

import re

ACCOUNT_FEATURES = ("in_degree", "out_degree", "degree", "in_strength", "out_strength", "strength", "neighbors")


def plain_name(name: str) -> str:
    """A name without the case, spaces and separators that differ between exports."""
    return re.sub(r"[\s_\-]+", "", str(name)).casefold()
