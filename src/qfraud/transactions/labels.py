"""Joining an address list or a label table to the accounts."""

from pathlib import Path

import pandas as pd

from qfraud.core.errors import QfraudError
from qfraud.core.names import plain_name
from qfraud.data.database import Connection, one
from qfraud.data.label_values import fraud_flags, is_labelled
from qfraud.data.tables import Table, open_table
from qfraud.transactions.transfers import account_sql

ACCOUNTS = ("address", "account", "addresses", "accounts", "addr", "wallet", "id", "node")
LABELS = ("label", "is_fraud", "fraud", "is_phishing", "phishing", "isp", "flag", "class", "target")


def _is_header(row: list[str]) -> bool:
    if len(row) == 1:
        return plain_name(row[0]) in ACCOUNTS + LABELS or plain_name(row[0]).endswith("address")
    return not row[0].lower().startswith(("0x", "\\x"))


def load_labels(database: Connection, path: Path, positive: str | None) -> str:
    """Create `labels(account, label)`, and return the label of the accounts that it leaves out.

    A list, or a table with no other class, names the fraud accounts and all others are 0. In a table
    with both classes the others are unknown.
    """
    table = open_table(database, path, _is_header)
    has_names = table.names[0] != "1"
    account = table.find(*ACCOUNTS) if has_names and len(table.names) > 1 else 0
    if account is None:
        raise QfraudError(f"{path} needs a column named address or account. It has: {table.listing}.")
    label = None if len(table.names) == 1 else table.find(*LABELS) if has_names else 1
    (accounts, values), _ = table.read(
        database, [account_sql(f"c{account}"), "'1'" if label is None else table.text(label)]
    )
    if label is None:
        _refuse_unnamed_label(database, table, account)
    listed = pd.DataFrame({"account": accounts, "label": values})[is_labelled(values)].dropna()
    listed["label"] = fraud_flags(listed["label"].to_numpy(), positive, f"{path}").astype("int8")
    listed = listed.drop_duplicates()
    if (twice := listed["account"][listed["account"].duplicated()]).size:
        raise QfraudError(f"{path} labels {twice.iloc[0]} both as fraud and as not.")
    database.from_df(listed).create("labels")
    return "0" if listed["label"].all() else "NULL"


def _refuse_unnamed_label(database: Connection, table: Table, account: int) -> None:
    """A two-valued column under an unknown name may well be the label, so the table can't pass for a list."""
    for column, name in enumerate(table.names):
        counts = f"SELECT count(DISTINCT {table.text(column)}) = 2 AND count(*) > 3 FROM {table.rows}"
        if column != account and one(database, counts):
            raise QfraudError(f"{table.path}: if column {name!r} is the label, name it label; if not, remove it.")
