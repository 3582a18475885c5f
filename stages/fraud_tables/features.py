"""All tables as one matrix, without their leaks and repeated rows. A narrow table's last columns are empty."""

from pathlib import Path

import numpy as np

from qfraud.core.arrays import distinct_rows, first_copies
from qfraud.core.errors import QfraudError
from qfraud.tables.labelled import read_labelled_table
from stages.fraud_tables.published import READINGS, Reading
from stages.runner.params import param
from stages.runner.study import Study, save_array, save_arrays


def main() -> None:
    study, source = Study("fraud_tables"), param("fraud_tables.source")
    matrices, labels, kinds, sizes = [], [], {}, {}
    for file in _files(study.data / "raw"):
        reading = READINGS[file.stem] if source == "published" else Reading(param("fraud_tables.label"))
        table = read_labelled_table(file, reading.label, positive=reading.positive, ignore=reading.leaking_columns)
        sound = np.flatnonzero(reading.sound_rows(table.rows))
        # A row's copy among the test rows would be no test.
        kept = sound[np.sort(first_copies(distinct_rows(table.X[sound])[1]))]
        matrices.append(table.X[kept])
        labels.append(table.is_fraud[kept])
        kinds[f"kinds of {file.stem}"] = [str(feature.holds) for feature in table.rows.features]
        sizes[file.stem] = {"rows": len(kept), "fraud": int(labels[-1].sum()), "columns": len(table.names)}
    width = max(matrix.shape[1] for matrix in matrices)
    X = np.vstack([np.pad(one, [(0, 0), (0, width - one.shape[1])], constant_values=np.nan) for one in matrices])
    table_of_row = np.repeat(np.arange(len(sizes)), list(map(len, matrices)))
    arrays = {"X": X, "tables": list(sizes), "table_of_row": table_of_row, "source": source}
    save_arrays(study.data / "features.npz", arrays | kinds)
    save_array(study.data / "labels.npy", np.concatenate(labels).astype(np.int8))
    study.finish("features", {"tables": sizes})


def _files(raw: Path) -> list[Path]:
    files = sorted(path for path in raw.rglob("*") if path.is_file())
    if not files or len({file.stem.lower() for file in files}) < len(files):
        raise QfraudError("fraud_tables.path must hold one or more labelled tables, each with a name of its own.")
    return files
