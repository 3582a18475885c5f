"""The export layouts, as data, and which of them a table has."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from qfraud.core.errors import QfraudError, Unclear, check_choice
from qfraud.core.names import plain_name
from qfraud.tables.table import Table
from qfraud.transactions.columns import SENDERS

UNITS_PER_ETHER = {"ether": 1.0, "gwei": 1e9, "wei": 1e18}


class Rows(Enum):
    """What a row of a layout stands for."""

    # There is one for each hash.
    TRANSACTIONS = auto()
    # Each has its place in the transaction's tree of calls, whose root is the transaction itself.
    TRACES = auto()
    # Several may share a hash, and nothing tells twins apart.
    TRANSFERS = auto()


@dataclass(frozen=True)
class Layout:
    """A table has a layout if it has its `values` and `marks`. In those names, {coin} stands for any coin."""

    name: str
    values: tuple[str, ...]
    unit: str | None
    marks: tuple[str, ...] = ()
    rows: Rows = Rows.TRANSFERS
    coin: str | None = None
    # The number in a column named status that means failure.
    failed_status: int = 0
    # The service stops at this many rows without a word.
    limits: tuple[int, ...] = ()
    # Saved from the website's list, whose amounts are rounded and followed by the coin.
    is_page_data: bool = False


_IN_AND_OUT = ("Value_IN({coin})", "Value_OUT({coin})")
_DOWNLOAD, _API = (5000,), (1000, 10_000)
# The first match wins.
LAYOUTS = (
    Layout("Etherscan transactions", _IN_AND_OUT, "ether", ("TxnFee({coin})",), Rows.TRANSACTIONS, limits=_DOWNLOAD),
    Layout("Etherscan internal transfers", _IN_AND_OUT, "ether", failed_status=1, limits=_DOWNLOAD),
    Layout(
        "Etherscan page data",
        ("Amount",),
        "ether",
        ("From_Nametag", "Txn Fee"),
        Rows.TRANSACTIONS,
        is_page_data=True,
    ),
    Layout(
        "Etherscan page data of internal transfers",
        ("Amount",),
        "ether",
        ("From_Nametag", "Parent Transaction Hash"),
        is_page_data=True,
    ),
    Layout("XBlock", ("Value",), "ether", ("TxHash", "BlockHeight", "isError"), Rows.TRANSACTIONS, limits=(10_000,)),
    Layout("Etherscan API internal transfers", ("value",), "wei", ("traceId", "isError"), limits=_API),
    Layout("Etherscan API", ("value",), "wei", ("blockNumber", "isError", "gasPrice"), Rows.TRANSACTIONS, limits=_API),
    Layout("Etherscan API internal transfers", ("value",), "wei", ("isError", "errCode", "type"), limits=_API),
    Layout("Blockscout internal transfers", ("Value",), "wei", ("TxHash", "FromAddress", "CallType", "ErrCode")),
    Layout("Blockscout transactions", ("Value",), "wei", ("TxHash", "FromAddress", "ErrCode"), Rows.TRANSACTIONS),
    Layout("ethereum-etl or BigQuery traces", ("value",), "wei", ("from_address", "trace_address"), Rows.TRACES),
    Layout("ethereum-etl or BigQuery", ("value",), "wei", ("from_address", "hash", "nonce"), Rows.TRANSACTIONS),
    Layout("Dune traces", ("value",), "wei", ("block_time", "trace_address"), Rows.TRACES),
    Layout("Dune transactions", ("value",), "wei", ("block_time", "hash", "nonce"), Rows.TRANSACTIONS),
    Layout("cryo traces", ("action_value",), "wei", ("trace_address",), Rows.TRACES),
    Layout("cryo transactions", ("value_string",), "wei", ("transaction_hash", "nonce"), Rows.TRANSACTIONS),
    Layout("cryo native transfers", ("value_string",), "wei", ("transfer_index",)),
    *(
        Layout("transfers in ether", (name,), "ether", coin="ETH")
        for name in ("total_eth", "value_eth", "eth_value", "amount_eth", "eth_amount", "eth", "ether")
    ),
    *(Layout("transfers in wei", (name,), "wei") for name in ("value_wei", "amount_wei", "wei")),
    *(Layout("transfers", (name,), None) for name in ("value", "amount")),
)

# Tables that exporters write beside the transfers, by columns that only they have together.
TOKEN_TRANSFERS, RECEIPTS = "token transfers", "receipts"
TOKEN_MARKS = (
    *([name] for name in ("TokenValue", "TokenName", "TokenDecimal", "TokenId", "TokenContractAddress")),
    *([name] for name in ("token_address", "erc20", "erc721")),
    ["contract_address", "evt_tx_hash"],
)
COMPANIONS = {
    RECEIPTS: (["transaction_hash", "gas_used", "status"],),
    "blocks": (["parent_hash"], ["author", "block_hash", "extra_data"]),
    "logs": (["log_index", "topics"], ["log_index", "topic0"]),
    "contracts": (["bytecode", "function_sighashes"], ["contract_address", "deployer"]),
    "tokens": (["decimals", "total_supply"],),
}


@dataclass(frozen=True)
class Naming:
    """What the user says about the columns. The layouts supply whatever is None."""

    sender: str | None = None
    receiver: str | None = None
    value: str | None = None
    count: str | None = None
    unit: str | None = None


def companion_kind(table: Table) -> str | None:
    """What the table holds, if it is known to hold no transfers of a chain's own coin."""
    if any(table.has(*names) for names in TOKEN_MARKS):
        return TOKEN_TRANSFERS
    if any(map(table.has, SENDERS)):
        return None
    return next((kind for kind, marks in COMPANIONS.items() if any(table.has(*names) for names in marks)), None)


def _matching_layouts(table: Table) -> list[Layout]:
    coins = [match[1] for name in table.names if (match := re.fullmatch(r"valuein\((\w+)\)", plain_name(name)))]
    coin = coins[0].upper() if coins else "ETH"
    matches = []
    for layout in LAYOUTS:
        values, marks = (tuple(name.format(coin=coin) for name in names) for names in (layout.values, layout.marks))
        if table.has(*values, *marks):
            matches.append(replace(layout, values=values, coin=coin) if values != layout.values else layout)
    return matches


def find_layout(table: Table, naming: Naming) -> Layout:
    matches = _matching_layouts(table)
    if naming.value is not None:
        column = table.column(naming.value)
        own = [layout for layout in matches if any(column in table.find_all(name) for name in layout.values)]
        # Another column of a known layout is in a unit of its own, but the rows still mean the same.
        other = replace(matches[0], coin=None) if matches else Layout("transfers", (), None)
        matches = [*own, replace(other, values=(naming.value,), unit=None)]
    if not matches:
        raise QfraudError(f"{table.path} has no known value column; name it with --value. {table.listing}")
    layout = matches[0]
    if naming.unit is not None:
        check_choice("The unit", naming.unit, UNITS_PER_ETHER)
    if layout.unit is None and naming.unit is None:
        question = f"{table.path}: is column {layout.values[0]!r} in ether, gwei or wei?"
        raise Unclear(f"{question} Say so with --unit.", "unit", question)
    # A known layout keeps its unit unless its column is named too, so --unit can serve the odd file in a folder.
    return replace(layout, unit=(naming.value and naming.unit) or layout.unit or naming.unit)
