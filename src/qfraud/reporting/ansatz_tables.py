"""Ray's Figures 8, 9 and 10."""

from qfraud.reporting import papers
from qfraud.reporting.figures import Figures
from qfraud.reporting.markdown import Page, number, title
from qfraud.reporting.model_rows import HEADINGS, with_interval
from qfraud.reporting.results import Results
from qfraud.reporting.sweep import Sweep

QUANTITIES = {
    "expressibility": "expressibility (−KL)",
    "von_neumann": "von Neumann entanglement",
    "meyer_wallach": "Meyer-Wallach entanglement",
}


def ansatz_study(page: Page, figures: Figures, results: Results) -> None:
    sweep, control = Sweep(results, "ansatz"), Sweep(results, "ansatz_control")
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
            row = {"Against": label, "Encoding": title(encoding)}
            row |= {"Fixed budget": with_interval(sweep.pearson(encoding, quantity), 2)}
            row |= {"Control": with_interval(control.pearson(encoding, quantity), 2)}
            theirs = number(papers.RAY_PEARSON.get(quantity, {}).get(encoding), digits=2)
            rows.append(row | ({"Paper": theirs} if results.is_published else {}))
    page.table(rows)
    _scatter(figures, sweep, "figure_8", "Figure 8: expressibility", "expressibility")
    _scatter(figures, sweep, "figure_9", "Figure 9: entangling capacity", "von_neumann")

    page.section("Figure 10: layers")
    series = {
        f"{layers} layer{'s' * (layers > 1)}, {budget}": [fits.mean_f1(e, layers).value for e in sweep.encodings]
        for budget, fits in {"fixed budget": sweep, "control": control}.items()
        for layers in map(int, sweep.layers)
    }
    figures.bars(
        "figure_10",
        "Figure 10: layers",
        list(map(title, sweep.encodings)),
        series,
        "mean macro F1 over circuits and seeds",
    )


def _scatter(figures: Figures, sweep: Sweep, name: str, heading: str, quantity: str) -> None:
    means = sweep.fits.groupby(["encoding", "ansatz", "layers"]).mean(numeric_only=True)
    with figures.axes(name, heading, (9, 3.6), ncols=len(sweep.encodings), sharey=True, squeeze=False) as grid:
        for axes, encoding in zip(grid[0], sweep.encodings):
            for metric in ("macro_f1", "macro_precision", "macro_recall"):
                axes.scatter(
                    *means.loc[encoding][[quantity, metric]].T.to_numpy(), s=12, alpha=0.8, label=HEADINGS[metric]
                )
            axes.set(title=title(encoding), xlabel=QUANTITIES[quantity])
        axes.figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)
