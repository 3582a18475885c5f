"""Training, validation and test rows. A split holds no test label."""

import numpy as np

from qfraud.core.errors import QfraudError, check_count, check_number
from qfraud.core.study_data import UNKNOWN, Split, no_rows

CLASS_NAMES = {1: "fraud", 0: "non-fraud"}


def _split(labels: np.ndarray, test: np.ndarray, hidden: np.ndarray | None = None, **parts: np.ndarray) -> Split:
    for part, rows in {**parts, "test": test}.items():
        for label, name in CLASS_NAMES.items():
            if not (labels[rows] == label).any():
                raise QfraudError(f"The {part} split has no {name} row among its {len(rows):,} labelled rows.")
    visible = np.concatenate(list(parts.values()))
    known = np.full(len(labels), UNKNOWN, np.int8)
    known[visible] = labels[visible]
    return Split(known, test=test, hidden=no_rows() if hidden is None else hidden, **parts)


def sized_split(
    labels: np.ndarray,
    train: tuple[int, int],
    test: tuple[int | None, int | None] = (None, None),
    bags: int = 1,
    seed: int | None = None,
    first_test_row: int | None = None,
) -> Split:
    """Sizes are (fraud, others), and None is all that is left. The bags need `bags` times the others.

    Without a seed, rows are taken in order, and test rows from `first_test_row` on if that leaves enough.
    """
    check_count("bags", bags)
    parts: dict[str, list[np.ndarray]] = {"train": [], "bag": [], "test": []}
    for label, size, test_size, copies in zip((1, 0), train, test, (1, bags)):
        check_count("Each training size", size)
        if test_size is not None:
            check_count("Each test size", test_size)
        rows = np.flatnonzero(labels == label)
        needed = size * copies + (test_size or 1)
        if len(rows) < needed:
            raise QfraudError(f"The split needs {needed:,} {CLASS_NAMES[label]} rows and the data has {len(rows):,}.")
        if seed is not None:
            check_count("seed", seed, least=0)
            rows = np.random.default_rng([seed, label]).permutation(rows)
        rest = rows[size * copies :]
        if seed is None and first_test_row and (rest >= first_test_row).sum() >= (test_size or 1):
            rest = rest[rest >= first_test_row]
        parts["train"].append(rows[:size])
        parts["bag"].append(rows[: size * copies])
        parts["test"].append(rest[:test_size])
    return _split(labels, **{part: np.concatenate(rows) for part, rows in parts.items()})


def _hold_out(labels: np.ndarray, rows: np.ndarray, share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows that stay, and this share of each class."""
    check_number("A held-out share", share, below=1)
    shuffled = np.random.default_rng(seed).permutation(rows)
    classes = [shuffled[labels[shuffled] == label] for label in CLASS_NAMES]
    held = np.concatenate([members[: round(share * len(members))] for members in classes])
    return np.setdiff1d(rows, held), np.sort(held)


def with_validation(labels: np.ndarray, split: Split, share: float, seed: int) -> Split:
    """Move a share of the training rows to validation, for early stopping."""
    train, validation = _hold_out(labels, split.train, share, seed)
    return _split(labels, split.test, train=train, validation=validation)


def share_split(labels: np.ndarray, test_share: float, seed: int) -> Split:
    train, test = _hold_out(labels, np.flatnonzero(labels != UNKNOWN), test_share, seed)
    return _split(labels, test, train=train)


def temporal_split(
    labels: np.ndarray, step: np.ndarray, sizes: tuple[int, int, int], hidden_share: float, seed: int
) -> Split:
    """Consecutive time steps. `hidden_share` of the training steps' nodes stay out of training altogether."""
    for size in sizes:
        check_count("Each number of steps", size)
    if hidden_share != 0:
        check_number("hidden_share", hidden_share, below=1)
    steps, rank = np.unique(step, return_inverse=True)
    if sum(sizes) > len(steps):
        raise QfraudError(f"The split needs {sum(sizes)} time steps and the data has {len(steps)}.")
    part = np.searchsorted(np.cumsum(sizes), rank, side="right")
    hidden = (part == 0) & (np.random.default_rng(seed).random(len(step)) < hidden_share)
    train, validation, test = (np.flatnonzero((part == p) & (labels != UNKNOWN) & ~hidden) for p in range(3))
    return _split(labels, test, np.flatnonzero(hidden), train=train, validation=validation)


def balanced_test(labels: np.ndarray, split: Split, rows: int, seed: int) -> Split:
    """The same split with `rows` of its test rows, half of each class."""
    check_count("The number of balanced test rows", rows, least=2)
    shuffled = np.random.default_rng(seed).permutation(split.test)
    halves = [shuffled[labels[shuffled] == label][: rows // 2] for label in CLASS_NAMES]
    if min(map(len, halves)) < rows // 2:
        raise QfraudError(f"A balanced subset of {rows} rows needs {rows // 2} test rows of each class.")
    return _split(labels, np.sort(np.concatenate(halves)), train=split.train)
