"""The Ethereum study's tables, figures, timings and precision-recall curves."""

from stages.ethereum.lineup import CLASSICAL, QUANTUM
from stages.ethereum.report import model_tables
from stages.ethereum.report.ansatz_tables import add_circuit_metrics, add_layers
from stages.ethereum.report.feature_table import add_feature_statistics
from stages.ethereum.report.hardware_tables import add_devices, add_kernel_errors
from stages.ethereum.report.models import FRAUD_DETECTOR, added_models, title
from stages.ethereum.report.side_by_side_tables import add_side_by_side
from stages.ethereum.report.timing_tables import add_scaling
from stages.ethereum.report.tuned_tables import add_controls, add_lgbm_grid, add_tuned_protocol
from stages.report.study_report import StudyReport
from stages.runner.study import Study


def main() -> None:
    study = Study("ethereum")
    models = (*CLASSICAL, *QUANTUM, *added_models(study), FRAUD_DETECTOR)
    report = StudyReport(study, "Ray et al. 2022: phishing on Ethereum", {model: title(model) for model in models})
    page, figures = report.page, report.figures
    add_feature_statistics(page, figures, study)
    model_tables.add_single_models(page, figures, study)
    model_tables.add_ensembles(page, figures, study)
    model_tables.add_errors(page, figures, study)
    add_side_by_side(page, figures, study)
    if study.is_published:
        model_tables.add_notebooks(page, study)
    add_circuit_metrics(page, figures, study)
    add_layers(page, figures, study)
    add_devices(page, study)
    add_kernel_errors(page, study)
    add_tuned_protocol(page, figures, study)
    add_controls(page, study)
    add_lgbm_grid(page, study)
    add_scaling(report.timings, report.timing_figures, study)
    report.write()
