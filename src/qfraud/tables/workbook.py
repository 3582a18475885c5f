"""Excel and OpenDocument workbooks."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from qfraud.core.errors import QfraudError
from qfraud.core.names import plain_name
from qfraud.tables.database import Connection, scratch_file
from qfraud.tables.delimited import HEAD_LINES
from qfraud.tables.table import shortened


def sheet_as_csv(database: Connection, path: Path, expected: Collection[str]) -> Path:
    """The one sheet that holds a table, or that has one of the `expected` names, as a temporary file."""
    try:
        sheets = pd.read_excel(path, None, header=None, dtype=object, na_filter=False, engine="calamine")
    except (KeyboardInterrupt, MemoryError):
        raise
    # The library's Rust code reports some damage as a panic, which is no Exception.
    except BaseException as error:
        raise QfraudError(f"{path} is damaged or is not a workbook: {shortened(str(error), 200)}") from error
    filled = [title for title, sheet in sheets.items() if sheet.size]
    if not filled:
        raise QfraudError(f"{path} is empty.")
    wanted = set(map(plain_name, expected))
    named = [title for title in filled if wanted.intersection(map(plain_name, sheets[title].values[:HEAD_LINES].flat))]
    candidates = named or filled
    if len(candidates) > 1:
        titles = ", ".join(shortened(str(title)) for title in candidates[:10])
        raise QfraudError(f"{path} has tables on several sheets ({titles}). Save each as a file of its own.")
    copy = scratch_file(database, ".csv")
    sheets[candidates[0]].to_csv(copy, header=False, index=False, lineterminator="\n")
    return copy
