"""Elliptic's three files, joined on txId."""

from pathlib import Path

import numpy as np
import pandas as pd

from qfraud.core.columns import Feature
from qfraud.core.errors import QfraudError
from qfraud.core.study_data import UNKNOWN, Dataset
from qfraud.datasets.structure import Neighbourhoods, local_features, neighbour_features
from qfraud.tables.database import Connection, connect
from qfraud.tables.matrix import read_batches, read_columns
from qfraud.tables.opening import open_table
from qfraud.tables.table import Fault

CLASSES, EDGES, FEATURES = (f"elliptic_txs_{part}.csv" for part in ("classes", "edgelist", "features"))
LABELS = {"1": 1, "2": 0, "unknown": UNKNOWN, "3": UNKNOWN, "illicit": 1, "licit": 0}
LARGEST = np.finfo(np.float32).max


def read_elliptic(folder: Path, local: int) -> Dataset:
    """Nodes are in the order of their ids. The time step is the first of the `local` columns."""
    with connect() as database:
        ids, labels, edges = _read_graph(database, folder, sort=True)
        table = open_table(database, folder / FEATURES, expected=["txId"])
        if len(table.names) < 3:
            raise QfraudError(f"{table.path} needs a txId, a time step and at least one feature in each row.")
        X, seen = np.empty((len(ids), len(table.names) - 1), np.float32), np.zeros(len(ids), int)
        columns = {place: Feature(table.names[place]) for place in range(1, len(table.names))}
        # Elliptic++ leaves its added features empty for some transactions.
        for batch in read_batches(database, table, [_whole(table.text(0)), table.text(1)], columns):
            if pd.isna(batch.texts[1]).any():
                table.refuse_first(database, [Fault(f"{table.text(1)} IS NULL", 1)])
            places = _places(ids, batch.texts[0], table.path)
            X[places] = np.nan_to_num(batch.numbers).clip(-LARGEST, LARGEST)
            np.add.at(seen, places, 1)
    if (seen != 1).any():
        odd = (seen != 1).argmax()
        raise QfraudError(f"{table.path} has {seen[odd]} rows for txId {ids[odd]}; it may be cut or joined twice.")
    names = ["time_step", *(f"feature_{place}" for place in range(1, X.shape[1]))]
    return Dataset(X, names, labels, edges, X[:, 0].astype(int), min(local, X.shape[1]))


def read_elliptic_graph(folder: Path) -> Dataset:
    """The published graph without its features file. Its k-th connected component is time step k."""
    with connect() as database:
        ids, labels, edges = _read_graph(database, folder, sort=False)
    graph = Neighbourhoods(edges, len(ids))
    return from_structure(graph, labels, edges, graph.components() + 1)


def from_structure(graph: Neighbourhoods, labels: np.ndarray, edges: np.ndarray, step: np.ndarray) -> Dataset:
    local = local_features(graph)
    columns = {"time_step": step, **local, **neighbour_features(graph, local)}
    X = np.column_stack(list(columns.values())).astype(np.float32)
    return Dataset(X, list(columns), labels, edges, step, 1 + len(local))


def _whole(text_sql: str) -> str:
    """pandas saves a whole number as 5001.0 once its column has held an empty cell."""
    return rf"regexp_replace({text_sql}, '^(\d+)\.0+$', '\1')"


def _read_pairs(database: Connection, path: Path, *names: str) -> list[np.ndarray]:
    table = open_table(database, path, expected=names)
    if len(table.names) < 2:
        raise QfraudError(f"{path} needs the columns {' and '.join(names)}.")
    columns = [table.column(name) for name in names] if table.has_header else [0, 1]
    return read_columns(database, table, [_whole(f"coalesce({table.text(column)}, '')") for column in columns]).texts


def _read_graph(database: Connection, folder: Path, sort: bool) -> tuple[pd.Index, np.ndarray, np.ndarray]:
    ids, classes = _read_pairs(database, folder / CLASSES, "txId", "class")
    labels = pd.Series(classes, ids).str.lower()
    if (odd := labels[~labels.isin(LABELS)]).size:
        raise QfraudError(f"{folder / CLASSES}: txId {odd.index[0]} has class {odd.iloc[0]!r}, not 1, 2 or unknown.")
    if labels.index.has_duplicates:
        raise QfraudError(f"{folder / CLASSES} lists txId {labels.index[labels.index.duplicated()][0]} twice.")
    labels = labels.sort_index() if sort else labels
    ends = _read_pairs(database, folder / EDGES, "txId1", "txId2")
    edges = np.unique([_places(labels.index, end, folder / EDGES) for end in ends], axis=1)
    return labels.index, labels.map(LABELS).to_numpy(np.int8), edges


def _places(ids: pd.Index, wanted: np.ndarray, path: Path) -> np.ndarray:
    places = ids.get_indexer(wanted)
    if (places < 0).any():
        raise QfraudError(f"{path} has txId {wanted[places.argmin()]!r}, which is not in {CLASSES}.")
    return places
