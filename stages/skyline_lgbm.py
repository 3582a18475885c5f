"""LightGBM on all labelled accounts, with early stopping."""

from qfraud.core.errors import check_count
from qfraud.evaluation.runs import choose_on_validation
from qfraud.models.catalogue import make_model
from qfraud.models.fitting import fit_with_early_stopping
from stages.runner.params import param
from stages.runner.study import Study


def main() -> None:
    study, settings = Study("ethereum_graph"), dict(param("ethereum_graph.skyline.lgbm"))
    split, patience = study.split("skyline"), settings.pop("patience")
    check_count("patience", patience)
    labels = split.known[split.validation]
    booster = make_model("lgbm", n_jobs=None, **settings)
    run = fit_with_early_stopping(booster, *study.arrays("skyline"), study.X[split.validation], labels, patience)
    choose_on_validation([[run]], labels == 1, beta=1)
    study.save_model("skyline_lgbm", [run], "skyline")
