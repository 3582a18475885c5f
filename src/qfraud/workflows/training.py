"""qfraud train."""

import numpy as np
import pandas as pd

from qfraud.data.labelled_table import LabelledTable
from qfraud.workflows.model_file import SavedModel
from qfraud.workflows.recipes import build_model


def train(table: LabelledTable, name: str, prevalence: float | None, seed: int) -> SavedModel:
    detector = build_model(name, table.names, prevalence, seed)
    detector.fit(pd.DataFrame(table.X, columns=table.names), table.is_fraud.astype(int))
    return SavedModel(detector, table.names, table.id_column, np.median(table.X[~table.is_fraud], axis=0).tolist())
