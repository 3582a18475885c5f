"""Ray's single models, bags and stacks, in each version and on each split."""

import numpy as np

from qfraud.core.parallel import run_tasks
from stages.ethereum.lineup import IN_READINGS, SIDE_BY_SIDE
from stages.ethereum.readings.one_trial import Result, score_results
from stages.ethereum.readings.plan import Splits, Version, needs_sigma, stored_name, trials, version_that_applies
from stages.ethereum.readings.versions import model_in
from stages.runner.study import Study, save_arrays

USES_SIGMA = {"readings": False, "readings_qubo": True}


def main(name: str) -> None:
    study = Study("ethereum")
    results = [
        Result(design, version)
        for version in Version
        for design in IN_READINGS
        if version_that_applies(version, design.members) == version
        and needs_sigma(version, design.members) == USES_SIGMA[name]
    ]
    parts = dict.fromkeys(part for result in results for part in result.parts())
    models = {part: model_in(part.version, part.single) for part in parts}
    tasks = {
        (splits, trial): (results, models, study.X, study.split(trial.split), trial.seed)
        for splits in Splits
        for trial in trials(splits)
    }
    scored = dict(zip(tasks, run_tasks(score_results, tasks.values(), name)))
    arrays = {}
    for splits in Splits:
        for result in results:
            scores = np.array([scored[splits, trial][result] for trial in trials(splits)])
            arrays[stored_name(result.design.name, result.version, splits)] = scores > 0
            if result.version == Version.AS_SET and result.design in SIDE_BY_SIDE:
                arrays[stored_name(result.design.name, result.version, splits, "scores")] = scores
    save_arrays(study.data / "scores" / f"{name}.npz", arrays)
    study.finish(name, {"results": len(results), "trials": len(tasks)})
