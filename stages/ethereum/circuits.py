"""Expressibility and entangling capacity of each ansatz, at the widths that the encodings need."""

from itertools import product

from qfraud.core.parallel import run_tasks
from qfraud.quantum.circuit_metrics import describe_ansatz
from qfraud.quantum.circuits.encodings import encoding_for
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, sweep = Study("ethereum"), param("ansatz.sweep")
    widths = {name: encoding_for(name, study.X.shape[1]).qubits for name in sweep["encodings"]}
    names = [f"sim{number}" for number in sweep["circuits"]]
    tasks = product(names, sorted(set(widths.values())), sweep["layers"], [param("ansatz.fidelity_pairs")])
    rows = run_tasks(describe_ansatz, tasks, "circuits")
    study.write_rows(
        "circuits", [{"encoding": name} | row for name in widths for row in rows if row["qubits"] == widths[name]]
    )
    study.finish("circuits", {"circuits": len(rows), "lowest_kl": min(row["kl"] for row in rows)})
