"""Fit and score `<study>.own_models` on the study's main split. No verdict reads them."""

import shutil
from typing import Any

from qfraud.core.files import write_text
from qfraud.core.parallel import run_tasks
from qfraud.evaluation.runs import Run, choose_on_validation
from qfraud.models.common.fitting import fit_and_score
from stages.common.models.cross_validation import cross_validated_f1
from stages.common.own_models.adapter import OwnModel
from stages.runner.outputs import output
from stages.runner.params import param, seeds
from stages.runner.study import Study, save_arrays

BETAS = {"f1": 1, "f2": 2}


def main(study_name: str, criterion: str) -> None:
    """`criterion` chooses the thresholds, in a study that has validation rows."""
    study = Study(study_name)
    folder = output(study.reports / "own_models")
    shutil.rmtree(folder, ignore_errors=True)
    # Git keeps no empty folder, and DVC's views complain of a missing one.
    write_text(folder / ".gitkeep", "")
    scores: dict[str, Any] = {}
    metrics = {}
    for name, settings in param(f"{study_name}.own_models").items():
        model = OwnModel(f"{study_name}.own_models.{name}", settings)
        runs = _runs(study, model, BETAS[criterion])
        scores |= {f"{name}.score": [run.test for run in runs], f"{name}.flagged": [run.flagged for run in runs]}
        metrics[name] = {"source": study.source, "class": settings["class"]} | study.summary(runs)
        cross_validated = None if len(study.split().validation) else cross_validated_f1(model, *study.training())
        study.write_headlines(folder / f"{name}.json", metrics[name], cross_validated)
    save_arrays(study.data / "own_models.npz", scores)
    study.write_metrics("own_models", {"models": metrics})


def _runs(study: Study, model: OwnModel, beta: int) -> list[Run]:
    split, arrays = study.split(), study.arrays()
    validation = study.X[split.validation] if len(split.validation) else None
    repeats = seeds() if model.takes_seed() else range(1)
    runs = run_tasks(fit_and_score, [(model, seed, *arrays, validation) for seed in repeats], model.key)
    choose_on_validation([runs], split.known[split.validation] == 1, beta)
    return runs
