"""Reading the exports into the parts: first their accounts, then their rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from qfraud.tables.database import Connection
from qfraud.transactions.addresses import define_key
from qfraud.transactions.coins import Coins
from qfraud.transactions.exports import Exports
from qfraud.transactions.layouts import Naming
from qfraud.transactions.listing import Content, has_hashless, list_accounts, list_receipts, list_rows
from qfraud.transactions.parts import Parts
from qfraud.transactions.shares import share_sources, share_tables
from qfraud.transactions.survey import surveyed
from qfraud.transactions.transfers import Transfers, source_of_file


@dataclass(frozen=True)
class Reading:
    """How the user wants the exports read."""

    naming: Naming
    decimal: str | None = None
    keep_failed: bool = False
    allow_cut: bool = False
    # Whether times and call data are wanted.
    with_conduct: bool = False
    # A list of the accounts whose whole histories were exported.
    exported: Path | None = None


@dataclass(frozen=True)
class Survey:
    """How each file must be read, and which coins the files are in."""

    sources: list[Transfers]
    coins: Coins


def read_exports(parts: Parts, exports: Exports, reading: Reading) -> Survey:
    """Create `names`, `listed` and `receipts`.

    Odd numbers and times are slow to parse and seldom needed, so the rows are read again only if they show the need.
    """
    receipts = share_tables(parts, exports.receipts)
    shares = share_sources(parts, exports.transfers)
    parts.deal(list_accounts, [(share.sources, own) for share, own in zip(shares, receipts)])
    define_key(parts)

    with_places = any(source.may_lack_hashes for source in exports.transfers)
    survey = _list_rows(parts, exports.transfers, reading, thorough=False, with_places=with_places)
    if _faulty_files(parts) or (not with_places and any(parts.ask(has_hashless))):
        survey = _list_rows(parts, exports.transfers, reading, thorough=True, with_places=True)
        for number in _faulty_files(parts):
            source = source_of_file(survey.sources, number)
            source.table.refuse_first(parts.desk, source.faults())
    parts.deal(list_receipts, [(own,) for own in receipts])
    return survey


def _list_rows(
    parts: Parts, sources: Sequence[Transfers], reading: Reading, thorough: bool, with_places: bool
) -> Survey:
    # A decimal mark or a coin is told from the whole file, as one piece may not show it.
    whole = share_sources(parts, sources, whole_files=True)
    survey = Survey([], Coins())
    for found in parts.deal(_survey, [(share.sources, reading.decimal, thorough) for share in whole]):
        survey.sources.extend(found.sources)
        survey.coins.merge(found.coins)
    shares = share_sources(parts, survey.sources)
    parts.deal(list_rows, [(share.sources, share.first_file, with_places, reading.with_conduct) for share in shares])
    return survey


def _survey(database: Connection, sources: Sequence[Transfers], decimal: str | None, thorough: bool) -> Survey:
    coins = Coins()
    return Survey([one for source in sources for one in surveyed(database, source, coins, decimal, thorough)], coins)


def _faulty_files(parts: Parts) -> list[int]:
    found = parts.fetch(f"SELECT DISTINCT file FROM listed WHERE content = {Content.FAULT}")
    return sorted({file for (file,) in found})
