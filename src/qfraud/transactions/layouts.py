"""The export layouts, as data, and which of them a table has."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from qfraud.core.errors import QfraudError, Unclear, check_choice
from qfraud.core.names import plain_name
from qfraud.tables.table import Table
from qfraud.transactions.columns import HASHES, SENDERS, TRACE_PATH
from qfraud.transactions.failures import TRANSACTION_SUCCEEDED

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
    # Saved from the website's list, a page at a time. Amounts are rounded and followed by the coin.
    is_page_data: bool = False
    # The caller chooses how many rows a reply holds.
    is_paged: bool = False
    # A reward has no type, and is sent by the zero address.
    rewards_from_zero: bool = False
    # Its rows are made by contracts, inside a transaction.
    is_internal: bool = False


_IN_AND_OUT = ("Value_IN({coin})", "Value_OUT({coin})")
_download = partial(Layout, values=_IN_AND_OUT, unit="ether", limits=(5000,))
_page = partial(Layout, values=("Amount",), unit="ether", is_page_data=True)
_api = partial(Layout, values=("value",), unit="wei", limits=(1000, 10_000), is_paged=True)
_blockscout = partial(Layout, values=("Value",), unit="wei", limits=(10_000,))
_in_wei = partial(Layout, values=("value",), unit="wei")
_cryo = partial(Layout, values=("value_string",), unit="wei")
# The first match wins.
LAYOUTS = (
    _download("Etherscan transactions", marks=("TxnFee({coin})",), rows=Rows.TRANSACTIONS),
    _download("Etherscan internal transfers", failed_status=1, is_internal=True),
    _page("Etherscan page data", marks=("From_Nametag", "Txn Fee"), rows=Rows.TRANSACTIONS),
    _page(
        "Etherscan page data of internal transfers", marks=("From_Nametag", "Parent Transaction Hash"), is_internal=True
    ),
    Layout(
        "XBlock", ("Value",), "ether", ("TxHash", "BlockHeight", "isError"), Rows.TRANSACTIONS, "ETH", limits=(10_000,)
    ),
    _api("Etherscan API internal transfers", marks=("traceId", "isError"), is_internal=True),
    _api("Etherscan API", marks=("blockNumber", "isError", "gasPrice"), rows=Rows.TRANSACTIONS),
    _api("Etherscan API internal transfers", marks=("isError", "errCode", "type"), is_internal=True),
    _blockscout(
        "Blockscout internal transfers", marks=("TxHash", "FromAddress", "CallType", "ErrCode"), is_internal=True
    ),
    _blockscout("Blockscout transactions", marks=("TxHash", "FromAddress", "ErrCode"), rows=Rows.TRANSACTIONS),
    _in_wei("Blockscout API", marks=("created_contract", "nonce"), rows=Rows.TRANSACTIONS),
    _in_wei("Blockscout API internal transfers", marks=("created_contract", "gas_limit"), is_internal=True),
    _in_wei("ethereum-etl or BigQuery traces", marks=("from_address", TRACE_PATH)),
    _in_wei("ethereum-etl or BigQuery", marks=("from_address", "hash", "nonce"), rows=Rows.TRANSACTIONS),
    _in_wei("Dune traces", marks=("block_time", TRACE_PATH)),
    _in_wei("Dune transactions", marks=("block_time", "hash", "nonce"), rows=Rows.TRANSACTIONS),
    _cryo("cryo traces", marks=(TRACE_PATH,), values=("action_value",)),
    _cryo("cryo traces", marks=(TRACE_PATH,)),
    _cryo("cryo transactions", marks=("transaction_hash", "nonce"), rows=Rows.TRANSACTIONS),
    _cryo("cryo native transfers", marks=("transfer_index",), rewards_from_zero=True),
    *(
        Layout("transfers in ether", (name,), "ether", coin="ETH")
        for name in ("total_eth", "value_eth", "eth_value", "amount_eth", "eth_amount", "eth", "ether")
    ),
    *(Layout("transfers in wei", (name,), "wei") for name in ("value_wei", "amount_wei", "wei")),
    *(Layout("transfers", (name,), None) for name in ("value", "amount")),
)

# Tables that exporters write beside the transfers, by columns that only they have together.
TOKEN_TRANSFERS, RECEIPTS, BLOCKS = "token transfers", "receipts", "blocks"
TOKEN_MARKS = (
    *([name] for name in ("TokenValue", "TokenName", "TokenDecimal", "TokenId", "TokenContractAddress")),
    *([name] for name in ("token_address", "erc20", "erc721")),
    ["contract_address", "evt_tx_hash"],
)
COMPANIONS = {
    BLOCKS: (["parent_hash"], ["author", "block_hash", "extra_data"]),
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


def companion_kind(table: Table, naming: Naming) -> str | None:
    """What the table holds, if it is known to hold no transfers of a chain's own coin."""
    if any(table.has(*names) for names in TOKEN_MARKS):
        return TOKEN_TRANSFERS
    if _holds_receipts(table, naming):
        return RECEIPTS
    if any(map(table.has, SENDERS)):
        return None
    return next((kind for kind, marks in COMPANIONS.items() if any(table.has(*names) for names in marks)), None)


def _holds_receipts(table: Table, naming: Naming) -> bool:
    """A hash and a status, but no value. A node's own receipts name the sender too, beside the gas."""
    has_status = any(map(table.has, ("status", *TRANSACTION_SUCCEEDED)))
    has_value = bool(_matching_layouts(table)) or (naming.value is not None and table.has(naming.value))
    if has_value or not has_status or not any(map(table.has, HASHES)):
        return False
    has_sender = any(map(table.has, SENDERS))
    return table.has("cumulative_gas_used") or (not has_sender and (table.has("gas_used") or len(table.names) <= 3))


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
    # Whoever wrote them, rows with a place in a tree of calls are traces.
    layout = replace(matches[0], rows=Rows.TRACES) if table.has(TRACE_PATH) else matches[0]
    if naming.unit is not None:
        check_choice("The unit", naming.unit, UNITS_PER_ETHER)
    if layout.unit is None and naming.unit is None:
        question = f"{table.path}: is column {layout.values[0]!r} in ether, gwei or wei?"
        raise Unclear(f"{question} Say so with --unit.", "unit", question)
    # A known layout keeps its unit unless its column is named too, so --unit can serve the odd file in a folder.
    return replace(layout, unit=(naming.value and naming.unit) or layout.unit or naming.unit)
