"""Models that someone added to a study. They get rows, and no claim reads them."""

from collections.abc import Collection, Sequence

from qfraud.models.catalogue import MODEL_NAMES
from qfraud.reporting.markdown import escaped
from qfraud.reporting.model_rows import USUAL, model_row
from stages.runner.study import Study


def added_library_models(study: Study, paper_models: Collection[str]) -> list[str]:
    """The library's other models that have results in this study, in the catalogue's order."""
    stored = {path.stem for path in (study.reports / "metrics").glob("*.json")}
    return [name for name in MODEL_NAMES if name in stored and name not in paper_models]


def own_model_rows(study: Study, columns: Sequence[str] = USUAL) -> list[dict[str, str]]:
    """A row for each class that a researcher named in params.yaml."""
    return [model_row(f"{escaped(name)} (yours)", metrics, columns) for name, metrics in study.own_models().items()]
