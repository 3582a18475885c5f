"""The line that says which data a page is about."""

_DESCRIPTIONS = {
    "published": "the paper's data",
    "sample": "a labelled sample of the Ethereum graph, not the paper's data",
    "graph-only": "Elliptic's real graph and labels with features computed from the graph, not the paper's features",
    "synthetic": "generated data, not the paper's",
    "custom": "your own data, not the paper's",
}


def source_line(source: str) -> str:
    return f"Source: `{source}`, {_DESCRIPTIONS[source]}."
