"""A past prize keeps the name that its sheet gives it."""

import pytest

from tests.exchange.sheets.test_drawn_sheets import answered

NIGHT = "1/15/2026;Name|Wins;Mae Sato|14;Kit Lund|10;;"
NAMED = [
    NIGHT + "Most wins: Mae $20;50/50: Mae $5;Traveler: Kit $10",
    NIGHT + "Most wins - Mae $20;50/50 – Mae $5;Traveler - Kit $10",
    NIGHT + "Most wins|Mae|20;50/50|Mae|5;Traveler|Kit|10",
    NIGHT + "Most wins ($20)|Mae;50/50 ($5)|Mae;Traveler ($10)|Kit",
    "1/15/2026;Name|Wins|Prize;Mae Sato|14|25;Kit Lund|10|10;;"
    "Most wins: Mae $20;50/50: Mae $5;Traveler: Kit $10",
    "Date|Most wins $20|50/50 $5|Traveler $10;1/15/2026|Mae Sato|Mae Sato|Kit Lund",
    "Date|Prize|Winner|Amount;1/15/2026|Most wins|Mae Sato|20;1/15/2026|50/50|Mae Sato|5;"
    "1/15/2026|Traveler|Kit Lund|10",
    "Date|Name|Prize|Amount;1/15/2026|Mae Sato|Most wins|20;1/15/2026|Mae Sato|50/50|5;"
    "1/15/2026|Kit Lund|Traveler|10",
    "1/15/2026;Name|Wins|Prize|Prize;Mae Sato|14|Most wins $20|$5 50/50;Kit Lund|10|Traveler ($10)",
]


def prizes(sheet):
    (winners,) = answered(sheet, kind="drawn").history.won.values()
    return {key: dict(won) for key, won in winners.items()}


@pytest.mark.parametrize("sheet", NAMED, ids=range(len(NAMED)))
def test_a_prize_is_named_by_its_cell_its_line_or_its_heading(sheet):
    assert prizes(sheet) == {
        "mae sato": {"Most wins": 2000, "50/50": 500},
        "kit lund": {"Traveler": 1000},
    }


@pytest.mark.parametrize("title", ["Prize", "Winnings", "$ won"])
def test_a_bare_amount_takes_no_name_from_the_rest_of_its_sheet(title):
    sheet = f"Elm Street|1/15/2026;Name|Wins|{title};Mae Sato|14|20;Kit Lund|10"
    assert prizes(sheet) == {"mae sato": {"Prizes": 2000}}
