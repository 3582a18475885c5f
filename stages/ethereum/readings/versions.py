"""A model as each version has it."""

from typing import Any

from sklearn.pipeline import make_pipeline

from qfraud.models.common.scaling import UNIT_VARIANCE, RankScaler
from qfraud.models.common.spec import spec_of
from stages.common.designs import Single
from stages.common.models.paper_models import paper_model
from stages.ethereum.readings.plan import Version, version_that_applies
from stages.runner.params import param


def changed_settings(model: str, version: Version) -> dict[str, Any]:
    """For a quantum model."""
    match version_that_applies(version, (model,)):
        case Version.NOTEBOOK_READOUT:
            return {"readout": "first_qubit_zero"}
        case Version.SAMPLED_KERNEL:
            return {"shots": param("readings.shots")}
        case Version.SCALED if model == "qubo_svm":
            return {"scaling": "auto", "sigma": "scale"}
        case Version.SCALED:
            return {"scaling": "auto"}
    return {}


def model_in(version: Version, single: Single) -> Any:
    if version == Version.SCALED and spec_of(single.model).needs_scaling:
        return make_pipeline(RankScaler(UNIT_VARIANCE), paper_model(single.model))
    encoding = {} if single.feature_map is None else {"feature_map": single.feature_map}
    return paper_model(single.model, **encoding, **changed_settings(single.model, version))
