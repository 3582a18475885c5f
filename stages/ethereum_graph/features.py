"""Account features and edges, from transactions."""

from stages.common.features import save_features
from stages.common.sources.accounts import read_accounts
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, source = Study("ethereum_graph"), param("ethereum_graph.source")
    raw, options = study.data / "raw", param("ethereum_graph.transactions")
    if source == "sample":
        data = read_accounts(raw, options | {"unit": "ether"}, labels="nodes_train_test_split.*")
    else:
        data = read_accounts(raw, options)
    save_features(study, source, data)
