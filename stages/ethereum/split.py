"""Ray's split, its balanced test rows for hardware, and fresh draws for the tuned protocol and the readings."""

from functools import partial

from qfraud.datasets.splits import balanced_test, sized_split
from stages.common.split import save_splits
from stages.runner.params import param
from stages.runner.study import Study

# The authors' test rows follow this many training rows.
RAY_TRAINING_ROWS = 960
FIRST_DRAW_SEED = 1000


def main() -> None:
    study, settings = Study("ethereum"), param("ethereum.split")
    labels, train, test = study.labels(), settings["train"], settings["test"]
    draw = partial(
        sized_split, labels, (train["fraud"], train["others"]), (test["fraud"], test["others"]), settings["bags"]
    )
    # Only the authors' arrays come in an order that means something.
    seed = settings["seed"] if study.is_published else settings["seed"] or 0
    split = draw(seed, RAY_TRAINING_ROWS)
    balanced = balanced_test(labels, split, param("hardware.rows"), seed or 0)
    sizes = save_splits(study, {"main": split, "balanced": balanced}, labels)
    for number in range(settings["fresh_draws"]):
        study.save_split(f"draws/{number}", draw(FIRST_DRAW_SEED + number), labels)
    for number in range(param("readings.draws")):
        fresh = draw(FIRST_DRAW_SEED + number)
        study.save_split(f"readings/{number}", fresh, labels)
        study.save_split(f"readings/{number}/balanced", balanced_test(labels, fresh, param("hardware.rows"), 0), labels)

    seen = {row.tobytes() for row in study.X[split.train]}
    others = study.X[split.test][labels[split.test] == 0]
    sizes["main"]["test"]["others_equal_to_a_training_row"] = sum(row.tobytes() in seen for row in others)
    study.finish("split", sizes)
