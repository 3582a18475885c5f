"""The Elliptic study's tables, figures, timings and precision-recall curves."""

from stages.elliptic.report.model_tables import add_intervals, add_model_tables, add_readings, add_whole_times
from stages.elliptic.report.models import all_models, title
from stages.elliptic.report.step_figures import add_time_steps
from stages.report.study_report import StudyReport
from stages.runner.study import Study


def main() -> None:
    study = Study("elliptic")
    titles = {model: title(model) for model in all_models(study)}
    report = StudyReport(study, "D'Amico et al. 2025: illicit Bitcoin transactions", titles)
    add_model_tables(report.page, study)
    add_readings(report.page, study)
    add_whole_times(report.timings, study)
    add_intervals(report.page, study)
    add_time_steps(report.page, report.figures, study)
    report.write()
