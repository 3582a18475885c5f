"""Elliptic's features, or features of its graph where there is no such file."""

from qfraud.datasets.elliptic import read_elliptic, read_elliptic_graph
from stages.common.features import save_features
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, source = Study("elliptic"), param("elliptic.source")
    raw = study.data / "raw"
    data = read_elliptic_graph(raw) if source == "graph-only" else read_elliptic(raw, param("elliptic.local_features"))
    save_features(study, source, data, describe_columns=False)
