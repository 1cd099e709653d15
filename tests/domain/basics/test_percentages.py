"""A percentage is rounded as the workbook rounds it."""

from decimal import Decimal
from fractions import Fraction

import pytest

from bunco_desk.domain.basics.words import percentage
from bunco_desk.domain.season.standings import Standing


@pytest.mark.parametrize(
    ("share", "places", "written"),
    [
        (Fraction(27, 48), 1, "56.3%"),
        (Fraction(1, 3), 1, "33.3%"),
        (Fraction(5, 8), 0, "63%"),
        (Decimal("0.125"), 0, "13%"),
        (0, 1, "0.0%"),
        (1, 1, "100.0%"),
    ],
)
def test_a_half_is_rounded_up(share, places, written):
    assert percentage(share, places) == written


def test_the_standings_round_a_half_up():
    assert Standing(None, 4, 27, 21, 0, 0, 0, Fraction(27, 48)).rate_words == "56.3%"
