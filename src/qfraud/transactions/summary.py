"""An account of what was read, dropped and merged."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Summary:
    layouts: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    rows: int = 0
    failed: int = 0
    not_ether: int = 0
    repeats: int = 0
    repeats_without_hash: int = 0
    twins: int = 0
    without_party: int = 0
    accounts: int = 0
    complete: int = 0
    cut_files: set[Path] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    @property
    def partial(self) -> int:
        return self.accounts - self.complete

    def __str__(self) -> str:
        counted = {
            "Dropped {:,} failed transactions.": self.failed,
            "Dropped {:,} rows that move no ether (tokens, delegate calls).": self.not_ether,
            "Merged {:,} rows that repeat a transfer.": self.repeats,
            "Of those, {:,} have no hash, and were matched by parties, value and any time or block.": (
                self.repeats_without_hash
            ),
            "Counted {:,} rows that exactly repeat another in the same file, as they may be real.": self.twins,
            "Counted {:,} transfers for one side only (unnamed new contracts, rewards, genesis).": self.without_party,
        }
        lines = [f"Read {self.rows:,} rows from {_files(self.layouts)}."]
        if self.skipped:
            lines.append(f"Skipped {_files(self.skipped)}.")
        lines += [text.format(count) for text, count in counted.items() if count]
        lines.append(
            f"Found {self.accounts:,} accounts: {self.complete:,} with a complete history, {self.partial:,} partial."
        )
        return "\n".join([*lines, *self.notes])


def _files(kinds: Counter[str]) -> str:
    return ", ".join(f"{count:,} x {name}" for name, count in kinds.items())
