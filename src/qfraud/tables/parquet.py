"""Parquet files. PyArrow reads the schema, as DuckDB renames columns whose names differ only by case."""

import pyarrow as pa
import pyarrow.parquet as pq

from qfraud.core.errors import QfraudError
from qfraud.tables.table import FILES, File, Table, check_width, shortened

# Addresses and hashes. Other bytes are text if they can be.
_ID_BYTES = (20, 32)


def open_parquet(file: File) -> Table:
    try:
        schema = pq.read_schema(file.readable)
        indexes = (schema.pandas_metadata or {}).get("index_columns", [])
        names = list(schema.names)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise QfraudError(f"{file.path} is cut or damaged: {shortened(str(error), 200)}") from error
    check_width(file.path, len(names))
    stored = [f"stored{place}" for place in range(len(names))]
    cells = [_cell(name, kind) for name, kind in zip(stored, schema.types)]
    numeric = {place for place, kind in enumerate(schema.types) if _is_numeric(kind)}
    index = [names.index(part) for part in indexes if part in names]
    for part in indexes:
        # pandas keeps an index of evenly spaced numbers in the metadata alone.
        if isinstance(part, dict) and (part.get("name") is not None or part.get("start")):
            index.append(len(names))
            numeric.add(len(names))
            names.append(str(part.get("name") or "index"))
            cells.append(f"{int(part['start'])} + {int(part['step'])} * file_row_number")
    selected = ", ".join(f"{cell} AS c{place}" for place, cell in enumerate(cells))
    reader = f"read_parquet({FILES}, hive_partitioning = false) AS parquet({', '.join(stored)})"
    query = f"SELECT {selected}, file_index AS file FROM {reader}"
    numbered = f"SELECT {selected}, file_index AS file, file_row_number AS row FROM {reader}"
    return Table((file,), tuple(names), query, numeric=frozenset(numeric), index=tuple(index), numbered_query=numbered)


def _is_numeric(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _cell(stored: str, kind: pa.DataType) -> str:
    if _is_numeric(kind):
        return stored
    if isinstance(kind, pa.DictionaryType):
        kind = kind.value_type
    if isinstance(kind, pa.FixedSizeBinaryType) or kind in (pa.binary(), pa.large_binary(), pa.binary_view()):
        text = f"CASE WHEN octet_length({stored}::BLOB) NOT IN {_ID_BYTES} THEN TRY(decode({stored}::BLOB)) END"
        return f"coalesce({text}, '0x' || lower(hex({stored}::BLOB)))"
    return f"{stored}::VARCHAR"
