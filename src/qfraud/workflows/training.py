"""qfraud train."""

from dataclasses import replace

import numpy as np
import pandas as pd

from qfraud.storage.saved_model import SavedModel
from qfraud.storage.saving import as_saved_model
from qfraud.tables.labelled import LabelledTable
from qfraud.workflows.recipes import build_model


def train(table: LabelledTable, name: str, prevalence: float | None, seed: int) -> SavedModel:
    detector = build_model(name, table.names, prevalence, seed)
    detector.fit(pd.DataFrame(table.X, columns=table.names), table.is_fraud.astype(int))
    typical = np.median(table.X[~table.is_fraud], axis=0).tolist()
    return replace(as_saved_model(detector), id_column=table.id_column, typical=typical)
