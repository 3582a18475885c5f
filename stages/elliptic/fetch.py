"""Elliptic's classes, edges and features."""

from pathlib import Path

from qfraud.datasets.sources import ELLIPTIC
from stages.common.sources.fetching import Sources, fetch
from stages.runner.params import param

CLASSES, EDGES, FEATURES = ELLIPTIC


def generate(raw: Path) -> None:
    # Imported here, so that check_params starts quickly.
    from qfraud.datasets import synthetic

    network = synthetic.generate_network(**param("synthetic"))
    synthetic.write_as_elliptic(network, raw / CLASSES.name, raw / EDGES.name, raw / FEATURES.name)


SOURCES = Sources("elliptic", downloads={"graph-only": [CLASSES, EDGES], "published": ELLIPTIC}, generate=generate)


def main() -> None:
    fetch(SOURCES)
