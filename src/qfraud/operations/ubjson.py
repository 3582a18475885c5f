"""Reading Universal Binary JSON (ubjson.org), as XGBoost writes it.

No library serves: py-ubjson has had no release since 2020, and bjdata misreads XGBoost's arrays of floats.
"""

from io import BytesIO
from typing import Any

import numpy as np

from qfraud.operations.base import require

NUMBERS = {b"i": ">i1", b"U": ">u1", b"I": ">i2", b"l": ">i4", b"L": ">i8", b"d": ">f4", b"D": ">f8"}
CONSTANTS = {b"Z": None, b"T": True, b"F": False}


def read_ubjson(content: bytes) -> Any:
    stream = BytesIO(content)
    return _value(stream, stream.read(1))


def _value(stream: BytesIO, marker: bytes) -> Any:
    if marker in CONSTANTS:
        return CONSTANTS[marker]
    if marker == b"S":
        return _text(stream, stream.read(1))
    if marker == b"[":
        return _array(stream)
    if marker == b"{":
        return {_text(stream, key): _value(stream, stream.read(1)) for key in iter(lambda: stream.read(1), b"}")}
    return _numbers(stream, marker, 1).item()


def _array(stream: BytesIO) -> Any:
    """XGBoost always gives the length, and before it the type if all items are numbers."""
    item_type = None
    marker = stream.read(1)
    if marker == b"$":
        item_type, marker = stream.read(1), stream.read(1)
    require(marker == b"#", "a UBJSON array has no length")
    length = _numbers(stream, stream.read(1), 1).item()
    if item_type is not None:
        return _numbers(stream, item_type, length)
    return [_value(stream, stream.read(1)) for _ in range(length)]


def _text(stream: BytesIO, length_marker: bytes) -> str:
    return _numbers(stream, b"U", _numbers(stream, length_marker, 1).item()).tobytes().decode()


def _numbers(stream: BytesIO, marker: bytes, count: int) -> np.ndarray:
    require(marker in NUMBERS and count >= 0, "UBJSON is cut short or garbled")
    dtype = np.dtype(NUMBERS[marker])
    return np.frombuffer(stream.read(count * dtype.itemsize), dtype, count)
