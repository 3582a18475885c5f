"""A random ledger, a plain loop for its features, and each exporter's way of writing it."""

import csv
import json
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from decimal import Decimal

import pandas as pd


@dataclass(eq=False)
class Call:
    block: int
    position: int | None
    hash: str
    path: list[int]
    kind: str
    sender: str | None
    receiver: str
    wei: int
    has_error: bool = False
    is_undone: bool = False
    root: "Call" = field(default=None, repr=False)

    @property
    def is_transaction(self):
        return not self.path and self.kind != "reward"

    @property
    def seconds(self):
        return 1_600_000_000 + 13 * self.block

    @property
    def moment(self):
        return datetime.fromtimestamp(self.seconds, UTC)

    @property
    def ether(self):
        return f"{Decimal(self.wei) / 10**18:f}"

    @property
    def to(self):
        return "" if self.kind == "create" else self.receiver

    @property
    def contract(self):
        return self.receiver if self.kind == "create" else ""


def random_ledger(random, blocks=6):
    """Few accounts and values, so that a block often holds two transfers that look the same."""

    def address():
        return f"0x{random.getrandbits(160):040x}"

    people, contracts, calls = [address() for _ in range(2)], [address() for _ in range(2)], []

    def add(block, position, tx, path, sender, parent):
        kind = random.choice(["call"] * 6 + ["create"] + (["delegatecall", "suicide"] if parent else []))
        receiver = address() if kind == "create" else random.choice(contracts + people[:1])
        wei = (block * 10 + random.randint(1, 2)) * 1234567 * 10**10
        call = Call(block, position, tx, path, kind, sender, receiver, wei, random.random() < 0.2)
        call.is_undone = call.has_error or bool(parent and parent.is_undone)
        call.root = parent.root if parent else call
        calls.append(call)
        for child in range(random.choice([0, 0, 1, 2, 11 if len(path) == 0 else 0]) if len(path) < 2 else 0):
            add(block, position, tx, [*path, child], random.choice(contracts), call)

    for block in range(1, blocks + 1):
        for position in range(random.randint(1, 4)):
            add(block, position, f"0x{random.getrandbits(256):064x}", [], random.choice(people), None)
        calls.append(Call(block, None, "", [], "reward", None, people[1], 2 * 10**18))
        calls[-1].root = calls[-1]
    return calls


def plain_features(calls):
    received, sent, neighbours = defaultdict(list), defaultdict(list), defaultdict(set)
    for call in calls:
        if not call.is_undone and call.kind != "delegatecall":
            received[call.receiver].append(call.wei)
            sent[call.sender].append(call.wei)
            neighbours[call.receiver].add(call.sender)
            neighbours[call.sender].add(call.receiver)
    features = {}
    for account in sorted(neighbours.keys() - {None}):
        into, out = received[account], sent[account]
        strengths = [sum(amounts) / 10**18 for amounts in (into, out, into + out)]
        features[account] = [len(into), len(out), len(into + out), *strengths, len(neighbours[account])]
    return features


def etherscan(c):
    return {
        "Txhash": c.hash, "Blockno": c.block, "UnixTimestamp": c.seconds, "From": c.sender, "To": c.to,
        "ContractAddress": c.contract, "Value_IN(ETH)": 0, "Value_OUT(ETH)": c.ether, "TxnFee(ETH)": 0.001,
        "Status": "Error(0)" if c.is_undone else "",
    }  # fmt: skip


def etherscan_internal(c):
    return {
        "Transaction Hash": c.hash, "Blockno": c.block, "DateTime": f"{c.moment:%m/%d/%Y %I:%M:%S %p}",
        "From": c.sender, "TxTo": c.to, "ContractAddress": c.contract, "Value_IN(ETH)": c.ether, "Value_OUT(ETH)": 0,
        "Status": int(c.is_undone), "Type": c.kind,
    }  # fmt: skip


def page_data(c):
    return {
        "Transaction Hash": c.hash, "Status": "Fail" if c.is_undone else "Success", "Blockno": c.block,
        "DateTime (UTC)": f"{c.moment:%Y-%m-%d %H:%M:%S}", "From": c.sender, "From_Nametag": "", "To": c.receiver,
        "Amount": f"{c.ether} ETH", "Txn Fee": 0.001,
    }  # fmt: skip


def api(c):
    row = {
        "blockNumber": c.block, "timeStamp": c.seconds, "hash": c.hash, "from": c.sender, "to": c.to, "value": c.wei,
        "contractAddress": c.contract, "isError": int(c.is_undone),
    }  # fmt: skip
    more = {"gasPrice": 1, "transactionIndex": c.position} if c.is_transaction else {"traceId": "0_1", "type": c.kind}
    return {name: str(value) for name, value in (row | more).items()}


def xblock(c):
    return {
        "TxHash": c.hash, "BlockHeight": c.block, "TimeStamp": c.seconds, "From": c.sender, "To": c.to or "NULL",
        "Value": float(c.ether), "ContractAddress": c.contract or "NULL", "isError": int(c.is_undone),
    }  # fmt: skip


def blockscout(c):
    row = {
        "TxHash": c.hash, "BlockNumber": c.block, "UnixTimestamp": f"{c.moment:%Y-%m-%d %H:%M:%S}.000000Z",
        "FromAddress": c.sender.upper(), "ToAddress": c.to, "ContractAddress": c.contract, "Value": c.wei,
        "ErrCode": "Reverted" if c.is_undone else "",
    }  # fmt: skip
    return row | ({"Status": "error" if c.is_undone else "ok"} if c.is_transaction else {"CallType": c.kind})


def blockscout_api(c):
    row = {
        "from": {"hash": c.sender, "name": None}, "to": {"hash": c.to} if c.to else None, "value": str(c.wei),
        "created_contract": {"hash": c.contract} if c.contract else None, "block_number": c.block, "gas_limit": "1",
    }  # fmt: skip
    if c.is_transaction:
        return row | {"hash": c.hash, "nonce": 0, "status": "error" if c.is_undone else "ok"}
    return row | {"transaction_hash": c.hash, "type": c.kind, "success": not c.is_undone}


def etl(c):
    return {
        "hash": c.hash, "nonce": 0, "block_number": c.block, "transaction_index": c.position,
        "from_address": c.sender, "to_address": c.to, "value": c.wei,
    }  # fmt: skip


def receipt(c):
    return {"transaction_hash": c.hash, "gas_used": 1, "contract_address": c.contract, "status": int(not c.is_undone)}


def bigquery(c):
    more = {"receipt_contract_address": c.contract, "receipt_status": int(not c.is_undone)}
    return etl(c) | more | {"block_timestamp": f"{c.moment:%Y-%m-%d %H:%M:%S} UTC"}


def geth_traces(c):
    is_call = c.kind.endswith("call")
    return {
        "block_number": c.block, "transaction_hash": "", "transaction_index": c.position, "from_address": c.sender,
        "to_address": c.receiver, "value": c.wei, "trace_type": "call" if is_call else c.kind,
        "call_type": c.kind if is_call else "", "trace_address": ",".join(map(str, c.path)),
        "error": "out of gas" if c.has_error else "", "status": "",
    }  # fmt: skip


def parity_traces(c):
    return geth_traces(c) | {"transaction_hash": c.hash, "status": int(not c.is_undone)}


def dune_traces(c):
    is_suicide = c.kind == "suicide"
    row = {
        "block_time": f"{c.moment:%Y-%m-%d %H:%M:%S}.000 UTC", "block_number": c.block, "value": c.wei,
        "success": not c.has_error, "tx_success": not c.root.has_error, "tx_hash": c.hash,
        "from": None if is_suicide else c.sender, "to": None if is_suicide else c.to,
        "trace_address": f"[{' '.join(map(str, c.path))}]", "type": c.kind,
        "address": c.sender if is_suicide else c.contract, "refund_address": c.receiver if is_suicide else None,
    }  # fmt: skip
    return {name: "<nil>" if value in (None, "") else value for name, value in row.items()}


def dune(c):
    return {
        "block_time": c.moment.isoformat(), "hash": c.hash, "nonce": 0, "from": c.sender, "to": c.receiver,
        "value": c.wei, "success": not c.is_undone, "blockchain": "ethereum",
    }  # fmt: skip


def cryo(c):
    return {
        "block_number": c.block, "transaction_index": c.position, "transaction_hash": as_bytes(c.hash),
        "nonce": 0, "from_address": as_bytes(c.sender), "to_address": as_bytes(c.receiver),
        "value_string": str(c.wei), "success": not c.is_undone, "chain_id": 1,
    }  # fmt: skip


def as_bytes(text):
    return bytes.fromhex(text[2:]) if text else None


def cryo_traces(c):
    is_reward = c.kind == "reward"
    return {
        "action_from": as_bytes(c.receiver if is_reward else c.sender),
        "action_to": None if is_reward else as_bytes(c.to), "action_value": str(c.wei),
        "action_call_type": {"call": "call", "delegatecall": "delegate_call"}.get(c.kind),
        "action_type": "call" if c.kind == "delegatecall" else c.kind, "result_address": as_bytes(c.contract),
        "trace_address": "_".join(map(str, c.path)), "transaction_position": c.position,
        "transaction_hash": as_bytes(c.hash), "block_number": c.block,
        "error": "Reverted" if c.has_error else None, "chain_id": 1,
    }  # fmt: skip


def cryo_geth_calls(c):
    return {
        "typ": "SELFDESTRUCT" if c.kind == "suicide" else c.kind.upper(), "from_address": as_bytes(c.sender),
        "to_address": as_bytes(c.receiver), "value_string": str(c.wei), "error": "reverted" if c.has_error else None,
        "block_number": c.block, "transaction_hash": None, "transaction_index": c.position,
        "trace_address": " ".join(map(str, c.path)),
    }  # fmt: skip


def cryo_native_transfers(c):
    return {
        "block_number": c.block, "transaction_index": c.position, "transfer_index": 0,
        "transaction_hash": as_bytes(c.hash), "from_address": as_bytes(c.sender) or bytes(20),
        "to_address": as_bytes(c.receiver), "value_string": str(c.wei),
    }  # fmt: skip


def own_traces(c):
    """A user's own query of a table of traces."""
    row = {"tx_hash": c.hash, "trace_address": str(c.path), "call_type": c.kind, "success": not c.has_error}
    return row | bare(c)


def bare(c):
    return {"from": "\\" + c.sender[1:], "to": c.receiver, "value_eth": float(c.ether)}


def is_transaction(c):
    return c.is_transaction


def is_internal(c):
    return bool(c.path)


def is_call(c):
    return c.kind != "reward"


def moves_ether(c):
    return not c.is_undone and c.kind != "delegatecall"


def is_successful(c):
    return moves_ether(c) and is_call(c)


@dataclass
class Exporter:
    row: object
    lists: object
    suffix: str = ".csv"

    def write(self, path, calls):
        """Returns the calls that the file lists."""
        calls = list(filter(self.lists, calls))
        rows, path = list(map(self.row, calls)), path.with_suffix(self.suffix)
        if self.row is blockscout_api:
            path.write_text(json.dumps({"items": rows, "next_page_params": None}))
        elif self.suffix == ".json":
            reply = {"status": "1", "message": "OK"} if rows else {"status": "0", "message": "No transactions found"}
            path.write_text(json.dumps(reply | {"result": rows}))
        elif rows and self.suffix == ".parquet":
            pd.DataFrame(rows).to_parquet(path)
        elif rows:
            with path.open("w", newline="") as file:
                writer = csv.DictWriter(file, list(rows[0]))
                writer.writeheader()
                writer.writerows(rows)
        if self.row is etl:
            Exporter(receipt, is_transaction).write(path.with_stem(path.stem + "-receipts"), calls)
        return calls


EXPORTERS = {
    "etherscan": Exporter(etherscan, is_transaction),
    "etherscan internal": Exporter(etherscan_internal, is_internal),
    "page data": Exporter(page_data, is_transaction),
    "api": Exporter(api, is_transaction, ".json"),
    "api internal": Exporter(api, is_internal, ".json"),
    "xblock": Exporter(xblock, is_transaction),
    "blockscout": Exporter(blockscout, is_transaction),
    "blockscout internal": Exporter(blockscout, is_internal),
    "blockscout api": Exporter(blockscout_api, is_transaction, ".json"),
    "blockscout api internal": Exporter(blockscout_api, is_internal, ".json"),
    "etl with receipts": Exporter(etl, is_transaction),
    "bigquery": Exporter(bigquery, is_transaction),
    "geth traces": Exporter(geth_traces, bool),
    "parity traces": Exporter(parity_traces, bool),
    "dune traces": Exporter(dune_traces, bool),
    "dune": Exporter(dune, is_transaction),
    "cryo": Exporter(cryo, is_transaction, ".parquet"),
    "cryo traces": Exporter(cryo_traces, bool, ".parquet"),
    "cryo geth calls": Exporter(cryo_geth_calls, is_call, ".parquet"),
    "cryo native transfers": Exporter(cryo_native_transfers, moves_ether, ".parquet"),
    "own traces": Exporter(own_traces, is_call),
    "with a hash": Exporter(lambda c: {"hash": c.hash} | bare(c), is_successful),
    "with a time": Exporter(lambda c: {"block_time": c.moment.isoformat()} | bare(c), is_successful),
    "with a block": Exporter(lambda c: {"block": c.block} | bare(c), is_successful, ".parquet"),
    "bare": Exporter(bare, is_successful),
}
