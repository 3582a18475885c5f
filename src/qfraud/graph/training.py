"""One training loop for both networks (D'Amico, section IV.3)."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
from tqdm import trange

from qfraud.core.arrays import keep_freed_memory
from qfraud.core.errors import QfraudError, check_count, check_number, needs_extra
from qfraud.graph.networks import TwoPathNetwork

with needs_extra("graph"):
    import torch

Loss = Callable[[], "torch.Tensor"]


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
        if self.weight_decay != 0:
            check_number("weight_decay", self.weight_decay)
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

    def __call__(self, log_odds: "torch.Tensor") -> "torch.Tensor":
        return torch.nn.functional.softplus(log_odds * self.signs) @ self.weights


def adam(network: TwoPathNetwork, schedule: Schedule) -> "torch.optim.Adam":
    return torch.optim.Adam(
        network.parameters(), schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )


def optimise(network: TwoPathNetwork, schedule: Schedule, train: Loss, validation: Loss | None, title: str) -> int:
    """Leave the network at its epoch with the lowest validation loss, or else its last, and return that epoch."""
    keep_freed_memory()
    optimiser = adam(network, schedule)
    best_loss, best_epoch, best_weights = np.inf, 0, deepcopy(network.state_dict())
    for epoch in trange(1, schedule.epochs + 1, desc=title, delay=5, mininterval=5, leave=False):
        optimiser.zero_grad()
        train().backward()
        optimiser.step()
        if validation is None:
            continue
        with torch.no_grad():
            loss = float(validation())
        if loss < best_loss:
            best_loss, best_epoch, best_weights = loss, epoch, deepcopy(network.state_dict())
        elif schedule.patience is not None and epoch - best_epoch >= schedule.patience:
            break
    if validation is None:
        if not train().isfinite():
            raise QfraudError("The training loss is not finite. Lower learning_rate.")
        return schedule.epochs
    if not best_epoch:
        raise QfraudError("The validation loss was never finite. Lower learning_rate.")
    network.load_state_dict(best_weights)
    return best_epoch
