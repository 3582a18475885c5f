"""What a column's name suggests."""

import re

from qfraud.core.names import plain_name

ID_ENDINGS = {"id", "uuid", "guid", "key", "hash", "iban"}
SERIAL_ENDINGS = {"number", "no", "nr"}
# On their own these name an id. After another word they often name an amount, as balance_account does.
HOLDERS = {"account", "address", "addr", "wallet", "card", "customer", "user", "client", "transaction", "tx"}
PARTIES = {"from", "to", "sender", "receiver", "source", "target", "bank", "contract"}
ROW_NAMES = {"index", "row", "rowid", "rownumber", "no", "nr", "serial"}
MEASURE_WORDS = {"per", "by", "same", "num", "n", "count", "unique", "distinct", "total", "avg", "mean"}
DATE_WORDS = {"date", "datetime", "timestamp", "dt"}
CODE_WORDS = {"code", "zip", "zipcode", "postcode", "phone", "ref", "reference"}
QUANTITY_WORDS = {"amount", "balance", "value", "price", "fee", "score", "age", "time", "seconds", "hours", "days"}
QUANTITY_WORDS |= {"minute", "hour", "day", "week", "month", "year"}


def is_row_number(name: str) -> bool:
    """The names that pandas, R and spreadsheets give to a column that only counts the rows."""
    plain = plain_name(name)
    return not plain or plain in ROW_NAMES or plain.startswith(("unnamed:", "indexlevel"))


def words_of(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


def is_named_as_id(name: str) -> bool:
    words = words_of(name)
    if not words or MEASURE_WORDS.intersection(words):
        return False
    if words[-1] in ID_ENDINGS or re.fullmatch(f"({'|'.join(HOLDERS)})(id|hash|number|no)?", plain_name(name)):
        return True
    return len(words) == 2 and words[0] in PARTIES and words[1] in HOLDERS - {"transaction", "tx"}


def is_named_as_serial(name: str) -> bool:
    """As PolicyNumber is."""
    return bool(SERIAL_ENDINGS.intersection(words_of(name)[-1:]))


def is_named_as_code(name: str) -> bool:
    return is_named_as_id(name) or is_named_as_serial(name) or bool(CODE_WORDS.intersection(words_of(name)[-1:]))


def is_named_as_date(name: str) -> bool:
    words = words_of(name)
    return bool(DATE_WORDS.intersection(words)) or words[-1:] == ["at"]


def is_named_as_quantity(name: str) -> bool:
    return bool((QUANTITY_WORDS | MEASURE_WORDS).intersection(words_of(name)))
