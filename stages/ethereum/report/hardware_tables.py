"""Ray's Table 2."""

from qfraud.reporting.markdown import Page, number
from qfraud.reporting.model_rows import model_row
from stages.ethereum.report import paper
from stages.ethereum.report.models import encoding_title, title
from stages.runner.study import Study

SCORES = ("macro_f1", "f1")
KERNEL_COLUMNS = {
    "Mean error": "device_error",
    "Mitigated": "mitigated_error",
    "Diagonal": "device_diagonal",
    "Mitigated diagonal": "mitigated_diagonal",
    "Exact mean": "exact_off_diagonal",
}


def add_devices(page: Page, study: Study) -> None:
    paper_note = " The paper's cells are macro F1 and phishing F1." if study.is_published else ""
    page.section(
        "Table 2: devices",
        f"On {len(study.answers('balanced'))} balanced test rows: the paper's figures can't come from its 1:10 "
        'test set, where a phishing F1 of 0.86 forces a macro F1 above 0.9. "Simulated noise" is a noise model on '
        f"this computer, and no hardware. A device with too few qubits runs amplitude encoding.{paper_note}",
    )
    tables = {model: _gate_rows(study, model) for model in ("vqc", "vqc_lgbm")} | {"qubo_svm": _annealer_rows(study)}
    for model, rows in tables.items():
        hidden = {"Model"} if study.is_published else {"Model", "Paper"}
        page.subsection(title(model))
        page.table([{column: cell for column, cell in row.items() if column not in hidden} for row in rows])


def add_kernel_errors(page: Page, study: Study) -> None:
    page.subsection("QSVM", "A small block of its kernel. The exact diagonal is 1, and the exact mean leaves it out.")
    page.table(
        [
            {"Run on": f"{device}, {facts['run_on']}"}
            | {label: number(facts["kernel"][key]) for label, key in KERNEL_COLUMNS.items()}
            for device, facts in study.metrics("hardware_ibm")["devices"].items()
        ]
    )


def _gate_rows(study: Study, model: str) -> list[dict[str, str]]:
    table, rows = study.rows("hardware_ibm").set_index("model"), []
    for device, facts in study.metrics("hardware_ibm")["devices"].items():
        on_device = f"{device}, {facts['run_on']}"
        labels = {"exact": "exact simulator", "device": on_device, "mitigated": f"{on_device}, readout mitigated"}
        theirs = {"exact": _paper_cell(model, "exact"), "device": _paper_cell(model, device), "mitigated": ""}
        for setting, label in labels.items():
            metrics = table.loc[f"{model}, {device}, {setting}"].to_dict()
            row = {"Run on": label, "Encoding": encoding_title(facts["encoding"])}
            rows.append(row | model_row(title(model), metrics, SCORES) | {"Paper": theirs[setting]})
    return rows


def _annealer_rows(study: Study) -> list[dict[str, str]]:
    energies, rows = study.metrics("hardware_anneal")["energy"], []
    for metrics in study.rows("hardware_anneal").to_dict("records"):
        solver = metrics["model"]
        row = {"Run on": solver, "Energy": f"{energies[solver]:.1f}"} | model_row(title("qubo_svm"), metrics, SCORES)
        rows.append(row | {"Paper": _paper_cell("qubo_svm", solver)})
    return rows


def _paper_cell(model: str, run_on: str) -> str:
    for row in paper.TABLE_2:
        if row.model == model and run_on in row.run_on:
            return f"{row.macro_f1:.2f}, {row.f1:.2f}"
    return ""
