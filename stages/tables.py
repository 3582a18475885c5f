"""A study's tables, figures, timings and precision-recall curves."""

from qfraud.reporting import ethereum_tables
from qfraud.reporting.ansatz_tables import ansatz_study
from qfraud.reporting.elliptic_tables import ELLIPTIC_MODELS, elliptic_study, elliptic_title
from qfraud.reporting.figures import Figures
from qfraud.reporting.graph_tables import GRAPH_MODELS, SKYLINES, graph_study
from qfraud.reporting.hardware_tables import hardware_study
from qfraud.reporting.markdown import Page, source_line, title
from qfraud.reporting.model_rows import CLASSICAL, timing_rows
from qfraud.reporting.results import Results
from qfraud.reporting.timing_tables import TIMING_NOTE, scaling_study
from qfraud.reporting.tuned_tables import tuned_study
from stages.runner.study import Study

STUDIES = {
    "ethereum": ("Ray et al. 2022: phishing on Ethereum", (*CLASSICAL, "qsvm", "vqc", "qubo_svm", "detector")),
    "ethereum_graph": ("Ray et al. 2022: the parts that need the graph", GRAPH_MODELS),
    "elliptic": ("D'Amico et al. 2025: illicit Bitcoin transactions", ELLIPTIC_MODELS),
}


def main(name: str) -> None:
    study, (heading, models) = Study(name), STUDIES[name]
    results = Results(study.data, study.reports)
    page = Page(heading, source_line(results.source))
    timings = Page(f"Timings: {name}", source_line(results.source), TIMING_NOTE)
    titles = {model: (elliptic_title if name == "elliptic" else title)(model) for model in models}
    timings.table(timing_rows(results, titles))
    figures = Figures(page, study.reports / "figures", results.source)
    if name == "ethereum":
        ethereum_tables.feature_statistics(page, figures, results)
        ethereum_tables.single_models(page, figures, results)
        ethereum_tables.ensembles(page, figures, results)
        ansatz_study(page, figures, results)
        hardware_study(page, results)
        tuned_study(page, figures, results)
        scaling_study(timings, Figures(timings, figures.folder, results.source), results)
    elif name == "ethereum_graph":
        graph_study(page, figures, results)
        timings.section("The skyline")
        timings.table(timing_rows(results, {model: title(model) for model in SKYLINES}))
    else:
        elliptic_study(page, figures, results)

    curves = {model: results.curve(model) for model in models}
    page.section("Precision and recall")
    figures.precision_recall({titles[model]: curve for model, curve in curves.items()})
    for model, curve in curves.items():
        study.write_rows(f"curves/{model}", (dict(zip(curve, point)) for point in zip(*curve.values())))
    page.write(study.reports / "tables.md")
    timings.write(study.reports / "timings.md")
    study.write_metrics("tables", {"highest_test_f1": max(models, key=lambda model: results.metrics(model)["f1"])})
