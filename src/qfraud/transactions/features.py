"""A table of features, with a row for each account, from exported transactions."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from qfraud.core.errors import QfraudError, check_number
from qfraud.core.files import is_among, refuse_overwriting, scratch_near
from qfraud.core.progress import progress
from qfraud.tables.database import MEMORY_LIMIT, connect, export, output_format, scratch_file
from qfraud.tables.history import COMPLETE, HISTORY, PARTIAL
from qfraud.transactions.behaviour import BEHAVIOUR_FEATURES, measure_behaviour
from qfraud.transactions.events import create_events
from qfraud.transactions.exports import holds_features
from qfraud.transactions.inputs import PICKLE_SUFFIXES, input_files
from qfraud.transactions.layouts import Naming
from qfraud.transactions.ledger import Ledger, load_ledger
from qfraud.transactions.partitioned_output import publish, require_replaceable, write_part
from qfraud.transactions.parts import Parts
from qfraud.transactions.reading import Reading
from qfraud.transactions.summary import Summary
from qfraud.transactions.totals import sum_up

if TYPE_CHECKING:
    import pandas as pd

    from qfraud.transactions.cluster import Cluster

Inputs = str | Path | Iterable[str | Path]

_SEVEN = """in_degree, out_degree, in_degree + out_degree AS degree,
    in_strength, out_strength, in_strength + out_strength AS strength, neighbors"""
_LABEL = "CASE WHEN labels.account IS NOT NULL THEN labels.label WHEN is_complete(own) THEN unlisted_label() END"
_NO_CLEAN_ACCOUNT = (
    "No account with a complete history is labelled clean, so this table can be scored but not trained on. "
    "To train, also export the histories of ordinary accounts, or label some of the exported ones as clean."
)


class Accounts:
    """The accounts of some exports, held in DuckDB until the `read_accounts` block ends.

    On a cluster, they can only be written in parts.
    """

    def __init__(self, parts: Parts, query: str, summary: Summary) -> None:
        self._parts, self._database, self._query, self.summary = parts, parts.desk, query, summary

    def frame(self) -> "pd.DataFrame":
        return self._database.execute(self._query).df()

    def write(self, path: str | Path) -> None:
        export(self._database, self._query, path)

    def write_parts(self, folder: Path) -> None:
        self._parts.ask(write_part, self._query, folder)

    def edges(self) -> np.ndarray:
        """The distinct sender and receiver pairs, as two rows of positions in `frame()`. Not with `first_days`."""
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
    accounts: str | Path | None = None,
    seven: bool = False,
    first_days: float | None = None,
    decimal: str | None = None,
    keep_failed: bool = False,
    allow_cut: bool = False,
    memory_limit: str = MEMORY_LIMIT,
    cluster: "Cluster | None" = None,
    **naming: str | None,
) -> Iterator[Accounts]:
    if first_days is not None:
        check_number("--first-days", first_days)
    shared_folder = None if cluster is None else cluster.shared_folder
    with connect(memory_limit, shared_folder) as database, progress(None, "features", unit=" steps") as bar:
        parts = Parts(database, bar) if cluster is None else cluster.parts(database, bar, files, memory_limit)
        files = list(files)
        for place, path in enumerate(files):
            if path.suffix.lower() in PICKLE_SUFFIXES:
                from qfraud.transactions.xblock_pickle import convert_graph

                files[place], own_labels = scratch_file(database, ".parquet"), scratch_file(database, ".parquet")
                convert_graph(path, files[place], own_labels)
                labels = labels or own_labels
        notes = []
        if labels is not None:
            from qfraud.tables.label_values import Classes
            from qfraud.transactions.labels import load_labels

            notes = parts.change(load_labels, Path(labels), Classes.of(positive, negative), label_column)[0]
        elif any(option is not None for option in (label_column, positive, negative)):
            raise QfraudError("--label-column, --positive and --negative need --labels.")

        reading = Reading(
            Naming(**naming),
            decimal,
            keep_failed,
            allow_cut,
            with_conduct=not seven or first_days is not None,
            exported=None if accounts is None else Path(accounts),
        )
        ledger = load_ledger(parts, files, reading)
        with_behaviour = _add_features(parts, ledger, seven, first_days, may_be_huge=keep_failed)
        summary = ledger.summary
        summary.accounts, summary.complete = parts.sums(
            "SELECT count(*), count(*) FILTER (is_complete(own)) FROM names JOIN totals ON key(account) = own"
        )
        if labels is not None:
            summary.notes += [*notes, *_label_notes(parts, labels)]
        yield Accounts(parts, _table_sql(with_behaviour, with_labels=labels is not None), summary)


def _add_features(parts: Parts, ledger: Ledger, seven: bool, first_days: float | None, may_be_huge: bool) -> bool:
    """Create `totals` and, if it is wanted and possible, `behaviour`. Returns whether it was."""
    notes = ledger.summary.notes
    if first_days is not None:
        if ledger.why_untimed:
            raise QfraudError(f"--first-days needs the time of every transfer. {ledger.why_untimed}")
        notes.append(f"Used only the first {first_days:g} days of each account.")
    with_behaviour = not seven and not ledger.why_untimed
    parts.change(create_events, first_days)
    if with_behaviour:
        notes += measure_behaviour(parts)
    elif not seven:
        notes.append(f"Wrote only the seven features, as those of behaviour need times. {ledger.why_untimed}")
    parts.change(partial(sum_up, from_events=first_days is not None, may_be_huge=may_be_huge))
    return with_behaviour


def _table_sql(with_behaviour: bool, with_labels: bool) -> str:
    columns, joins = [_SEVEN], ["names JOIN totals ON key(account) = own"]
    if with_behaviour:
        columns += BEHAVIOUR_FEATURES
        joins.append("LEFT JOIN behaviour USING (own)")
    columns.append(f"CASE WHEN is_complete(own) THEN '{COMPLETE}' ELSE '{PARTIAL}' END AS {HISTORY}")
    if with_labels:
        columns.append(f"{_LABEL} AS label")
        joins.append("LEFT JOIN labels USING (account)")
    return f"SELECT account, {', '.join(columns)} FROM {' '.join(joins)} ORDER BY account"


def _label_notes(parts: Parts, path: str | Path) -> list[str]:
    listed, found, fraud = parts.sums("""
        SELECT count(*), count(own), count(own) FILTER (label = 1)
        FROM labels LEFT JOIN totals ON key(account) = own WHERE is_ours(key(account))""")
    if not found:
        raise QfraudError(f"None of the {listed:,} accounts in {path} is in the transactions.")
    notes = [f"Found {found:,} of the {listed:,} listed accounts, {fraud:,} of them fraud."]
    clean = f"""
        SELECT count(*) FROM names JOIN totals ON key(account) = own LEFT JOIN labels USING (account)
        WHERE is_complete(own) AND {_LABEL} = 0"""
    return notes if any(parts.sums(clean)) else [*notes, _NO_CLEAN_ACCOUNT]


def account_features(
    inputs: Inputs, output: str | Path | None = None, *, scheduler: str | None = None, **options: Any
) -> Any:
    """A DataFrame with a row for each account, and what was read under `attrs["summary"]`.

    With `output`, the table goes to that CSV or Parquet file instead, and the summary is returned.
    With the address of a Dask `scheduler` too, it goes to that folder, in parts.
    `inputs` are files, folders or globs. The options are those of `qfraud features`, as in `keep_failed=True`.
    """
    lists = list(_lists(options).values())
    files = input_files([inputs] if isinstance(inputs, str | Path) else inputs, leave_out=lists)
    if scheduler:
        return _on_cluster(scheduler, files, output, options)
    if output is not None:
        output_format(output)
        refuse_overwriting(output, *lists)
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


def _lists(options: dict[str, Any]) -> dict[str, str | Path]:
    """The options that name a file of accounts."""
    return {name: options[name] for name in ("labels", "accounts") if options.get(name) is not None}


def _on_cluster(address: str, files: list[Path], output: str | Path | None, options: dict[str, Any]) -> Summary:
    # It loads joblib, which a local run can do without.
    from qfraud.transactions.cluster import Cluster

    if output is None:
        raise QfraudError("With a scheduler, give an output: the folder that the workers write to.")
    # A worker has another working directory.
    output, files = Path(output).resolve(), [file.absolute() for file in files]
    options = options | {name: Path(path).absolute() for name, path in _lists(options).items()}
    require_replaceable(output)
    if any(file.resolve().parent == output and not holds_features(file) for file in files):
        raise QfraudError(f"{output} is also an input; write to another folder.")
    with scratch_near(output.parent) as scratch:
        with read_accounts(files, cluster=Cluster(address, scratch), **options) as accounts:
            (scratch / "written").mkdir()
            accounts.write_parts(scratch / "written")
        publish(scratch / "written", output)
    return accounts.summary
