from dataclasses import replace
from datetime import date, timedelta

import pytest
from PySide6.QtCore import QPoint

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.rules import Rules
from bunco_desk.exchange.imports import import_files
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import nights, tables
from bunco_desk.ui.kit import local
from tests.support import CASES, start_night


@pytest.fixture
def played(she, club):
    """One round: Ana and Cleo win, Ana and Ben have a bunco, and Dev a baby."""

    def play(pot=None):
        night = start_night(club, 4, rules=Rules(sets=1, targets=(6,)), pot=pot)
        spot = tables.Spot(night.id, 0, 0)
        for place in range(4):
            tables.put_in_seat(club, spot, place, place + 1)
        for person, mark in ((1, "buncos"), (2, "buncos"), (4, "babies")):
            tables.add_mark(club, spot, person, mark)
        tables.record_winners(club, spot, [0])
        she.start(club)

    return play


def awards(she):
    return [outcome.award for outcome in outcomes(she.night)]


def test_the_open_traveler_blocks_finishing_and_a_tie_can_be_rolled_off(she, played):
    played()
    assert "$17 in envelopes + $3 to decide = $20 pot" in she.reads()
    she.click("Finish the night")
    assert "Say who won Traveler first" in she.reads()
    she.press("Return")
    she.click("Roll-off…")
    she.choose("Winner", "Cleo")
    she.click("That's the winner")
    assert (awards(she)[0], awards(she)[3]) == (((3, 700),), ((2, 300),))
    she.click("Split")
    assert awards(she)[0] == ((1, 350), (3, 350))


def test_giving_the_traveler_to_someone_else_adds_her_bunco(she, played):
    played()
    she.click("Someone else…")
    she.choose("Winner", "Dev")
    she.click("Add the bunco")
    assert she.night.rounds[0][0].buncos == (1, 2, 4)
    assert awards(she)[3] == ((4, 300),)


def test_envelopes_can_be_held_back_or_paid_differently(she, played):
    played()
    she.click("Ana Reyes")
    she.click("Envelopes")
    she.click("Handed over", nth=1)
    she.click("More for Ana Reyes")
    she.menu("Paid differently")
    she.fill("Amount, line 1", "3\n")
    she.click("Finish the night")
    after = books.club_books(she.club)
    assert (after.prizes_due, after.kitty, after.held) == (350, 50, 400)
    she.click("Handed over", nth=1)
    assert books.club_books(she.club) == replace(after, prizes_due=0, held=50)


def test_correcting_a_finished_night_shows_before_and_after(she, played):
    played()
    she.click("Ana Reyes")
    she.click("Finish the night")
    before = books.club_books(she.club)
    she.press("Alt+2", "Right")
    she.click("Correct it")
    assert "Most Wins was paid to Ana Reyes $3.50 and Cleo Marsh $3.50" in she.reads()
    assert "Now it would go to Ben Okafor $3.50 and Dev Rao $3.50" in she.reads()
    assert (she.night.finished, books.club_books(she.club)) == (True, before)
    she.click("Settle it")
    assert books.club_books(she.club) == replace(before, owed={1: 250, 3: 250}, prizes_due=500)
    she.press("Ctrl+Z")
    she.click("Let it stand")
    she.click("Who won")
    assert "Stands as paid" in she.reads()


def test_a_door_prize_is_drawn_from_those_who_won_nothing(she, played):
    prizes = (Prize("Wins", "wins", amount=200), Prize("Babies", "babies", amount=200))
    played(Pot(prizes=(*prizes, Prize("Door", "pick", gift="Candle"))))
    she.click("Draw a name…")
    she.click("Only those who have won nothing else")
    she.click("Draw")
    she.click("Done")
    assert awards(she)[2] == ((2, 0),)


def test_finishing_names_an_unwon_prize(she, played):
    played(Pot(prizes=(Prize("Even Steven", "even", amount=500),)))
    she.click("Finish the night")
    assert "Nobody won Even Steven" in she.reads()
    she.press("Return")
    assert she.night.finished


def test_a_night_is_redated_and_deleted_and_comes_back(she, played):
    played()
    she.click("More for this night")
    she.menu("Change the date")
    she.click("Yesterday")
    she.click("Change")
    assert len(she.rows("Dated with the night")) == sum(e.is_movement for e in she.night.ledger)
    she.click(f"Move it to {local.short_date(date.today() - timedelta(days=1))}")
    moved = she.night
    assert moved.date.toordinal() == moved.date.today().toordinal() - 1
    she.click("More for this night")
    she.menu("Delete")
    assert "goes down by $20" in she.reads()
    she.click("Delete the night")
    assert nights.all_nights(she.club) == []
    she.click("Undo")
    assert nights.night_of(she.club, moved.id) == moved


def test_a_half_typed_total_is_saved_when_she_clicks_on(she, played):
    played()
    she.open_row("Tonight's tally", 0, column=4)
    she.type("7")
    she.click("Door")
    assert she.night.player(1).babies == 7


def test_with_large_text_the_tally_and_the_prizes_take_turns(she, played):
    played()
    she.press("Ctrl+=", "Ctrl+=", "Ctrl+=")
    assert not she.step.tally.isVisible()
    she.click("The tally")
    she.click("Finish the night")
    assert she.find("Ana Reyes").isVisible()


def test_a_total_still_being_typed_counts_when_she_finishes(she, club):
    night = start_night(club, 4, rules=Rules(sets=1, targets=(6,)))
    tables.shuffle(club, night.id, 1)
    tables.record_winners(club, tables.Spot(night.id, 0, 0), [0])
    she.start(club).click("Prizes")
    she.click("Finish the night")
    she.click("Type the totals")
    she.type("1\n2")
    she.click("Finish the night")
    assert "totals yet" not in she.reads()
    assert [p.typed("babies") for p in she.night.players if p.typed("babies")] == [2]


def test_a_question_is_brought_into_view_and_answering_it_moves_on(she, club):
    import_files(club, [CASES / "nights" / "traveler-open.json"])
    she.start(club).press("Ctrl+=", "Ctrl+=", "Ctrl+=")
    she.click("Nights")
    she.click("Carry on")
    answer = she.window.focusWidget()
    assert answer.visibleRegion().boundingRect() == answer.rect()
    she.press("Return")
    assert she.window.focusWidget() is she.find("Finish the night")
    she.press("Ctrl+Z")
    toast = she.window.shell.toast
    corner = she.find("Finish the night").mapToGlobal(QPoint(9, 9))
    assert not toast.rect().contains(toast.mapFromGlobal(corner))


def test_finishing_turns_to_the_envelopes_and_does_no_more(she, played):
    played()
    she.click("Ana Reyes")
    she.double_click(she.find("Finish the night"))
    assert she.night.finished and not list(she.club.path.parent.glob("*.xlsx"))
    assert "The $20 in cash takes" in she.reads()
    she.click("Handed over")
    assert she.front is she.window and books.club_books(she.club).prizes_due
    she.click("Who won")
    assert she.step.tally.isVisible()
