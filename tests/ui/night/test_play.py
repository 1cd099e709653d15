import pytest
from PySide6.QtTest import QTest

from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.night import door, tables
from tests.support import start_night
from tests.ui.fitting import assert_fits
from tests.ui.secretary import LEFT


@pytest.fixture
def seated(she, club):
    def seat(headcount=12, **rules):
        tables.shuffle(club, start_night(club, headcount, rules=Rules(**rules)).id, seed=1)
        return she.start(club).play

    return seat


def place(she):
    return she.play.entry.index, she.play.entry.number


def test_one_key_marks_a_bunco_or_a_baby_and_one_takes_it_back(she, seated):
    play = seated()
    seats = play.entry.table.seats
    she.type("qsrr")
    she.press("Backspace")
    assert (play.entry.table.buncos, play.entry.table.babies) == ((seats[0], seats[3]), (seats[1],))
    assert " or " in play.leaders.traveler.text()


def test_the_mouse_does_it_all_too(she, seated):
    play = seated()
    she.click_tile(play.board, 2, "buncos", 1)
    for number in (2, 0, 1):
        she.click_tile(play.board, number, "win", 1)
    last = she.night.rounds[0][2]
    assert (last.buncos, last.winners, place(she)) == (
        last.seats[1:2],
        list(last.seats[1::2]),
        (1, 0),
    )


def test_other_pairings_by_key_and_by_picking_the_two_who_won(she, seated):
    play = seated()
    a, b, _, d = first = play.entry.table.seats
    seen = set()
    for _ in range(3):
        she.press("P")
        seen.add(frozenset(play.entry.table.sides[0].seats))
    assert (len(seen), play.entry.table.seats) == (3, first)
    she.click_tile(play.board, 0, "seat", 0)
    she.click_tile(play.board, 0, "seat", 1)
    assert set(she.night.rounds[0][0].winners) == {a, b}
    assert d in she.night.rounds[0][0].seats


def test_dragging_or_picking_swaps_two_people(she, seated):
    play = seated()
    one, other = play.entry.tables[0].seats[0], play.entry.tables[2].seats[3]
    QTest.mousePress(play.board.viewport(), LEFT, pos=she.zone(play.board, 0, "seat", 0))
    QTest.mouseRelease(play.board.viewport(), LEFT, pos=she.zone(play.board, 2, "seat", 3))
    assert (play.entry.tables[0].seats[0], play.entry.tables[2].seats[3]) == (other, one)
    she.press("U", "Down", "Down", "K")
    assert (play.entry.tables[0].seats[0], play.entry.tables[2].seats[3]) == (one, other)


def test_a_room_that_is_already_seated_is_typed_by_first_letters(she, club):
    start_night(club, 7)
    she.start(club).click("Play")
    she.click("We're already seated")
    she.type("c\nf\n")
    she.press("Backspace")
    she.type("a\nb\nd\ngw\ne\nf\n")
    assert [table.seats for table in she.night.rounds[0]] == [(3, 1, 2, 4), (7, 5, 6, -1)]
    she.press("Left", "Left")
    assert place(she) == (1, 0)


def test_a_correction_keeps_later_rounds_and_marks_them(she, seated):
    play = seated()
    she.press(*["Left"] * 9)
    later = she.night.rounds[1:]
    she.click_at(play.strip, play.strip.box(0).center())
    she.press("Right")
    assert (she.night.rounds[1:], play.strip.strays, place(she)) == (later, {1}, (3, 0))
    she.press("Home")
    she.click("Back to round 4")
    assert place(she) == (3, 0)


def test_closing_mid_round_lands_on_the_same_table_with_undo_intact(she, seated, home):
    seated()
    she.press(*["Left"] * 4, "Down")
    she.close()
    assert place(she.start()) == (1, 2)
    path = she.club.path
    she.close()
    (home / "data" / "settings.json").write_text("{broken")
    she.start().window.open_club(path)
    she.settle()
    assert place(she) == (1, 1)
    assert she.find("Undo: Head table, round 2")
    she.press("Ctrl+Z", "Ctrl+Z")
    assert (place(she), she.night.rounds[0][2].decided) == ((0, 2), False)
    she.press("Ctrl+Y")
    assert she.night.rounds[0][2].decided


def test_a_large_room_is_reached_by_table_number(she, seated):
    seated(100)
    she.type("17")
    she.press("Left")
    assert she.night.rounds[0][16].decided
    assert place(she) == (0, 17)
    assert "Still missing: 1, 2" in she.reads()


def test_points_are_typed_like_a_winner_and_a_level_table_asks(she, seated):
    seated(8)
    she.click("More")
    she.menu("Keep points")
    she.type("9 23\n14-14\n")
    assert "level" in she.reads()
    she.press("Left")
    sides = [[(s.points, s.won) for s in table.sides] for table in she.night.rounds[0]]
    assert sides == [[(9, False), (23, True)], [(14, True), (14, False)]]


def test_without_partners_the_winners_are_picked(she, seated):
    seated(6, partners="none")
    she.type("ujj")
    assert [[bool(s.won) for s in t.sides] for t in she.night.rounds[0]] == [
        [True, False, True],
        [False, False, True],
    ]


def test_two_play_head_to_head(she, seated):
    seated(2)
    she.press("Left", "Left", "Right")
    assert sum(figures.wins for figures in tally(she.night).values()) == 3


def test_someone_resting_is_named_and_can_be_seated(she, seated):
    play = seated(5, extra_players="sit_out")
    (resting,) = play.entry.unseated()
    assert f"Sitting out: {play.entry.seat_name(resting)}" in she.reads()
    she.type(".")
    she.menu("Change who sits")
    she.choose("Seat 2", play.entry.full_name(resting))
    she.click("Done")
    assert play.entry.table.seats[1] == resting


def test_late_early_ghost_names_and_an_extra_set(she, seated):
    play = seated(7, sets=1, targets=(5, 6))
    she.click("More")
    she.menu("Name the ghosts")
    she.type("Casper\n")
    assert "Casper" in play.board.describe(1)
    she.press("Left", "Left")
    she.click("More")
    she.menu("Someone came late")
    she.fill("Name", "Zed")
    she.choose("Plays from", "Round 1")
    she.click("Give a seat")
    she.click("More")
    she.menu("Someone left early")
    she.choose("Who?", "Ana")
    she.click("Mark as left")
    she.press("Left", "Left")
    she.click("Extra set")
    assert "Round 3 of 4" in she.reads()
    played = {person: t.wins + t.losses for person, t in tally(she.night).items()}
    assert (played[1], played[8]) == (1, 2)


def test_the_scorer_plays_the_worked_round(she, seated):
    seats = seated(8, targets=(3,)).entry.table.seats
    she.type("o35133624666631255133132433511244231144")
    she.press("Backspace", "Backspace")
    assert "rolls again" in she.reads()
    for _ in range(3):
        she.click("Die 3")
    assert "Bunco! Three 3s: 21 points" in she.reads()
    assert "Bell!" in she.reads()
    she.press("Return")
    table = she.night.rounds[0][0]
    assert [side.points for side in table.sides] == [30, 6]
    assert (table.buncos, table.babies, place(she)) == (seats[:1], seats[1:2], (0, 1))


def test_the_scorer_stops_at_the_bell_rolls_off_and_takes_back_any_roll(she, seated):
    seated(8, targets=(3,), tie="roll_each")
    she.press("Down", "O")
    she.type("312124124")
    she.open_row("Rolls, newest first", 2)
    she.click("Take back")
    she.type("b")
    assert "roll-off" in she.reads()
    while not she.night.rounds[0][1].decided:
        she.press("Space")
    table = she.night.rounds[0][1]
    assert (len(table.rolls), [side.points for side in table.sides]) == (2, [0, 0])


def test_play_says_why_a_player_who_is_kept_at_a_table_does_not_move(she, club):
    night = start_night(club, 12).id
    door.pin_at_every_night(club, night, 1, 1)
    door.pin_player(club, night, 2, 2)  # for the first round only, which needs no word
    she.start(club).click("Play")
    she.click("Shuffle")
    she.press("Left", "Left", "Left")
    assert "Ana stays at Table 2 all night, win or lose." in she.reads().splitlines()
    assert_fits(she)
