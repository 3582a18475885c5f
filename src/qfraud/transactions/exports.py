"""Opening the input files, and sorting them into transfers, receipts, blocks and the rest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.core.names import ACCOUNT_FEATURES
from qfraud.core.progress import progress
from qfraud.tables.database import Connection, connect
from qfraud.tables.history import HISTORY
from qfraud.tables.opening import TableOpener, open_table, table_suffix
from qfraud.tables.table import File, Table
from qfraud.transactions import columns
from qfraud.transactions.behaviour import BEHAVIOUR_FEATURES
from qfraud.transactions.layouts import BLOCKS, RECEIPTS, Naming, companion_kind, find_layout
from qfraud.transactions.replies import check_replies
from qfraud.transactions.summary import Summary
from qfraud.transactions.transfers import Transfers

FILES_PER_QUERY = 512
_FIRST_OUTPUT_COLUMNS = ("account", *ACCOUNT_FEATURES)
_OUTPUT_COLUMNS = {*_FIRST_OUTPUT_COLUMNS, *BEHAVIOUR_FEATURES, HISTORY, "label"}


@dataclass
class Exports:
    transfers: list[Transfers] = field(default_factory=list)
    receipts: list[Table] = field(default_factory=list)
    blocks: list[Table] = field(default_factory=list)


def holds_features(path: Path) -> bool:
    """Whether `qfraud features` wrote this file."""
    with suppress(QfraudError), connect() as database:
        return _is_feature_table(open_table(database, path))
    return False


def _is_feature_table(table: Table) -> bool:
    return table.names[: len(_FIRST_OUTPUT_COLUMNS)] == _FIRST_OUTPUT_COLUMNS and _OUTPUT_COLUMNS.issuperset(
        table.names
    )


def open_exports(
    database: Connection, files: Sequence[Path], naming: Naming, allow_cut: bool, summary: Summary
) -> Exports:
    tables = _open_alike(database, files, naming, summary)
    check_replies(database, tables, allow_cut, summary)
    exports, passed_over = Exports(), None
    for table in tables:
        kind = _kind(table, naming)
        if kind is None:
            exports.transfers.append(Transfers(table, find_layout(table, naming), naming))
            summary.layouts[exports.transfers[-1].layout.name] += len(table.files)
        elif kind == RECEIPTS:
            exports.receipts.append(table)
            summary.layouts[kind] += len(table.files)
        elif kind == BLOCKS:
            exports.blocks.append(table)
            summary.layouts[kind] += len(table.files)
        else:
            summary.skipped[kind] += len(table.files)
        if kind is not None:
            passed_over = passed_over or f"{table.path} holds {kind}"
    if not exports.transfers:
        raise QfraudError(f"No input holds transfers of ether: {passed_over or f'{files[0]} is empty'}.")
    if naming.unit and all(source.layout.unit != naming.unit for source in exports.transfers):
        source = exports.transfers[0]
        raise QfraudError(
            f"{source.table.path} has a known layout in {source.layout.unit}. To overrule that, also give --value."
        )
    return exports


def _kind(table: Table, naming: Naming) -> str | None:
    """What a table holds instead of transfers, if anything."""
    if not table.names:
        return "a reply with no transactions"
    if _is_feature_table(table) or (table.has("score", "flagged") and not any(map(table.has, columns.SENDERS))):
        return "qfraud's own output"
    return companion_kind(table, naming)


def _open_alike(database: Connection, files: Sequence[Path], naming: Naming, summary: Summary) -> list[Table]:
    """Files of one shape share a query, which is what makes thousands of small exports quick."""
    named = [name for name in astuple(naming) if name]
    opener = TableOpener(database, [*named, *columns.SENDERS, *columns.RECEIVERS, *columns.HASHES])
    alike: dict[Table, list[File]] = {}
    for path in progress(files, "opening"):
        # ethereum-etl leaves an empty file where a range of blocks has nothing of a kind.
        if path.parent.name.startswith("end_block=") and not path.stat().st_size:
            summary.skipped["an empty range of blocks"] += 1
        elif table_suffix(path) == ".txt" and len(files) > 1 and not _is_export(opener, path, naming):
            summary.skipped["a text file with no transfers"] += 1
        else:
            table = opener.open(path)
            alike.setdefault(table, []).extend(table.files)
    return [
        table.over(*group[start : start + FILES_PER_QUERY])
        for table, group in alike.items()
        for start in range(0, len(group), FILES_PER_QUERY)
    ]


def _is_export(opener: TableOpener, path: Path, naming: Naming) -> bool:
    """Excel and scripts save exports as .txt, but more such files are notes or lists of addresses."""
    with suppress(QfraudError):
        table = opener.open(path)
        senders = [naming.sender] if naming.sender else columns.SENDERS
        return table.replies_query is not None or any(map(table.has, senders))
    return False
