import json
import random

import pytest
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.game.seating import follows
from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club import members
from bunco_desk.services.night import door, nights
from tests.support import CASES, DAY, bare_night, played_through, start_night


def case(name):
    players = json.loads((CASES / "nights" / f"{name}.json").read_text("utf-8"))["players"]
    return sorted(players, key=lambda player: player["name"])


@pytest.fixture
def from_paper(she, club):
    def begin(way, players=None, headcount=4, **rules):
        if players:
            members.add_people(club, [player["name"] for player in players])
            door.everyone_here_and_paid(club, nights.create_night(club, DAY).id)
        else:
            start_night(club, headcount, rules=Rules(**rules))
        she.start(club).click("Play")
        she.click("From paper")
        she.menu(way)

    return begin


def test_cards_are_typed_a_key_a_mark_and_the_wrong_one_is_found_and_fixed(she, from_paper):
    players = case("cards-one-wrong")
    from_paper("Enter from score cards", players)
    for number, player in enumerate(players):
        card = player["card"].translate(str.maketrans("WL", "10" if number % 2 else "wl"))
        she.type(f"{card}{player['buncos']}\n{player['babies']}\n")
    assert (
        "Set 3, 2s has 5 wins and 7 losses. Look at this card: Edie Novak. No prize" in she.reads()
    )
    assert she.rows("Cards")[2] == ["Edie Novak", "12", "12", "!"]
    she.open_row("Cards", 2)
    assert she.rows("Score card")[2][2] == "L ?"
    she.click("Make Edie's W")
    assert "Set 3, 2s" not in she.reads()
    assert tally(she.night)[3] == Tally(13, 11, 0, 5)


def test_twelve_players_totals_take_under_a_hundred_keys(she, from_paper):
    players = case("totals-only")
    from_paper("Enter totals only", players)
    for player in players:
        she.type(f"{player['wins']}\n{player['buncos']}\n{player['babies']}\n")
    assert she.keys_pressed < 100
    figures = ("name", "wins", "losses", "buncos", "babies")
    assert she.rows("Tonight's tally") == [[str(p[key]) for key in figures] for p in players]
    she.type("bea12\n")
    assert "145 wins and 143 losses" in she.reads()


def test_a_block_is_pasted_by_position_or_by_name(she, from_paper):
    from_paper("Enter totals only")
    QApplication.clipboard().setText("14\t2\t7\r\n10\t0\t5\r\n")
    she.press("Ctrl+V")
    QApplication.clipboard().setText("Player\tBuncos\tW\nRao, Dev\t1\t9\nCleo\t3\t15\nTotal\t4\t24")
    she.press("Ctrl+V")
    assert list(tally(she.night).values()) == [
        *(Tally(14, 10, 2, 7), Tally(10, 14, 0, 5), Tally(15, 9, 3), Tally(9, 15, 1))
    ]
    QApplication.clipboard().setText("Zed\t1")
    she.press("Ctrl+V")
    assert "Zed is not checked in" in she.reads()


def test_one_tables_whole_sheet_goes_in_before_the_next_and_cards_carry_on_from_it(she, from_paper):
    from_paper("Enter from table tallies", headcount=8, sets=1, targets=(1, 2, 3))
    she.type("a\nb\nc\nd\n1" + "a\ne\nb\nf\n2")
    she.click("Next table")
    she.type("e\nf\ng\nh\n1" + "c\ng\nd\nh\n1")
    assert [[t.winners for t in tables] for tables in she.night.rounds] == [
        [[1, 2], [5, 6]],
        [[2, 6], [3, 7]],
    ]
    she.click("More")
    she.menu("Enter from score cards")
    assert she.rows("Score card")[0][1:4] == ["W", "L", ""]
    she.type("w")
    she.click("More")
    she.menu("Enter totals only")
    assert she.rows("Tonight's tally")[:2] == [
        ["Ana Reyes", "2", "1", "–", "–"],
        ["Ben Okafor", "2", "0", "–", "–"],
    ]


@pytest.mark.parametrize("copies_every_name", [False, True])
def test_a_night_from_table_tallies(she, club, copies_every_name):
    real = played_through(bare_night(12, sets=1 if copies_every_name else 4), random.Random(3))
    night = start_night(club, rules=real.rules).id
    she.start(club).click("Play")
    she.click("From paper")
    she.menu("Enter from table tallies")
    letter = dict(enumerate("abcdefghijkl", 1))
    for number in range(3):
        for index, tables_played in enumerate(real.rounds):
            table = tables_played[number]
            paper = [seat for side in table.sides for seat in side.seats]
            line = [name[:1].lower() for name in she.rows("Table tally")[index][1:5]]
            pairs = [{letter[seat] for seat in side.seats} for side in table.sides]
            if copies_every_name or index == 0:
                she.type("".join(f"{letter[seat]}\n" for seat in paper))
            else:
                assert "It could be" in she.reads()
                # At the last table one name settles the other, and the result ends a name.
                for nth, known in enumerate(line[::2][: 2 - (number == 2)]):
                    (partner,) = next(pair for pair in pairs if known in pair) - {known}
                    she.type("\n" * nth + partner)
            first = she.rows("Table tally")[index][1][0].lower()
            she.type("1" if first in [letter[seat] for seat in table.winners] else "2")
        if number < 2:
            she.click("Next table")

    def sides(played):
        return [[{(frozenset(s.seats), s.won) for s in t.sides} for t in r] for r in played.rounds]

    entered = nights.night_of(club, night)
    assert sides(entered) == sides(real)
    assert all(follows(entered, index) for index in range(len(entered.rounds)))
    assert copies_every_name or she.keys_pressed < 270


def test_a_tally_line_is_mended_where_she_clicks_and_takes_points(she, club, from_paper):
    from_paper("Enter from table tallies", headcount=8, sets=1, targets=(1, 2))
    she.type("a\nb\nzed\n")
    assert ("Nobody here is called “zed”" in she.reads(), she.rows("Table tally")[0][4]) == (
        True,
        "",
    )
    she.press("Esc")
    she.type("c\nd\n1")
    she.open_row("Table tally", 0, 2)
    she.type("edie\n")
    assert she.rows("Table tally")[0][1:] == ["Ana", "Edie", "Cleo", "Dev", "1"]
    assert she.rows("Table tally")[1][1:] == ["Ana", "", "Edie", "", ""]
    she.click("More")
    she.menu("Keep points")
    she.open_row("Table tally", 1, 1)
    she.type("a\nf\ne\ng\n9\n21\n")
    assert she.rows("Table tally")[1][1:] == ["Ana", "Fran", "Edie", "Gwen", "9", "21", "2"]


def test_a_tally_never_guesses_partners_or_quietly_changes_another_table(she, from_paper):
    from_paper("Enter from table tallies", headcount=8, sets=1, targets=(1, 2))
    she.type("a\nb\nc\nd1" + "e\nf2")
    head = [tables[0] for tables in she.night.rounds]
    she.click("Next table")
    assert she.rows("Table tally")[0][1:5] == [""] * 4
    she.type("ana\n")
    assert "Ana Reyes is already at Head table in Set 1, 1s" in she.reads()
    she.type("e\nf1")
    assert she.rows("Table tally")[0][1:] == ["Edie", "Fran", "Gwen", "Hana", "1"]
    assert she.rows("Table tally")[1][1:5] == ["Cleo", "", "Dev", ""]
    assert [tables[0] for tables in she.night.rounds] == head
    she.press("Up")
    she.type("2")
    assert she.rows("Table tally")[0][-1] == "2"
    she.click("Prizes")
    for button in ("Finish the night", "Finish without them"):
        she.click(button)
    assert "Table 2 has no result for Set 1, 2s" in she.reads()
