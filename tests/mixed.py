"""A generated table with every kind of column that analysts bring."""

import numpy as np
import pandas as pd

CAUSES = ("amount", "channel", "opened", "is_abroad", "income")


def mixed_table(rows, cause, seed=0):
    """Only the column `cause` tells the label."""
    random = np.random.default_rng(seed)
    amount, channel = random.lognormal(6, 1, rows).round(2), random.choice(["web", "shop", "phone", "post"], rows)
    days, is_abroad, has_no_income = random.integers(700, size=rows), *(random.random((2, rows)) < 0.3)
    is_fraud = {
        "amount": amount > 700,
        "channel": channel == "phone",
        "opened": days > 490,
        "is_abroad": is_abroad,
        "income": has_no_income,
    }[cause]
    return pd.DataFrame(
        {
            "claim_id": [f"C{seed}-{row}" for row in range(rows)],
            "amount": [f"${value:,.2f}" for value in amount],
            "channel": np.where(random.random(rows) < 0.02, "?", channel),
            "opened": (pd.Timestamp("2021-01-01") + pd.to_timedelta(days, "D")).strftime("%d/%m/%Y"),
            "is_abroad": is_abroad,
            "income": np.where(has_no_income, np.nan, random.normal(size=rows)),
            "remark": [f"the caller spoke for {minutes:.3f} minutes" for minutes in random.random(rows)],
            "label": (is_fraud ^ (random.random(rows) < 0.02)).astype(int),
        }
    )
