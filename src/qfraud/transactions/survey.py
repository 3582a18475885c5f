"""A first look at each file's values, for what its header can't say: the decimal mark and the coin."""

from dataclasses import replace

from qfraud.tables.database import Connection
from qfraud.tables.numbers import decimal_marks
from qfraud.tables.table import File
from qfraud.transactions import columns
from qfraud.transactions.coins import Coins
from qfraud.transactions.transfers import Transfers, lower_sql


def surveyed(
    database: Connection, source: Transfers, coins: Coins, decimal: str | None, thorough: bool
) -> list[Transfers]:
    """The source, split where its files must be read in different ways.

    Unless `thorough`, values are taken to be plain numbers wherever a wrong guess would show as a fault.
    """
    table = source.table
    has_plain_numbers = table.point_is_decimal and not thorough
    marks = None if has_plain_numbers else decimal_marks(database, table, source.value_columns, decimal)
    tokens = _tokens(database, source, coins, reads_amounts=not has_plain_numbers)
    alike: dict[Transfers, list[File]] = {}
    for place, file in enumerate(table.files):
        reading = replace(source, other_assets=tuple(tokens.get(place, ())))
        if marks is not None:
            reading = replace(reading, marks=tuple(marks[place].values()))
        alike.setdefault(reading, []).append(file)
    return [replace(reading, table=table.over(*files)) for reading, files in alike.items()]


def _tokens(database: Connection, source: Transfers, coins: Coins, reads_amounts: bool) -> dict[int, list[str]]:
    """Add the source's coins and chains to `coins`, and return each file's other assets."""
    table, layout = source.table, source.layout
    if not reads_amounts and not any(map(table.has, (*columns.ASSETS, *columns.CHAINS))):
        coins.add(table.path, layout.coin, chains=[], assets=[], only_coins=False)
        return {}
    chain = lower_sql(table, *columns.CHAINS)
    seen = f"SELECT DISTINCT file, {source.asset} AS asset, {chain} AS chain FROM {table.rows}"
    by_file = f"SELECT file, list_distinct(list(chain)), list_distinct(list(asset)) FROM ({seen}) GROUP BY file"
    return {
        file: coins.add(table.files[file].path, layout.coin, chains, assets, layout.is_page_data)
        for file, chains, assets in table.fetch(database, f"{by_file} ORDER BY file")
    }
