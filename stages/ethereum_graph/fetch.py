"""A graph of Ethereum transactions, with labels."""

from qfraud.datasets.sources import ETHEREUM_SAMPLE
from stages.common.sources.accounts import generate_accounts
from stages.common.sources.fetching import Sources, fetch

SOURCES = Sources(
    "ethereum_graph",
    downloads={"sample": ETHEREUM_SAMPLE},
    generate=generate_accounts,
    by_hand={"published": "MulDiGraph.pkl, from Kaggle's xblock/ethereum-phishing-transaction-network"},
)


def main() -> None:
    fetch(SOURCES)
