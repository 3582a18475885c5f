"""Saved models: a zip of a JSON manifest and a skops file. Loading builds only the types listed here."""

import json
import zipfile
import zlib
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import skops.io

from qfraud.core.errors import QfraudError
from qfraud.core.files import replacing

FORMAT_VERSION = 1
LARGEST_BYTES = 2**31
# Saved files name these classes and hold their attributes: renaming either needs a migration.
TRUSTED = [
    "qfraud.models.account_signals.AccountSignals",
    "qfraud.models.detector.FraudDetector",
    "qfraud.models.gaussian_process.MaternClassifier",
    "qfraud.models.qboost.QBoostClassifier",
    "qfraud.models.quantum_kernel_svc.QuantumKernelSVC",
    "qfraud.models.qubo_svc.QuboSVC",
    "qfraud.models.reduced.Reduced",
    "qfraud.models.scaling.RankScaler",
    "qfraud.models.stacking.LayeredStack",
    "qfraud.models.variational.VariationalClassifier",
    "collections.OrderedDict",
    "lightgbm.basic.Booster",
    "lightgbm.sklearn.LGBMClassifier",
    "sklearn.tree._tree.Tree",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBClassifier",
]


@dataclass
class SavedModel:
    """A fitted `FraudDetector`, its columns, and a typical non-fraud row to explain scores against."""

    detector: Any
    columns: list[str]
    id_column: str | None
    typical: list[float]

    def log_odds(self, X: np.ndarray) -> np.ndarray:
        return self.detector.log_odds(pd.DataFrame(X, columns=self.columns))

    def save(self, path: str | Path) -> None:
        manifest = {
            "format_version": FORMAT_VERSION,
            "columns": self.columns,
            "id_column": self.id_column,
            "typical": self.typical,
            "threshold": self.detector.threshold_,
            "prevalence": self.detector.prevalence_,
            "written_with": {name: version(name) for name in ("qfraud", "scikit-learn", "lightgbm", "skops")},
        }
        with replacing(path) as scratch, zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("manifest.json", json.dumps(manifest, indent=2))
            archive.writestr("detector.skops", skops.io.dumps(self.detector))


def load_model(path: str | Path) -> SavedModel:
    if not Path(path).is_file():
        raise QfraudError(f"{path} does not exist.")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_BYTES:
                raise QfraudError(f"{path} unpacks to more than 2 GB, which no qfraud model does.")
            manifest = json.loads(archive.read("manifest.json"))
            if manifest["format_version"] != FORMAT_VERSION:
                raise QfraudError(f"{path} has format {manifest['format_version']}. Upgrade qfraud to read it.")
            detector = skops.io.loads(archive.read("detector.skops"), trusted=TRUSTED)
        _check_trees(detector)
        if list(detector.feature_names_in_) != manifest["columns"]:
            raise ValueError("its columns don't match its model")
        return SavedModel(detector, manifest["columns"], manifest["id_column"], manifest["typical"])
    except QfraudError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        NotImplementedError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
    ) as error:
        raise QfraudError(f"{path} is damaged or is not a qfraud model: {str(error)[:200]}") from error


def _check_trees(part: Any, columns: int = 0) -> None:
    """scikit-learn follows a tree's indices without checking them."""
    if type(part).__name__ == "Tree":
        inner = np.flatnonzero(part.children_left != -1)
        children = np.array([part.children_left[inner], part.children_right[inner]])
        features = part.feature[inner]
        if not (
            ((children > inner) & (children < part.node_count)).all() and ((features >= 0) & (features < columns)).all()
        ):
            raise ValueError("a tree points outside itself")
    elif isinstance(part, list | tuple):
        for item in part:
            _check_trees(item, columns)
    elif hasattr(part, "get_params"):
        _check_trees(list(vars(part).values()), vars(part).get("n_features_in_", columns))
