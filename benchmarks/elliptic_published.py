"""The whole Elliptic study on a full-size features file with generated values, downloaded from loopback.

The ids, steps, edges and labels are the real ones. Nothing that it scores says anything about the paper.
"""

import os
import shutil
import threading
import zipfile
from contextlib import chdir
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pandas as pd
import pooch
from torch_geometric.datasets import EllipticBitcoinDataset

from benchmarks.measuring import show
from benchmarks.stage_costs import repro, scratch_pipeline
from qfraud.datasets.elliptic import CLASSES, FEATURES, read_elliptic, read_elliptic_graph
from qfraud.datasets.sources import ELLIPTIC, obtain
from qfraud.tables.database import connect
from stages.elliptic.report.claims import DAMICO
from stages.report.judging import judge
from stages.report.rules import NOT_TESTABLE
from stages.runner.study import Study

STAGES = (
    "fetch_elliptic features_elliptic split_elliptic elliptic_network@gcn elliptic_network@cp_gcn "
    "elliptic_trees@rf "
    "elliptic_trees@xgboost elliptic_qboost elliptic_hybrid elliptic_hybrid_qboost elliptic_trees@detector "
    "readings_networks readings_hybrids tables_elliptic"
)


def write_files(raw):
    raw.mkdir(parents=True)
    for file in ELLIPTIC[:2]:
        shutil.copyfile(obtain(file), raw / file.name)
    data, random = read_elliptic_graph(raw), np.random.default_rng(0)
    values = random.normal(size=(len(data.X), 165)) + np.outer(data.labels == 1, random.normal(0, 0.25, 165))
    table = pd.concat(
        [pd.read_csv(raw / CLASSES).txId, pd.Series(data.step, name="step"), pd.DataFrame(values)], axis=1
    )
    with connect() as database:
        database.from_df(table).write_csv(str(raw / FEATURES), header=False)
    for file in ELLIPTIC:
        with zipfile.ZipFile(raw.parent / f"{file.name}.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(raw / file.name, file.name)


def check_against_pyg(raw):
    ours, theirs = read_elliptic(raw, 94), EllipticBitcoinDataset(str(raw.parent))[0]
    order = np.argsort(pd.read_csv(raw / CLASSES, dtype=str).txId.to_numpy())
    np.testing.assert_allclose(ours.X[:, 1:], theirs.x[order], rtol=1e-6)
    np.testing.assert_array_equal(ours.labels % 3, theirs.y[order])
    assert set(map(tuple, order[ours.edges].T)) == set(map(tuple, theirs.edge_index.numpy().T))


def verdicts_in(project):
    with chdir(project):
        study = Study("elliptic")
        rows = [{"Claim": claim.text, "Verdict": judge(claim, study).verdict} for claim in DAMICO.claims]
    assert all(row["Verdict"] != NOT_TESTABLE for row in rows), rows
    return rows


def main():
    with TemporaryDirectory() as name:
        served, project = Path(name, "served"), Path(name, "project")
        write_files(served / "raw")
        check_against_pyg(served / "raw")
        scratch_pipeline(project, {"elliptic": {"source": "published"}, "seeds": 2})
        server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # The scratch copy's catalogue gets the local address and the generated file's checksum.
        catalogue = project / "src/qfraud/datasets/sources.py"
        text = catalogue.read_text().replace(
            ELLIPTIC[0].url.rpartition("/")[0], f"http://127.0.0.1:{server.server_port}"
        )
        catalogue.write_text(text.replace(ELLIPTIC[2].sha256, pooch.file_hash(str(served / "raw" / FEATURES))))
        settings = {
            "QFRAUD_CACHE": f"{name}/cache",
            "QFRAUD_DATA_MIRROR": "",
            "QFRAUD_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }
        with patch.dict(os.environ, settings):
            show("The Elliptic study at full size", [repro(project, stage) for stage in STAGES.split()])
        server.shutdown()
        print((project / "reports/elliptic/tables.md").read_text())
        show("D'Amico's claims", verdicts_in(project))
