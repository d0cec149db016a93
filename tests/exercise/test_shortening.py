import pytest

from renderers.document import plain
from renderers.maths import linear
from runner.exercise.shortening import first_few, listing, rows_for, total


@pytest.mark.parametrize("size", [0, 1, 40, 41, 10**9])
def test_a_table_accounts_for_every_row_and_writes_only_those_shown(size):
    rows = rows_for(range(size), lambda i: [str(i), "x", "y"])
    shown = [int(row[0]) for row in rows if row[0] != "…"]
    left_out = [int(row[1].split()[0].replace(",", "")) for row in rows if row[0] == "…"]
    assert len(rows) == min(size, 40)
    assert all(len(row) == 3 for row in rows)
    assert len(shown) + sum(left_out) == size
    assert shown[:5] == [*range(size)[:5]]
    assert shown[-5:] == [*range(size)[-5:]]


@pytest.mark.parametrize(("items", "shown"), [("", ""), ("abc", "A, B, C"), ("abcde", "A, B, C, and 2 more")])
def test_a_list_counts_what_it_leaves_out(items, shown):
    assert plain(listing(items, str.upper, 3)) == shown


def test_dots_follow_the_first_few_only_if_there_are_more():
    assert first_few("ab", str.upper, 2) == ["A", "B"]
    assert first_few("abc", str.upper, 2) == ["A", "B", "…"]


@pytest.mark.parametrize(("size", "shown"), [(0, "0"), (4, "1 + 2 + 3 + 4"), (5, "1 + 2 + … + 5")])
def test_a_long_sum_keeps_its_ends(size, shown):
    assert linear(total(range(1, size + 1), 4)) == shown
