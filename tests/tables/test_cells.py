"""However a tool wrote an amount, a date or an empty cell, the same number comes back."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qfraud import QfraudError
from qfraud.core.columns import UNSEEN, Feature
from qfraud.tables.frames import find_frame_features, read_frame
from qfraud.tables.labelled import read_labelled_table

DATE_FORMATS = [
    "%Y-%m-%d %H:%M:%S",
    "%Y-%m-%dT%H:%M:%SZ",
    "%Y-%m-%d %H:%M:%S.000 UTC",
    "%Y/%m/%d %H:%M",
    "%d/%m/%Y %H:%M",
    "%d.%m.%y %H:%M",
    "%m/%d/%Y %I:%M:%S %p",
    "%m-%d-%y %H:%M",
    "%d-%b-%Y %H:%M",
    "%B %d, %Y %I:%M %p",
]
MONEY = {
    "dollars": lambda amount: f"${amount:,.2f}".replace("$-", "-$"),
    "accounts": lambda amount: f" $({-amount:,.2f})" if amount < 0 else f" ${amount:,.2f} ",
    "brackets": lambda amount: f"(£{-amount:.2f})" if amount < 0 else f"£{amount:.2f}",
    "euros": lambda amount: f"{amount:,.2f}\xa0€".translate(str.maketrans(",.", ".,")),
    "minus last": lambda amount: f"{-amount:.2f}-" if amount < 0 else f"{amount:.2f}",
    "code first": lambda amount: f"USD {amount:.2f}",
    "code last": lambda amount: f"{amount:.2f} ETH",
}


def read(tmp_path, cells, **options):
    frame = pd.DataFrame({"x": cells, "label": np.arange(len(cells)) % 2})
    frame.to_csv(tmp_path / "t.csv", index=False)
    return read_labelled_table(tmp_path / "t.csv", "label", **options)


@given(st.sampled_from(sorted(MONEY)), st.lists(st.integers(-(10**9), 10**9), min_size=2, max_size=6))
def test_amounts(style, cents):
    amounts = np.array(cents) / 100
    frame = pd.DataFrame({"x": [*map(MONEY[style], amounts), "NA"]})
    np.testing.assert_array_equal(find_frame_features(frame, ["x"]).rows.X[:, 0], [*amounts, np.nan])


def test_a_percentage_is_the_fraction_that_the_spreadsheet_held(tmp_path):
    assert read(tmp_path, ["12.5%", "50 %", "0.3"]).X[:, 0].tolist() == [0.125, 0.5, 0.3]


@pytest.mark.parametrize("style", DATE_FORMATS)
def test_dates(tmp_path, style):
    moments = pd.to_datetime(["2021-02-01 00:05", "2019-12-31 13:45", "2024-02-29 23:59"])
    expected = (moments - pd.Timestamp(0)) / pd.Timedelta(days=1)
    np.testing.assert_allclose(read(tmp_path, [*moments.strftime(style), "?"]).X[:, 0], [*expected, np.nan], atol=1e-8)


def test_an_unclear_order_of_day_and_month_is_asked_for_and_remembered(tmp_path):
    with pytest.raises(QfraudError, match=r'"01/02/1970".*--date-order'):
        read(tmp_path, ["01/02/1970", "03/03/1970"])
    assert read(tmp_path, ["01/02/1970", "03/03/1970"], date_order="month").X[0, 0] == 1
    with pytest.raises(QfraudError, match="one order"):
        read(tmp_path, ["13/01/1970", "01/13/1970"])
    day_first = read(tmp_path, ["13/01/1970", "01/02/1970"]).rows.features
    assert read_frame(pd.DataFrame({"x": ["01/02/1970"]}), day_first).tolist() == [[31]]
    assert read_frame(pd.DataFrame({"x": ["01/02/1970", "01/13/1970"]}), day_first).tolist() == [[1], [12]]


def test_words_for_an_empty_cell(tmp_path):
    amounts = list(np.arange(50) / 4)
    table = read(tmp_path, [*amounts, "?", "NA", "n/a", "NULL", "#DIV/0!", "Unknown", "", *["not asked"] * 5])
    np.testing.assert_array_equal(table.X[:, 0], amounts + [np.nan] * 12)
    assert table.notes == ['Took "not asked" as empty in x.']
    with pytest.raises(QfraudError, match="row 51: column 'x' has \"1O\""):
        read(tmp_path, [*amounts, "1O"])


def test_categories_match_in_any_case_and_follow_their_natural_order(tmp_path):
    (months,) = read(tmp_path, ["Mar", "jan", "Jan", "Jan", "Feb"] * 5).rows.features
    assert months.categories == ["Jan", "Feb", "Mar"]
    np.testing.assert_array_equal(months.codes([" MAR ", "Apr", "?", None]), [2, UNSEEN, np.nan, np.nan])
    assert Feature("x", "category", ["No", "Yes"]).codes(["true", "N", "1.0"]).tolist() == [1, 0, 1]
    assert Feature("x", "category", ["Caf\u00e9"]).codes(["cafe\u0301"]).tolist() == [0]
    assert Feature("x", "category", ["007", "A1"]).codes(["7.0"]).tolist() == [0]
