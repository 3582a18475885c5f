"""Ray's single models, bags and stacks."""

from itertools import combinations

from stages.common.designs import Bag, Design, Single, Stack

CLASSICAL = ("svm", "logistic", "lgbm", "rf", "xgboost")
QUANTUM = ("qsvm", "vqc", "qubo_svm")

CLASSICAL_SINGLES = tuple(Single(model) for model in CLASSICAL)
QSVM, VQC, QUBO_SVM = (Single(model) for model in QUANTUM)
OTHER_ENCODINGS = tuple(Single(model, encoding) for model in ("qsvm", "vqc") for encoding in ("z", "amplitude"))
QUANTUM_SINGLES = (QSVM, VQC, QUBO_SVM, *OTHER_ENCODINGS)
BAGS = tuple(Bag(model, voting) for model in QUANTUM for voting in ("majority", "f1"))

_BASES = ("lgbm", "svm", "qsvm", "vqc", "qubo_svm")
STACKS = tuple(
    Stack(bases, meta)
    for bases in (*combinations(_BASES, 1), *combinations(_BASES, 2))
    for meta in ("logistic", "lgbm", *QUANTUM)
)
# The three that the authors released as notebooks.
LGBM_QSVM_LOGISTIC = Stack(("lgbm", "qsvm"), "logistic")
VQC_LGBM = Stack(("vqc",), "lgbm")
VQC_QSVM = Stack(("vqc",), "qsvm")
RELEASED_STACKS = (LGBM_QSVM_LOGISTIC, VQC_LGBM, VQC_QSVM)
# A quantum meta model is slow to fit, so the readings keep it only over LightGBM alone and in the released stack.
READING_STACKS = tuple(
    stack for stack in STACKS if stack.meta in CLASSICAL or stack.bases == ("lgbm",) or stack in RELEASED_STACKS
)
IN_READINGS: tuple[Design, ...] = (*CLASSICAL_SINGLES, *QUANTUM_SINGLES, *BAGS, *READING_STACKS)
# These are also set side by side at equal errors, which takes their scores and not just their flags.
SIDE_BY_SIDE: tuple[Design, ...] = (*CLASSICAL_SINGLES, QSVM, VQC, QUBO_SVM, *RELEASED_STACKS)
