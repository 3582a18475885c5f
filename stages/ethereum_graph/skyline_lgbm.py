"""LightGBM on all labelled accounts, with early stopping."""

from qfraud.evaluation.runs import choose_on_validation
from qfraud.models.common.base import seeded
from qfraud.models.common.fitting import fit_with_early_stopping
from qfraud.models.common.spec import spec_of
from stages.common.models.model_settings import check_columns, checked_model, may_be_random
from stages.runner.params import param, seeds
from stages.runner.study import Study

KEY = "ethereum_graph.skyline.lgbm"


def main() -> None:
    study, settings = Study("ethereum_graph"), dict(param(KEY))
    split, patience = study.split("skyline"), settings.pop("patience")
    booster = checked_model("lgbm", KEY, {"n_jobs": None} | spec_of("lgbm").under_usual_names(settings))
    check_columns(booster, study.X.shape[1])
    boosters = [booster]
    if may_be_random("lgbm", settings):
        boosters = [seeded(booster, seed) for seed in seeds("ethereum_graph.skyline.seeds")]
    labels = split.known[split.validation]
    rows = (*study.arrays("skyline"), study.X[split.validation], labels)
    runs = [fit_with_early_stopping(one, *rows, patience) for one in boosters]
    choose_on_validation([runs], labels == 1, beta=1)
    study.save_model("skyline_lgbm", runs, "skyline")
