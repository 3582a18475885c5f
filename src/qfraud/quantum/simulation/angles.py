"""A circuit's gate angles as NumPy functions of its parameters."""

from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from qiskit.circuit import Parameter, ParameterExpression

from qfraud.core.errors import QfraudError

if TYPE_CHECKING:
    from qfraud.quantum.simulation.formulas import Formulas

# Up to here, a sum of angles keeps about twelve decimals.
LARGE_ANGLE = 1e3


class AngleTable:
    """`shared` are those of the parameters that have one value for all rows."""

    def __init__(self, parameters: list[Parameter], shared: Collection[Parameter] = ()) -> None:
        self.parameters, self._shared = parameters, set(shared)
        self._places: dict[str, int] = {str(parameter): place for place, parameter in enumerate(parameters)}
        self._expressions: list[ParameterExpression] = []
        self._unreduced: set[int] = set()

    def index(self, angle: ParameterExpression, is_periodic: bool = True) -> int:
        """The row of `evaluate`'s result that holds this angle. A periodic one may come reduced modulo 4 pi."""
        key = str(angle) if is_periodic else f"{angle}, unreduced"
        if key not in self._places:
            self._places[key] = len(self._places)
            self._expressions.append(angle)
        if not is_periodic:
            self._unreduced.add(self._places[key])
        return self._places[key]

    def is_shared(self, place: int) -> bool:
        count = len(self.parameters)
        angle = self.parameters[place] if place < count else self._expressions[place - count]
        return self._shared.issuperset(angle.parameters)

    @cached_property
    def _formulas(self) -> "Formulas":
        # SymPy is slow to load, and bare parameters don't need it.
        from qfraud.quantum.simulation.formulas import Formulas

        return Formulas(self._expressions, self.parameters)

    @cached_property
    def has_breaks(self) -> bool:
        """Whether an angle takes the sign of something."""
        return any("sign(" in str(expression) for expression in self._expressions)

    def evaluate(self, values: np.ndarray) -> np.ndarray:
        """One row for each angle and one column for each row of `values`."""
        if values.shape[1] != len(self.parameters):
            raise QfraudError(f"The circuit takes {len(self.parameters)} values; got {values.shape[1]}.")
        angles = np.array(values.T, float, order="C")
        if self._expressions:
            angles = np.vstack([angles, self._formulas.evaluate(angles)])
        large = ~(np.abs(angles) <= LARGE_ANGLE)
        if large.any():
            if not np.isfinite(angles).all():
                raise QfraudError("A gate angle is not finite. Scale the features, or check the circuit.")
            large[list(self._unreduced)] = False
            # Raw features give angles near 1e11. The tangent reduces them modulo 4 pi without rounding.
            angles[large] = 4 * np.arctan(np.tan(angles[large] / 4))
        return angles

    def gradient(self, values: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """From a slope for each of `evaluate`'s angles to one for each parameter, by the chain rule."""
        count = len(self.parameters)
        if not self._expressions:
            return slopes
        return slopes[:count] + self._formulas.gradient(np.array(values.T, float), slopes[count:])
