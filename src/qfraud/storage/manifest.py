"""Between operations and the JSON of format 2, in which each is its name and its fields."""

import math
from dataclasses import fields, is_dataclass
from pkgutil import resolve_name
from types import UnionType
from typing import Any, get_args, get_origin

import numpy as np

from qfraud.operations.base import require
from qfraud.storage.archive import Archive, array_file

# All that a file can build. The names on the left and the classes' fields are the format, so keep them.
# A class is imported when a file names it, so that a classical model doesn't wait for Qiskit.
KINDS = {
    "model": "storage.saved_model:SavedModel",
    "classifier": "storage.saved_model:SavedClassifier",
    "feature": "core.columns:Feature",
    "training": "storage.training_record:TrainingRecord",
    "measure": "storage.training_record:Measure",
    "distribution": "storage.training_record:Distribution",
    "fill_empty": "operations.encoding:FillEmpty",
    "encode": "operations.encoding:Encode",
    "categories": "operations.encoding:Categories",
    "in_turn": "operations.encoding:InTurn",
    "in_range": "operations.scaling:InRange",
    "raw": "operations.scaling:Raw",
    "unchanged": "operations.scaling:Unchanged",
    "ranks": "operations.scaling:Ranks",
    "standardise": "operations.scaling:Standardise",
    "stretch": "operations.scaling:Stretch",
    "select": "operations.scaling:Select",
    "account_signals": "operations.account_signals:DeriveSignals",
    "chain": "operations.composition:Chain",
    "log_odds": "operations.composition:LogOdds",
    "margin": "operations.composition:Margin",
    "label": "operations.composition:Label",
    "level": "operations.composition:Level",
    "vote": "operations.composition:Vote",
    "blend": "operations.composition:WeightedSum",
    "linear": "operations.kernels:Linear",
    "rbf_kernel": "operations.kernels:RbfSum",
    "polynomial_kernel": "operations.kernels:PolynomialSum",
    "matern_kernel": "operations.kernels:MaternSum",
    "quantum_kernel": "operations.quantum_kernel:QuantumKernelSum",
    "variational": "operations.variational:VariationalCircuit",
    "scaled_circuit": "operations.variational:ScaledCircuit",
    "project": "operations.quantum_kernel:Project",
    "forest": "operations.trees:Forest",
    "tree": "operations.trees:Tree",
    "lightgbm": "operations.lightgbm_file:LightGbmFile",
    "xgboost": "operations.xgboost_file:XgboostFile",
    "circuit": "storage.circuits:SavedCircuit",
    "gate": "storage.circuits:SavedGate",
    "parameter": "storage.circuits:SavedParameter",
    "formula": "storage.circuits:Formula",
}
KIND_OF_CLASS = {f"qfraud.{home}": kind for kind, home in KINDS.items()}


def _saved_fields(record: Any) -> dict[str, Any]:
    """Each one's type, by name."""
    return {field.name: field.type for field in fields(record) if field.metadata.get("saved", True)}


def encode(value: Any, files: dict[str, bytes]) -> Any:
    """The JSON for `value`. Its arrays and boosters are added to `files`."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list):
        return [encode(item, files) for item in value]
    if isinstance(value, dict):
        return {"kind": "names", "values": {name: encode(item, files) for name, item in value.items()}}
    if isinstance(value, np.ndarray):
        files[name := f"arrays/{len(files)}.npy"] = array_file(value)
        return {"kind": "array", "file": name}
    if isinstance(value, bytes):
        files[name := f"boosters/{len(files)}"] = value
        return {"kind": "bytes", "file": name}
    if not is_dataclass(value):
        from qfraud.storage.circuits import describe_circuit

        value = describe_circuit(value)
    home = f"{type(value).__module__}:{type(value).__name__}"
    require(home in KIND_OF_CLASS, f"{type(value).__name__} is not an operation of the file format")
    return {"kind": KIND_OF_CLASS[home]} | {name: encode(getattr(value, name), files) for name in _saved_fields(value)}


def decode(node: Any, archive: Archive) -> Any:
    if isinstance(node, list):
        return [decode(item, archive) for item in node]
    if not isinstance(node, dict):
        require(not isinstance(node, float) or math.isfinite(node), "a number is not finite")
        return node
    kind = node["kind"]
    if kind == "names":
        return {name: decode(item, archive) for name, item in node["values"].items()}
    if kind == "array":
        array = archive.read_array(node["file"])
        require(array.ndim and np.isfinite(array).all(), "an array is not finite")
        return array
    if kind == "bytes":
        return archive.read(node["file"])
    require(kind in KINDS, f"it has an unknown operation, {kind!r}")
    record = resolve_name(f"qfraud.{KINDS[kind]}")
    values = {}
    for name, expected in _saved_fields(record).items():
        values[name] = decode(node[name], archive)
        require(_has_type(values[name], expected), f"the {name} of a {kind} has the wrong type")
    return record(**values).build() if kind == "circuit" else record(**values)


def _has_type(value: Any, expected: Any) -> bool:
    container, arguments = get_origin(expected), get_args(expected)
    if container is UnionType:
        return any(_has_type(value, choice) for choice in arguments)
    if container is list:
        return isinstance(value, list) and all(_has_type(item, arguments[0]) for item in value)
    if container is dict:
        return isinstance(value, dict) and all(_has_type(item, arguments[1]) for item in value.values())
    if expected is float:
        return isinstance(value, int | float)
    return expected is Any or isinstance(value, container or expected)
