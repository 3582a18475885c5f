"""The features of behaviour as docs/exports.md defines them, by plain loops over exact decimals."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate, pairwise
from math import log
from statistics import geometric_mean, mean, pstdev

DAY, HOUR = 86_400, 3600


@dataclass(frozen=True)
class Transfer:
    sender: str
    receiver: str
    seconds: int
    ether: Decimal
    is_call: bool = False


@dataclass(frozen=True, order=True)
class Event:
    seconds: int
    is_out: bool
    ether: Decimal
    other: str
    is_call: bool


def average(values):
    values = list(map(float, values))
    return mean(values) if values else None


def typical_hours(durations):
    return (geometric_mean([seconds + 1 for seconds in durations]) - 1) / HOUR if durations else None


def decimals(event):
    return max(0, -event.ether.normalize().as_tuple().exponent)


def history_of(account, transfers, first_days):
    events = [Event(t.seconds, False, t.ether, t.sender, t.is_call) for t in transfers if t.receiver == account]
    events += [Event(t.seconds, True, t.ether, t.receiver, t.is_call) for t in transfers if t.sender == account]
    events.sort()
    return [event for event in events if first_days is None or event.seconds < events[0].seconds + first_days * DAY]


def of_totals(events):
    into, out = [e.ether for e in events if not e.is_out], [e.ether for e in events if e.is_out]
    return {
        "in_degree": len(into), "out_degree": len(out), "degree": len(events),
        "in_strength": sum(into), "out_strength": sum(out), "strength": sum(into + out),
        "neighbors": len({event.other for event in events}),
    }  # fmt: skip


def of_time(events):
    start, gaps = events[0].seconds, [later.seconds - earlier.seconds for earlier, later in pairwise(events)]
    received = Counter((event.seconds - start) // DAY for event in events if not event.is_out)
    return {
        "lifetime_days": sum(gaps) / DAY,
        "longest_gap_days": max(gaps) / DAY if gaps else None,
        "burst_share": average(gap < 600 for gap in gaps),
        "active_days": len({(event.seconds - start) // DAY for event in events}),
        "busiest_day": max(received.values(), default=0),
    }


def of_parties(events):
    senders = Counter(event.other for event in events if not event.is_out)
    receivers = Counter(event.other for event in events if event.is_out)
    return {
        "senders": len(senders),
        "receivers": len(receivers),
        "one_time_sender_share": average(times == 1 for times in senders.values()),
        "top_sender_share": max(senders.values()) / senders.total() if senders else None,
        "top_receiver_share": max(receivers.values()) / receivers.total() if receivers else None,
    }


def of_funds(events):
    balances = list(accumulate(-event.ether if event.is_out else event.ether for event in events))
    waits, holds, sweeps = [], [], []
    for place, event in enumerate(events):
        if event.ether and event.is_out:
            holds += [event.seconds - e.seconds for e in events[:place] if e.ether and not e.is_out][-1:]
            sweeps.append(event.ether / max(balances[place] + event.ether, event.ether))
        elif event.ether:
            waits += [e.seconds - event.seconds for e in events[place:] if e.ether and e.is_out][:1]
    return {
        "lowest_balance": min(balances),
        "last_balance": balances[-1],
        "wait_hours": typical_hours(waits),
        "hold_hours": typical_hours(holds),
        "sweep_share": average(sweeps),
        "out_zero_share": average(event.ether == 0 for event in events if event.is_out),
        "out_call_share": average(event.is_call for event in events if event.is_out and event.ether),
    }


def of_payments(side, payments):
    if not payments:
        return {}
    amounts = [payment.ether for payment in payments]
    features = {
        "span_days": (payments[-1].seconds - payments[0].seconds) / DAY,
        "typical": geometric_mean(map(float, amounts)),
        "smallest": min(amounts),
        "spread": pstdev(map(log, amounts)),
        "round_share": average(len(amount.normalize().as_tuple().digits) <= 2 for amount in amounts),
        "decimals": average(map(decimals, payments)),
        "computed_share": average(decimals(payment) > 8 for payment in payments),
    }
    if side == "in":
        features |= {
            "cents_share": average(decimals(payment) in (2, 3) for payment in payments),
            "exchange_share": average(decimals(payment) in (7, 8) for payment in payments),
            "largest_share": max(amounts) / sum(amounts),
            "first": amounts[0],
            "first_decimals": decimals(payments[0]),
            "gap_hours": typical_hours([later.seconds - earlier.seconds for earlier, later in pairwise(payments)]),
        }
    return {f"{side}_{name}": value for name, value in features.items()}


def plain_behaviour(transfers, first_days=None):
    """Each account's features by name. One that is undefined is None, or left out."""
    table = {}
    for account in sorted({party for t in transfers for party in (t.sender, t.receiver)} - {None}):
        events = history_of(account, transfers, first_days)
        table[account] = of_totals(events) | of_time(events) | of_parties(events) | of_funds(events)
        table[account] |= of_payments("in", [event for event in events if event.ether and not event.is_out])
        table[account] |= of_payments("out", [event for event in events if event.ether and event.is_out])
    return table
