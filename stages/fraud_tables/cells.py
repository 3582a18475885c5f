"""The splits: one for each table, number of training rows and draw."""

from dataclasses import dataclass
from itertools import product

from stages.runner.params import param
from stages.runner.study import Study


@dataclass(frozen=True)
class Cell:
    table: str
    train_rows: int
    draw: int

    @property
    def split(self) -> str:
        return f"{self.table}/{self.train_rows}/{self.draw}"


def table_names(study: Study) -> list[str]:
    return study.features["tables"].tolist()


def cells(study: Study) -> list[Cell]:
    sizes, draws = param("fraud_tables.train_rows"), range(param("fraud_tables.draws"))
    return [Cell(*values) for values in product(table_names(study), sizes, draws)]
