"""What the readings vary, and the names that their results are stored under."""

from dataclasses import dataclass

NETWORKS = ("gcn", "cp_gcn")


@dataclass(frozen=True)
class Hybrid:
    network: str
    trees: str

    @property
    def name(self) -> str:
        return f"{self.network}_{self.trees}"


HYBRIDS = (Hybrid("gcn", "rf"), Hybrid("cp_gcn", "qboost"), Hybrid("cp_gcn", "rf"))


@dataclass(frozen=True)
class Version:
    """How a hybrid departs from params.yaml."""

    # Whether its network has the opposite of `elliptic.time_step`.
    other_time_step: bool
    with_features: bool

    def stored_name(self, hybrid: Hybrid) -> str:
        time_step = "other time step" if self.other_time_step else "time step as set"
        return f"{hybrid.name} | {time_step} | {'with features' if self.with_features else 'embeddings alone'}"


AS_SET = Version(other_time_step=False, with_features=True)
OTHER_VERSIONS = (
    Version(other_time_step=False, with_features=False),
    Version(other_time_step=True, with_features=True),
    Version(other_time_step=True, with_features=False),
)
