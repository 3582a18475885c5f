"""What the readings vary in a fit, and the names that their results are stored under."""

from dataclasses import dataclass
from enum import StrEnum

from stages.runner.params import seeds


class Version(StrEnum):
    """Each departs from params.yaml in one thing."""

    AS_SET = "as set"
    NOTEBOOK_READOUT = "notebook readout"
    SCALED = "scaled"
    SAMPLED_KERNEL = "sampled kernel"


class Splits(StrEnum):
    MAIN = "main"
    DRAWS = "draws"


# Trees are the same on scaled features.
CHANGED_MODELS = {
    Version.AS_SET: {"svm", "logistic", "lgbm", "rf", "xgboost", "qsvm", "vqc", "qubo_svm"},
    Version.NOTEBOOK_READOUT: {"vqc"},
    Version.SCALED: {"svm", "logistic", "qsvm", "vqc", "qubo_svm"},
    Version.SAMPLED_KERNEL: {"qsvm"},
}
VQC_VERSIONS = tuple(version for version in Version if "vqc" in CHANGED_MODELS[version])


def version_that_applies(version: Version, members: tuple[str, ...]) -> Version:
    """A result that a version leaves alone is fitted and stored once."""
    return version if CHANGED_MODELS[version].intersection(members) else Version.AS_SET


def needs_sigma(version: Version, members: tuple[str, ...]) -> bool:
    """Such results have a stage of their own. Ray's sigma is for raw features, so scaled ones don't use it."""
    return "qubo_svm" in members and version != Version.SCALED


@dataclass(frozen=True)
class Trial:
    split: str
    balanced_split: str
    seed: int


def trials(splits: Splits) -> list[Trial]:
    if splits == Splits.MAIN:
        return [Trial("main", "balanced", seed) for seed in seeds()]
    return [Trial(f"readings/{draw}", f"readings/{draw}/balanced", draw) for draw in seeds("readings.draws")]


def stored_name(name: str, version: Version, splits: Splits, kind: str = "flags") -> str:
    """The key of an array with a row for each trial."""
    return f"{name} | {version} | {splits} | {kind}"


@dataclass(frozen=True)
class SweepReading:
    version: Version
    splits: Splits


# Each takes up to a minute. The main split as set is the `ansatz` stage.
SWEEP_READINGS = (
    SweepReading(Version.AS_SET, Splits.DRAWS),
    SweepReading(Version.NOTEBOOK_READOUT, Splits.MAIN),
    SweepReading(Version.SCALED, Splits.DRAWS),
)
