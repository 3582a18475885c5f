"""One table's rows as transfers: SQL for who sent how much to whom, and when."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from qfraud.core.errors import QfraudError
from qfraud.core.label_words import MISSING
from qfraud.tables.database import any_of, literal, literals
from qfraud.tables.numbers import NOT_A_NUMBER, POINT, UNIT_WORD, number_sql
from qfraud.tables.table import Fault, File, Table
from qfraud.transactions import columns
from qfraud.transactions.addresses import account_sql
from qfraud.transactions.failures import call_failed_sql, transaction_failed_sql
from qfraud.transactions.layouts import UNITS_PER_ETHER, Layout, Naming, Rows

# A value below one wei is in another unit.
LEAST_ETHER = 0.999e-18
ZERO_ADDRESS = "0x" + "0" * 40


@dataclass(frozen=True)
class Transfers:
    """`marks` are the value columns' decimal marks; without them, values must be plain numbers, which is quick.

    Rows in `other_assets` don't count.
    """

    table: Table
    layout: Layout
    naming: Naming
    marks: tuple[str | None, ...] = (None, None)
    other_assets: tuple[str, ...] = ()

    def _party_column(self, named: str | None, usual: tuple[str, ...], role: str) -> int:
        table = self.table
        column = table.find(*usual) if named is None else table.column(named)
        if column is None:
            raise QfraudError(f"{table.path} has no known {role} column; name it with --{role}. {table.listing}")
        return column

    @cached_property
    def _sender(self) -> int:
        return self._party_column(self.naming.sender, columns.SENDERS, "sender")

    @cached_property
    def _receiver(self) -> int:
        return self._party_column(self.naming.receiver, columns.RECEIVERS, "receiver")

    @cached_property
    def value_columns(self) -> list[int]:
        return [self.table.column(name) for name in self.layout.values]

    @cached_property
    def _count(self) -> int | None:
        table, named = self.table, self.naming.count
        return table.find(*columns.COUNTS) if named is None else table.column(named)

    @property
    def account_columns(self) -> list[int]:
        others = (self.table.find(*columns.CREATED_CONTRACTS), *map(self.table.find, ("address", "refund_address")))
        return [self._sender, self._receiver, *(column for column in others if column is not None)]

    @property
    def may_lack_hashes(self) -> bool:
        """Among traces, rewards have none, and Geth gives none at all."""
        has_rewards = self.layout.rows == Rows.TRACES or self.layout.rewards_from_zero
        return has_rewards or self.table.find(*columns.HASHES) is None

    def _account(self, *names: str) -> str:
        column = self.table.find(*names)
        return "NULL::VARCHAR" if column is None else account_sql(f"c{column}")

    def _has_type(self, kinds: tuple[str, ...]) -> str:
        cells = [f"c{self.table.column(name)}::VARCHAR" for name in columns.TYPES if self.table.has(name)]
        # Nearly every trace is a plain call, which is quicker to see than any other type.
        tests = [f"CASE WHEN {cell} = 'call' THEN false ELSE lower({cell}) IN {kinds} END" for cell in cells]
        return any_of(tests)

    def _accounts_by_type(self, name: str, kinds: tuple[str, ...]) -> list[str]:
        return [f"CASE WHEN {self._has_type(kinds)} THEN {self._account(name)} END"] if self.table.has(name) else []

    @property
    def _is_own_reward(self) -> str:
        """cryo puts a reward's miner in the sender's column, and names no receiver."""
        return f"{self.is_mint} AND {self._is_missing(self._receiver)}"

    @property
    def sender(self) -> str:
        """Dune puts a contract that destroys itself under `address`, and its heir under `refund_address`."""
        is_nobody = self.is_mint if self.layout.rewards_from_zero else self._is_own_reward
        named = f"CASE WHEN NOT ({is_nobody}) THEN {account_sql(f'c{self._sender}')} END"
        places = [named, *self._accounts_by_type("address", columns.SELF_DESTRUCTS)]
        return f"coalesce({', '.join(places)})"

    @property
    def receiver(self) -> str:
        """A contract's creation has no recipient, and pays the new contract where the export names it."""
        places = [account_sql(f"c{self._receiver}")]
        if self.table.find(*columns.CREATED_CONTRACTS) is not None:
            places.append(self._account(*columns.CREATED_CONTRACTS))
        places += self._accounts_by_type("refund_address", columns.SELF_DESTRUCTS)
        places += self._accounts_by_type("address", columns.CREATIONS + columns.MINTS)
        places.append(f"CASE WHEN {self._is_own_reward} THEN {account_sql(f'c{self._sender}')} END")
        return f"coalesce({', '.join(places)})"

    @property
    def creates(self) -> str:
        cell = f"c{self._receiver}"
        is_missing = f"CASE WHEN strlen({cell}::VARCHAR) = 42 THEN false ELSE {account_sql(cell)} IS NULL END"
        return f"({is_missing} OR {self._has_type(columns.CREATIONS)})"

    def _is_missing(self, column: int) -> str:
        cell = f"c{column}::VARCHAR"
        # No word for a missing value starts with a zero, and most addresses do.
        return f"CASE WHEN starts_with({cell}, '0') THEN false ELSE coalesce(lower(trim({cell})), '') IN {MISSING} END"

    @property
    def lacks_sender(self) -> str:
        may_have_none = self._has_type(columns.MINTS + columns.SELF_DESTRUCTS)
        is_at_fault = f"{self.table.text(self._sender)} IS NULL AND NOT {may_have_none}"
        return f"CASE WHEN {self._is_missing(self._sender)} THEN {is_at_fault} ELSE false END"

    @property
    def is_placeholder(self) -> str:
        """Scripts that export many accounts write a row of empty cells for one with no transactions."""
        others = " AND ".join(self._is_missing(column) for column in (self._receiver, *self.value_columns))
        return f"CASE WHEN {self._is_missing(self._sender)} THEN {others} ELSE false END"

    def _word(self, column: int) -> str:
        """The word after an amount in upper case, or NULL."""
        if column in self.table.numeric:
            return "NULL::VARCHAR"
        word = f"nullif(upper(regexp_extract(c{column}, {literal('[0-9]' + UNIT_WORD)}, 1)), '')"
        return f"CASE WHEN c{column}[-1] NOT BETWEEN '0' AND '9' THEN {word} END"

    def _ether(self, column: int, mark: str | None) -> str:
        units = UNITS_PER_ETHER[str(self.layout.unit)]
        if mark is None or column in self.table.numeric:
            return f"(TRY_CAST(c{column} AS DOUBLE) / {units:e})"
        bare = number_sql(f"regexp_replace(c{column}, {literal(UNIT_WORD)}, '')", mark)
        worded = f"{bare} / CASE {self._word(column)} WHEN 'WEI' THEN 1e18 WHEN 'GWEI' THEN 1e9 ELSE 1 END"
        return f"coalesce({number_sql(f'c{column}', mark)} / {units:e}, {worded})"

    @property
    def ether(self) -> str:
        """Etherscan puts the value under IN or OUT, and under both for a transfer to oneself."""
        amounts = [self._ether(column, mark) for column, mark in zip(self.value_columns, self.marks)]
        if len(amounts) == 1:
            return amounts[0]
        return f"CASE WHEN ({amounts[0]} >= 0) AND ({amounts[1]} >= 0) THEN greatest({', '.join(amounts)}) END"

    @property
    def owner(self) -> str | None:
        """The exported account, where the layout has values under IN and OUT and the row moves ether."""
        if len(self.value_columns) == 1:
            return None
        received, sent = (self._ether(column, mark) for column, mark in zip(self.value_columns, self.marks))
        return f"CASE WHEN {received} > 0 THEN {self.receiver} WHEN {sent} > 0 THEN {self.sender} END"

    @property
    def count(self) -> str:
        return "1" if self._count is None else number_sql(f"c{self._count}::VARCHAR", POINT)

    @property
    def asset(self) -> str:
        """What the row says that its amount is in, in upper case, or NULL."""
        word = self._word(self.value_columns[0])
        coin = f"CASE WHEN {word} NOT IN ('WEI', 'GWEI') THEN {word} END"
        return f"coalesce(upper({lower_sql(self.table, *columns.ASSETS)}), {coin})"

    @property
    def call_failed(self) -> str:
        return call_failed_sql(self.table, self.layout.failed_status)

    @property
    def moves_nothing(self) -> str:
        in_other_asset = f"({self.asset} IN {literals(self.other_assets)}) IS TRUE" if self.other_assets else "false"
        return f"({in_other_asset} OR {self._has_type(columns.EMPTY_CALLS)})"

    @property
    def is_mint(self) -> str:
        if self.layout.rewards_from_zero:
            return f"({account_sql(f'c{self._sender}')} = '{ZERO_ADDRESS}') IS TRUE"
        return self._has_type(columns.MINTS)

    @property
    def path(self) -> str:
        """A trace's place in its tree of calls, as in '0,2,', so that it starts with its callers' places."""
        cell = f"coalesce(c{self.table.column(columns.TRACE_PATH)}::VARCHAR, '')"
        numbers = rf"ltrim(regexp_replace({cell}, '^\D+|(\d+)\D*', '\1,', 'g'), ',')"
        return (
            f"CASE WHEN {cell} = '' THEN '' WHEN {cell} IN {tuple('0123456789')} THEN {cell} || ',' ELSE {numbers} END"
        )

    def whole_number(self, names: tuple[str, ...]) -> str | None:
        column = self.table.find(*names)
        if column is None:
            return None
        # A spreadsheet may have set the thousands apart.
        grouped = number_sql(f"c{column}::VARCHAR", POINT)
        return f"coalesce(TRY_CAST(c{column} AS BIGINT), TRY_CAST({grouped} AS BIGINT))"

    @property
    def time_text(self) -> str | None:
        column = self.table.find(*columns.TIMES)
        return None if column is None else self.table.text(column)

    @property
    def day(self) -> str:
        """Days since 1970, where the time starts with a date whose order is sure."""
        text = self.time_text
        return f"CASE WHEN {text} LIKE '____-__-__%' THEN TRY_CAST({text}[:10] AS DATE) - DATE '1970-01-01' END"

    def faults(self) -> list[Fault]:
        counts = f"NOT {self.moves_nothing} AND NOT {self.is_placeholder}"
        faults = [Fault(f"{counts} AND {self.lacks_sender}", self._sender)]
        for column, mark in zip(self.value_columns, self.marks):
            ether, unit = self._ether(column, mark), self.layout.unit
            faults += [
                Fault(f"{counts} AND isfinite({ether}) IS NOT TRUE", column, NOT_A_NUMBER),
                Fault(f"{counts} AND {ether} < 0", column, "which is negative"),
                Fault(f"{counts} AND {ether} > 0 AND {ether} < {LEAST_ETHER}", column, f"which can't be in {unit}"),
            ]
        if self._count is not None:
            problem = "which is not a count of transactions"
            faults.append(Fault(f"{counts} AND NOT {is_count_sql(self.count)}", self._count, problem))
        return faults

    def too_large(self, most: float) -> list[Fault]:
        counts = f"NOT {self.moves_nothing} AND NOT {self.call_failed} AND NOT {transaction_failed_sql(self.table)}"
        problem = f"which read as {self.layout.unit} is more ether than exists"
        amounts = zip(self.value_columns, self.marks)
        return [
            Fault(f"{counts} AND {self._ether(column, mark)} > {most}", column, problem) for column, mark in amounts
        ]


def files_of(sources: Sequence[Transfers]) -> list[File]:
    """In the order in which `listed` numbers them."""
    return [file for source in sources for file in source.table.files]


def source_of_file(sources: Sequence[Transfers], number: int) -> Transfers:
    """The source of the file that has this number in `listed`, over that file alone."""
    source, file = [(source, file) for source in sources for file in source.table.files][number]
    return replace(source, table=source.table.over(file))


def lower_sql(table: Table, *names: str) -> str:
    column = table.find(*names)
    return "NULL::VARCHAR" if column is None else f"lower({table.text(column)})"


def transaction_sql(table: Table) -> str:
    """A number that is the same wherever this transaction's hash is listed, or NULL if the row has none."""
    column = table.find(*columns.HASHES)
    if column is None:
        return "NULL::UBIGINT"
    cell, number = f"c{column}", f"hash({account_sql(f'c{column}')})"
    # NULLIF would work out its argument twice.
    return f"CASE WHEN strlen({cell}::VARCHAR) = 66 THEN {number} ELSE nullif({number}, hash(NULL)) END"


def is_count_sql(number: str) -> str:
    return f"(({number} BETWEEN 1 AND 2e9 AND {number} = floor({number})) IS TRUE)"
