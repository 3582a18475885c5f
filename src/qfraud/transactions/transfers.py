"""One table's rows as transfers: who sent how much ether to whom."""

from qfraud.data.database import Connection
from qfraud.data.tables import Table
from qfraud.transactions import layouts
from qfraud.transactions.layouts import Naming, find_layout, party_column

# A value below one wei, or above all the ether that exists, is in another unit.
LEAST_ETHER, MOST_ETHER = 0.999e-18, 1e9
_NOBODY = "('', 'null', 'NULL', 'None', 'nan', 'NaN', 'GENESIS')"


def account_sql(cell: str) -> str:
    """SQL for an account's one spelling, or NULL. Only hexadecimal addresses ignore case."""
    text = f"trim({cell}::VARCHAR)"
    return (
        f"CASE WHEN starts_with({cell}::VARCHAR, '0x') AND NOT ends_with({cell}::VARCHAR, ' ') THEN "
        f"lower({cell}::VARCHAR) "
        rf"WHEN regexp_matches({text}, '^[0\\][xX]') THEN '0x' || lower({text}[3:]) "
        f"WHEN {text} NOT IN {_NOBODY} THEN {text} END"
    )


class Transfers:
    """SQL over a table for each part of a transfer."""

    def __init__(self, table: Table, naming: Naming, keep_failed: bool) -> None:
        self.table, self._keep_failed = table, keep_failed
        self.layout = find_layout(table, naming)
        self._sender = party_column(table, naming.sender, layouts.SENDERS, "sender")
        self._receiver = party_column(table, naming.receiver, layouts.RECEIVERS, "receiver")
        self._values = [table.column(name) for name in self.layout.values]
        self._count = table.find(*layouts.COUNTS) if naming.count is None else table.column(naming.count)
        self._created = table.find(*layouts.CREATED_CONTRACTS)
        self.account_columns = [c for c in (self._sender, self._receiver, self._created) if c is not None]

    @property
    def sender(self) -> str:
        return account_sql(f"c{self._sender}")

    @property
    def receiver(self) -> str:
        """A contract's creation has no recipient, and pays the new contract where the export names it."""
        receiver = account_sql(f"c{self._receiver}")
        return receiver if self._created is None else f"coalesce({receiver}, {account_sql(f'c{self._created}')})"

    def _ether(self, column: int) -> str:
        scale = layouts.ETHER_PER_UNIT[str(self.layout.unit)]
        bare = rf"regexp_replace(c{column}::VARCHAR, '(?i)\s*(eth|ether|wei|gwei)\s*$', '')"
        word = rf"lower(regexp_extract(c{column}::VARCHAR, '(?i)(gwei|wei|eth)(er)?\s*$', 1))"
        worded = (
            f"{self.table.number(bare)} * CASE {word} WHEN 'eth' THEN 1 WHEN 'gwei' THEN 1e-9 WHEN 'wei' THEN 1e-18 END"
        )
        return f"coalesce({self.table.number(f'c{column}')} / {1 / scale:.0e}, {worded})"

    @property
    def ether(self) -> str:
        """Etherscan puts the value under IN or OUT, and under both for a transfer to oneself."""
        amounts = [self._ether(column) for column in self._values]
        if len(amounts) == 1:
            return amounts[0]
        return f"CASE WHEN ({amounts[0]} >= 0) AND ({amounts[1]} >= 0) THEN greatest({', '.join(amounts)}) END"

    @property
    def count(self) -> str:
        return "1" if self._count is None else self.table.number(f"c{self._count}")

    def _lower(self, *names: str) -> str:
        column = self.table.find(*names)
        return "NULL::VARCHAR" if column is None else f"lower({self.table.text(column)})"

    @property
    def failed(self) -> str:
        """Whether the row is to be dropped as failed."""
        if self._keep_failed:
            return "false"
        conditions = dict(layouts.FAILURES)
        if self.layout.name in layouts.NUMERIC_STATUS_LAYOUTS:
            conditions["status"] = conditions["receipt_status"]
        return f"({' OR '.join(test.format(self._lower(name)) for name, test in conditions.items())}) IS TRUE"

    @property
    def not_ether(self) -> str:
        """Rows in another asset, and calls that move nothing."""
        asset, call = self._lower(*layouts.ASSETS), self._lower(*layouts.CALL_TYPES)
        other = f"{asset} NOT IN ('eth', 'ether') OR {call} IN {layouts.EMPTY_CALLS}"
        if self.layout.name == "Etherscan page data":
            other += rf" OR regexp_matches({self._lower('Amount')}, '^[\d.,]+ (?:[^ewg]|e[^t]|w[^e]|wet|g[^w])')"
        return f"({other}) IS TRUE"

    @property
    def is_unique(self) -> str:
        """Whether the row is a whole transaction, of which there is one for each hash."""
        if self.table.find(*layouts.TRACE_PLACES) is not None:
            return f"coalesce({self._lower(*layouts.TRACE_PLACES)}, '[]') = '[]'"
        return str(self.layout.unique_hash)

    @property
    def reference(self) -> str:
        """A number that is the same wherever this transaction is listed, or NULL if there is none."""
        column = self.table.find(*layouts.HASHES)
        if column is None:
            column = self.table.find(*layouts.TIMES)
        return "NULL::UBIGINT" if column is None else f"nullif(hash({account_sql(f'c{column}')}), hash(NULL))"

    @property
    def lacks_sender(self) -> str:
        return f"coalesce(c{self._sender}::VARCHAR, '') <= ' '"

    def refuse_first_fault(self, database: Connection) -> None:
        faults = {f"{self.lacks_sender} AND NOT {self.not_ether}": (self._sender, "")}
        for column in self._values:
            ether, counts = self._ether(column), f" AND NOT {self.not_ether}"
            faults |= {
                f"isfinite({ether}) IS NOT TRUE{counts}": (column, self.table.not_a_number),
                f"{ether} < 0{counts}": (column, "which is negative"),
                f"{ether} > 0 AND {ether} < {LEAST_ETHER}{counts}": (column, f"which can't be in {self.layout.unit}"),
                f"{ether} > {MOST_ETHER}{counts} AND NOT {self.failed}": (
                    column,
                    f"which read as {self.layout.unit} is more ether than exists",
                ),
            }
        if self._count is not None:
            faults[f"NOT {is_count_sql(self.count)}"] = (self._count, "which is not a count of transactions")
        self.table.refuse_first(database, faults)


def is_count_sql(number: str) -> str:
    return f"(({number} BETWEEN 1 AND 2e9 AND {number} = floor({number})) IS TRUE)"
