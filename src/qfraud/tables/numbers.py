"""Cells as numbers, with a decimal mark that is decided for each column from the whole file."""

from collections.abc import Sequence
from dataclasses import dataclass

from qfraud.core.errors import QfraudError, Unclear, check_choice
from qfraud.tables.database import Connection, literal, literals
from qfraud.tables.table import Table, shortened

POINT, COMMA = ".", ","
OTHER_MARK = {POINT: COMMA, COMMA: POINT}
NOT_A_NUMBER = "which is not a finite number"
# Thousands are also set apart by spaces of several widths, and in Switzerland by apostrophes.
_SPACERS = " \u00a0\u202f\u2009'\u2019"
_MINUS = "\u2212"
# A word after an amount, as in 0.5 ETH.
UNIT_WORD = r"[\s\xa0]*([A-Za-z]{2,10})\s*$"
# A currency or a percentage, before or after its amount. Before one, other capitals would be a code such as ABC 123.
_CURRENCY = r"[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|BRL|BTC|ETH|Rs\.?|kr\.?|zł"
_GAP, _DIGITS = r"[\s\xa0\x{202f}]", rf"[+{_MINUS}-]?[.,]?\d([\d.,{_SPACERS}]*\d)?"
_AMOUNT = rf"-?({_CURRENCY}){_GAP}*(\({_DIGITS}\)|{_DIGITS})|{_DIGITS}({_GAP}*({_CURRENCY}|%)|{_GAP}+[A-Z]{{3,4}})"
# Accountants put a negative amount in brackets, or its minus last.
_WITH_UNIT = rf"\s*({_AMOUNT}|\(({_AMOUNT}|{_DIGITS})\)|({_AMOUNT}|{_DIGITS})-)\s*"
_UNIT = rf"{_CURRENCY}|%|[A-Z]{{3,4}}"


def _is_spelt_with(mark: str, cell: str) -> str:
    pattern = (
        rf"\s*[+{_MINUS}-]?(\d*|[1-9]\d{{0,2}}([{OTHER_MARK[mark]}{_SPACERS}]\d{{3}})+)([{mark}]\d*)?([eE][+-]?\d+)?\s*"
    )
    return f"regexp_full_match({cell}, {literal(pattern)})"


def number_sql(cell: str, mark: str) -> str:
    """SQL for text as a number, or NULL if it isn't one."""
    digits = f"translate({cell}, {literal(mark + _MINUS + OTHER_MARK[mark] + _SPACERS)}, '.-')"
    spelt = f"CASE WHEN {_is_spelt_with(mark, cell)} THEN TRY_CAST({digits} AS DOUBLE) END"
    return spelt if mark == COMMA else f"coalesce(TRY_CAST({cell} AS DOUBLE), {spelt})"


def has_unit_sql(cell: str) -> str:
    return f"regexp_full_match({cell}, {literal(_WITH_UNIT)})"


def unit_sql(cell: str) -> str:
    """SQL for the unit of an amount that has one. Brackets alone give empty text."""
    return f"regexp_extract({cell}, {literal(_UNIT)})"


def _bare_sql(cell: str) -> str:
    return f"regexp_replace({cell}, {literal(f'{_GAP}*({_UNIT}){_GAP}*|[()]|-{_GAP}*$')}, '', 'g')"


def amount_sql(cell: str, mark: str, unit: str = "") -> str:
    """SQL for an amount such as $1,200, (5.00) or 12%. With a `unit`, one in any other is NULL."""
    sign = rf"CASE WHEN regexp_matches({cell}, '\(|-\s*$') THEN -1 ELSE 1 END"
    factor = f"{sign} / CASE WHEN contains({cell}, '%') THEN 100 ELSE 1 END"
    fits = f"{unit_sql(cell)} IN ('', {literal(unit)})" if unit else "true"
    return f"CASE WHEN {has_unit_sql(cell)} AND {fits} THEN {number_sql(_bare_sql(cell), mark)} * {factor} END"


def flag_sql(cell: str, yes: Sequence[str], no: Sequence[str]) -> str:
    word = f"lower(trim({cell}))"
    return f"CASE WHEN {word} IN {literals(yes)} THEN 1 WHEN {word} IN {literals(no)} THEN 0 END"


def cells_sql(table: Table, columns: Sequence[int]) -> str:
    """A subquery with a row for each cell of these text columns, so that one expression serves thousands."""
    cells = ", ".join(f"c{column}" for column in columns)
    return f"(SELECT file, unnest({list(columns)}) AS place, unnest([{cells}]) AS cell FROM {table.rows})"


@dataclass
class _Evidence:
    """A cell of each kind that a column has: those that only one mark explains, and those like 1.250 or 1,250."""

    needs_point: str | None
    needs_comma: str | None
    doubtful_point: str | None
    doubtful_comma: str | None


def decimal_marks(
    database: Connection, table: Table, columns: Sequence[int], decimal: str | None
) -> list[dict[int, str]]:
    """For each of the table's files, the mark of each column. `decimal` settles those that don't show theirs."""
    if decimal is not None:
        check_choice("The decimal mark", decimal, OTHER_MARK)
    marks = [dict.fromkeys(columns, POINT) for _ in table.files]
    texts = [column for column in columns if column not in table.numeric]
    if texts and table.point_is_decimal:
        texts = _with_commas(database, table, texts)
    if not texts:
        return marks
    point, comma = (_is_spelt_with(mark, "bare") for mark in (POINT, COMMA))
    without_word = f"regexp_replace(cell, {literal(UNIT_WORD)}, '')"
    bare = f"CASE WHEN {has_unit_sql('cell')} THEN {_bare_sql('cell')} ELSE {without_word} END"
    found = table.fetch(
        database,
        f"""SELECT file, place, min(cell) FILTER (point AND NOT comma), min(cell) FILTER (comma AND NOT point),
            min(cell) FILTER (point AND comma AND contains(cell, '.')),
            min(cell) FILTER (point AND comma AND contains(cell, ','))
        FROM (
            SELECT *, {point} AS point, {comma} AS comma
            FROM (
                SELECT *, {bare} AS bare FROM {cells_sql(table, texts)}
                WHERE contains(cell, '.') OR contains(cell, ',')))
        GROUP BY ALL ORDER BY ALL""",
    )
    for file, column, *examples in found:
        where = f"{table.files[file].path}: column {table.names[column]!r}"
        marks[file][column] = _mark(_Evidence(*examples), table.point_is_decimal, decimal, where)
    return marks


def _with_commas(database: Connection, table: Table, columns: Sequence[int]) -> list[int]:
    checks = ", ".join(f"bool_or(contains(c{column}, ','))" for column in columns)
    (found,) = table.fetch(database, f"SELECT {checks} FROM {table.rows}")
    return [column for column, has_comma in zip(columns, found) if has_comma]


def _mark(seen: _Evidence, point_is_decimal: bool, decimal: str | None, where: str) -> str:
    needs_point = seen.needs_point
    if point_is_decimal and not (seen.needs_comma and decimal == COMMA):
        needs_point = needs_point or seen.doubtful_point
    if needs_point and seen.needs_comma:
        raise QfraudError(
            f'{where} has both "{shortened(needs_point)}" and "{shortened(seen.needs_comma)}". '
            "Write its numbers with one decimal mark."
        )
    if needs_point or seen.needs_comma:
        return POINT if needs_point else COMMA
    doubtful = seen.doubtful_point or seen.doubtful_comma
    if doubtful and decimal is None and not point_is_decimal:
        doubt = f'{where} has "{shortened(doubtful)}", which could be a fraction or thousands.'
        advice = "Give the decimal mark, as in --decimal ',' or --decimal '.'"
        raise Unclear(f"{doubt} {advice}.", "decimal", f"{doubt} What is the decimal mark (. or ,)?")
    return decimal or POINT
