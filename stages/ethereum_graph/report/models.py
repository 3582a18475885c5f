"""The graph study's models, and what tables call them."""

from qfraud.models.common.spec import spec_of
from stages.report.added_models import added_library_models
from stages.report.titles import NETWORK_TITLES, model_title
from stages.runner.study import Study

PAPER_MODELS = ("svm", "logistic", "lgbm", "rf", "xgboost", "qsvm", "vqc", "qubo_svm", "gcn", "cp_gcn")
SKYLINE_TITLES = {"skyline_lgbm": spec_of("lgbm").title, "skyline_gcn": NETWORK_TITLES["gcn"]}


def title(model: str) -> str:
    return model_title(model, NETWORK_TITLES)


def single_models(study: Study) -> list[str]:
    return [*PAPER_MODELS, *added_library_models(study, PAPER_MODELS)]
