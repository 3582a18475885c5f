"""Ray's Figures 8, 9 and 10."""

from qfraud.evaluation.metrics import deviation
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number
from qfraud.reporting.model_rows import HEADINGS, with_interval
from stages.ethereum.report import paper
from stages.ethereum.report.models import encoding_title
from stages.ethereum.report.sweep import QUANTITIES, Sweep, stored_sweep
from stages.runner.study import Study

MARKERS = {"macro_f1": "o", "macro_precision": "s", "macro_recall": "^"}


def add_circuit_metrics(page: Page, figures: Figures, study: Study) -> None:
    sweep, control = stored_sweep(study, "ansatz"), stored_sweep(study, "ansatz_control")
    page.section(
        "Figures 8 and 9: circuit metrics",
        f"`ansatz.csv` has the {len(sweep.fits)} fits at the paper's fixed budget. `ansatz_control.csv` has "
        f"{len(control.fits)} more, whose budget grows with the number of weights. Each coefficient is Pearson's "
        "r with macro F1 over the circuits, averaged over depths, with a 95% interval. Expressibility is minus the "
        "KL divergence, so higher is more expressive. Ray doesn't say which way its axis runs; for KL itself, flip "
        "our sign. These are on the main split; [the verdicts](../README.md) take other readings too.",
        f"{paper.missing_figure(8)} Nor is its Figure 9. Error bars are standard deviations over seeds.",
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
    sweep, control = stored_sweep(study, "ansatz"), stored_sweep(study, "ansatz_control")
    page.section("Figure 10: layers", f"Error bars are standard deviations over seeds. {paper.missing_figure(10)}")
    series, spreads = {}, {}
    for budget, one in {"fixed budget": sweep, "control": control}.items():
        by_seed = one.fits.groupby(["layers", "encoding", "seed"])["macro_f1"].mean()
        for layers in sweep.layers:
            label = f"{layers} layers, {budget}" if layers > 1 else f"1 layer, {budget}"
            series[label] = [by_seed[layers, encoding].mean() for encoding in sweep.encodings]
            spreads[label] = [deviation(by_seed[layers, encoding]) for encoding in sweep.encodings]
    labels = [encoding_title(encoding) for encoding in sweep.encodings]
    figures.bars("figure_10", "Figure 10: layers", labels, series, "mean macro F1 over circuits", spreads, "encoding")


def _scatter(figures: Figures, sweep: Sweep, name: str, heading: str, quantity: str) -> None:
    by_circuit = sweep.fits.groupby(["encoding", "ansatz", "layers"])[[quantity, *MARKERS]]
    means, spreads = by_circuit.mean(), by_circuit.std().fillna(0)
    with figures.axes(name, heading, (9, 3.8), ncols=len(sweep.encodings), sharey=True, squeeze=False) as grid:
        for axes, encoding in zip(grid[0], sweep.encodings):
            circuits, errors = means.loc[encoding], spreads.loc[encoding]
            for metric, marker in MARKERS.items():
                style = {"linestyle": "", "marker": marker, "markersize": 3, "elinewidth": 0.4, "alpha": 0.8}
                axes.errorbar(circuits[quantity], circuits[metric], errors[metric], label=HEADINGS[metric], **style)
            axes.set(title=encoding_title(encoding), xlabel=QUANTITIES[quantity])
        grid[0, 0].set(ylabel="test score")
        axes.figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
