"""The six public tables: where each is from, its label, and what leaks in it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from qfraud.core.columns import FeatureRows
from qfraud.datasets.sources import PublishedFile


def _all_rows(rows: FeatureRows) -> np.ndarray:
    return np.ones(len(rows.X), bool)


def _active_accounts(rows: FeatureRows) -> np.ndarray:
    """Every account with no transfer is fraud there, and so is every one whose token columns are empty."""
    column = dict(zip(rows.names, rows.X.T))
    return (column["Sent tnx"] + column["Received Tnx"] > 0) & ~np.isnan(column["Total ERC20 tnxs"])


@dataclass(frozen=True)
class Reading:
    """How to read a table. Ids, free text and row numbers, such as the leaking PolicyNumber, are always left out."""

    label: str
    positive: str | None = None
    leaking_columns: tuple[str, ...] = ()
    sound_rows: Callable[[FeatureRows], np.ndarray] = _all_rows


def _on_github(name: str, location: str, sha256: str) -> PublishedFile:
    return PublishedFile(f"fraud-tables/{name}.csv", f"https://raw.githubusercontent.com/{location}", sha256)


FILES = [
    _on_github(
        "address_data_k",
        "eltontay/Ethereum-Fraud-Detection/cf786e9d8f7ff45c89671613e970e526f165f209/Data/address_data_k.csv",
        "874e125be2ac6220a92c7dbacf6c6f1766c60e3966473406d6700090831f7d9a",
    ),
    _on_github(
        "creditcard_small",
        "MaartenGr/feature-engineering/31cbd08279c3831fb0b27ddcf5efbd99bb400599/Data/creditcard_small.csv",
        "62c4146fd199ed6a1b26d7ef9d74112f4926dccccf20d9da41fe66614b758c9c",
    ),
    _on_github(
        "fraud_oracle",
        "rustamleipzig-afk/fraud-prediction/b6e7b40fd90cf8549cdd8c13ae6b9d855b28ae60/fraud_oracle.csv",
        "f209427529792aa928245222832657073318086f494b76290e5db9780472ada3",
    ),
    _on_github(
        "german",
        "jbrownlee/Datasets/d20fcb6402ae34e653d4513b00f39257bb37ed7f/german.csv",
        "ec12a88b9fc14d74ba646ea0410cf7ff4533bec2eb61652f8ad76796bbfec017",
    ),
    _on_github(
        "insurance_claims",
        "Daniel-Prashad/AutoInsuranceFraudClaimDetection/2aa239a69cdc1cc15f790c5acc89aac0de0340b5/insurance_claims.csv",
        "e773d9c79f0785ec3a82a0be824557dec424b5d50898e63b58d081b48470aac7",
    ),
    _on_github(
        "ponzi",
        "fpinell/ponzi_ml/c974f2542c50141629b87bc85dea68df7b363557/dataset/dataset.csv",
        "f0672409ee9da935b87ee8a5824b5a9ba6939beb3cc677ceac777b882d6dc7ae",
    ),
]
READINGS = {
    "address_data_k": Reading(
        "FLAG",
        # The token name "0" stands only among the others.
        leaking_columns=("ERC20 most sent token type", "ERC20_most_rec_token_type"),
        sound_rows=_active_accounts,
    ),
    "creditcard_small": Reading("Class"),
    "fraud_oracle": Reading("FraudFound_P"),
    "german": Reading("21", positive="2"),
    "insurance_claims": Reading("fraud_reported", positive="Y"),
    "ponzi": Reading("target"),
}
