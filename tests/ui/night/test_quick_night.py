"""A usual past night goes from the Nights page to the workbook in few clicks and keys."""

from datetime import date, timedelta

import pytest
from openpyxl import load_workbook

from bunco_desk.exchange.workbook.sheet import HEADER_ROW
from bunco_desk.services.night import cards, prizes
from tests.support import NAMES, start_night

# Each card's wins, buncos and babies in four sets. A blank is passed with Enter alone.
CARDS = [
    *(("16", "2", ""), ("14", "", "3"), ("14", "1", ""), ("13", "", "2"), ("13", "", "")),
    *(("12", "3", "1"), ("12", "", ""), ("12", "1", ""), ("11", "", "4"), ("10", "", "")),
    *(("9", "", "2"), ("8", "", "")),
]


def last_time(club, entry):
    """Finish a night of a year ago, which was entered in this way."""
    night = start_night(club, day=date.today() - timedelta(400)).id
    cards.set_entry(club, night, entry)
    prizes.finish_night(club, night)


def start_and_check_in(she, day):
    for button in ("New night", day, "Start the night", "Everyone's here and paid"):
        she.click(button)


def test_a_past_night_from_totals_takes_9_clicks_and_67_keys(she, club, monkeypatch):
    last_time(club, "totals")
    she.start(club).click("Nights")
    clicks, click_at = [], she.click_at
    monkeypatch.setattr(she, "click_at", lambda *where: (clicks.append(where), click_at(*where)))

    start_and_check_in(she, "Yesterday")
    she.click("Enter the totals")
    she.type("".join(f"{figure}\n" for card in CARDS for figure in card))
    for button in ("Prizes", "Fran Ulrich", "Finish the night", "Export to Excel"):
        she.click(button)

    assert len(clicks) <= 9 and she.keys_pressed <= 67
    (workbook,) = club.path.parent.glob("*.xlsx")
    rows = load_workbook(workbook).active.iter_rows(min_row=HEADER_ROW + 1, values_only=True)
    wins = {name: int(card[0]) for name, card in zip(NAMES, CARDS, strict=True)}
    assert {row[1]: row[3] for row in rows} == wins


@pytest.mark.parametrize(
    ("last", "day", "button", "entry"),
    [
        ("cards", "Yesterday", "Enter the cards", "cards"),
        ("tables", "Yesterday", "Seat them", "tables"),
        ("totals", "Today", "Seat them", "tables"),
    ],
)
def test_only_a_past_night_goes_the_way_of_the_last(she, club, last, day, button, entry):
    last_time(club, last)
    she.start(club).click("Nights")
    start_and_check_in(she, day)
    she.click(button)
    assert (she.page.place.step, she.night.entry) == ("Play", entry)
