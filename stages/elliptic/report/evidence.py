"""The stages and parameters behind D'Amico's claims."""

from stages.report.claims import Evidence

_SPLIT = ("seeds", "elliptic.split")
_SIZES = ("network.gcn", "network.cp_gcn")
_NETWORK_STAGES = ("elliptic_network", "readings_networks")
_NETWORK_PARAMETERS = (*_SIZES, "elliptic.schedule", "elliptic.time_step", "elliptic.reading_seeds")
_TREE_STAGES = ("elliptic_trees", "elliptic_qboost")
_TREE_PARAMETERS = ("elliptic.rf", "elliptic.xgboost", "elliptic.qboost", "elliptic.annealer")

THE_PAPER_ALONE = Evidence("elliptic", (), ())
SIZES = Evidence("elliptic", ("elliptic_network",), _SIZES)
NETWORKS = Evidence("elliptic", _NETWORK_STAGES, (*_SPLIT, *_NETWORK_PARAMETERS))
TREES = Evidence("elliptic", _TREE_STAGES, (*_SPLIT, *_TREE_PARAMETERS))
ALL_MODELS = Evidence(
    "elliptic",
    (*_NETWORK_STAGES, *_TREE_STAGES, "elliptic_hybrid", "elliptic_hybrid_qboost", "readings_hybrids"),
    (*_SPLIT, *_NETWORK_PARAMETERS, *_TREE_PARAMETERS),
)
