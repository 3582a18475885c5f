"""The peers of the detector benchmark. For each folder named on a line of input, it prints their scores as JSON."""

import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

import pandas as pd
from autogluon.tabular import TabularPredictor
from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier

LABEL = "is_fraud"


def autogluon(train, test, folder):
    """Its default preset, told which metric counts."""
    predictor = TabularPredictor(LABEL, eval_metric="average_precision", path=folder / "models", verbosity=0).fit(train)
    if len(failures := predictor.model_failures()):
        raise RuntimeError(f"AutoGluon lacks members, which would be unfair to it:\n{failures}")
    return predictor.predict_proba(test)[1]


def catboost(train, test, folder):
    X, test = with_categories(train.drop(columns=LABEL), test)
    categories = list(X.select_dtypes("category"))
    model = CatBoostClassifier(cat_features=categories, verbose=False, allow_writing_files=False)
    return model.fit(X, train[LABEL]).predict_proba(test)[:, 1]


def lightgbm(train, test, folder):
    X, test = with_categories(train.drop(columns=LABEL), test)
    return LGBMClassifier(verbose=-1).fit(X, train[LABEL]).predict_proba(test)[:, 1]


def with_categories(train, test):
    """Text as pandas categories, and dates as numbers."""
    both = pd.concat([train, test])
    for name in both.select_dtypes("datetime"):
        both[name] = both[name].astype("int64")
    for name in both.select_dtypes(exclude="number"):
        both[name] = both[name].fillna("empty").astype("category")
    return both.iloc[: len(train)], both.iloc[len(train) :]


def run_all(folder):
    train, test = (pd.read_parquet(folder / f"{part}.parquet") for part in ("train", "test"))
    results = {}
    for name, peer in {"AutoGluon": autogluon, "CatBoost": catboost, "LightGBM": lightgbm}.items():
        started = time.perf_counter()
        scores = list(map(float, peer(train, test, folder)))
        results[name] = {"seconds": time.perf_counter() - started, "scores": scores}
    return results


if __name__ == "__main__":
    for line in sys.stdin:
        with redirect_stdout(sys.stderr):
            answer = run_all(Path(line.strip()))
        print(json.dumps(answer), flush=True)
