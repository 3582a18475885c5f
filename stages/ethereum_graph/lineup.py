"""Ray's three-level stack, and the same without its graph network."""

from stages.common.designs import Stack

WITH_GCN = Stack(("qsvm", "lgbm"), "logistic", below=("gcn",))
WITHOUT_GCN = Stack(("qsvm", "lgbm"), "logistic")
STACKS = (WITH_GCN, WITHOUT_GCN)
