"""An envelope's ticks say what happened to the cash, and a slip on one loses nothing."""

import pytest
from PySide6.QtWidgets import QCheckBox

from bunco_desk.domain.model.pot import ROUND_MONEY, Pot, Prize
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import cards, door, envelopes, prizes
from tests.services.bookkeeping.support import ANA, BEN, CLEO, held, payouts
from tests.support import start_night
from tests.ui.night.test_prizes_fit import open_prizes, type_in

PRIZES = (Prize("Wins", "wins", amount=3500), Prize("Buncos", "buncos", amount=2500))


@pytest.fixture
def night(club):
    """Ana shares the wins with Ben, for $17, and the buncos with Cleo, for $12."""
    night = start_night(club, 8, pot=Pot(1000, prizes=PRIZES, split_unit=ROUND_MONEY)).id
    type_in(club, night, wins=[14, 14, 12, 12, 11, 11, 11, 11], buncos=[2, 0, 2])
    return night


def finish_with_a_debt_kept_back(club, night):
    door.mark_paid(club, night, ANA, paid=False)
    envelopes.keep_back(club, night, ANA)
    prizes.finish_night(club, night)


def tick(she, name):
    (box,) = (box for box in she.step.findChildren(QCheckBox, name) if box.isVisible())
    return box


def click(she, name):
    box = tick(she, name)
    she.click_at(box, box.rect().adjusted(0, 0, 20 - box.width(), 0).center())


@pytest.mark.parametrize("job", ["Handed over", "Keep back"])
def test_a_tick_that_could_not_be_put_back_asks_before_it_comes_off(she, club, night, job):
    finish_with_a_debt_kept_back(club, night)
    cards.set_totals(club, night, {(CLEO, "buncos"): 3})
    prizes.settle(club, night, [1])
    prizes.set_handed_over(club, night, CLEO, True)
    before = books.club_books(club)
    assert (held(club), before.owed) == ({"Cash box": 900}, {ANA: 1200})
    open_prizes(she, club, night)
    click(she, f"{job} {ANA}")
    assert "ticking it again would not put the books back" in she.reads()
    she.press("Esc")
    assert (books.club_books(she.club), tick(she, f"{job} {ANA}").isChecked()) == (before, True)
    click(she, f"{job} {ANA}")
    she.click("Take the tick off")
    assert held(she.club) == {"Cash box": {"Handed over": 1600, "Keep back": -100}[job]}


@pytest.mark.parametrize("job", ["Handed over", "Keep back"])
def test_any_other_tick_comes_off_and_goes_back_unasked(she, club, night, job):
    finish_with_a_debt_kept_back(club, night)
    before = books.club_books(club)
    open_prizes(she, club, night)
    click(she, f"{job} {ANA}")
    assert (she.front, books.club_books(she.club).owed) == (she.window, {ANA: 1000})
    click(she, f"{job} {ANA}")
    assert books.club_books(she.club) == before


@pytest.mark.parametrize("took_it", [False, True])
def test_the_envelope_of_someone_who_left_early_waits(she, club, took_it):
    night = start_night(club, 4, pot=Pot(2000, prizes=PRIZES)).id
    she.start(club).click("Seat them")
    she.click("Shuffle")
    she.click("More")
    she.menu("Someone left early")
    she.choose("Who?", "Ana")
    she.choose("First round missed", "Round 19")
    she.click_at(she.front.confirm, she.front.confirm.rect().center())
    type_in(she.club, night, wins=[9, 14, 12, 12], buncos=[2, 0, 0, 0], babies=[0] * 4)
    prizes.set_handed_over(she.club, night, BEN, True)
    she.page.desk.refresh()
    she.click("Prizes")
    she.click("Envelopes")
    assert "Left early" in she.reads()
    assert [tick(she, f"Handed over {who}").isChecked() for who in (ANA, BEN)] == [False, True]
    if took_it:
        click(she, f"Handed over {ANA}")
    she.click("Finish the night")
    assert ("still due: Ana Reyes" in she.reads()) != took_it
    prizes.finish_night(she.club, night)
    assert ((ANA, 2500) in payouts(she.club)) == took_it


def test_a_tie_that_is_rounded_down_says_where_the_odd_money_goes(she, club, night):
    open_prizes(she, club, night)
    assert "$17 each\n$1 to the kitty" in she.reads()


@pytest.mark.parametrize("is_finished", [False, True])
def test_what_is_kept_back_is_not_counted_as_in_the_envelopes(she, club, night, is_finished):
    door.mark_paid(club, night, ANA, paid=False)
    envelopes.keep_back(club, night, ANA)
    if is_finished:
        prizes.finish_night(club, night)
    open_prizes(she, club, night)
    assert she.step.sums.text() == (
        "$48 in envelopes + $10 kept back + $22 left for the kitty = $80 pot"
    )
