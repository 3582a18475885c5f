"""The ansatz sweep under other readings."""

from itertools import cycle, islice
from typing import Any

from qfraud.core.parallel import run_tasks
from qfraud.models.ansatz_sweep import fit_seeds
from stages.ethereum.readings.plan import SWEEP_READINGS, Splits, SweepReading, trials
from stages.ethereum.readings.versions import changed_settings
from stages.ethereum.sweep import MacroScores, circuit_of, sweep_models
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study = Study("ethereum")
    rows = [row for reading in SWEEP_READINGS for row in _sweep(study, reading)]
    study.write_rows("readings_ansatz", rows)
    study.finish("readings_ansatz", {"fits": len(rows)})


def _sweep(study: Study, reading: SweepReading) -> list[dict[str, Any]]:
    models = sweep_models(**changed_settings("vqc", reading.version))
    splits = {trial.split for trial in trials(reading.splits)}
    arrays = {split: study.arrays(split) for split in splits}
    macro_scores = {split: MacroScores(study, split) for split in splits}
    # Each ansatz goes on with the draws where the last one stopped, so that the sweep covers them all.
    in_turn = cycle(trials(reading.splits))
    runs_each = param("readings.ansatz_draws" if reading.splits == Splits.DRAWS else "seeds")
    trials_of = {name: list(islice(in_turn, runs_each)) for name in dict.fromkeys(model.ansatz for model in models)}
    fits = [(model, trial) for model in models for trial in trials_of[model.ansatz]]
    tasks = [(model, [trial.seed], *arrays[trial.split]) for model, trial in fits]
    return [
        vars(reading)
        | circuit_of(model)
        | {"seed": trial.seed}
        | macro_scores[trial.split].on_all_rows(run)
        | macro_scores[trial.split].on_unseen_rows(run)
        for (model, trial), (run,) in zip(fits, run_tasks(fit_seeds, tasks, f"{reading.version}, {reading.splits}"))
    ]
