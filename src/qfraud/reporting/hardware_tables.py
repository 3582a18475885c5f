"""Ray's Table 2."""

from qfraud.reporting import papers
from qfraud.reporting.markdown import Page, number, title
from qfraud.reporting.model_rows import model_row
from qfraud.reporting.results import Results


def hardware_study(page: Page, results: Results) -> None:
    devices, table = (results.metrics("hardware_ibm")["devices"], results.rows("hardware_ibm").set_index("model"))
    page.section(
        "Table 2: devices",
        f"On {len(results.answers('balanced'))} balanced test rows: the paper's figures can't come from its 1:10 "
        "test "
        'set, where a phishing F1 of 0.86 forces a macro F1 above 0.9. "Simulated noise" is a noise model on '
        "this computer, and no hardware. A device with too few qubits runs amplitude encoding."
        + " The paper's cells are macro F1 and phishing F1."
        * results.is_published,
    )

    def theirs(model: str, device: str) -> str:
        return ", ".join(f"{value:.2f}" for value in papers.RAY_TABLE_2.get((model, device), ()))

    rows = []
    for model in ("vqc", "vqc_lgbm"):
        for name, facts in devices.items():
            runs = {"exact": "exact simulator", "device": f"{name}, {facts['run_on']}"}
            for setting, label in (runs | {"mitigated": f"{runs['device']}, readout mitigated"}).items():
                cells = model_row(model, table.loc[f"{model}, {name}, {setting}"].to_dict(), ("macro_f1", "f1"))
                paper = theirs(model, {"exact": "exact", "device": name.split("_")[-1]}.get(setting, ""))
                rows.append(
                    {"Model": "", "Encoding": title(facts["encoding"]), "Run on": label} | cells | {"Paper": paper}
                )
    energies = results.metrics("hardware_anneal")["energy"]
    for metrics in results.rows("hardware_anneal").to_dict("records"):
        label = f"{metrics['model']} (energy {energies[metrics['model']]:.1f})"
        cells = model_row("qubo_svm", metrics, ("macro_f1", "f1"))
        rows.append({"Encoding": "", "Run on": label} | cells | {"Paper": theirs("qubo_svm", metrics["model"])})
    page.table([{key: cell for key, cell in row.items() if key != "Paper" or results.is_published} for row in rows])

    page.text("A small block of the QSVM's kernel, whose exact diagonal is 1:")
    columns = {
        "Mean error": "device_error",
        "Mean error, mitigated": "mitigated_error",
        "Diagonal": "device_diagonal",
        "Diagonal, mitigated": "mitigated_diagonal",
        "Exact off-diagonal mean": "exact_off_diagonal",
    }
    page.table(
        [
            {"Run on": f"{name}, {facts['run_on']}"}
            | {label: number(facts["kernel"][key]) for label, key in columns.items()}
            for name, facts in devices.items()
        ]
    )
