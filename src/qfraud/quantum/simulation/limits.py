"""How wide a circuit may be, and how many of its states are held at a time."""

from qfraud.core.arrays import BLOCK_CELLS, require_memory
from qfraud.core.errors import QfraudError

MOST_ENTANGLED_QUBITS = 24
BYTES_PER_AMPLITUDE = 16
# States that are kept to be used again may take this much, and so may those being worked on.
HELD_BYTES = 1.5 * 2**30
# With fewer states at a time, the matrix products are too thin to be quick.
BLOCK_STATES = 16
# But with more amplitudes than this, waiting for memory costs more.
LARGEST_BLOCK = 2**19
NARROWER = 'Use fewer columns, or a circuit that splits into parts, such as feature_map="zz_groups" or "z".'


def require_width(qubits: int, remedy: str = NARROWER) -> None:
    if qubits > MOST_ENTANGLED_QUBITS:
        raise QfraudError(
            f"The circuit entangles {qubits} qubits, and the simulator takes {MOST_ENTANGLED_QUBITS}. {remedy}"
        )


def require_states(qubits: int, count: int) -> None:
    """Refuse at once if `count` states, with room to work on them, don't fit in memory."""
    size = 2.0 ** min(qubits, 500) * 2 * BYTES_PER_AMPLITUDE * count
    require_memory(size, f"Holding {count:,} states of {qubits} qubits", "Use fewer qubits, rows or gates.")


def rows_that_fit(amplitudes: int) -> int:
    """How many rows can be held, of so many amplitudes each."""
    return max(1, int(HELD_BYTES // (BYTES_PER_AMPLITUDE * amplitudes)))


def block_rows(amplitudes: int, copies: int) -> int:
    """How many rows to work on at once, where the work needs `copies` of each state. Two blocks fit together."""
    quickest = max(BLOCK_CELLS // amplitudes, min(BLOCK_STATES, LARGEST_BLOCK // amplitudes), 2)
    return min(quickest, rows_that_fit(2 * amplitudes * copies))
