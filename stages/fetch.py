"""Put a study's source files in data/<study>/raw."""

import shutil
from pathlib import Path

import pooch

from qfraud.core.errors import QfraudError, check_choice
from qfraud.core.files import write_json
from qfraud.data.sources import ELLIPTIC, PUBLISHED, obtain
from stages.runner.params import param
from stages.runner.study import Study

SOURCES = {
    "ethereum": ("published", "synthetic", "custom"),
    "ethereum_graph": ("sample", "published", "synthetic", "custom"),
    "elliptic": ("graph-only", "published", "synthetic", "custom"),
}
PLACEHOLDER = Path("your-data/placeholder.txt")


def main(name: str) -> None:
    study, source = Study(name), param(f"{name}.source")
    check_choice(f"{name}.source", source, SOURCES[name])
    raw = study.data / "raw"
    shutil.rmtree(raw, ignore_errors=True)
    raw.mkdir(parents=True)
    if (name, source) in PUBLISHED:
        for file in PUBLISHED[name, source]:
            shutil.copyfile(obtain(file), raw / file.name)
    elif source == "synthetic":
        _generate(name, raw)
    else:
        _copy_own(name, source, raw)
    files = sorted(path for path in raw.rglob("*") if path.is_file())
    metrics = {"source": source, "files": len(files), "bytes": sum(path.stat().st_size for path in files)}
    if len(files) <= 4:
        metrics["sha256"] = {path.name: pooch.file_hash(str(path))[:12] for path in files}
    write_json(study.reports / "metrics" / "fetch.json", metrics)


def _generate(name: str, raw: Path) -> None:
    from qfraud.data import synthetic

    network = synthetic.generate_network(**param("synthetic"))
    if name == "elliptic":
        synthetic.write_as_elliptic(network, *(raw / file.name for file in ELLIPTIC))
    else:
        synthetic.write_transactions(network, raw / "transactions.csv")
        synthetic.write_labels(network, raw / "labels.csv")


def _copy_own(name: str, source: str, raw: Path) -> None:
    path = Path(param(f"{name}.path"))
    if path == PLACEHOLDER:
        wanted = "your data (docs/your-data.md)"
        if source == "published":
            wanted = "MulDiGraph.pkl, from Kaggle's xblock/ethereum-phishing-transaction-network"
        raise QfraudError(f"{name}.source is {source}, so set {name}.path to {wanted}.")
    if not path.exists():
        raise QfraudError(f"{name}.path is {path}, which does not exist.")
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file():
            copy = raw / (file.relative_to(path) if path.is_dir() else file.name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
