"""Bar charts of stored metrics, with their standard deviations over seeds."""

from collections.abc import Mapping
from typing import Any

from qfraud.reporting.figures import Figures
from qfraud.reporting.model_rows import spread_in

MetricsByTitle = Mapping[str, Mapping[str, Any]]


def metric_bars(
    figures: Figures, name: str, heading: str, models: MetricsByTitle, metric_of_series: Mapping[str, str], unit: str
) -> None:
    series = {label: [one[metric] for one in models.values()] for label, metric in metric_of_series.items()}
    spreads = {label: [spread_in(one, metric) for one in models.values()] for label, metric in metric_of_series.items()}
    figures.bars(name, heading, list(models), series, f"{unit}, ± the standard deviation over seeds", spreads)
