"""The names and words that exports use for each part of a transfer. Case, spaces and underscores don't matter."""

SENDERS = ("from", "from_address", "action_from", "sender", "source")
RECEIVERS = ("to", "to_address", "action_to", "TxTo", "receiver", "recipient", "target")
CREATED_CONTRACTS = ("ContractAddress", "receipt_contract_address", "result_address")
COUNTS = ("n_transactions",)

HASHES = ("hash", "tx_hash", "transaction_hash", "Txn Hash", "Parent Transaction Hash", "tx_id")
BLOCKS = ("block_number", "Blockno", "BlockHeight", "block")
POSITIONS = ("transaction_index", "tx_index")
TIMES = ("UnixTimestamp", "timestamp", "block_timestamp", "block_time", "DateTime (UTC)", "DateTime", "time", "date")
TRACE_PATHS = ("trace_address",)

ASSETS = ("TokenSymbol", "symbol", "asset", "currency", "token", "coin")
CHAINS = ("chain_id", "blockchain", "chain", "network")

TYPES = ("call_type", "action_call_type", "trace_type", "action_type", "type")
# These calls show the caller's value and move nothing.
EMPTY_CALLS = ("delegatecall", "staticcall", "callcode", "delegate_call", "static_call", "call_code")
CREATIONS = ("create", "create2")
SELF_DESTRUCTS = ("suicide", "selfdestruct", "self-destruct")
# New coins have no sender.
MINTS = ("reward", "genesis")

NOTHING = ("null", "NULL", "None", "nan", "NaN", "<nil>", "\\N", "N/A", "NA")

_NO, _YES = "('0', '0.0', '0x0', 'false', 'f', 'no')", "('1', '1.0', '0x1', 'true', 't', 'yes')"
_IS_SET = f"{{0}} NOT IN ('null', 'none', 'nan', '<nil>', '\\n', 'n/a', 'na') AND {{0}} NOT IN {_NO}"
# Conditions on a cell, in lower case, that mean that the row failed.
FAILURES = {
    "isError": f"{{}} IN {_YES}",
    "failed": f"{{}} IN {_YES}",
    "success": f"{{}} IN {_NO}",
    "error": _IS_SET,
    "errCode": _IS_SET,
    "status": "regexp_matches({}, '^(error|fail|revert|false|drop|reject|cancel|pending)')",
}
# And those that mean that the row's whole transaction did.
TRANSACTION_FAILURES = dict.fromkeys(
    ("txreceipt_status", "receipt_status", "tx_success", "tx_status"), f"{{}} IN {_NO}"
)
STATUS_NUMBERS = {0: f"{{}} IN {_NO}", 1: "{} IN ('1', '1.0')"}
