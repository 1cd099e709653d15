"""Play fits a small laptop in each way of entering, and grows with a large screen."""

import random

import pytest

from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.night import cards, door, tables
from bunco_desk.services.night.tables import Spot
from tests.support import bare_night, flipped, from_cards, played_through, start_night
from tests.ui.fitting import SMALL_LAPTOP, assert_fits

LONG_NAMES = (
    "Bernadette Marguerite Gwendolyn Josephine Rosemary Wilhelmina "
    "Antoinette Geraldine Jacqueline Christina Margaret Elizabeth"
)
MESSAGE = "Table 3 closes from round 4, so Ben Okafor is kept at Table 2 instead."


def live(she, club, **rules):
    night = start_night(club, rules=Rules(**rules)).id
    tables.shuffle(club, night, seed=1)
    for done in range(19):
        tables.record_winners(club, Spot(night, *divmod(done, 3)), [0])
    she.start(club)


def start(she, club):
    start_night(club)
    she.start(club).press("Alt+2")


def seating(she, club):
    start(she, club)
    she.click("We're already seated")


def corrected(she, club, **rules):
    live(she, club, **rules)
    she.press("PgUp", "Right")


def timed(she, club):
    corrected(she, club, round_seconds=120)


def by_card(she, club):
    written = flipped(from_cards(played_through(bare_night(12), random.Random(1))), 3, 13)
    night = cards.set_entry(club, start_night(club).id, "cards").id
    for player in written.players:
        cards.mark_card(club, night, player.person, 0, player.card)
    she.start(club).press("Alt+2")


def by_tally(she, club):
    live(she, club)
    she.click("More")
    she.menu("Enter from table tallies")


def by_totals(she, club):
    night = cards.set_entry(club, start_night(club).id, "totals").id
    cards.set_totals(club, night, {(who, "wins"): 11 for who in range(1, 13)})
    she.start(club).press("Alt+2")


def long_names(she, club):
    night = start_night(club, 0).id
    for name in LONG_NAMES.split():
        door.check_in_newcomer(club, night, f"{name} Featherstone", "member")
    tables.shuffle(club, night, seed=1)
    she.start(club)


WAYS = [long_names, start, seating, live, corrected, timed, by_card, by_tally, by_totals]


@pytest.mark.parametrize("way", WAYS)
def test_twelve_players_fit_a_small_laptop_with_a_message_showing(she, club, way):
    way(she, club)
    she.window.resize(*SMALL_LAPTOP)
    she.page.desk.say(MESSAGE, "warn")
    assert_fits(she)


def test_tables_and_lines_are_larger_on_a_large_screen(she, club):
    live(she, club)
    sizes = []
    for size in (SMALL_LAPTOP, (1920, 1080)):
        assert_fits(she, size)
        table = she.play.board.tile_box(0)
        sizes.append((table.width(), table.height(), she.play.leaders.rows.rowHeight(0)))
    assert all(large > 1.3 * small for small, large in zip(*sizes, strict=True))


def test_a_tally_sheet_turns_to_the_sets_that_are_being_typed(she, club):
    by_tally(she, club)
    assert_fits(she)
    grid = she.play.grid

    def rounds_in_view():
        boxes = {n: grid.visualRect(grid.model().index(n, 0)) for n in range(24)}
        return [n for n, box in boxes.items() if grid.viewport().rect().contains(box)]

    assert rounds_in_view() == list(range(12))
    she.click("Set 4")
    assert (grid.key, rounds_in_view()) == (18, list(range(12, 24)))
    she.press(*["Up"] * 7)
    assert (rounds_in_view(), she.find("Set 2").isChecked()) == (list(range(12)), True)
