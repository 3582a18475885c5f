"""Ray's Figures 8, 9 and 10."""

from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number
from qfraud.reporting.model_rows import HEADINGS, with_interval
from stages.ethereum.report import paper
from stages.ethereum.report.models import encoding_title
from stages.ethereum.report.sweep import QUANTITIES, Sweep
from stages.runner.study import Study


def add_circuit_metrics(page: Page, figures: Figures, study: Study) -> None:
    sweep, control = Sweep(study, "ansatz"), Sweep(study, "ansatz_control")
    page.section(
        "Figures 8 and 9: circuit metrics",
        f"`ansatz.csv` has the {len(sweep.fits)} fits at the paper's fixed budget. `ansatz_control.csv` has "
        f"{len(control.fits)} more, whose budget grows with the number of weights. Each coefficient is Pearson's "
        "r with macro F1 over the circuits, averaged over depths, with a 95% interval. Expressibility is minus the "
        "KL divergence, so higher is more expressive. Ray doesn't say which way its axis runs; for KL itself, flip "
        "our sign.",
    )
    rows = []
    for quantity, label in QUANTITIES.items():
        for encoding in sweep.encodings:
            row = {
                "Against": label,
                "Encoding": encoding_title(encoding),
                "Fixed budget": with_interval(sweep.pearson(encoding, quantity), 2),
                "Control": with_interval(control.pearson(encoding, quantity), 2),
            }
            if study.is_published:
                row["Paper"] = number(paper.PEARSON.get(quantity, {}).get(encoding), digits=2)
            rows.append(row)
    page.table(rows)
    _scatter(figures, sweep, "figure_8", "Figure 8: expressibility", "expressibility")
    _scatter(figures, sweep, "figure_9", "Figure 9: entangling capacity", "von_neumann")


def add_layers(page: Page, figures: Figures, study: Study) -> None:
    sweep, control = Sweep(study, "ansatz"), Sweep(study, "ansatz_control")
    page.section("Figure 10: layers")
    series = {}
    for budget, fits in {"fixed budget": sweep, "control": control}.items():
        for layers in sweep.layers:
            depth = f"{layers} layers" if layers > 1 else f"{layers} layer"
            series[f"{depth}, {budget}"] = [fits.mean_f1(encoding, layers).value for encoding in sweep.encodings]
    labels = [encoding_title(encoding) for encoding in sweep.encodings]
    figures.bars("figure_10", "Figure 10: layers", labels, series, "mean macro F1 over circuits and seeds")


def _scatter(figures: Figures, sweep: Sweep, name: str, heading: str, quantity: str) -> None:
    means = sweep.fits.groupby(["encoding", "ansatz", "layers"]).mean(numeric_only=True)
    with figures.axes(name, heading, (9, 3.6), ncols=len(sweep.encodings), sharey=True, squeeze=False) as grid:
        for axes, encoding in zip(grid[0], sweep.encodings):
            circuits = means.loc[encoding]
            for metric in ("macro_f1", "macro_precision", "macro_recall"):
                axes.scatter(circuits[quantity], circuits[metric], s=12, alpha=0.8, label=HEADINGS[metric])
            axes.set(title=encoding_title(encoding), xlabel=QUANTITIES[quantity])
        axes.figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
