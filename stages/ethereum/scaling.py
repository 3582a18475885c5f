"""Training time against size (Ray's Figure 4). The fits are timed and never scored."""

import numpy as np

from qfraud.core.parallel import run_tasks
from qfraud.datasets.generated_accounts import generated_accounts
from qfraud.models.common.fitting import fit_and_score
from stages.common.models.paper_models import paper_model
from stages.runner.params import param, seeds
from stages.runner.study import Study


def main() -> None:
    study, sizes = Study("ethereum"), param("scaling.sizes")
    X, y = study.X, study.labels()
    order = np.random.default_rng(0).permutation(len(X))
    X, y, real = X[order], y[order], len(X)
    if max(sizes) > real:
        more = generated_accounts(max(max(sizes) - real, 1000), y.mean())
        # A user's table may have any number of columns.
        X = np.vstack([X, more.X[:, np.arange(X.shape[1]) % more.X.shape[1]]])
        y = np.concatenate([y, more.labels])
    points = [(model, size, seed) for size in sizes for model in ("qsvm", "vqc") for seed in seeds("scaling.repeats")]
    # One at a time: the largest Gram matrix takes 3.2 GB. The first fit only warms the caches.
    tasks = [(paper_model(model), seed, X[:size], y[:size], X[:1]) for model, size, seed in points[:1] + points]
    runs = run_tasks(fit_and_score, tasks, "scaling", here=True)[1:]
    rows = [
        {"model": model, "rows": size, "generated_rows": max(0, size - real), "train_seconds": run.train_seconds}
        for (model, size, _), run in zip(points, runs)
    ]
    study.write_rows("timings/scaling", rows)
    study.finish("scaling", {"largest": max(sizes), "generated_rows": max(0, max(sizes) - real)})
