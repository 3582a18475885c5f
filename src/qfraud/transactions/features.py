"""The seven account features of Ray's section 5, from exported transactions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.files import is_among, refuse_overwriting
from qfraud.tables.database import (
    MEMORY_LIMIT,
    Connection,
    connect,
    export,
    insert_in_parts,
    one,
    output_format,
    scratch_file,
)
from qfraud.transactions.coins import MOST_OF_ANY_COIN
from qfraud.transactions.exports import holds_features
from qfraud.transactions.inputs import PICKLE_SUFFIXES, input_files
from qfraud.transactions.layouts import Naming
from qfraud.transactions.ledger import Reading, load_ledger
from qfraud.transactions.summary import Summary

if TYPE_CHECKING:
    import pandas as pd

Inputs = str | Path | Iterable[str | Path]


@dataclass(frozen=True)
class _Step:
    columns: str
    query: str


# Each pair of accounts is summed once, then seen from both ends. A transfer to oneself counts as in and
# as out, as in NetworkX. Whole wei add up exactly, so the order of the rows doesn't matter. Each step
# is a table of its own, because DuckDB spills one large operation at a time far better than several.
_STEPS = {
    "pairs": _Step(
        "sender UBIGINT, receiver UBIGINT, count BIGINT, wei {wei}",
        """SELECT sender, receiver, sum(count), sum((ether * 1e18)::{wei})
        FROM ledger WHERE in_part(sender) GROUP BY ALL""",
    ),
    "mutual": _Step(
        "own UBIGINT",
        """SELECT sender FROM (FROM pairs WHERE in_part(sender)) forth
        SEMI JOIN (FROM pairs WHERE in_part(receiver)) back
            ON forth.sender = back.receiver AND forth.receiver = back.sender""",
    ),
    "totals": _Step(
        "own UBIGINT, in_degree BIGINT, out_degree BIGINT, in_strength DOUBLE, out_strength DOUBLE, neighbors BIGINT",
        """SELECT own, sum(received), sum(sent), sum(wei_in) / 1e18, sum(wei_out) / 1e18, sum(is_new)
        FROM (
            SELECT receiver AS own, count AS received, 0 AS sent, wei AS wei_in, 0 AS wei_out, 1 AS is_new FROM pairs
            UNION ALL SELECT sender, 0, count, 0, wei, 1 FROM pairs
            UNION ALL SELECT own, 0, 0, 0, 0, -1 FROM mutual)
        WHERE in_part(own) GROUP BY own""",
    ),
}
_FEATURES = """
    SELECT account, in_degree, out_degree, in_degree + out_degree AS degree,
        in_strength, out_strength, in_strength + out_strength AS strength, neighbors {label}
    FROM names JOIN totals ON key(account) = own {join} ORDER BY account"""


class Accounts:
    """The accounts of some exports, held in DuckDB until the `read_accounts` block ends."""

    def __init__(self, database: Connection, query: str, summary: Summary) -> None:
        self._database, self._query, self.summary = database, query, summary

    def frame(self) -> "pd.DataFrame":
        return self._database.execute(self._query).df()

    def write(self, path: str | Path) -> None:
        export(self._database, self._query, path)

    def edges(self) -> np.ndarray:
        """The distinct sender and receiver pairs, as two rows of positions in `frame()`."""
        pairs = self._database.execute(f"""
            WITH places AS (
                SELECT key(account) AS own, row_number() OVER (ORDER BY account) - 1 AS place
                FROM ({self._query}))
            SELECT s.place AS source, r.place AS target
            FROM pairs JOIN places s ON sender = s.own JOIN places r ON receiver = r.own
            ORDER BY ALL""").fetchnumpy()
        return np.array([pairs["source"], pairs["target"]])


@contextmanager
def read_accounts(
    files: list[Path],
    *,
    labels: str | Path | None = None,
    label_column: str | None = None,
    positive: Any = None,
    negative: Any = None,
    decimal: str | None = None,
    keep_failed: bool = False,
    allow_cut: bool = False,
    memory_limit: str = MEMORY_LIMIT,
    **naming: str | None,
) -> Iterator[Accounts]:
    with connect(memory_limit) as database:
        files = list(files)
        for place, path in enumerate(files):
            if path.suffix.lower() in PICKLE_SUFFIXES:
                from qfraud.transactions.xblock_pickle import convert_graph

                files[place], own_labels = scratch_file(database, ".parquet"), scratch_file(database, ".parquet")
                convert_graph(path, files[place], own_labels)
                labels = labels or own_labels
        query, notes = _FEATURES.format(label="", join=""), []
        if labels is not None:
            from qfraud.tables.label_values import Classes
            from qfraud.transactions.labels import load_labels

            notes = load_labels(database, Path(labels), Classes.of(positive, negative), label_column)
            label = ", CASE WHEN labels.account IS NULL THEN unlisted_label() ELSE label END AS label"
            query = _FEATURES.format(label=label, join="LEFT JOIN labels USING (account)")
        elif any(option is not None for option in (label_column, positive, negative)):
            raise QfraudError("--label-column, --positive and --negative need --labels.")

        summary = load_ledger(database, files, Reading(Naming(**naming), decimal, keep_failed, allow_cut))
        _sum_up(database, may_be_huge=keep_failed)
        summary.accounts = one(database, "SELECT count(*) FROM names JOIN totals ON key(account) = own")
        if labels is not None:
            summary.notes += [*notes, _label_note(database, labels)]
        yield Accounts(database, query, summary)


def _sum_up(database: Connection, may_be_huge: bool) -> None:
    """Only a failed transfer can claim more wei than 128 bits hold."""
    is_huge = may_be_huge and one(database, f"SELECT max(ether) > {MOST_OF_ANY_COIN} FROM ledger")
    wei = "DOUBLE" if is_huge else "HUGEINT"
    for name, step in _STEPS.items():
        database.execute(f"CREATE TABLE {name} ({step.columns.format(wei=wei)})")
        insert_in_parts(database, f"INSERT INTO {name} {step.query.format(wei=wei)}")
        # Only the first step reads the rows, which take the most room.
        database.execute("DROP TABLE IF EXISTS listed; DROP TABLE IF EXISTS merged")


def _label_note(database: Connection, path: str | Path) -> str:
    listed, found, fraud = database.execute(
        "SELECT count(*), count(own), count(own) FILTER (label = 1) FROM labels LEFT JOIN totals ON key(account) = own"
    ).fetchall()[0]
    if not found:
        raise QfraudError(f"None of the {listed:,} accounts in {path} is in the transactions.")
    return f"Found {found:,} of the {listed:,} listed accounts, {fraud:,} of them fraud."


def account_features(inputs: Inputs, output: str | Path | None = None, **options: Any) -> Any:
    """A DataFrame with a row for each account, and what was read under `attrs["summary"]`.

    With `output`, the table goes to that CSV or Parquet file instead, and the summary is returned.
    `inputs` are files, folders or globs. The options are those of `qfraud features`, as in `keep_failed=True`.
    """
    labels = [] if options.get("labels") is None else [options["labels"]]
    files = input_files([inputs] if isinstance(inputs, str | Path) else inputs, leave_out=labels)
    if output is not None:
        output_format(output)
        refuse_overwriting(output, *labels)
        # An earlier run's output may lie among the inputs, where it is passed over.
        if is_among(output, files) and not holds_features(Path(output)):
            refuse_overwriting(output, *files)
    with read_accounts(files, **options) as accounts:
        if output is not None:
            accounts.write(output)
            return accounts.summary
        frame = accounts.frame()
        frame.attrs["summary"] = accounts.summary
        return frame
