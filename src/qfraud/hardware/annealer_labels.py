"""Finding a D-Wave problem by its label, when the reply that held its id never arrived."""

from typing import Any

from qfraud.core.errors import needs_extra

with needs_extra("dwave"):
    from dwave.cloud import Client
    from dwave.cloud.api import Problems


def keeps_labels(client: Any) -> bool:
    """Ocean's mock samplers have no service behind them to search."""
    return isinstance(client, Client)


def problem_labelled(client: Any, label: str) -> str | None:
    """The problem's id, or None if the service never took it."""
    with Problems.from_config(client.config) as problems:
        return next((problem.id for problem in problems.list_problems(label=label) if problem.label == label), None)
