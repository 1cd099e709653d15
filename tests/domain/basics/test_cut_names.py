"""A name that is cut still tells two people apart."""

from itertools import combinations

import pytest

from bunco_desk.domain.basics.cut_names import NameCutter
from bunco_desk.domain.basics.names import short_names

NAMES = [
    "Betty Olsen",
    "Betty Ortiz",
    "Betty Olson",
    "Mary Smith",
    "Mary Smith (2)",
    "Mary Smith (3)",
    "Ann Lee",
    "Ann Leeson",
    "Christina Anderson",
    "Christine Anderson",
    "Christine Andersen-Whitlock",
    "Bernadette",
    "Bernadine",
    "Player 113",
    "Player 114",
]


def cut(text, letters):
    return NameCutter(NAMES).cut(text, lambda way: len(way) <= letters)


@pytest.mark.parametrize("letters", range(9, 28))
@pytest.mark.parametrize("names", [NAMES, list(short_names(dict(enumerate(NAMES))).values())])
def test_no_two_names_are_cut_to_the_same(names, letters):
    shown = [cut(name, letters) for name in names]
    assert all(len(way) <= letters for way in shown)
    assert all(one != other for one, other in combinations(shown, 2))


@pytest.mark.parametrize(
    ("text", "letters", "shown"),
    [
        ("Betty Olsen", 11, "Betty Olsen"),
        ("Betty Olsen", 8, "B… Olsen"),
        ("Betty Ortiz", 9, "Be… Ortiz"),
        ("Mary Smith (2)", 9, "Mary… (2)"),
        ("Bernadette", 8, "Bernade…"),
        ("Bernadette", 6, "B…ade…"),
        ("Traveler: Betty Ortiz", 18, "Traveler: B… Ortiz"),
        ("Undo: Mary Smith (2) has paid", 18, "Undo: Mary S… (2)…"),
        ("Undo: Betty Ortiz has paid", 22, "Undo: Betty Ortiz has…"),
        ("Napkins and cups", 9, "Napkins…"),
        ("Betty Olsen", 0, "…"),
    ],
)
def test_what_tells_people_apart_is_kept(text, letters, shown):
    assert cut(text, letters) == shown
