"""The options that say how many rows to flag."""

from dataclasses import dataclass

from qfraud.core.errors import QfraudError, check_number


@dataclass(frozen=True)
class Flagging:
    """FraudDetector's arguments that set its threshold."""

    prevalence: float | None = None
    precision: float | None = None
    flag_share: float | None = None

    def __post_init__(self) -> None:
        options = {"--prevalence": self.prevalence, "--precision": self.precision, "--flag-share": self.flag_share}
        for option, value in options.items():
            if value is not None:
                check_number(option, value, below=1)
        if self.precision is not None and self.flag_share is not None:
            raise QfraudError("Give --precision or --flag-share, not both.")

    @property
    def rule(self) -> str:
        if self.precision is not None:
            return f"a precision of {self.precision:g}"
        return "the best F1" if self.flag_share is None else f"a share of {self.flag_share:g} of the rows"
