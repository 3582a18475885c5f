"""How each account behaves over time, from `events`. docs/exports.md says what each feature means.

Only an account's own transfers count, and only the time between them. Every sum is of whole numbers, so that the
order of the rows can't change its last digits.
"""

from dataclasses import dataclass

from qfraud.core.columns import SECONDS_PER_DAY
from qfraud.tables.database import Connection, insert_side_by_side
from qfraud.transactions.parts import Parts
from qfraud.transactions.sequence import TICK_DECIMALS, TICKS, sequences

HOUR = 3600
BURST_SECONDS = 600
# Logarithms and fractions are summed as whole numbers of steps, of which this many make 1.
_STEPS = 2**24

_TRAILING_ZEROS = (
    "CASE " + " ".join(f"WHEN amount % {10 ** (zeros + 1)} <> 0 THEN {zeros}" for zeros in range(18)) + " ELSE 18 END"
)


def _in_steps(number: str) -> str:
    return f"({number} * {_STEPS})::BIGINT"


def _share(condition: str) -> str:
    """Of the rows for which the condition is known."""
    return f"avg(({condition})::SMALLINT)"


def _typical_hours(seconds: str) -> str:
    """The geometric mean of one second more, less that second. It resists outliers, and needs no sorting."""
    return f"(exp(avg({_in_steps(f'ln({seconds} + 1)')}) / {_STEPS}) - 1) / {HOUR}"


def _payments(condition: str) -> str:
    """The events that move ether."""
    return f"""
        SELECT *, greatest({TICK_DECIMALS} - zeros, 0) AS decimals
        FROM (
            SELECT *, {_TRAILING_ZEROS} AS zeros, {_in_steps("ln(amount)")} AS size
            FROM sequence WHERE amount > 0 AND {condition})"""


def _on_either_side(side: str) -> dict[str, str]:
    return {
        f"{side}_span_days": f"(max(moment) - min(moment)) / {SECONDS_PER_DAY}",
        f"{side}_typical": f"exp(avg(size) / {_STEPS}) / {TICKS}",
        f"{side}_smallest": f"min(amount) / {TICKS}",
        f"{side}_spread": f"sqrt(count(*) * sum(size * size) - sum(size) * sum(size)) / count(*) / {_STEPS}",
        f"{side}_round_share": _share("amount < pow(10, zeros + 2)"),
        f"{side}_decimals": "avg(decimals)",
        f"{side}_computed_share": _share("decimals > 8"),
    }


@dataclass(frozen=True)
class _Group:
    """Features by name, as aggregates over one account's `rows`."""

    rows: str
    features: dict[str, str]

    @property
    def query(self) -> str:
        columns = ", ".join(f"{sql} AS {name}" for name, sql in self.features.items())
        return f"(SELECT own, {columns} FROM ({self.rows}) GROUP BY own)"


_COUNTS = "count(CASE WHEN NOT is_out THEN 1 END) AS received, count(CASE WHEN is_out THEN 1 END) AS sent"
# Every account has rows in the first.
_GROUPS = (
    _Group(
        "FROM sequence",
        {
            "lifetime_days": f"max(age) / {SECONDS_PER_DAY}",
            "longest_gap_days": f"max(gap) / {SECONDS_PER_DAY}",
            "burst_share": _share(f"gap < {BURST_SECONDS}"),
            "lowest_balance": f"min(balance) / {TICKS}",
            "last_balance": f"sum(change) / {TICKS}",
            "out_zero_share": _share("CASE WHEN is_out THEN amount = 0 END"),
        },
    ),
    _Group(
        f"SELECT own, {_COUNTS} FROM sequence GROUP BY own, age // {SECONDS_PER_DAY}",
        {"active_days": "count(*)", "busiest_day": "max(received)"},
    ),
    _Group(
        f"SELECT own, {_COUNTS} FROM sequence GROUP BY own, other",
        {
            "senders": "count(nullif(received, 0))",
            "receivers": "count(nullif(sent, 0))",
            "one_time_sender_share": _share("nullif(received, 0) = 1"),
            "top_sender_share": "max(received) / nullif(sum(received), 0)",
            "top_receiver_share": "max(sent) / nullif(sum(sent), 0)",
        },
    ),
    _Group(
        _payments("NOT is_out"),
        _on_either_side("in")
        | {
            "in_cents_share": _share("decimals BETWEEN 2 AND 3"),
            "in_exchange_share": _share("decimals BETWEEN 7 AND 8"),
            "in_largest_share": "max(amount) / sum(amount)",
            "in_first": f"max(CASE WHEN since_in IS NULL THEN amount END) / {TICKS}",
            "in_first_decimals": "max(CASE WHEN since_in IS NULL THEN decimals END)",
            "in_gap_hours": _typical_hours("since_in"),
        },
    ),
    _Group(
        """SELECT own, payout.moment - income.moment AS wait
        FROM (FROM sequence WHERE change > 0) income
        JOIN (SELECT own, moment, payouts - 1 AS payouts FROM sequence WHERE change < 0) payout USING (own, payouts)""",
        {"wait_hours": _typical_hours("wait")},
    ),
    _Group(
        _payments("is_out"),
        _on_either_side("out")
        | {
            "hold_hours": _typical_hours("since_in"),
            "sweep_share": f"avg({_in_steps('amount / (greatest(balance, 0) + amount)')}) / {_STEPS}",
            "out_call_share": _share("CASE WHEN knows_calls() THEN is_call END"),
        },
    ),
)
BEHAVIOUR_FEATURES = tuple(name for group in _GROUPS for name in group.features)
_FEATURES = f"FROM {_GROUPS[0].query}" + "".join(f" LEFT JOIN {group.query} USING (own)" for group in _GROUPS[1:])


def measure_behaviour(parts: Parts) -> list[str]:
    """Create `behaviour`, with a row for each `own` in `events`, and return notes for the user."""
    # A share of only some files' payments would tell which file an account came from.
    (unknown,) = parts.sums("SELECT count(*) FROM events WHERE is_out AND ether > 0 AND is_call IS NULL")
    parts.change(_measure, not unknown)
    if unknown:
        return [f"out_call_share is empty, as the exports have no call data for {unknown:,} of the payments."]
    return []


def _measure(database: Connection, knows_calls: bool) -> None:
    database.execute(f"CREATE MACRO knows_calls() AS {knows_calls}")
    database.execute(
        f"CREATE TABLE behaviour (own UBIGINT, {', '.join(f'{name} FLOAT' for name in BEHAVIOUR_FEATURES)})"
    )
    with sequences(database) as queries:
        inserts = [f"INSERT INTO behaviour WITH sequence AS MATERIALIZED ({query}) {_FEATURES}" for query in queries]
        insert_side_by_side(database, inserts, "measuring behaviour")
