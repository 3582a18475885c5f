"""A circuit's gate angles as NumPy functions of its parameters."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from qiskit.circuit import Parameter, ParameterExpression

from qfraud.core.errors import QfraudError

# Up to here, a sum of angles keeps about twelve decimals.
LARGE_ANGLE = 1e3


class AngleTable:
    def __init__(self, parameters: list[Parameter]) -> None:
        self.parameters = parameters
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

    @cached_property
    def _formulas(self) -> Callable[..., list[Any]]:
        import sympy

        formulas = [sympy.sympify(expression.sympify()) for expression in self._expressions]
        symbols = {sympy.Symbol(p.name): sympy.Symbol(f"p{i}") for i, p in enumerate(self.parameters)}
        # SymPy would print constants with 15 digits, and a double needs 17.
        digits = {number: sympy.Float(number, 17) for f in formulas for number in f.atoms(sympy.Float)}
        formulas = [formula.xreplace(symbols | digits) for formula in formulas]
        return sympy.lambdify(list(symbols.values()), formulas, "numpy", docstring_limit=0)

    def evaluate(self, values: np.ndarray) -> np.ndarray:
        """One row for each angle and one column for each row of `values`."""
        if values.shape[1] != len(self.parameters):
            raise QfraudError(f"The circuit takes {len(self.parameters)} values; got {values.shape[1]}.")
        angles = np.array(values.T, float, order="C")
        if self._expressions:
            with np.errstate(all="ignore"):
                derived = [np.broadcast_to(row, len(values)) for row in self._formulas(*angles)]
            angles = np.vstack([angles, *derived])
        large = ~(np.abs(angles) <= LARGE_ANGLE)
        if large.any():
            if not np.isfinite(angles).all():
                raise QfraudError("A gate angle is not finite. Scale the features, or check the circuit.")
            large[list(self._unreduced)] = False
            # Raw features give angles near 1e11. The tangent reduces them modulo 4 pi without rounding.
            angles[large] = 4 * np.arctan(np.tan(angles[large] / 4))
        return angles
