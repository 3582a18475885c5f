"""One spelling for each account, and a 64-bit number that stands for it."""

from collections.abc import Sequence

import numpy as np

from qfraud.core.errors import QfraudError
from qfraud.core.label_words import MISSING
from qfraud.tables.database import Connection, one
from qfraud.transactions.parts import Parts

SORTED_AT_ONCE = 2**24


def account_sql(cell: str) -> str:
    """SQL for an account's one spelling, or NULL. Only hexadecimal addresses ignore case."""
    text = f"trim({cell}::VARCHAR)"
    return (
        f"CASE WHEN starts_with({cell}::VARCHAR, '0x') AND strlen({cell}::VARCHAR) IN (42, 66) "
        f"THEN lower({cell}::VARCHAR) "
        rf"WHEN regexp_matches({text}, '^[0\\][xX]') THEN '0x' || nullif(lower({text}[3:]), '') "
        f"WHEN lower({text}) NOT IN {MISSING} AND {text} <> 'GENESIS' THEN {text} END"
    )


def define_key(parts: Parts) -> None:
    """Make `key(account)` the quick hash, unless two in `names` share one, as addresses made to look alike can.

    Each part is left with the `names` that it has the keys of, each once.
    """
    for function in ("hash", "md5_number_lower"):
        parts.regroup(names=f"{function}(account)")
        if all(parts.change(_try_key, function, parts.count > 1)):
            _create_key(parts.desk, function)
            return
    raise QfraudError("Two accounts share both of the 64-bit numbers that could stand for them.")


def _try_key(database: Connection, function: str, may_repeat: bool) -> bool:
    if may_repeat:
        database.execute("CREATE OR REPLACE TABLE names AS SELECT DISTINCT account FROM names")
    _create_key(database, function)
    return not len(repeated_numbers(database, ["SELECT key(account) AS number FROM names"]))


def _create_key(database: Connection, function: str) -> None:
    database.execute(
        f"CREATE OR REPLACE MACRO key(account) AS CASE WHEN account IS NOT NULL THEN {function}(account) END"
    )


def repeated_numbers(database: Connection, queries: Sequence[str]) -> np.ndarray:
    """The values that a query's column `number` repeats. NumPy sorts them faster than DuckDB groups them."""
    found = []
    for numbers in queries:
        parts = 1 + one(database, f"SELECT count(*) FROM ({numbers})") // SORTED_AT_ONCE
        for part in range(parts):
            query = f"FROM ({numbers}) WHERE number % {parts} = {part}"
            values = np.asarray(database.execute(query).fetchnumpy()["number"])
            values.sort()
            is_repeat = values[1:] == values[:-1]
            is_first_repeat = is_repeat & ~np.append(False, is_repeat)[:-1]
            found.append(values[1:][is_first_repeat])
    return np.concatenate(found)
