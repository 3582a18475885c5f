"""Folders of transactions and labels, which both Ethereum studies generate and read."""

from pathlib import Path
from typing import Any

from qfraud.core.errors import QfraudError
from qfraud.core.study_data import Dataset
from stages.runner.params import param


def generate_accounts(raw: Path) -> None:
    # Imported here, so that check_params starts quickly.
    from qfraud.datasets import synthetic

    network = synthetic.generate_network(**param("synthetic"))
    synthetic.write_transactions(network, raw / "transactions.csv")
    synthetic.write_labels(network, raw / "labels.csv")


def read_accounts(raw: Path, options: dict[str, Any], labels: str = "labels.*") -> Dataset:
    from qfraud.datasets.ethereum import read_account_graph
    from qfraud.transactions.inputs import input_files

    label_files = list(raw.glob(labels))
    files = input_files([raw], leave_out=label_files)
    if len(label_files) != 1 and [path.suffix for path in files] != [".pkl"]:
        raise QfraudError("The folder needs transaction files and one file named labels.csv or labels.txt.")
    data, summary = read_account_graph(files, next(iter(label_files), None), seven=True, **options)
    print(summary)
    return data
