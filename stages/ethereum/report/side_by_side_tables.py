"""The models at the same number of misses, and at the same number of false alarms."""

import numpy as np

from qfraud.evaluation.metrics import deviation
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number
from stages.ethereum.report.models import title
from stages.ethereum.report.reading_results import Results
from stages.ethereum.report.readings import AUTHORS_SPLIT
from stages.ethereum.report.side_by_side import side_by_side
from stages.report.readings import FIRST_READING
from stages.runner.study import Study


def add_side_by_side(page: Page, figures: Figures, study: Study) -> None:
    page.section(
        "Like with like",
        "A model that misses less by flagging more is not better. After each model's own errors come its false alarms "
        "when its threshold is moved to miss no more than the QSVM, and its misses when it raises no more false alarms "
        "than the QSVM. Test labels set those thresholds, so they compare rankings and are no scores to expect. "
        "± is the standard deviation over seeds or draws.",
    )
    for heading, reading in {"On the main split": (AUTHORS_SPLIT,), "On fresh draws": FIRST_READING}.items():
        page.subsection(heading)
        page.table(
            [
                {
                    "Model": design.title(title),
                    "Missed": _cell(errors.missed),
                    "False alarms": _cell(errors.false_alarms),
                    "Alarms, same misses": _cell(errors.false_alarms_at_equal_misses),
                    "Missed, same alarms": _cell(errors.missed_at_equal_alarms),
                }
                for design, errors in side_by_side(Results(study, reading)).items()
            ]
        )
    fresh = side_by_side(Results(study, FIRST_READING))
    alarms = {
        "at the model's own threshold": [errors.false_alarms for errors in fresh.values()],
        "when it misses no more than the QSVM": [errors.false_alarms_at_equal_misses for errors in fresh.values()],
    }
    figures.bars(
        "like_with_like",
        "False alarms at the same number of misses",
        [design.title(title) for design in fresh],
        {label: [counts.mean() for counts in by_model] for label, by_model in alarms.items()},
        "false alarms, ± the standard deviation over fresh draws",
        {label: list(map(deviation, by_model)) for label, by_model in alarms.items()},
    )


def _cell(counts: np.ndarray) -> str:
    return number(counts.mean(), deviation(counts), digits=0)
