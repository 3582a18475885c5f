"""Every model on every split, with the same rows, columns and number of tuning trials."""

from itertools import product

from qfraud.core.parallel import run_tasks
from qfraud.models.common.fitting import fit_and_score
from stages.fraud_tables.cells import cells
from stages.fraud_tables.searches import searches
from stages.runner.params import param
from stages.runner.study import Study, save_arrays


def main() -> None:
    study, models = Study("fraud_tables"), searches()
    columns, trials = param("fraud_tables.columns"), param("fraud_tables.trials")
    arrays = {cell: study.arrays(cell.split) for cell in cells(study)}
    tasks = {}
    for cell, name in product(arrays, models):
        kinds = study.features[f"kinds of {cell.table}"].tolist()
        tasks[cell, name] = (models[name].pipeline(kinds, columns, trials), cell.draw, *arrays[cell])
    runs = dict(zip(tasks, run_tasks(fit_and_score, tasks.values(), "searches")))

    save_arrays(
        study.data / "scores" / "compare.npz", {f"{cell.split}/{name}": run.test for (cell, name), run in runs.items()}
    )
    rows = [
        vars(cell) | {"model": name, "pr_auc": study.score([run], cell.split)[0]["pr_auc"]}
        for (cell, name), run in runs.items()
    ]
    study.write_rows("compare", rows)
    timings = ({"model": name, **vars(cell), "seconds": run.train_seconds} for (cell, name), run in runs.items())
    study.write_rows("timings/compare", timings)
    means = study.rows("compare").groupby(["train_rows", "model"], sort=False)["pr_auc"].mean()
    study.finish("compare", {"pr_auc": {str(size): means[size].to_dict() for size in param("fraud_tables.train_rows")}})
