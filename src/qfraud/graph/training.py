"""One training loop for both networks (D'Amico, section IV.3)."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
from tqdm import trange

from qfraud.core.datasets import Split
from qfraud.core.errors import QfraudError, check_choice, check_count, check_number, needs_extra
from qfraud.evaluation.runs import Run
from qfraud.graph.neighbourhood import normalised_adjacency
from qfraud.graph.networks import NETWORKS, TwoPathNetwork, count_parameters

with needs_extra("graph"):
    import torch


@dataclass(frozen=True)
class Schedule:
    """`fraud_weight` is the loss weight of a fraud node, the others having the rest of 1, or "balanced"."""

    epochs: int = 500
    learning_rate: float = 0.001
    weight_decay: float = 5e-5
    fraud_weight: float | str = 0.7
    patience: int | None = None
    device: str = "cpu"

    def __post_init__(self) -> None:
        check_count("epochs", self.epochs)
        check_number("learning_rate", self.learning_rate)
        check_number("weight_decay", self.weight_decay or 1)
        if self.fraud_weight != "balanced":
            check_number("fraud_weight", self.fraud_weight, below=1)
        if self.patience is not None:
            check_count("patience", self.patience)
        try:
            torch.empty(0, device=self.device)
        except (RuntimeError, AssertionError, TypeError) as error:
            raise QfraudError(f"torch can't use the device {self.device!r}.") from error


class Objective:
    """The sum over time steps of each step's class-weighted mean cross-entropy, in one pass."""

    def __init__(self, labels: np.ndarray, step: np.ndarray, schedule: Schedule) -> None:
        fraud = 1 - labels.mean() if schedule.fraud_weight == "balanced" else float(schedule.fraud_weight)
        weights = np.where(labels == 1, fraud, 1 - fraud)
        step = np.unique(step, return_inverse=True)[1]
        self.weights, self.signs = (
            torch.as_tensor(values, dtype=torch.float32, device=schedule.device)
            for values in (weights / np.bincount(step, weights)[step], np.where(labels == 1, -1, 1))
        )

    def __call__(self, logits: "torch.Tensor") -> "torch.Tensor":
        return torch.nn.functional.softplus(_log_odds(logits) * self.signs) @ self.weights


def _log_odds(logits: "torch.Tensor") -> "torch.Tensor":
    return logits @ logits.new_tensor([-1.0, 1.0])


def train_network(
    name: str,
    sizes: Mapping[str, Any],
    schedule: Schedule,
    X: np.ndarray,
    edges: np.ndarray,
    step: np.ndarray,
    split: Split,
    seed: int,
    embed: bool = False,
) -> Run:
    """Train, keep the weights with the best validation loss, and score the three parts of the split."""
    check_choice("The network", name, NETWORKS)
    started = perf_counter()
    torch.manual_seed(seed)
    network = NETWORKS[name](X.shape[1], **sizes).to(schedule.device)
    X = _standardised(X, split.train)
    whole = normalised_adjacency(edges, len(X))
    visible = edges[:, ~np.isin(edges, split.hidden).any(axis=0)]
    adjacency = normalised_adjacency(visible, len(X)) if len(split.hidden) else whole
    train, validation = (
        (network.prepare(adjacency, X, rows, schedule.device), Objective(split.known[rows], step[rows], schedule))
        for rows in (split.train, split.validation)
    )
    best_epoch = _optimise(network, schedule, train, validation, f"{name}, seed {seed}")
    del train, validation
    train_seconds = perf_counter() - started

    scores, embeddings = [], []
    for rows in (split.train, split.validation, split.test):
        started = perf_counter()
        with torch.no_grad():
            embedding = network.embed(network.prepare(whole, X, rows, schedule.device))
            scores.append(_log_odds(network.output(embedding)).cpu().numpy().astype(float))
        embeddings += [embedding.cpu().numpy()] * embed
    facts = {"parameters": count_parameters(network), "best_epoch": best_epoch}
    embedded = np.concatenate(embeddings) if embed else None
    return Run(scores[2], scores[1], scores[0], train_seconds, perf_counter() - started, facts, embedded)


def _standardised(X: np.ndarray, rows: np.ndarray) -> np.ndarray:
    spread = X[rows].std(axis=0, dtype=float)
    centred = X.astype(np.float32) - X[rows].mean(axis=0, dtype=float).astype(np.float32)
    return np.divide(centred, np.where(spread > 1e-6, spread, 1).astype(np.float32), out=centred)


def _optimise(network: TwoPathNetwork, schedule: Schedule, train: Any, validation: Any, title: str) -> int:
    optimiser = torch.optim.Adam(network.parameters(), schedule.learning_rate, weight_decay=schedule.weight_decay)
    best_loss, best_epoch, best_weights = np.inf, 0, deepcopy(network.state_dict())
    for epoch in trange(1, schedule.epochs + 1, desc=title, delay=5, mininterval=5, leave=False):
        optimiser.zero_grad()
        train[1](network(train[0])).backward()
        optimiser.step()
        with torch.no_grad():
            loss = float(validation[1](network(validation[0])))
        if loss < best_loss:
            best_loss, best_epoch, best_weights = loss, epoch, deepcopy(network.state_dict())
        elif schedule.patience is not None and epoch - best_epoch >= schedule.patience:
            break
    if not best_epoch:
        raise QfraudError("The validation loss was never finite. Lower learning_rate.")
    network.load_state_dict(best_weights)
    return best_epoch
