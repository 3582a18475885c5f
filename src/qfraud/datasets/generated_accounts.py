"""Labelled account features of any size, from the synthetic network."""

from pathlib import Path
from tempfile import TemporaryDirectory

from qfraud.core.study_data import Dataset
from qfraud.datasets.ethereum import read_account_graph
from qfraud.datasets.synthetic import generate_network, write_labels, write_transactions


def generated_accounts(accounts: int, fraud_share: float, seed: int = 0) -> Dataset:
    network = generate_network(accounts, int(accounts * (4.5 + 10 * fraud_share)), fraud_share, seed=seed)
    with TemporaryDirectory() as folder:
        transactions, labels = Path(folder, "transactions.parquet"), Path(folder, "labels.parquet")
        write_transactions(network, transactions)
        write_labels(network, labels)
        return read_account_graph([transactions], labels)[0]
