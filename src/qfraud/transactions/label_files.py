"""A file of labels in any of its forms, as text: the accounts, and what else it says about each."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from qfraud.core.errors import QfraudError
from qfraud.core.label_words import CLEAN, FRAUD
from qfraud.core.names import plain_name
from qfraud.tables.database import Connection, scratch_file
from qfraud.tables.matrix import read_columns
from qfraud.tables.opening import PARQUET_SUFFIXES, TableOpener, is_json, readable_file, table_suffix
from qfraud.tables.table import File, Table, shortened

ACCOUNT_NAMES = ("address", "account", "addresses", "accounts", "addr", "wallet", "id", "node", "txid")
_FRAUD_NAMES = sorted(FRAUD - {"1", "true", "yes", "y", "t"})
LABEL_NAMES = ("label", "class", "target", "flag", "isp", *_FRAUD_NAMES, *(f"is{name}" for name in _FRAUD_NAMES))
_ADDRESS = re.compile(r"[0\\]x[0-9a-f]+", re.IGNORECASE)
_COMMENT = re.compile(r"(^|[\s,;])(#(?![,;\t|])|//).*")
_QUOTED_OR_COMMENT = re.compile(r'(?P<quoted>"[^"]*")|^ *(# |#0x|#+$|##|//).*| +# [^,;\t|\n]*$', re.MULTILINE)
_SEPARATOR = re.compile(r"[,;\t|]")


@dataclass
class LabelFile:
    """`details` has a row for each account. Where the file has no header, its columns are named 2, 3..."""

    accounts: list[str | None]
    details: pd.DataFrame


def read_label_file(database: Connection, path: Path, label_column: str | None) -> LabelFile:
    expected = [*ACCOUNT_NAMES, *LABEL_NAMES, *filter(None, [label_column])]
    file, suffix = readable_file(database, path, expected), table_suffix(path)
    if is_json(file):
        return _from_json(file)
    if suffix not in PARQUET_SUFFIXES:
        lines = [_COMMENT.sub("", line) for line in file.readable.read_text(encoding="utf-8").split("\n")]
        rows = [[cell.strip(" \"'") for cell in _SEPARATOR.split(line)] for line in lines]
        if not _has_header(rows, set(map(plain_name, expected))):
            return _from_list(path, rows)
        file = _without_comments(database, file)
    return _from_table(database, TableOpener(database, expected).open_file(file))


def _without_comments(database: Connection, file: File) -> File:
    """A copy of a table whose lines keep their numbers. A # between quotes is part of a cell."""
    copy = scratch_file(database, ".csv")
    text = _QUOTED_OR_COMMENT.sub(lambda found: found["quoted"] or "", file.readable.read_text(encoding="utf-8"))
    copy.write_text(text, encoding="utf-8", newline="\n")
    return File(file.path, copy)


def _is_account_name(name: str) -> bool:
    return plain_name(name) in ACCOUNT_NAMES or plain_name(name).endswith(("address", "addresses"))


def _has_header(rows: list[list[str]], expected: set[str]) -> bool:
    """Whether a row of several names, one of them known, comes before the first address."""
    for row in rows[:50]:
        if any(map(_ADDRESS.match, row)):
            return False
        is_known = any(plain_name(cell) in expected or (_is_account_name(cell) and " " not in cell) for cell in row)
        if is_known and len(list(filter(None, row))) > 1 and not any(cell.isdecimal() for cell in row):
            return any(map(_is_account_name, row)) or plain_name(row[-1]) not in FRAUD
    return False


def _from_list(path: Path, rows: list[list[str]]) -> LabelFile:
    """Addresses, one or many on a line, and perhaps tags after them."""
    numbered = {number: row for number, row in enumerate(rows, 1) if any(row)}
    for number, row in numbered.items():
        # Spaces separate an address from what follows, but not the words of a tag.
        numbered[number] = [part for cell in row for part in re.split(r"(?<=[0-9a-fA-F]{40}) +", cell)]
    is_hexadecimal = any(_ADDRESS.fullmatch(cell) for row in numbered.values() for cell in row)
    accounts: list[str | None] = []
    details: list[dict[str, str]] = []
    for number, row in numbered.items():
        filled = list(filter(None, row))
        found = list(filter(_ADDRESS.fullmatch, row)) if is_hexadecimal else filled
        if len(found) == len(filled) and (is_hexadecimal or len(numbered) == 1 or len(filled) == 1):
            if accounts or not _is_account_name(found[0]):
                accounts += found
                details += [{} for _ in found]
        elif found:
            accounts.append(found[0])
            details.append({str(place + 1): cell for place, cell in enumerate(row) if place > row.index(found[0])})
        elif _may_start_another_class(filled[0], is_title=not accounts):
            text = shortened(filled[0], 50)
            raise QfraudError(f'{path}, line {number}: "{text}" is no address. Every account in a list is fraud.')
        elif accounts and not _is_account_name(filled[0]):
            accounts.append(filled[0])
            details.append({})
    return LabelFile(accounts, pd.DataFrame(details, index=range(len(details)), dtype=object))


def _may_start_another_class(text: str, is_title: bool) -> bool:
    names_clean = any(len(word) > 2 and word in CLEAN for word in re.findall("[a-z]+", text.lower()))
    return names_clean or (not is_title and not re.fullmatch(r"[\w.@-]+", text))


def _from_table(database: Connection, table: Table) -> LabelFile:
    places = range(len(table.names))
    cells = read_columns(database, table, [table.text(place) for place in places]).texts
    # This refuses a file with two columns of that name.
    table.find("label")
    return _from_frame(table.path, pd.DataFrame(dict(zip(table.distinct_names, cells)), dtype=object))


def _from_frame(path: Path, frame: pd.DataFrame) -> LabelFile:
    holds_addresses = [name for name in frame if frame[name].head(20).map(str).str.fullmatch(_ADDRESS).any()]
    named = [name for usual in ACCOUNT_NAMES for name in frame if plain_name(name) == usual]
    named += [name for name in frame if _is_account_name(name)]
    # A table may number its rows under `id`, beside a column of addresses.
    choices = [name for name in named if name in holds_addresses] or holds_addresses[:1] or named
    if not choices and frame.shape[1] != 1:
        names = ", ".join(shortened(str(name)) for name in frame.columns[:20])
        raise QfraudError(f"{path} needs a column named address or account. It has: {names}.")
    account = (choices or frame.columns)[0]
    return LabelFile([None if pd.isna(cell) else cell for cell in frame[account]], frame.drop(columns=account))


def _from_json(file: File) -> LabelFile:
    text = file.readable.read_text(encoding="utf-8")
    is_lines = table_suffix(file.path) in (".jsonl", ".ndjson") or re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text)
    try:
        content = json.loads("[" + ",".join(filter(str.strip, text.split("\n"))) + "]" if is_lines else text)
        records = _records(content)
    except (ValueError, RecursionError) as error:
        raise QfraudError(f"{file.path} is cut or damaged: {error}.") from error
    if not records:
        raise QfraudError(f"{file.path} lists no account.")
    cells = [{name: None if value is None else str(value) for name, value in record.items()} for record in records]
    return _from_frame(file.path, pd.DataFrame(cells, dtype=object))


def _records(content: Any) -> list[dict[str, Any]]:
    """From a list of accounts or records, an object of accounts, or an object of lists named by their class."""
    if isinstance(content, list):
        return [_as_record(item) for item in content]
    if not isinstance(content, dict) or any(_is_account_name(key) and isinstance(content[key], str) for key in content):
        return [_as_record(content)]
    if not any(map(_ADDRESS.fullmatch, content)):
        groups = {name: _records(part) for name, part in content.items() if isinstance(part, list)}
        if len(groups) == 1 and plain_name(next(iter(groups))) not in CLEAN:
            return next(iter(groups.values()))
        if groups:
            return [{"label": name} | record for name, records in groups.items() for record in records]
        wrapped = [part for name, part in content.items() if name in ("result", "data") or _is_account_name(name)]
        if wrapped:
            return _records(wrapped[0])
    return [
        (about if isinstance(about, dict) else {"value": about}) | {"address": account}
        for account, about in content.items()
    ]


def _as_record(item: Any) -> dict[str, Any]:
    if isinstance(item, list):
        return {"address" if place == 0 else str(place + 1): cell for place, cell in enumerate(item)}
    return item if isinstance(item, dict) else {"address": item}
