"""Qiskit's parameter expressions and their derivatives, compiled to NumPy. Values have a row for each parameter."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import sympy
from qiskit.circuit import Parameter, ParameterExpression


class Formulas:
    def __init__(self, expressions: Sequence[ParameterExpression], parameters: Sequence[Parameter]) -> None:
        self._symbols = [sympy.Symbol(f"p{place}") for place in range(len(parameters))]
        formulas = [sympy.sympify(expression.sympify()) for expression in expressions]
        renamed = {sympy.Symbol(parameter.name): symbol for parameter, symbol in zip(parameters, self._symbols)}
        # SymPy would print constants with 15 digits, and a double needs 17.
        digits = {number: sympy.Float(number, 17) for formula in formulas for number in formula.atoms(sympy.Float)}
        self._formulas = [formula.xreplace(renamed | digits) for formula in formulas]
        self._evaluate = _compiled(self._symbols, self._formulas)
        places = {symbol: place for place, symbol in enumerate(self._symbols)}
        # The places of the parameters in each formula.
        self._used = [sorted(map(places.__getitem__, formula.free_symbols)) for formula in self._formulas]

    def evaluate(self, values: np.ndarray) -> np.ndarray:
        """A row for each formula."""
        with np.errstate(all="ignore"):
            return np.array([np.broadcast_to(row, values.shape[1]) for row in self._evaluate(*values)], float)

    @cached_property
    def _differentiate(self) -> Callable[..., list[Any]]:
        real = [sympy.Symbol(symbol.name, real=True) for symbol in self._symbols]
        derivatives = [
            formula.xreplace(dict(zip(self._symbols, real))).diff(real[place]).replace(_is_jump, lambda jump: 0)
            for formula, used in zip(self._formulas, self._used)
            for place in used
        ]
        return _compiled(real, derivatives)

    def gradient(self, values: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """From a row of slopes for each formula to one for each parameter."""
        gradient = np.zeros(values.shape)
        with np.errstate(all="ignore"):
            derivatives = iter(self._differentiate(*values))
            for slope, used in zip(slopes, self._used):
                for place in used:
                    gradient[place] += slope * np.real(next(derivatives))
        return gradient


def _compiled(symbols: list[Any], formulas: list[Any]) -> Callable[..., list[Any]]:
    return sympy.lambdify(symbols, formulas, "numpy", docstring_limit=0)


def _is_jump(term: Any) -> bool:
    """Whether it is the derivative of a sign, which is 0 wherever it exists."""
    return isinstance(term, sympy.DiracDelta) or (isinstance(term, sympy.Derivative) and term.expr.func == sympy.sign)
