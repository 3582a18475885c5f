"""What the stages of the ansatz study share: its models, and the cells of its tables."""

from itertools import product
from typing import Any

from qfraud.evaluation.metrics import flag_metrics
from qfraud.evaluation.runs import Run
from stages.common.models.paper_models import paper_model
from stages.ethereum.unseen import unseen_test_rows
from stages.runner.params import param
from stages.runner.study import Study

MACRO = ("macro_precision", "macro_recall", "macro_f1")


def sweep_models(**overrides: Any) -> list[Any]:
    sweep = param("ansatz.sweep")
    return [
        paper_model("vqc", ansatz=f"sim{number}", feature_map=encoding, layers=layers, **overrides)
        for number, encoding, layers in product(sweep["circuits"], sweep["encodings"], sweep["layers"])
    ]


def circuit_of(model: Any) -> dict[str, Any]:
    return {"ansatz": model.ansatz, "encoding": model.feature_map, "layers": model.layers}


class MacroScores:
    """Scores runs on one split."""

    def __init__(self, study: Study, split: str) -> None:
        self._answers, self._unseen = study.answers(split), unseen_test_rows(study, split)

    def on_all_rows(self, run: Run) -> dict[str, float]:
        metrics = flag_metrics(self._answers, run.flagged)
        return {name: float(metrics[name]) for name in MACRO}

    def on_unseen_rows(self, run: Run) -> dict[str, float]:
        metrics = flag_metrics(self._answers[self._unseen], run.flagged[self._unseen])
        return {f"unseen_{name}": float(metrics[name]) for name in MACRO}
