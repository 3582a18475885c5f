"""Format 1 as today's operations. It was a skops file of the estimators' attributes, read here as plain data.

The class and attribute names below are those of the files, and don't follow the code's.
"""

import json
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np

from qfraud.core.columns import Feature
from qfraud.operations.account_signals import DeriveSignals
from qfraud.operations.base import Score, Scorer, Transform, require
from qfraud.operations.composition import Chain, Label, Level, LogOdds, Margin, WeightedSum
from qfraud.operations.encoding import FillEmpty
from qfraud.operations.kernels import Linear, MaternSum, RbfSum
from qfraud.operations.lightgbm_file import LightGbmFile
from qfraud.operations.scaling import InRange, Ranks, Raw, Select, Standardise, Unchanged
from qfraud.operations.trees import Forest, tree_of
from qfraud.operations.xgboost_file import XgboostFile
from qfraud.storage.archive import Archive
from qfraud.storage.saved_model import SavedClassifier, SavedModel


@dataclass
class _Stored:
    """An object in the skops file. Its attributes are read when asked for, so most are never touched."""

    node: dict[str, Any]
    archive: Archive

    @property
    def class_name(self) -> str:
        return self.node["__class__"]

    def __getitem__(self, name: str) -> Any:
        return _read(self.node["content"]["content"][name], self.archive)

    def get(self, name: str, default: Any) -> Any:
        return self[name] if name in self.node["content"]["content"] else default


def _read(node: dict[str, Any], archive: Archive) -> Any:
    loader = node["__loader__"]
    if loader == "JsonNode":
        return json.loads(node["content"])
    if loader == "NdArrayNode" and node["type"] == "numpy":
        array = archive.read_array(node["file"])
        require(array.dtype.kind != "f" or np.isfinite(array).all(), "an array is not finite")
        return array if array.ndim else array.item()
    if loader in ("ListNode", "TupleNode", "NdArrayNode"):
        return [_read(item, archive) for item in node["content"]]
    if loader == "DictNode":
        return {name: _read(item, archive) for name, item in node["content"].items()}
    if loader == "BytearrayNode":
        return archive.read(node["file"])
    return _Stored(node, archive)


def read_format_1(manifest: dict[str, Any], outer: Archive) -> SavedModel:
    archive = Archive(zipfile.ZipFile(BytesIO(outer.read("detector.skops"))))
    old = _read(archive.read_json("schema.json"), archive)
    require(isinstance(old, _Stored) and old.class_name == "FraudDetector", "it holds no detector")
    columns, labels = [str(name) for name in old["feature_names_in_"]], np.array(old["classes_"]).tolist()
    require(columns == manifest["columns"], "its columns don't match its model")
    typical = [float(value) for value in manifest["typical"]]
    detector = SavedClassifier(
        features=[Feature(name) for name in columns],
        # Format 1 refused empty cells. They get the typical value.
        scorer=Chain([FillEmpty(np.array(typical))], _scorer(old)),
        labels=labels,
        fraud_label=labels[old.get("_fraud_position", 1)],
        is_mean_readout=False,
        cutoff_=float(old["cutoff_"]),
        prevalence_=float(old["prevalence_"]),
        members_={name: float(share) for name, share in old["members_"].items()},
    )
    id_column = None if manifest["id_column"] is None else str(manifest["id_column"])
    return SavedModel(detector, id_column, typical)


def _scorer(old: _Stored) -> Scorer:
    if old.class_name in LIBRARY_MODELS:
        return LIBRARY_MODELS[old.class_name](old)
    require(old.class_name in OWN_MODELS, f"it holds an unknown {old.class_name}")
    scorer = OWN_MODELS[old.class_name](old)
    # The first files have neither of these attributes.
    if old.get("_keeps_units", False):
        return scorer
    units = old.get("_units", {})
    return Chain([InRange([int(column) for column in units], list(units.values()))], scorer)


def _transform(old: _Stored | None) -> Transform:
    if old is None:
        return Raw()
    if old.class_name == "RankScaler":
        return Ranks(old["knots_"], old["width"], old["centre"])
    if old.class_name == "StandardScaler":
        require(old["with_mean"] and old["with_std"], "it holds a partial StandardScaler")
        return Standardise(old["mean_"], old["scale_"])
    if old.class_name == "AccountSignals":
        return DeriveSignals(old["columns"])
    require(old.class_name == "FunctionTransformer" and old["func"] is None, f"it holds an unknown {old.class_name}")
    return Unchanged()


def _pipeline(old: _Stored) -> Scorer:
    *transforms, last = (step for _, step in old["steps"])
    return Chain([_transform(step) for step in transforms], _scorer(last))


def _svm(old: _Stored) -> Scorer:
    require(old["kernel"] == "rbf", "it holds an SVM with another kernel")
    return RbfSum(old["support_vectors_"], old["dual_coef_"][0], old["intercept_"].item(), (2 * old["_gamma"]) ** -0.5)


def _forest(old: _Stored) -> Scorer:
    trees = [estimator["tree_"] for estimator in old["estimators_"]]
    return LogOdds(Forest([tree_of(tree["nodes"], tree["values"][:, 0, 1]) for tree in trees]))


def _qboost(old: _Stored) -> Scorer:
    grown, trees = old["estimators_"], []
    for index in old["kept_"]:
        tree, signs = grown[index]["tree_"], grown[index]["classes_"]
        trees.append(tree_of(tree["nodes"], signs[tree["values"][:, 0].argmax(axis=1)]))
    return Forest(trees)


def _detector(old: _Stored) -> Scorer:
    blend = WeightedSum(list(map(_scorer, old["estimators_"])), old["weights_"], old["bias_"])
    return Margin(blend, old["cutoff_"])


def _stack(old: _Stored) -> Scorer:
    def output(member: _Stored) -> Score:
        return Label(_scorer(member)) if old["response"] == "label" else _scorer(member)

    levels: list[Transform] = [Level(list(map(output, level)), old["passthrough"]) for level in old["levels_"]]
    return Chain(levels, _scorer(old["final_estimator_"]))


def _qsvm(old: _Stored) -> Scorer:
    from qfraud.operations.quantum_kernel import QuantumKernelSum

    kernel = QuantumKernelSum(
        old["support_vectors_"], old["dual_coef_"], old["intercept_"], old["feature_map"], old["shots"], old["seed_"]
    )
    return Chain([_transform(old["scaler_"])], kernel)


def _vqc(old: _Stored) -> Scorer:
    from qfraud.operations.variational import VariationalCircuit

    circuit = VariationalCircuit(old["feature_map"], old["ansatz"], old["layers"], old["readout"], old["weights_"])
    return Chain([_transform(old["scaler_"])], circuit)


def _qubo_svm(old: _Stored) -> Scorer:
    kernel = RbfSum(old["support_vectors_"], old["dual_coef_"], old["intercept_"], old["sigma_"])
    return Chain([_transform(old["scaler_"])], kernel)


LIBRARY_MODELS: dict[str, Callable[[_Stored], Scorer]] = {
    "Pipeline": _pipeline,
    "LogisticRegression": lambda old: Linear(old["coef_"][0], old["intercept_"].item()),
    "SVC": _svm,
    "RandomForestClassifier": _forest,
    "ExtraTreesClassifier": _forest,
    "LGBMClassifier": lambda old: LightGbmFile(old["_Booster"]["_handle"].encode()),
    "XGBClassifier": lambda old: LogOdds(XgboostFile(old["_Booster"]["handle"])),
}
OWN_MODELS: dict[str, Callable[[_Stored], Scorer]] = {
    "FraudDetector": _detector,
    "Reduced": lambda old: Chain([Select(old["columns_"])], _scorer(old["estimator_"])),
    "MaternClassifier": lambda old: MaternSum(old["rows_"], old["dual_coef_"], 0.0, old["amplitude"], old["length"]),
    "LayeredStack": _stack,
    "QBoostClassifier": _qboost,
    "QuantumKernelSVC": _qsvm,
    "VariationalClassifier": _vqc,
    "QuboSVC": _qubo_svm,
}
