"""The files that every study's report has: tables.md, timings.md, figures and precision-recall curves."""

from collections.abc import Mapping

from qfraud.evaluation.metrics import deviation, sampled_curve
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, seconds
from stages.report.sources import source_line
from stages.runner.outputs import output
from stages.runner.study import Study

TIMING_NOTE = "Medians over seeds, on the machine that last ran the pipeline. A stage's first fit includes imports."


class StudyReport:
    """`titles` names the models that get a timing and a curve."""

    def __init__(self, study: Study, heading: str, titles: Mapping[str, str]) -> None:
        self.study, self.titles = study, titles
        self.page = Page(heading, source_line(study.source))
        self.timings = Page(f"Timings: {study.name}", source_line(study.source), TIMING_NOTE)
        folder = output(study.reports / "figures")
        self.figures = Figures(self.page, folder, study.source)
        self.timing_figures = Figures(self.timings, folder, study.source)
        self.add_timings(titles)

    def add_timings(self, titles: Mapping[str, str]) -> None:
        rows = []
        for model, title in titles.items():
            median = self.study.rows(f"timings/{model}").median(numeric_only=True)
            fit, score = seconds(median["train_seconds"]), seconds(median["predict_seconds"])
            rows.append({"Model": title, "Fit (s)": fit, "Score (s)": score})
        self.timings.table(rows)

    def write(self) -> None:
        self._add_curves()
        self.page.write(output(self.study.reports / "tables.md"))
        self.timings.write(output(self.study.reports / "timings.md"))
        best = max(self.titles, key=lambda model: self.study.metrics(model)["f1"])
        self.study.write_metrics("tables", {"highest_test_f1": best})

    def _add_curves(self) -> None:
        study = self.study
        curves = {model: sampled_curve(study.answers(), study.scores(model)["score"]) for model in self.titles}
        for model, curve in curves.items():
            by_seed = [sampled_curve(study.answers(), score[None]) for score in study.scores(model)["score"]]
            curve["spread"] = deviation([one["precision"] for one in by_seed])
        self.page.section("Precision and recall", "A band is one standard deviation over seeds.")
        self.figures.precision_recall({self.titles[model]: curve for model, curve in curves.items()})
        for model, curve in curves.items():
            points = zip(curve["recall"], curve["precision"])
            study.write_rows(f"curves/{model}", ({"recall": x, "precision": y} for x, y in points))
