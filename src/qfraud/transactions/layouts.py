"""The export layouts, as data, and which columns of a table play which part."""

from dataclasses import dataclass, replace

from qfraud.core.errors import QfraudError, check_choice
from qfraud.core.names import plain_name
from qfraud.data.tables import Table

ETHER_PER_UNIT = {"ether": 1.0, "gwei": 1e-9, "wei": 1e-18}


@dataclass(frozen=True)
class Layout:
    """A table has a layout if it has its `values` and `marks`, and a sender and a receiver."""

    name: str
    values: tuple[str, ...]
    unit: str | None
    marks: tuple[str, ...] = ()
    # Whether a hash belongs to one transfer. Internal transfers share their transaction's.
    unique_hash: bool = False


_IN_AND_OUT = ("Value_IN(ETH)", "Value_OUT(ETH)")
# The first match wins.
LAYOUTS = (
    Layout("Etherscan transactions", _IN_AND_OUT, "ether", ("TxnFee(ETH)",), unique_hash=True),
    Layout("Etherscan internal transfers", _IN_AND_OUT, "ether"),
    Layout("Etherscan page data", ("Amount",), "ether", ("From_Nametag", "Txn Fee"), unique_hash=True),
    Layout("XBlock", ("Value",), "ether", ("TxHash", "BlockHeight", "isError"), unique_hash=True),
    Layout("Etherscan API internal transfers", ("value",), "wei", ("traceId", "isError")),
    Layout("Etherscan API", ("value",), "wei", ("blockNumber", "isError", "gasPrice"), unique_hash=True),
    Layout("ethereum-etl or BigQuery traces", ("value",), "wei", ("from_address", "trace_address")),
    Layout("ethereum-etl or BigQuery", ("value",), "wei", ("from_address", "hash", "nonce"), unique_hash=True),
    Layout("Dune transactions", ("value",), "wei", ("block_time", "hash", "nonce"), unique_hash=True),
    *(
        Layout("transfers in ether", (name,), "ether")
        for name in ("total_eth", "value_eth", "eth_value", "amount_eth", "eth_amount", "eth", "ether")
    ),
    *(Layout("transfers in wei", (name,), "wei") for name in ("value_wei", "amount_wei", "wei")),
    *(Layout("transfers", (name,), None) for name in ("value", "amount")),
)

SENDERS = ("from", "from_address", "sender", "source")
RECEIVERS = ("to", "to_address", "TxTo", "receiver", "recipient", "target")
HASHES = ("hash", "tx_hash", "transaction_hash", "Parent Transaction Hash")
TIMES = ("UnixTimestamp", "timestamp", "block_timestamp", "block_time", "DateTime (UTC)", "DateTime", "time")
CREATED_CONTRACTS = ("ContractAddress", "receipt_contract_address")
COUNTS = ("n_transactions",)
TRACE_PLACES = ("trace_address",)
# Columns that only token transfers have, and columns that name the asset of each row.
TOKEN_MARKS = ("TokenValue", "TokenName", "TokenDecimal", "token_address", "TokenId")
ASSETS = ("TokenSymbol", "symbol", "asset", "currency", "token")
# Conditions on a cell, in lower case, that mean the transfer failed. Etherscan's internal downloads
# write Status 0 for success, where receipts write 0 for failure.
_IS_ZERO, _IS_ONE = "{} IN ('0', '0.0', 'false')", "{} IN ('1', '1.0', 'true')"
FAILURES = {
    "isError": _IS_ONE,
    "txreceipt_status": _IS_ZERO,
    "receipt_status": _IS_ZERO,
    "success": _IS_ZERO,
    "status": "regexp_matches({}, '^(error|fail|revert|false)')",
}
NUMERIC_STATUS_LAYOUTS = ("ethereum-etl or BigQuery traces",)
# These calls show the caller's value and move nothing.
CALL_TYPES, EMPTY_CALLS = ("call_type", "type"), ("delegatecall", "staticcall", "callcode")


class UnknownUnit(QfraudError):
    """The values could be ether or wei, and only the user knows."""


@dataclass(frozen=True)
class Naming:
    """What the user says about the columns. The layouts supply whatever is None."""

    sender: str | None = None
    receiver: str | None = None
    value: str | None = None
    count: str | None = None
    unit: str | None = None


def find_layout(table: Table, naming: Naming) -> Layout:
    marks = [mark for mark in TOKEN_MARKS if table.find(mark) is not None]
    if marks:
        raise QfraudError(f"{table.path} holds token transfers (column {marks[0]}), which are not ether.")
    matches = [
        layout for layout in LAYOUTS if all(table.find(name) is not None for name in layout.values + layout.marks)
    ]
    if naming.value is not None:
        table.column(naming.value)
        matches = [layout for layout in matches if list(map(plain_name, layout.values)) == [plain_name(naming.value)]]
        matches.append(Layout("transfers", (naming.value,), None))
    if not matches:
        raise QfraudError(f"{table.path} has no known value column; name it with --value. It has: {table.listing}.")
    layout = matches[0]
    if naming.unit is not None:
        check_choice("The unit", naming.unit, ETHER_PER_UNIT)
    if layout.unit is None and naming.unit is None:
        raise UnknownUnit(f"{table.path}: is column {layout.values[0]!r} in ether, gwei or wei? Say so with --unit.")
    # A known layout keeps its unit unless its column is named too, so --unit can serve the odd file in a folder.
    return replace(layout, unit=(naming.value and naming.unit) or layout.unit or naming.unit)


def party_column(table: Table, named: str | None, usual: tuple[str, ...], role: str) -> int:
    column = table.find(*usual) if named is None else table.column(named)
    if column is None:
        raise QfraudError(f"{table.path} has no known {role} column; name it with --{role}. It has: {table.listing}.")
    return column
