"""A hurried secretary's slips on Play do no harm, and what follows from a change is said."""

from types import SimpleNamespace

import pytest

from bunco_desk.domain.game.seating import follows, propose
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.night import door, tables
from bunco_desk.services.night.tables import Spot
from bunco_desk.ui.room import show
from tests.support import start_night


@pytest.fixture
def after(she, club):
    """Open a night in which the left side has won at so many tables, three to a round."""

    def play(results, headcount=12, **rules):
        night = start_night(club, headcount, rules=Rules(**rules)).id
        tables.shuffle(club, night, seed=1)
        for done in range(results):
            tables.record_winners(club, Spot(night, *divmod(done, 3)), [0])
        she.start(club).press("Alt+2")
        return she.play

    return play


def place(she):
    return she.play.entry.index, she.play.entry.number


def correct(she, index):
    she.click_at(she.play.strip, she.play.strip.box(index).center())
    she.press("Right")


def people(seated):
    return [set(table.people) for table in seated]


def test_after_a_correction_the_arrows_go_on_with_the_round_in_play(she, after):
    after(19)
    correct(she, 4)
    corrected = she.night.rounds[:6]
    assert (corrected[4][0].sides[1].won, place(she)) == (True, (6, 1))
    she.press("Right", "Right")
    assert (she.night.rounds[:6], place(she)) == (corrected, (7, 0))


def test_an_arrow_asks_in_a_past_round_that_was_left_in_view(she, after):
    after(7)
    she.press("Home", "Q")
    marked = she.night.rounds
    she.press("Right")
    assert "This is still round 1, and round 3 is being played" in she.reads()
    she.press("Escape")
    assert she.night.rounds == marked
    she.press("Right")
    she.click("Change who won")
    assert (she.night.rounds[0][0].sides[1].won, place(she)) == (True, (2, 1))


def test_in_a_night_that_is_played_out_a_correction_stays_on_its_table(she, after):
    after(6, sets=1, targets=(1, 2))
    she.press("Home", "Right", "Right")
    assert [table.sides[1].won for table in she.night.rounds[0]] == [True, False, False]


def test_backspace_takes_back_results_and_marks_in_the_order_entered(she, after):
    after(2)
    states = []
    for key in ("Q", "Left", "E", "Right"):
        states.append((she.night.rounds, place(she)))
        she.press(key)
    for state in reversed(states):
        she.press("Backspace")
        assert (she.night.rounds, place(she)) == state
    assert "Taken back" in she.reads()


def test_backspace_after_a_correction_puts_the_old_result_back(she, after):
    after(7)
    before = she.night.rounds
    correct(she, 0)
    she.press("Backspace")
    assert (she.night.rounds, place(she)) == (before, (0, 0))


def test_backspace_reaches_a_result_from_before_the_page_was_opened(she, after):
    after(3)
    she.press("Backspace")
    assert [table.decided for table in she.night.rounds[0]] == [True, True, False]
    assert place(she) == (0, 2)
    she.press("Home", "Backspace", "Backspace")
    assert [table.decided for table in she.night.rounds[0]] == [False, True, False]
    assert "nothing here to take back" in she.reads()


@pytest.mark.parametrize("stays", [True, False])
def test_a_correction_seats_the_unplayed_round_anew_unless_they_stay(she, after, stays):
    play = after(6)
    sat = play.entry.tables
    correct(she, 1)
    assert "Round 2 is corrected, and round 3 is seated anew" in she.reads()
    she.click("They stay where they sat" if stays else "Use the new seats")
    assert (play.entry.tables == sat, play.strip.strays) == (stays, set())
    assert "is corrected" not in she.reads()
    she.press("Left")
    assert she.night.rounds[2][0].decided


def test_a_round_under_way_can_be_cleared_and_seated_anew(she, after):
    play = after(7)
    correct(she, 1)
    she.click("Clear it and seat anew")
    assert (len(she.night.rounds), play.entry.tables) == (2, propose(she.night, 2))


def test_she_says_who_really_sat_where_and_the_unplayed_round_follows(she, after):
    play = after(6)
    unplayed = play.entry.tables
    correct(she, 0)
    assert "Round 1 is corrected. Round 2 stays as played." in she.reads()
    assert not follows(she.night, 1)
    she.click("Say who sat where")
    she.press("Return")
    assert follows(she.night, 1) and all(table.sides[0].won for table in she.night.rounds[1])
    assert people(play.entry.tables) == people(propose(she.night, 2)) != people(unplayed)
    assert (place(she), play.strip.strays) == ((2, 0), set())


def test_or_that_they_did_sit_as_entered(she, after):
    play = after(7)
    later = she.night.rounds[1:]
    correct(she, 0)
    she.click("They did sit as entered")
    assert (she.night.rounds[1:], play.strip.strays, place(she)) == (later, set(), (2, 1))


@pytest.mark.parametrize("rounds_played", [0, 1])
def test_a_pinned_player_whose_table_closes_is_named(she, club, rounds_played):
    night = start_night(club, 9).id
    door.pin_player(club, night, 2, 2, True)
    tables.shuffle(club, night, seed=1)
    she.start(club).press(*["Left"] * 3 * rounds_played)
    she.click("More")
    she.menu("Someone left early")
    she.choose("Who?", "Ana")
    she.click_at(she.front.confirm, she.front.confirm.rect().center())
    said = f"Table 3 closes from round {rounds_played + 1}, so Ben Okafor is kept at Table 2"
    assert said in she.reads()
    assert 2 in she.play.entry.tables[1].seats
    she.press("Left")
    assert (said in she.reads()) == bool(rounds_played)


@pytest.fixture
def now(monkeypatch):
    seconds = [1000.0]
    monkeypatch.setattr(show, "time", SimpleNamespace(monotonic=lambda: seconds[0]))
    return seconds


def test_the_clock_is_seen_and_worked_in_the_roll_scorer(she, after, now):
    after(0, round_seconds=120)
    she.press("O", "F8")
    now[0] += 45
    she.wait_to_read("1:15")
    she.type("123")
    she.press("F8")
    assert she.find("Start (F8)") and not she.page.bar.room.is_running
    she.click("Start (F8)")
    now[0] += 80
    she.wait_to_read("Time's up")
    she.type("b")
    assert she.night.rounds[0][0].decided


def test_the_scorer_brings_no_clock_to_a_night_without_one(she, after):
    after(0)
    she.press("O", "Escape")
    assert not she.page.bar.isVisible()


def test_time_left_over_does_not_run_on_into_the_next_round(she, after, now):
    after(0, round_seconds=120)
    room = she.page.bar.room
    she.press("F8")
    now[0] += 45
    she.press("Left", "Left", "Left")
    assert (room.clock, room.is_running) == ("2:00", False)


def test_a_clock_started_after_the_bell_is_the_next_rounds_and_runs_on(she, after, now):
    after(0, round_seconds=120)
    room = she.page.bar.room
    she.press("F8")
    now[0] += 121
    she.wait_to_read("Bell!")
    she.press("F8")
    now[0] += 10
    she.press("Left", "Left", "Left")
    assert (room.clock, room.is_running) == ("1:50", True)
    she.press("Left", "Left", "Left")
    assert (room.clock, room.is_running) == ("2:00", False)
