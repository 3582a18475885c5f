"""JSON files: a record on each line, an array of records, or a service's reply that wraps one."""

import duckdb

from qfraud.core.errors import QfraudError
from qfraud.tables.database import Connection, literals
from qfraud.tables.table import FILES, File, Table, check_width

BLOCKSCOUT_ENVELOPE = "$.items"
# Where replies keep their rows.
ENVELOPES = ("$.result.rows", "$.result", "$.res", "$.rows", "$.data", BLOCKSCOUT_ENVELOPE)
# All that a reply has when it reports an error instead.
REPLY_KEYS = {"status", "message", "result", "error", "errors", "code", "detail", "jsonrpc", "id"}
# DuckDB sets aside twice such a size for each thread, so a file gets the least that its records or replies need.
DOCUMENT_BYTES = (2**24, 2**26, 2**28)


def open_json(database: Connection, file: File) -> Table:
    for largest in DOCUMENT_BYTES:
        try:
            return _open_with_room(database, file, largest)
        except QfraudError as error:
            if "maximum_object_size" not in str(error.__cause__):
                raise
        except duckdb.OutOfMemoryException:
            if largest == DOCUMENT_BYTES[0]:
                raise
            break
    raise QfraudError(f"{file.path} is too large to read as one JSON reply. Save it with a record on each line.")


def _open_with_room(database: Connection, file: File, largest: int) -> Table:
    documents = (
        f"SELECT json AS record, file_index AS file FROM read_json_objects({FILES}, format = 'auto', "
        f"maximum_object_size = {largest}, hive_partitioning = false)"
    )
    probe = Table((file,), (), documents)
    first = probe.fetch(database, f"SELECT json_type(record, {literals(ENVELOPES)}) FROM {probe.rows} LIMIT 1")
    envelope = next((path for (kinds,) in first for path, kind in zip(ENVELOPES, kinds) if kind == "ARRAY"), None)
    records = documents
    if envelope is not None:
        # Inside UNNEST, the reply would be parsed again for every 2,048 of its rows.
        lists = f"SELECT json_extract(record, '{envelope}[*]') AS records, file FROM ({documents})"
        records = f"SELECT unnest(records) AS record, file FROM ({lists})"
    # Writers leave out empty fields, so any record may be the first to have a key.
    keys = probe.fetch(
        database, f"SELECT DISTINCT json_keys(record) AS keys FROM {probe.subquery(records)} ORDER BY ALL"
    )
    longest_first = sorted((row or [] for (row,) in keys), key=len, reverse=True)
    names = tuple(dict.fromkeys(name for row in longest_first for name in row))
    check_width(file.path, len(names))
    pointers = ["/" + name.replace("~", "~0").replace("/", "~1") for name in names]
    cells = [f"cells[{place + 1}]" for place in range(len(names))]
    if envelope == BLOCKSCOUT_ENVELOPE:
        # There an account is an object, with its address under "hash".
        pointers += [f"{pointer}/hash" for pointer in pointers]
        cells = [f"coalesce(cells[{len(names) + place + 1}], {cell})" for place, cell in enumerate(cells)]
    selected = "".join(f"{cell} AS c{place}, " for place, cell in enumerate(cells))
    extracted = f"SELECT json_extract_string(record, {literals(pointers or ['/'])}) AS cells, file FROM ({records})"
    query = f"SELECT {selected}file FROM ({extracted})"
    is_reply = envelope is not None or (bool(names) and REPLY_KEYS.issuperset(names)) or "execution_id" in names
    has_rows = "false" if envelope is None else f"json_type(record, '{envelope}') IS NOT DISTINCT FROM 'ARRAY'"
    replies = f"SELECT *, {has_rows} AS has_rows FROM ({documents})"
    return Table((file,), names, query, replies_query=replies if is_reply else None)
