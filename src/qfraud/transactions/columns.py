"""The names and words that exports use for each part of a transfer. Case, spaces and underscores don't matter."""

SENDERS = ("from", "from_address", "action_from", "sender", "source")
RECEIVERS = ("to", "to_address", "action_to", "TxTo", "receiver", "recipient", "target")
CREATED_CONTRACTS = ("ContractAddress", "receipt_contract_address", "result_address", "created_contract")
COUNTS = ("n_transactions",)

HASHES = ("hash", "tx_hash", "transaction_hash", "Txn Hash", "Parent Transaction Hash", "ParentTxHash", "tx_id")
BLOCKS = ("block_number", "Blockno", "BlockHeight", "block")
POSITIONS = ("transaction_index", "tx_index", "transaction_position")
TIMES = (
    *("UnixTimestamp", "timestamp", "block_timestamp", "block_time", "DateTime (UTC)", "DateTime", "time", "date"),
    *("block_signed_at", "created_at", "tx_time", "ts", "Date (UTC)", "block_date", "day"),
)
TRACE_PATH = "trace_address"

HAS_CALL_DATA = ("has_input", "has_call_data", "is_contract_call")
CALL_DATA = ("input", "raw_input", "action_input", "input_data", "call_data", "data", "n_input_bytes")
METHODS = ("methodId", "Method")

ASSETS = (
    *("TokenSymbol", "symbol", "asset_symbol", "currency_symbol", "coin_symbol", "ticker"),
    *("asset", "currency", "currency_code", "token", "coin"),
)
CHAINS = ("chain_id", "blockchain", "chain", "chain_name", "network", "network_name", "network_id")

TYPES = ("call_type", "action_call_type", "trace_type", "action_type", "type", "typ")
# These calls show the caller's value and move nothing.
EMPTY_CALLS = ("delegatecall", "staticcall", "callcode", "delegate_call", "static_call", "call_code")
CREATIONS = ("create", "create2")
SELF_DESTRUCTS = ("suicide", "selfdestruct", "self-destruct")
# New coins have no sender.
MINTS = ("reward", "genesis")
