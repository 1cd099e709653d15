"""Only the money in a prize's cell is its amount."""

import pytest

from tests.exchange.sheets.test_drawn_sheets import questions, read
from tests.exchange.sheets.test_prize_names import prizes


def sheet(cell):
    return f"1/15/2026;Name|Wins|Prize;Mae Sato|14|{cell};Kit Lund|10|10"


@pytest.mark.parametrize(
    ("cell", "name", "cents"),
    [
        ("2 buncos $10", "2 buncos", 1000),
        ("14 wins - $20", "14 wins", 2000),
        ("Door prize 2 $10", "Door prize 2", 1000),
        ("Most wins 20", "Most wins", 2000),
        ("1st place 20", "1st place", 2000),
        ("Box $5", "Box", 500),
        ("$10 + $5", "Prizes", 1500),
        ("10 + 5", "Prizes", 1500),
        ("2.050E+01", "Prizes", 2050),
        ("$.50", "Prizes", 50),
    ],
)
def test_other_figures_are_not_added_to_the_amount(cell, name, cents):
    assert prizes(sheet(cell))["mae sato"] == {name: cents}


@pytest.mark.parametrize(("cell", "cents"), [("Most wins 12,50", 1250), ("Most wins 20.5", 2050)])
def test_an_amount_among_words_is_read_whole(cell, cents):
    assert list(prizes(sheet(cell))["mae sato"].values()) == [cents]


def test_a_count_alone_is_no_money():
    assert "mae sato" not in prizes(sheet("2 buncos"))


@pytest.mark.parametrize(
    "cell", ["$10 x 2", "2 x $10", "50¢", "Door prize 2 10", "$20, traveler 10"]
)
def test_an_unclear_amount_is_refused_by_its_cell(cell):
    assert "cell C3: It is not clear how much" in questions(read(sheet(cell), kind="drawn"))
