"""A seeded, labelled transaction network over time. It stands in for real data, and is never passed off as it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from qfraud.core.errors import QfraudError, check_count, check_number
from qfraud.tables.database import connect, export

# As in Ray's graph, where a pair of accounts has 2.5 transactions on average.
TRANSACTIONS_PER_PAIR = 2.5


@dataclass
class Network:
    """Accounts are positions in `is_fraud` and `step`. A transaction stays within a time step."""

    is_fraud: np.ndarray
    step: np.ndarray
    sender: np.ndarray
    receiver: np.ndarray
    ether: np.ndarray


def generate_network(accounts: int, transactions: int, fraud_share: float, steps: int = 1, seed: int = 0) -> Network:
    """Most accounts are small and trade with hubs. Most fraud accounts collect from many and pay few."""
    check_count("steps", steps)
    check_count("accounts", accounts, least=10 * steps)
    check_count("transactions", transactions)
    check_number("fraud_share", fraud_share, below=1)
    random = np.random.default_rng(seed)
    step = np.arange(accounts) % steps
    is_fraud = random.permutation(accounts) < round(fraud_share * accounts)

    def partners(own: np.ndarray, skew: float) -> np.ndarray:
        rank = (random.random(len(own)) ** skew * (accounts // steps)).astype(np.int64)
        return rank * steps + step[own]

    fraud = np.flatnonzero(is_fraud)
    collectors = np.repeat(fraud, random.lognormal(1.3, 1.0, len(fraud)).astype(int))
    spare = transactions - len(collectors) - accounts
    if spare < 0:
        raise QfraudError(f"{accounts:,} accounts need at least {transactions - spare:,} transactions.")
    extra = min(spare, max(0, int(transactions / TRANSACTIONS_PER_PAIR) - accounts))
    first = np.concatenate([np.arange(accounts), partners(random.integers(accounts, size=extra), 2)])
    second = partners(first, 8)
    turned = random.random(len(first)) < 0.4
    pairs = np.where(turned, [second, first], [first, second])
    repeated = random.permutation(len(first))[(random.random(spare - extra) ** 6 * len(first)).astype(int)]
    sender, receiver = np.hstack([pairs, pairs[:, repeated], [partners(collectors, 1), collectors]])
    ether = random.lognormal(np.where(is_fraud[receiver], 0.0, -2.0), 2.0).round(6)
    order = random.permutation(transactions)
    return Network(is_fraud, step + 1, sender[order], receiver[order], ether[order])


def _address(column: str) -> str:
    return f"'0x' || sha1({column}::VARCHAR)"


def write_transactions(network: Network, path: str | Path, first_id: int = 0) -> None:
    """In ethereum-etl's layout. Hashes count up from `first_id`, so several files can make one history."""
    rows = pd.DataFrame({"sender": network.sender, "receiver": network.receiver, "ether": network.ether})
    rows["id"] = np.arange(len(rows)) + first_id
    wei = "(ether * 1e6)::HUGEINT * 1000000000000"
    query = (
        f"SELECT '0x' || sha256(id::VARCHAR) AS hash, id AS nonce, {_address('sender')} AS from_address, "
        f"{_address('receiver')} AS to_address, ({wei})::DECIMAL(38, 0) AS value FROM generated"
    )
    with connect() as database:
        database.register("generated", rows)
        export(database, query, path)


def write_labels(network: Network, path: str | Path) -> None:
    rows = pd.DataFrame({"id": np.arange(len(network.is_fraud)), "label": network.is_fraud.astype(int)})
    with connect() as database:
        database.register("generated", rows)
        export(database, f"SELECT {_address('id')} AS address, label FROM generated", path)


def write_as_elliptic(network: Network, classes: Path, edges: Path, features: Path) -> None:
    """In Elliptic's three files, with each account as a node and half of them unlabelled."""
    ids = np.arange(len(network.is_fraud))
    known = np.where(network.is_fraud, "1", "2")
    labels = np.where(np.random.default_rng(0).random(len(ids)) < 0.5, known, "unknown")
    pd.DataFrame({"txId": ids, "class": labels}).to_csv(classes, index=False)
    pd.DataFrame({"txId1": network.sender, "txId2": network.receiver}).drop_duplicates().to_csv(edges, index=False)
    ends = [(end, weights) for end in (network.sender, network.receiver) for weights in (None, network.ether)]
    totals = [np.log1p(np.bincount(end, weights, len(ids))).round(6) for end, weights in ends]
    pd.DataFrame(dict(enumerate([ids, network.step, *totals]))).to_csv(features, index=False, header=False)
