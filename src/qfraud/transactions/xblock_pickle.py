"""Reading XBlock's pickled NetworkX graph without running anything that the file names."""

import pickle
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from qfraud.core.errors import QfraudError
from qfraud.core.progress import progress

EDGES = pa.schema(
    [("from", pa.string()), ("to", pa.string()), ("value_eth", pa.float64()), ("timestamp", pa.float64())]
)
BATCH_ROWS = 2**18


class _Inert:
    """Stands in for a class: it keeps the arguments and the state, and does nothing with them."""

    arguments: tuple[Any, ...] = ()
    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


def _numpy_number(kind: _Inert, raw: bytes) -> float:
    if kind.arguments[0] not in ("f4", "f8", "i4", "i8", "b1"):
        raise pickle.UnpicklingError("it holds a NumPy value that is not a number")
    return np.frombuffer(raw, kind.state[1].replace("|", "") + kind.arguments[0]).item()


class _GraphUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("networkx.classes.") or (module, name) == ("numpy", "dtype"):
            return _Inert
        if module in ("numpy.core.multiarray", "numpy._core.multiarray") and name == "scalar":
            return _numpy_number
        if module in ("builtins", "__builtin__") and name == "dict":
            return dict
        if (module, name) == ("_codecs", "encode"):
            # How protocol 2 spells bytes.
            return lambda text, _: text.encode("latin-1")
        raise pickle.UnpicklingError(f"it asks to run {module}.{name}")


def convert_graph(path: Path, edges_path: Path, labels_path: Path) -> None:
    """Write the graph's transactions and its `isp` labels as Parquet."""
    try:
        with path.open("rb") as file:
            graph = _GraphUnpickler(file).load().state
        nodes, successors = graph["_node"], graph["_succ"]
        edges = iter(progress(_edges(successors), "converting"))
        with pq.ParquetWriter(edges_path, EDGES) as writer:
            while batch := list(islice(edges, BATCH_ROWS)):
                writer.write_table(pa.table(list(zip(*batch)), schema=EDGES))
        labels = [int(attributes["isp"]) for attributes in nodes.values()]
        pq.write_table(pa.table({"account": list(map(str, nodes)), "label": labels}), labels_path)
    except (pickle.UnpicklingError, EOFError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise QfraudError(f"{path} is not a whole MultiDiGraph with `isp` and `amount`: {error!r}.") from error


def _edges(successors: dict[Any, Any]) -> Iterator[tuple[str, str, float, float | None]]:
    for sender, receivers in successors.items():
        for receiver, transactions in receivers.items():
            for attributes in transactions.values():
                seconds = float(attributes["timestamp"]) if "timestamp" in attributes else None
                yield str(sender), str(receiver), float(attributes["amount"]), seconds
