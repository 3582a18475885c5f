"""Samplers by name."""

from typing import Any

from qfraud.core.errors import check_choice

SOLVERS = {"simulated": "simulated annealing", "qpu": "D-Wave QPU", "hybrid": "Leap hybrid solver"}


def sampler_named(solver: str, budget_seconds: float) -> Any:
    """Only the name selects a paid service; a token in the environment never does."""
    check_choice("solver", solver, SOLVERS)
    if solver == "simulated":
        return None
    from qfraud.hardware.annealer import Annealer

    return Annealer(solver, budget_seconds)
