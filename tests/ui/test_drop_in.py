"""A weekly game at a senior centre, where 40 are known and whoever turns up plays."""

import random
import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest
from openpyxl import load_workbook
from PySide6.QtWidgets import QAbstractButton, QApplication

from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.season.holidays import holiday_on
from bunco_desk.exchange.workbook.sheet import HEADER_ROW
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import door, nights
from bunco_desk.services.season import planning
from bunco_desk.services.season.drop_in import set_drop_in
from bunco_desk.ui.kit import local
from tests.support import NAMES
from tests.ui.fitting import SMALL_LAPTOP, misfits

FIRST_NAMES = (
    "Abe Alma Bert Billie Carl Cora Dale Dot Earl Edna Fay Floyd Gil Greta Hal Hazel Ida Irv Joyce "
    "Jules Karl Kay Leon Lois Mack Mavis Ned Nell Olive Otis Pearl Phil Ray Rita Sal Stan Ted Tess "
    "Vera Walt"
)
SURNAMES = ("Olsen", "Ortiz", "Quigley", "Nakamura", "Brandt", "Whitfield", "Dombrowski")
FACES = [f"{first} {SURNAMES[n % 7]}" for n, first in enumerate(FIRST_NAMES.split())]
STAYS, NEWCOMER, LAST_TO_JOIN = FACES[39], "Yolanda Pruitt", "Zeke Ferrand"
WEEKS = {
    date(2025, 9, 23): FACES[27:40],
    date(2025, 9, 30): [*FACES[10:17], *FACES[26:40], NEWCOMER],
    date(2025, 10, 7): [*FACES[14:20], *FACES[30:40], NEWCOMER, LAST_TO_JOIN],
}
PLACE = "Elm Street Center, Room 2"


@pytest.fixture
def group(club):
    members.add_people(club, FACES)
    set_drop_in(club, True)
    return club


def in_view(she):
    """Return the words of every label, button and open menu."""
    buttons = [b.text() for b in she.front.findChildren(QAbstractButton) if b.isVisible()]
    menu = QApplication.activePopupWidget()
    return "\n".join([she.reads(), *buttons, *(a.text() for a in (menu.actions() if menu else ()))])


def speaks_of_hosts_or_subs(she):
    return re.findall(r"(?i).*\b(?:host|sub).*", in_view(she))


def on_the_tiles(she):
    people = members.everyone(she.club)
    return [people[person].name for person in she.step.tiles.people]


def open_tile_menu(she, name):
    number = on_the_tiles(she).index(name)
    she.step.tiles.go_to(number)
    she.click_tile(she.step.tiles, number, "menu")


def play_the_rounds(she, dice, wins, losses):
    she.click("Seat them")
    she.press("Return")
    for _ in range(she.night.rules.round_count):
        assert STAYS in she.play.board.describe(1)
        for number in range(-(-len(she.night.here) // 4)):
            side = dice.randrange(2)
            shown = she.play.board.describe(number).split(": ")[1].split(" against ")
            wins.update(shown[side].split(" and "))
            losses.update(shown[1 - side].split(" and "))
            she.press(("Left", "Right")[side])
    she.press("Return")


def test_three_weeks_give_the_attendance_and_standings_that_sums_give(she, home, cli):
    she.start()
    she.type("Tuesday Bunco\t")
    QApplication.clipboard().setText("\n".join(FACES))
    she.press("Ctrl+V")
    she.click("Whoever turns up")
    she.click("Start the club")
    pot = clubs.club_details(she.club).pot
    prizes = tuple(prize for prize in pot.prizes if prize.basis == "wins")
    she.window.shell.desk.do(clubs.set_club_terms, Rules(sets=1), replace(pot, prizes=prizes))

    dice, wins, losses, came, known = random.Random(29), Counter(), Counter(), Counter(), set(FACES)
    for day, arrivals in WEEKS.items():
        she.click("Nights")
        she.click("New night")
        assert not speaks_of_hosts_or_subs(she)
        she.type(f"{day}\n")
        assert on_the_tiles(she) == [*sorted(came), *sorted(known - set(came))]
        assert "Everyone's here" not in in_view(she)
        for name in arrivals:
            she.type(name if name not in known else name[: name.index(" ") + 2])
            assert not speaks_of_hosts_or_subs(she)
            she.press("Return")
        if not came:
            open_tile_menu(she, STAYS)
            she.menu("Keep at a table")
            she.choose("Table", "Table 2")
            she.click("At every night from now on")
            she.click("Done")
        she.click("Those here have paid")
        paid = f"${5 * len(arrivals)}"
        assert f"{len(arrivals)} here" in she.reads()
        assert f"{paid} of {paid} paid" in she.reads()
        play_the_rounds(she, dice, wins, losses)
        she.click("Finish the night")
        she.click("Finish without them")
        assert she.night.finished
        came.update(arrivals)
        known.update(arrivals)

    she.click("Standings")
    assert "Ranked by win rate" in she.reads()
    assert "at least half of the nights (2 of 3)" in she.reads()
    score = {name: (Fraction(wins[name], wins[name] + losses[name]), wins[name]) for name in came}
    often = [name for name in came if came[name] >= 2]
    ranks = {name: 1 + sum(score[other] > score[name] for other in often) for name in often}
    assert {row[2]: (row[0], *row[3:7]) for row in she.rows("Leaderboard")} == {
        name: (
            *map(str, (ranks.get(name, ""), came[name], wins[name], losses[name])),
            f"{float(score[name][0]):.1%}",
        )
        for name in came
    }

    she.click("Awards")
    faithful = next(line for line in she.reads().splitlines() if "since first coming" in line)
    assert faithful.endswith("every night since first coming")
    first, second, third = map(set, WEEKS.values())
    september = [2, len(first) + len(second), len(first | second), len(first | second)]
    october = [1, len(third), len(third), len(third - first - second)]
    in_all = [3, came.total(), len(came), len(came)]
    months = [["September 2025", *september], ["October 2025", *october], ["In all", *in_all]]
    she.click("Attendance")
    assert she.rows("Attendance by month") == [list(map(str, month)) for month in months]

    she.click("Export to Excel")
    book = load_workbook(home / "clubs" / "Tuesday Bunco 2025.xlsx")

    def rows(sheet):
        return list(map(list, book[sheet].iter_rows(min_row=HEADER_ROW + 1, values_only=True)))

    assert rows("Attendance") == months
    assert {row[1]: row[0] for row in rows("Leaderboard") if row[0]} == ranks
    assert "Hosts" not in book.sheetnames
    perfect = next(row[1] for row in rows("Awards") if row[0] == "Perfect attendance")
    assert {name for name in came if name in perfect} == second & third
    assert NEWCOMER in perfect

    cli.path = she.club.path
    she.close()
    keys = "month", "nights", "visits", "people", "newcomers"
    assert cli.show("attendance") == [
        dict(zip(keys, month, strict=True))
        for month in (["2025-09", *september], ["2025-10", *october])
    ]


def test_the_door_puts_those_of_the_last_three_nights_first_and_no_tick_moves_a_tile(she, group):
    people = [members.find_person(group, name) for name in FACES]
    days = [date.today() - timedelta(weeks=weeks) for weeks in (4, 3, 2, 1)]
    for day, who in zip(days, (people[5], people[30], people[20], people[25]), strict=True):
        door.pay_for_tonight(group, nights.create_night(group, day).id, who)
    she.start(group).click("Nights")
    she.click("New night")
    she.press("Return")
    before = on_the_tiles(she)
    assert before[:4] == [FACES[20], FACES[25], FACES[30], FACES[0]]
    assert f"Last came {local.short_date(days[0])}" in " ".join(she.step.tiles.describe(8).split())
    she.click_tile(she.step.tiles, 8, "here")
    assert on_the_tiles(she) == before
    open_tile_menu(she, FACES[20])
    assert "Stands in for" not in in_view(she)
    she.press("Escape")


@pytest.mark.parametrize(("pattern", "weeks"), [("Every week", 1), ("Every other week", 2)])
def test_planning_goes_by_weeks_at_one_place_with_no_hosts(she, group, pattern, weeks):
    last = date.today() - timedelta(days=3)
    nights.create_night(group, last)
    she.start(group).window.resize(*SMALL_LAPTOP)
    she.click("Plan ahead")
    assert not speaks_of_hosts_or_subs(she)
    she.click("Plan the dates")
    she.choose("How often", pattern)
    she.fill("Place", PLACE)
    she.fill("To", f"{last + timedelta(weeks=12)}\t")
    assert not speaks_of_hosts_or_subs(she)
    assert not misfits(she.front)
    she.click("Add these nights")
    days = [last + timedelta(weeks=n) for n in range(weeks, 13, weeks)]
    planned = planning.upcoming(she.club)
    assert [night.date for night in planned] == [day for day in days if not holiday_on(day)]
    assert {(night.host, night.place) for night in planned} == {(None, PLACE)}
    assert {tuple(row[1:]) for row in she.rows("Nights ahead")} == {(PLACE, "1 pm")}

    she.click("Copy the reminder")
    assert QApplication.clipboard().text().endswith(f" at 1 at {PLACE}. $5.")
    for menu in ("Other messages", "Change the chosen night"):
        she.click(menu)
        assert not speaks_of_hosts_or_subs(she)
        she.press("Escape")
    she.click("Change the chosen night")
    she.menu("Change the usual time or place")
    she.fill("Place", "The annex\n")
    assert {row[1] for row in she.rows("Nights ahead")} == {"The annex"}


def test_the_choice_can_be_changed_and_a_club_of_the_same_people_sees_nothing_new(she, sample):
    def sees():
        she.click("Standings")
        standings = in_view(she)
        she.click("Nights")
        she.click("New night")
        asks_host = bool(speaks_of_hosts_or_subs(she))
        she.press("Escape")
        return "Attendance" in standings, asks_host

    def choose(kind):
        she.click("Club")
        she.click("Name and file")
        she.click(kind)

    she.start(sample)
    assert sees() == (False, True)
    choose("Whoever turns up")
    assert sees() == (True, False)
    she.click("Standings")
    she.click("Attendance")
    choose("The same people each time")
    assert sees() == (False, True)


def test_the_tabs_and_the_attendance_are_whole_in_large_text(she, sample):
    set_drop_in(sample, True)
    she.start(sample).window.resize(*SMALL_LAPTOP)
    she.press(*["Ctrl++"] * 4)
    she.click("Standings")
    assert "win rate" in she.reads()
    she.click("Attendance")
    assert [fault for fault in misfits(she.window) if "scrolls down" not in fault] == []


def test_anyone_in_any_club_can_be_given_a_table_for_every_night(she, club):
    members.add_people(club, NAMES)
    she.start(club).click("Members")
    she.click("Edit")
    she.click("Address, birthday and notes")
    she.choose("Always at", "Table 3")
    she.click("Done")
    assert "Always at Table 3" in she.reads()
    she.click("Nights")
    she.click("New night")
    she.press("Return")
    she.click("Everyone's here and paid")
    she.press("Return", "Return")
    for _ in range(4):
        assert NAMES[0] in she.play.board.describe(2)
        she.press("Left", "Right", "Left")


def test_nobody_is_offered_a_charge_for_missing_a_night(she, group):
    nights.create_night(group, date.today())
    she.start(group).click("Carry on")
    she.click("More for this night")
    assert "Other income and expenses" in in_view(she)
    assert "missed" not in in_view(she)
    QApplication.activePopupWidget().close()
