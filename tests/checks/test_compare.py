"""Values and tables: right answers in any style pass, and near misses do not."""

import numpy as np
import pandas as pd
import pytest

from brewgrade.checks.compare import Rules, difference
from brewgrade.checks.plain import plain
from brewgrade.sandbox import wire

SALES = pd.DataFrame(
    {
        "day": pd.to_datetime(["2026-03-02", "2026-03-01", None, "2026-03-01"]),
        "drink": ["tea", "latte", None, "latte"],
        "price": [2.1, 0.1 + 0.2, np.nan, 0.3],
        "cups": [1, 2, 3, 4],
    }
)
CUPS = SALES.groupby("drink")["cups"].sum()
MATRIX = pd.DataFrame([[5, 1], [2, 7]])


def sent(value):
    return wire.decode(wire.encode(plain(value)))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (SALES[["cups", "price", "drink", "day"]], SALES),
        (SALES.iloc[::-1], SALES),
        (SALES.iloc[::-1].reset_index(drop=True).round({"price": 8}), SALES),
        (SALES.astype({"drink": "category", "cups": float, "day": "datetime64[s]"}), SALES),
        (SALES.convert_dtypes(), SALES),
        (SALES.assign(price=SALES.price.astype("float32")), SALES),
        (CUPS.iloc[::-1].rename("total"), CUPS),
        (pd.Series({"tea": 1.0, "latte": 6.0}), CUPS),
        (SALES.cups.to_numpy(), SALES.cups),
        (SALES.cups.iloc[::-1], SALES.cups),
        (SALES.cups[1:].reset_index(drop=True), SALES.cups[1:]),
        (SALES.groupby(["day", "drink"]).sum()[::-1], SALES.groupby(["day", "drink"]).sum()),
        (np.float32(0.1), 0.1),
        (3.0, 3),
        (1e-17, -3e-16),
        ([1, 2.0], np.array([1, 2])),
        (np.array([np.nan, np.inf]), np.array([np.nan, np.inf])),
        (["b", "a"], {"a", "b"}),
        (pd.Timestamp("2026-03-01").date(), pd.Timestamp("2026-03-01")),
    ],
)
def test_right_in_another_style(answer, expected):
    assert difference(sent(answer), sent(expected), Rules()) == ""


@pytest.mark.parametrize(
    ("answer", "expected", "problem"),
    [
        (SALES.rename(columns={"cups": "n"}), SALES, "has no column 'cups'"),
        (SALES.rename(columns={"cups": "price", "price": "cups"}), SALES, "in column 'price'"),
        (SALES.assign(day=SALES.day.astype(str)), SALES, "in column 'day'"),
        (SALES.fillna({"price": 0}), SALES, "in column 'price'"),
        (SALES.assign(cups=[2, 1, 3, 4]), SALES, "belongs"),
        (SALES.iloc[[0, 1, 2, 1]], SALES, "belongs"),
        (SALES.dropna(), SALES, "should have 4 rows"),
        (SALES.to_numpy().tolist()[:0], SALES, "should be a DataFrame"),
        (CUPS.set_axis(["tea", "latte"]), CUPS, "in row 'latte'"),
        (CUPS.reset_index(drop=True), CUPS, "has no row 'latte'"),
        (CUPS.to_frame(), CUPS, "should be a Series"),
        (pd.Series([4, 3, 2, 1]), SALES.cups, "in row 0"),
        (pd.Series({1: 5, 2: 6}), pd.Series({2: 5, 3: 6}), "belongs"),
        (MATRIX[::-1].reset_index(drop=True), MATRIX, "belongs"),
        (2_000_001, 2_000_000, "not 2000000"),
        (0.0, 4e-7, "not 4e-07"),
        (1e300, np.inf, "not inf"),
        ("3", 3, "should be a number"),
        (np.ones((2, 1)), np.ones(2), "should have shape (2,)"),
        (["a", "a"], {"a", "b"}, "right members"),
        ({"a": 1}, {"a": 1, "b": 2}, "has no key 'b'"),
    ],
)
def test_a_near_miss_is_named(answer, expected, problem):
    assert problem in difference(sent(answer), sent(expected), Rules())


@pytest.mark.parametrize("table", [SALES, CUPS])
def test_order_counts_where_it_is_asked_for(table):
    assert difference(sent(table), sent(table), Rules(ordered=True)) == ""
    assert "another order" in difference(sent(table[::-1]), sent(table), Rules(ordered=True))


def test_a_tolerance_is_absolute_or_relative_and_not_both():
    assert not difference(1234.56, 1234.55, Rules(absolute=0.01))
    assert difference(1234.6, 1234.55, Rules(absolute=0.01))
    assert not difference(1240, 1234.55, Rules(relative=0.01))


@pytest.mark.parametrize("forged", [b"[[1], [], null, true]", b'[[1], [0], ["a"], true]'])
def test_a_table_whose_parts_do_not_fit_is_no_reply(forged):
    with pytest.raises(wire.BadReply):
        wire.decode(b'{"table": %s}' % forged)
