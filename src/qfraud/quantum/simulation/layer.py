"""What each kind of layer does. Both passes use the one operator that `bind` makes.

A `pull` is the gradient of the loss with respect to a batch of states: the loss changes by Re <pull|change>.
"""

from typing import Any, Protocol

import numpy as np


class Layer(Protocol):
    # The rows of the angle table that it reads.
    angles: list[int]
    # Roughly the time that it takes, in passes over the states.
    cost: float

    def bind(self, angles: np.ndarray) -> Any:
        """Its operator at these angles, which have a column for each state or one for all."""

    def apply(self, operator: Any, states: np.ndarray) -> np.ndarray: ...

    def undo(self, operator: Any, pull: np.ndarray) -> np.ndarray:
        """The pull on its input, from that on its output."""

    def add_slopes(
        self, operator: Any, before: np.ndarray, after: np.ndarray, pull: np.ndarray, slopes: np.ndarray
    ) -> None:
        """Add the loss's slope in each of its angles, given its input, its output and the pull on that.

        `slopes` is shaped like the angles. An angle that all states share has its sum in the first column.
        """
