"""The authors' arrays, or what stands in for them."""

from qfraud.datasets.sources import RAY_ARRAYS
from stages.common.sources.accounts import generate_accounts
from stages.common.sources.fetching import Sources, fetch

SOURCES = Sources("ethereum", downloads={"published": RAY_ARRAYS}, generate=generate_accounts)


def main() -> None:
    fetch(SOURCES)
