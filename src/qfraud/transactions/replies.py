"""What a service's reply says about itself: that it is an error, or one page of more."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, literals
from qfraud.tables.table import Table, shortened
from qfraud.transactions.summary import Summary

DUNE_FINISHED = "QUERY_STATE_COMPLETED"
NO_ERROR = (None, "", "0", "false", "{}", "[]")


@dataclass(frozen=True)
class _Reply:
    path: Path
    beginning: str
    has_rows: bool
    status: str | None
    message: str | None
    error: str | None
    state: str | None
    execution: str | None
    rows: str | None
    total_rows: str | None
    next_uri: str | None
    next_offset: str | None
    next_page: str | None

    @property
    def is_error(self) -> bool:
        # Etherscan's status is 0 for an account with no transactions too.
        is_refusal = self.status == "0" and not (self.message or "").lower().startswith("no ")
        is_unfinished = self.execution is not None and self.state not in (None, DUNE_FINISHED)
        return is_refusal or is_unfinished or not self.has_rows or self.error not in NO_ERROR

    @property
    def following(self) -> str | None:
        return self.next_uri or self.next_offset or self.next_page


_PATHS = {
    "status": "$.status",
    "message": "$.message",
    "error": "$.error",
    "state": "$.state",
    "execution": "$.execution_id",
    "rows": "$.result.metadata.row_count",
    "total_rows": "$.result.metadata.total_row_count",
    "next_uri": "$.next_uri",
    "next_offset": "$.next_offset",
    "next_page": "$.next_page_params",
}


def cut_export(paths: Sequence[Path], problem: str, allow_cut: bool, summary: Summary) -> None:
    if not allow_cut:
        raise QfraudError(f"{problem} Add the rest, or give --allow-cut to use it as it is.")
    summary.notes.append(problem)
    summary.cut_files.update(paths)


def check_replies(database: Connection, tables: Sequence[Table], allow_cut: bool, summary: Summary) -> None:
    queries: dict[str, list[_Reply]] = {}
    for reply in (reply for table in tables for reply in _replies(database, table)):
        if reply.is_error:
            raise QfraudError(f"{reply.path} is an error reply, not a history: {shortened(reply.beginning, 200)}")
        queries.setdefault(reply.execution or str(reply.path), []).append(reply)
    for pages in queries.values():
        if not _are_all_pages(pages):
            cut_export(
                [page.path for page in pages], f"{pages[0].path} is one page of a longer result.", allow_cut, summary
            )


def _replies(database: Connection, table: Table) -> list[_Reply]:
    if table.replies_query is None:
        return []
    paths = literals(_PATHS[field.name] for field in fields(_Reply) if field.name in _PATHS)
    query = f"""
        SELECT file, left(record::VARCHAR, 400), has_rows, json_extract_string(record, {paths})
        FROM {table.subquery(table.replies_query)}"""
    return [
        _Reply(table.files[file].path, " ".join(beginning.split()), has_rows, *values)
        for file, beginning, has_rows, values in table.fetch(database, query)
    ]


def _are_all_pages(pages: list[_Reply]) -> bool:
    if all(page.following for page in pages):
        return False
    distinct = {page.following: page for page in pages}.values()
    counts = [(page.rows or "", page.total_rows or "") for page in distinct]
    if not all(rows.isdecimal() and total.isdecimal() for rows, total in counts):
        return True
    return sum(int(rows) for rows, _ in counts) >= max(int(total) for _, total in counts)
