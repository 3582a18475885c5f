"""Fraud detection on the nodes of a graph."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from qfraud.core.errors import QfraudError, check_choice, check_count, check_number, needs_extra
from qfraud.core.study_data import UNKNOWN
from qfraud.graph.neighbourhood import normalised_adjacency
from qfraud.graph.networks import NETWORKS, TwoPathNetwork, count_parameters
from qfraud.graph.scaling import SCALINGS, NodeScaler
from qfraud.graph.training import Loss, Objective, Schedule, optimise

with needs_extra("graph"):
    import torch

PATIENCE = 50


class GraphClassifier(BaseEstimator):
    """Two graph convolutions beside a linear path, as in D'Amico. A row of X is a node.

    `edges` is 2 x E row numbers, and has no direction. Scoring may use another graph than fitting did.

    Parameters
    ----------
    network : "gcn", or "cp_gcn", which multiplies its neighbours' factors where the GCN adds them.
    sizes : pairs of layer widths under "conv" and "linear", and "rank" for "cp_gcn". None is the paper's.
    scaling : "auto" shortens each column's tails and then standardises it; "standard" only standardises.
    epochs, learning_rate, weight_decay : for Adam, on all training nodes at once.
    fraud_weight : a fraud node's share of the loss weight, between 0 and 1; "balanced" makes the classes equal.
    patience : epochs without a lower validation loss before stopping. "auto" is 50, and None never stops.
    validation_share : the share of each class that is held out to choose the epoch, unless `fit` names the rows.
    device : a torch device.
    """

    def __init__(
        self,
        network: str = "gcn",
        *,
        sizes: Mapping[str, Any] | None = None,
        scaling: str = "auto",
        epochs: int = 500,
        learning_rate: float = 0.01,
        weight_decay: float = 5e-5,
        fraud_weight: float | str = "balanced",
        patience: int | str | None = "auto",
        validation_share: float = 0.2,
        device: str = "cpu",
        random_state: Any = None,
    ) -> None:
        self.network = network
        self.sizes = sizes
        self.scaling = scaling
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.fraud_weight = fraud_weight
        self.patience = patience
        self.validation_share = validation_share
        self.device = device
        self.random_state = random_state

    def fit(self, X: Any, y: Any, *, edges: Any, steps: Any = None, validation: Any = None) -> "GraphClassifier":
        """`y` is 1 for fraud, 0 for the others and -1 where unlabelled.

        With `steps`, each time step weighs the same in the loss. `validation` lists the labelled rows that
        choose the epoch; with none, the last epoch is kept.
        """
        self._check_settings()
        X = self._rows(X, reset=True)
        labels, edges = _labels(y, len(X)), _edges(edges, len(X))
        steps = np.zeros(len(X), np.int8) if steps is None else _one_for_each_row("steps", steps, len(X))
        seed = self._seed()
        if validation is None:
            validation = _hold_out(labels, self.validation_share, seed)
        validation = _row_list("validation", validation, len(X))
        train = np.setdiff1d(np.flatnonzero(labels != UNKNOWN), validation)
        _check_parts(labels, train, validation)
        schedule = self._schedule(has_validation=len(validation) > 0)

        self.classes_ = np.array([0, 1])
        self.scaler_ = NodeScaler.fit(X[train], self.scaling)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            network = NETWORKS[self.network](X.shape[1], **self.sizes or {}).to(self.device)
        X, adjacency = self.scaler_.transform(X), normalised_adjacency(edges, len(X))

        def loss_on(rows: np.ndarray) -> Loss:
            prepared = network.prepare(adjacency, X, rows, self.device)
            objective = Objective(labels[rows], steps[rows], schedule)
            return lambda: objective(network(prepared))

        watched = loss_on(validation) if len(validation) else None
        self.best_epoch_ = optimise(network, schedule, loss_on(train), watched, self.network)
        self.network_, self.n_parameters_ = network, count_parameters(network)
        return self

    def transform(self, X: Any, *, edges: Any, rows: Any = None) -> np.ndarray:
        """The last hidden layer, for all nodes or for `rows`. The hybrid models take it as features."""
        return self.on_graph(X, edges=edges).transform(rows)

    def decision_function(self, X: Any, *, edges: Any, rows: Any = None) -> np.ndarray:
        """The log-odds of fraud, with the classes weighed as `fraud_weight` says."""
        return self.on_graph(X, edges=edges).decision_function(rows)

    def predict_proba(self, X: Any, *, edges: Any, rows: Any = None) -> np.ndarray:
        fraud = expit(self.decision_function(X, edges=edges, rows=rows))
        return np.column_stack([1 - fraud, fraud])

    def predict(self, X: Any, *, edges: Any, rows: Any = None) -> np.ndarray:
        return np.where(self.decision_function(X, edges=edges, rows=rows) > 0, 1, 0)

    def on_graph(self, X: Any, *, edges: Any) -> "NetworkOnGraph":
        """Scale and index a graph once, to score several sets of its rows."""
        check_is_fitted(self, "network_")
        X = self._rows(X, reset=False)
        adjacency = normalised_adjacency(_edges(edges, len(X)), len(X))
        return NetworkOnGraph(self.network_, self.scaler_.transform(X), adjacency, self.device)

    def _rows(self, X: Any, reset: bool) -> np.ndarray:
        try:
            X = validate_data(self, X, dtype=[np.float64, np.float32], ensure_all_finite=False, reset=reset)
        except OverflowError as error:
            raise QfraudError("X has a whole number beyond 1.8e308, the largest that a float holds.") from error
        if not np.isfinite(X).all():
            row, column = np.argwhere(~np.isfinite(X))[0]
            raise QfraudError(f"X has NaN or infinity at row {row}, column {column}.")
        return X

    def _check_settings(self) -> None:
        check_choice("network", self.network, NETWORKS)
        check_choice("scaling", self.scaling, SCALINGS)
        if self.validation_share != 0:
            check_number("validation_share", self.validation_share, below=1)
        if not isinstance(self.sizes, Mapping | None):
            raise QfraudError(f'sizes must be a dict, such as {{"conv": [50, 10]}}; got {self.sizes!r}.')
        for name in self.sizes or {}:
            check_choice("Each key of sizes", name, NETWORKS[self.network].size_names)

    def _seed(self) -> int:
        if isinstance(self.random_state, Integral):
            check_count("random_state", self.random_state, least=0)
            return int(self.random_state)
        return int(check_random_state(self.random_state).randint(2**31 - 1))

    def _schedule(self, has_validation: bool) -> Schedule:
        patience: Any = self.patience
        if patience == "auto":
            patience = PATIENCE if has_validation else None
        if patience is not None and not has_validation:
            raise QfraudError("patience watches the validation loss, and there are no validation rows.")
        return Schedule(
            epochs=self.epochs,
            learning_rate=self.learning_rate,
            weight_decay=self.weight_decay,
            fraud_weight=self.fraud_weight,
            patience=patience,
            device=self.device,
        )


@dataclass
class NetworkOnGraph:
    network: TwoPathNetwork
    X: np.ndarray
    adjacency: sparse.csr_array
    device: str

    def transform(self, rows: Any = None) -> np.ndarray:
        return self._embed(rows).cpu().numpy()

    def decision_function(self, rows: Any = None) -> np.ndarray:
        with torch.no_grad():
            return self.network.log_odds(self._embed(rows)).cpu().numpy().astype(float)

    def _embed(self, rows: Any) -> "torch.Tensor":
        rows = np.arange(len(self.X)) if rows is None else _row_list("rows", rows, len(self.X))
        with torch.no_grad():
            return self.network.embed(self.network.prepare(self.adjacency, self.X, rows, self.device))


def _one_for_each_row(name: str, values: Any, rows: int) -> np.ndarray:
    values = np.asarray(values)
    if values.shape != (rows,):
        raise QfraudError(f"{name} needs one value for each of the {rows:,} rows of X; got the shape {values.shape}.")
    return values


def _labels(y: Any, rows: int) -> np.ndarray:
    labels = _one_for_each_row("y", y, rows)
    is_known_code = np.isin(labels, (1, 0, UNKNOWN))
    if not is_known_code.all():
        raise QfraudError(
            f"y must be 1 for fraud, 0 for the others and -1 where unlabelled; got {labels[~is_known_code][0]}."
        )
    return labels.astype(np.int8)


def _row_list(name: str, values: Any, rows: int) -> np.ndarray:
    if np.ndim(values) != 1:
        raise QfraudError(f"{name} must be a list of row numbers; got the shape {np.shape(values)}.")
    return _row_numbers(name, values, rows)


def _row_numbers(name: str, values: Any, rows: int) -> np.ndarray:
    values = np.asarray(values)
    if values.size and (values.dtype.kind not in "iu" or values.min() < 0 or values.max() >= rows):
        raise QfraudError(f"{name} must be row numbers of X, from 0 to {rows - 1:,}.")
    return np.array(values, np.int64, order="C")


def _edges(edges: Any, rows: int) -> np.ndarray:
    edges = _row_numbers("edges", edges, rows)
    if not edges.size:
        return edges.reshape(2, 0)
    if edges.ndim != 2 or len(edges) != 2:
        raise QfraudError(f"edges needs two rows, of sources and of targets; got the shape {edges.shape}.")
    return edges


def _hold_out(labels: np.ndarray, share: float, seed: int) -> np.ndarray:
    """This share of each class, or nothing if a class is too small to spare a row."""
    generator = np.random.default_rng(seed)
    classes = [generator.permutation(np.flatnonzero(labels == label)) for label in (0, 1)]
    held = [members[: int(share * len(members))] for members in classes]
    return np.sort(np.concatenate(held)) if all(map(len, held)) else np.zeros(0, int)


def _check_parts(labels: np.ndarray, train: np.ndarray, validation: np.ndarray) -> None:
    others, fraud = np.bincount(labels[train], minlength=2)
    if not others or not fraud:
        raise QfraudError(f"Training needs both classes; got {fraud:,} fraud rows and {others:,} others.")
    if len(validation) and set(labels[validation]) != {0, 1}:
        raise QfraudError("The validation rows must all be labelled, and hold both classes.")
