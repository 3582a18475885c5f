"""Whose history each file in `listed` is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qfraud.tables.database import Connection, literals
from qfraud.transactions.listing import MINT, Content
from qfraud.transactions.parts import Parts
from qfraud.transactions.transfers import Transfers, files_of

_ADDRESS = re.compile(r"(?<![0-9a-f])[0-9a-f]{40}(?![0-9a-f])")
# How ethereum-etl and cryo name the files of a whole chain.
_BLOCK_RANGE = re.compile(r"end_block=\d+/[^/]*$|__\d+_to_\d+\.[^/]*$")

Owners = dict[int, set[int]]


@dataclass
class Ownership:
    """Files by their number in `listed`, and accounts by their key."""

    # The file's name has the address.
    named: Owners = field(default_factory=dict)
    # The rows alone tell.
    inferred: Owners = field(default_factory=dict)
    # Every row is between the same two accounts, and the file could be either's.
    unclear: Owners = field(default_factory=dict)
    merged: set[int] = field(default_factory=set)


def in_every_row(parts: Parts) -> Owners:
    """For each file that has rows, the accounts that take part in them all. Only the two in any one row can."""
    found = parts.fetch(f"""
        WITH filled AS NOT MATERIALIZED (FROM listed WHERE content <> {Content.PLACEHOLDER}),
        samples AS (SELECT file, first({{'payer': sender, 'payee': receiver}}) AS sample FROM filled GROUP BY file)
        SELECT file,
            CASE WHEN bool_and((sample.payer = sender OR sample.payer = receiver) IS TRUE) THEN min(sample.payer) END,
            CASE WHEN bool_and((sample.payee = sender OR sample.payee = receiver) IS TRUE) THEN min(sample.payee) END
        FROM filled JOIN samples USING (file) GROUP BY file""")
    owners: Owners = {}
    for file, payer, payee in found:
        parties = {payer, payee} - {None, MINT}
        owners[file] = owners.get(file, parties) & parties
    return owners


def find_owners(parts: Parts, sources: Sequence[Transfers]) -> Ownership:
    paths = [file.path for file in files_of(sources)]
    ownership, candidates = Ownership(named=_named(parts, paths)), in_every_row(parts)
    for number in candidates:
        if number in ownership.named:
            continue
        if not candidates[number] or _BLOCK_RANGE.search(paths[number].as_posix()):
            ownership.merged.add(number)
        elif len(candidates[number]) == 1:
            ownership.inferred[number] = candidates[number]
        else:
            ownership.unclear[number] = candidates[number]
    for number, owner in _by_direction(parts.desk, sources, ownership.unclear).items():
        ownership.inferred[number] = owner
        del ownership.unclear[number]
    return ownership


def _named(parts: Parts, paths: Sequence[Path]) -> Owners:
    """An address in a file's name counts if the file has it too."""
    names = [
        (number, f"0x{digits}") for number, path in enumerate(paths) for digits in _ADDRESS.findall(path.name.lower())
    ]
    if not names:
        return {}
    numbers, addresses = zip(*names)
    found = parts.fetch(f"""
        SELECT DISTINCT file, owner
        FROM listed JOIN (
            SELECT file, key(address) AS owner
            FROM (SELECT unnest({list(numbers)}) AS file, unnest({literals(addresses)}) AS address)) USING (file)
        WHERE owner = sender OR owner = receiver""")
    owners: Owners = {}
    for file, owner in found:
        owners.setdefault(file, set()).add(owner)
    return owners


def _by_direction(database: Connection, sources: Sequence[Transfers], unclear: Owners) -> Owners:
    """Etherscan's downloads put each value under IN or OUT, as the owner sees it."""
    owners: Owners = {}
    first_file = 0
    for source in sources:
        numbers = [first_file + place for place in range(len(source.table.files)) if first_file + place in unclear]
        if numbers and source.owner is not None:
            table = source.table.over(*(source.table.files[number - first_file] for number in numbers))
            seen = f"SELECT DISTINCT file, key({source.owner}) AS owner FROM {table.rows}"
            agreed = f"SELECT file, min(owner) FROM ({seen}) GROUP BY file HAVING count(owner) = 1"
            owners |= {numbers[place]: {owner} for place, owner in table.fetch(database, agreed)}
        first_file += len(source.table.files)
    return owners
