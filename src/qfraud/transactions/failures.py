"""The marks that exports put on a transfer that failed, as conditions in SQL."""

from qfraud.core import columns
from qfraud.core.label_words import MISSING
from qfraud.tables.database import any_of
from qfraud.tables.table import Table

YES, NO = (*columns.YES, "1.0", "0x1"), (*columns.NO, "0.0", "0x0")
_FAILURE_WORD = "^(error|fail|revert|false|drop|reject|cancel|declin|pending|invalid|out.?of.?gas|(un|not.?)success)"

# Columns, by what they say of the row's own call.
_FAILED = ("isError", "has_error", "failed", "is_failed", "reverted", "is_reverted")
_SUCCEEDED = ("success", "is_success", "successful", "is_successful", "succeeded")
_ERRORS = ("error", "errCode", "error_code", "error_message", "error_msg", "error_reason", "revert_reason")
# And those that speak of its whole transaction.
TRANSACTION_SUCCEEDED = (
    *("txreceipt_status", "receipt_status", "tx_status", "txn_status", "transaction_status"),
    *("tx_success", "tx_succeeded", "transaction_success"),
)


def call_failed_sql(table: Table, failed_status: int) -> str:
    """`failed_status` is the number in a column named status that means failure."""
    no_error = (*MISSING, *NO, "ok", "success")
    failures, successes = (YES, NO) if failed_status == 1 else (NO, YES)
    return any_of(
        [f"{cell} IN {YES}" for cell in _cells(table, *_FAILED)]
        + [f"{cell} NOT IN {no_error}" for cell in _cells(table, *_ERRORS)]
        + _statuses(table, _SUCCEEDED, failures=NO, successes=YES)
        + _statuses(table, ("status",), failures, successes)
    )


def transaction_failed_sql(table: Table) -> str:
    return any_of(_statuses(table, TRANSACTION_SUCCEEDED, failures=NO, successes=YES))


def _cells(table: Table, *names: str) -> list[str]:
    return [f"lower(trim(c{table.column(name)}::VARCHAR))" for name in names if table.has(name)]


def _statuses(table: Table, names: tuple[str, ...], failures: tuple[str, ...], successes: tuple[str, ...]) -> list[str]:
    """The usual code for success comes first, which spares most rows the search for a word."""
    return [
        f"""CASE WHEN c{table.column(name)}::VARCHAR IN {successes} THEN false
            ELSE {cell} IN {failures} OR regexp_matches({cell}, '{_FAILURE_WORD}') END"""
        for name in names
        for cell in _cells(table, name)
    ]
