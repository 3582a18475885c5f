"""qfraud inspect: what a model file holds, as data and as text."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from tabulate import tabulate

from qfraud.reporting import model_rows
from qfraud.storage.saved_model import SavedModel
from qfraud.storage.training_record import Measure, TrainingRecord
from qfraud.tables.table import shortened

HEADINGS = model_rows.HEADINGS | {"precision_top_1_percent": "Top 1%", "precision_top_100": "Top 100"}
PRINTED = ("pr_auc", "precision_top_1_percent", "precision_top_100", "precision", "recall", "f1")
LEAK_ADVICE = "A model that uses such a column may do far worse on new rows. Give --ignore, or mend the table."


def description(model: SavedModel) -> dict[str, Any]:
    """What only `qfraud train` records is None for a model from elsewhere."""
    detector, record = model.detector, model.training
    return {
        "columns": model.columns,
        "kinds": {feature.name: feature.holds for feature in detector.features},
        "id_column": model.id_column,
        "members": detector.members_,
        "threshold": detector.threshold_,
        "prevalence": detector.prevalence_,
        "threshold_rule": record and record.threshold_rule,
        "label_column": record and record.label_column,
        "rows": record and record.rows,
        "fraud_rows": record and record.fraud_rows,
        "validation_method": record and record.validation_method,
        "validation": record and {name: asdict(measure) for name, measure in record.validation.items()},
        "importances": record and dict(zip(model.columns, record.importances)),
        "leaks": record and record.leaks,
    }


def description_text(model: SavedModel) -> str:
    record = model.training
    if record is None:
        about = "This file has no validation scores or importances. `qfraud train` records them."
        return "\n\n".join([f"{decision_text(model)}\n{about}", _columns_text(model)])
    about = f"Trained on {record.rows:,} rows, {record.fraud_rows:,} of them fraud by {record.label_column!r}."
    validation = validation_text(record, model.detector.prevalence_) or "It was not validated."
    parts = [
        f"{about}\n{decision_text(model)}",
        validation,
        "\n".join(leak_warnings(record.leaks)),
        _columns_text(model),
    ]
    return "\n\n".join(filter(None, parts))


def decision_text(model: SavedModel) -> str:
    detector = model.detector
    members = ", ".join(f"{name} ({share:.0%})" for name, share in detector.members_.items())
    rule = "" if model.training is None else f", for {model.training.threshold_rule}"
    threshold = f"Threshold: it flags scores above {detector.threshold_:.3g}{rule}."
    return f"Members: {members}.\n{threshold}" if members else threshold


def validation_text(record: TrainingRecord, prevalence: float | None) -> str:
    measures = record.validation
    if not measures:
        return ""
    values = {name: measure.value for name, measure in measures.items()}
    is_shifted = prevalence not in (None, record.fraud_rows / record.rows)
    lines = [
        "Cross-validated: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}".format(**values)
        + (f" at a prevalence of {prevalence:g}" if is_shifted else "")
        + "; on this table, PR-AUC {pr_auc:.3f}, {fp:,.0f} false alarms and {fn:,.0f} missed.".format(**values),
        _measures_table(measures),
        f"Top 1% and Top 100 are the share of fraud among the highest scores. Tested on {record.validation_method}.",
    ]
    if measures["pr_auc"].low <= measures["pr_auc"].chance:
        lines.append("Warning: this model ranks no better than chance, as far as these rows show.")
    return "\n".join(lines)


def leak_warnings(leaks: list[str]) -> list[str]:
    return [*(f"Warning: {leak}" for leak in leaks), LEAK_ADVICE] if leaks else []


def _measures_table(measures: Mapping[str, Measure]) -> str:
    shown = [measures[name] for name in PRINTED]
    rows = [
        ["Model", *(f"{measure.value:.3f}" for measure in shown)],
        ["95% interval", *(f"{measure.low:.3f}-{measure.high:.3f}" for measure in shown)],
        ["Chance", *(f"{measure.chance:.3f}" for measure in shown)],
    ]
    return tabulate(rows, ["", *(HEADINGS[name] for name in PRINTED)], "plain", disable_numparse=True)


def _columns_text(model: SavedModel) -> str:
    rows = [{"Column": shortened(feature.name, 60), "Kind": feature.holds} for feature in model.detector.features]
    if model.training is not None:
        ranked = sorted(zip(model.training.importances, rows), key=lambda pair: -pair[0])
        rows = [row | {"Importance": f"{importance:.1%}"} for importance, row in ranked]
    return tabulate(rows, "keys", "plain", disable_numparse=True)
