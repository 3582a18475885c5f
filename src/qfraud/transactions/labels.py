"""Which accounts a file of labels calls fraud, which it calls clean, and which it leaves open."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from qfraud.core.errors import QfraudError, Unclear
from qfraud.core.label_words import CLEAN, FRAUD, UNLABELLED, spelling
from qfraud.core.names import plain_name
from qfraud.core.study_data import UNKNOWN
from qfraud.tables.database import Connection
from qfraud.tables.label_values import Classes, Labels, read_labels
from qfraud.tables.table import shortened
from qfraud.transactions.addresses import account_sql
from qfraud.transactions.label_files import LABEL_NAMES, read_label_file

NO_COLUMN = "none"
# Yes and no say nothing about fraud unless the column's name does.
_YES_OR_NO = {"0", "1", "-1", "true", "false", "yes", "no", "y", "n", "t", "f"}
_NAMES_FRAUD = re.compile(
    r"(?!no|anti).*(phish|scam|hack|drain|exploit|fraud|ponzi|heist|theft|rug|sanction|launder|spam|fake|malici|illicit)"
)
_MAY_NAME_A_CLASS = re.compile(
    r".*(label|class|categor|type|kind|status|verdict|risk|score|group|result|prob|predict|confidence|flag).*"
)
_NAMES_PROSE = re.compile(r".*(comment|note|description|reason)s?")
_NAMES_A_REMARK = re.compile(
    r".*(contract|tag|name|comment|note|description|reason|date|time|source|report|url|link|balance|(?<!ac)count|"
    r"txn?s?|chain|network|coin|nonce|block|hash|index|id|^#?)"
)
# These hold 0 and 1 without saying yes or no about the account's guilt.
_NAMES_A_FACT = re.compile(r".*(contract|balance|(?<!ac)count|txn?s?|nonce|index|chain(id)?|network(id)?|^id|^#?)")
# A column with more values than this is not a class.
MOST_CLASSES = 5


def load_labels(database: Connection, path: Path, classes: Classes, column: str | None) -> list[str]:
    """Create `labels(account, label)` and `unlisted_label()`, and return notes for the user.

    A file with no clean account names the fraud, and all other complete accounts are 0. Otherwise they are unknown.
    """
    file = read_label_file(database, path, column)
    name = _label_column(path, file.details, column)
    labels = Labels(np.ones(len(file.accounts), np.int8), [])
    if name is not None:
        cells = file.details[name]
        labels = read_labels(cells, _with_fraud_tags(classes, cells), f"Column {name!r} of {path}")
    elif classes.negative or any(spelling(label) not in FRAUD for label in classes.positive):
        raise QfraudError(f"{path} seems to have no label column for --positive or --negative. Give --label-column.")
    database.register(
        "label_rows", pd.DataFrame({"cell": pd.Series(file.accounts, dtype="str"), "label": labels.values})
    )
    database.execute(f"""
        CREATE TABLE labels AS
        SELECT account, nullif(max(label), {UNKNOWN}) AS label, bool_or(label = 0) AND bool_or(label = 1) AS is_both
        FROM (SELECT {account_sql("cell")} AS account, label FROM label_rows) WHERE account IS NOT NULL GROUP BY ALL""")
    for (account,) in database.execute("SELECT account FROM labels WHERE is_both ORDER BY ALL LIMIT 1").fetchall():
        raise QfraudError(f"{path} labels {shortened(account, 70)} both as fraud and as not.")
    names_only_fraud = 1 in labels.values and 0 not in labels.values
    database.execute(f"CREATE MACRO unlisted_label() AS {'0' if names_only_fraud else 'NULL'}")
    return labels.notes


def _with_fraud_tags(classes: Classes, cells: pd.Series) -> Classes:
    """Labels such as Fake_Phishing12 and Exploit need no --positive, if the others are the usual words."""
    tags = [cell for cell in cells.dropna().unique() if spelling(cell) not in CLEAN | UNLABELLED]
    if classes.positive or classes.negative or not all(_NAMES_FRAUD.match(spelling(tag)) for tag in tags):
        return classes
    return Classes(positive=tuple(tags))


def _label_column(path: Path, details: pd.DataFrame, chosen: str | None) -> str | None:
    by_plain_name = {plain_name(name): name for name in details}
    if chosen is not None:
        if plain_name(chosen) not in (*by_plain_name, NO_COLUMN):
            raise QfraudError(f"{path} has no label column {chosen!r}.")
        return by_plain_name.get(plain_name(chosen))
    words = {name: set(map(spelling, details[name].dropna().unique())) - {""} for name in details}
    candidates = [name for name in details if _may_be_label(name, words[name], details[name].count())]
    if "label" in by_plain_name:
        return by_plain_name["label"]
    sure = [name for name in candidates if _is_label(name, words[name])]
    if len(sure) == 1 or not candidates:
        return next(iter(sure), None)
    if len(candidates) == 1 and words[candidates[0]] & (FRAUD - _YES_OR_NO):
        return candidates[0]
    name = (sure or candidates)[0]
    doubt, way_out = f"{path}: column {name!r} may be the label.", f"{NO_COLUMN} if every account in the file is fraud"
    raise Unclear(
        f"{doubt} Give --label-column with the label's column, or with {way_out}.",
        "label_column",
        f"{doubt} Which column is it ({way_out})?",
    )


def _is_label(name: str, words: set[str]) -> bool:
    """By its name, or by its words. A column with no name of its own may say yes or no."""
    is_unnamed = name.isdecimal() or name == "value"
    is_in_usual_words = words <= FRAUD | CLEAN | UNLABELLED and (is_unnamed or bool(words - _YES_OR_NO - UNLABELLED))
    return plain_name(name) in LABEL_NAMES or is_in_usual_words


def _may_be_label(name: str, words: set[str], rows: int) -> bool:
    plain = plain_name(name)
    if plain in LABEL_NAMES:
        return True
    if all(map(_NAMES_FRAUD.match, words)):
        return False
    has_few_values = len(words) <= MOST_CLASSES
    is_prose = not has_few_values and _NAMES_PROSE.fullmatch(plain)
    if words & (CLEAN - _YES_OR_NO) or (words & (FRAUD - _YES_OR_NO) and not is_prose):
        return True
    has_classes = has_few_values and 1 < len(words) < rows
    if words <= _YES_OR_NO | UNLABELLED and words - UNLABELLED:
        return bool(_NAMES_FRAUD.match(plain)) or not _NAMES_A_FACT.fullmatch(plain)
    if _NAMES_A_REMARK.fullmatch(plain) and not name.isdecimal():
        return has_classes and plain.endswith(("name", "id")) and bool(_MAY_NAME_A_CLASS.match(plain))
    has_no_name = name.isdecimal() or name == "value"
    may_be_scores = has_no_name and all(re.fullmatch(r"[-\d.e]+", word) for word in words)
    return has_classes or may_be_scores or bool(words & (_YES_OR_NO | UNLABELLED) or _MAY_NAME_A_CLASS.match(plain))
