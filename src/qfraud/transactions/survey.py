"""A first look at each file's values, for what its header can't say: the decimal mark and the coin."""

from dataclasses import replace

from qfraud.tables.database import Connection
from qfraud.tables.numbers import POINT, decimal_marks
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
    names_coin = any(map(table.has, (*columns.ASSETS, *columns.CHAINS)))
    if table.point_is_decimal and not names_coin and not thorough:
        coins.add(table.path, source.layout.coin, chains=[], assets=[], only_coins=False)
        return [source]
    has_comma = " OR ".join(f"contains(c{c}, ',')" for c in source.value_columns if c not in table.numeric) or "false"
    seen = f"""
        SELECT DISTINCT file, {source.asset} AS asset, {lower_sql(table, *columns.CHAINS)} AS chain,
            {has_comma} AS has_comma
        FROM {table.rows}"""
    found = table.fetch(
        database,
        f"""SELECT file, list_distinct(list(chain)), list_distinct(list(asset)), bool_or(has_comma)
        FROM ({seen}) GROUP BY file ORDER BY file""",
    )
    could_differ = not table.point_is_decimal or any(has_comma for *_, has_comma in found)
    marks = decimal_marks(database, table, source.value_columns if could_differ else [], decimal)
    alike: dict[Transfers, list[File]] = {}
    for file, chains, assets, _ in found:
        tokens = coins.add(table.files[file].path, source.layout.coin, chains, assets, source.layout.is_page_data)
        reading = replace(source, marks=tuple(marks[file].values()) or (POINT, POINT), other_assets=tuple(tokens))
        alike.setdefault(reading, []).append(table.files[file])
    return [replace(reading, table=table.over(*files)) for reading, files in alike.items()]
