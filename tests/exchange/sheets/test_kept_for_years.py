"""A workbook that has been kept for years has nicknames, yearly dues and a kitty in a corner."""

from dataclasses import replace
from datetime import date

import pytest

from tests.exchange.sheets.test_drawn_sheets import FACTS, answered, figure, people, questions, read

ROSTER = (
    'Name|Goes by|Phone;Margaret "Peggy" Olsen||555-0101;'
    "Elizabeth Adams|Liz;Barbara (Barb) Nguyen;;3 regulars, 0 subs"
)
WHOLE = ['Margaret "Peggy" Olsen', "Elizabeth Adams", "Barbara (Barb) Nguyen"]
NIGHT = "January 15, 2026 - at Peggy's;Player|Wins|Prize|$;Peggy|14|Most wins|20;Liz|10;Barb N|9"


def test_nicknames_find_the_roster_and_a_home_names_the_host():
    reading = read({"Roster": ROSTER, "Scores": NIGHT})
    assert (questions(reading), list(people(reading.contents))) == ("", WHOLE)
    assert list(figure(reading.contents).values()) == [14, 10, 9]
    assert reading.contents.history.hosts == {date(2026, 1, 15): ['margaret "peggy" olsen']}
    assert not any("no amount" in note for note in reading.notes)


def test_a_first_name_that_the_roster_lacks_is_asked_about():
    tabs = {"Roster": ROSTER, "Scores": NIGHT.replace("Liz", "Lizz")}
    assert "“Lizz”, in Scores!A4, is not on the roster" in questions(read(tabs))
    assert list(people(answered(tabs, facts=replace(FACTS, who={"Lizz": WHOLE[1]})))) == WHOLE


@pytest.mark.parametrize(("paid", "owed"), [("10|10|5", [250, 250]), ("5|5|5", [0])])
def test_yearly_dues_of_a_couple_and_of_someone_who_joined_later(paid, owed):
    sheet = f"Dues;Who|2023-24|2024-25|2025-26;Tom & Linda Baker|{paid};Nina Foster|-|-|5;"
    sheet += "Kit Lund|5|5|-"
    (dues,) = answered(sheet).history.dues
    couple = dict(zip(["tom baker", "linda baker"], owed, strict=False))
    assert dues.owed == couple | {"nina foster": 0, "kit lund": 500}


def test_standings_are_compared_with_their_own_season():
    old, new = (
        f"{day};Name|Wins;Mae Sato|{wins};Kit Lund|9"
        for day, wins in (("5/14/26", 14), ("9/17/26", 11))
    )
    tabs = {"Old": old, "New": new, "Standings": "Name|Wins;Mae Sato|12;Kit Lund|9"}
    tabs["Standings"] += ";Opal Finch|0"
    tabs["New"] += ";Opal Finch|0"
    tabs["Old"] += ";Opal Finch|3"
    assert {total.nights for total in answered(tabs).history.wins} == {
        frozenset([date(2026, 9, 17)])
    }


def test_a_log_of_winners_and_total_columns_beside_the_last_night():
    contents = answered(
        {
            "Grid": "|2026-01-15||2026-02-19;Name|W|B|W|B|Total W|Total B;"
            "Mae Sato|14|2|11|1|25|3;Kit Lund|9|0|8|0|17|0",
            "Winners": "When|Hostess|Most Buncos ($15)|Most Wins ($10)|Door prize|Comments;"
            "1/15/26|Kit|Mae|Mae|Kit|snow!;2/19/26|Mae|Kit|Mae|Kit",
        }
    )
    assert list(people(contents)) == ["Mae Sato", "Kit Lund"]
    assert list(contents.history.won.values()) == [
        {"mae sato": (("Most Buncos", 1500), ("Most Wins", 1000))},
        {"kit lund": (("Most Buncos", 1500),), "mae sato": (("Most Wins", 1000),)},
    ]
    assert list(contents.history.hosts.values()) == [["kit lund"], ["mae sato"]]
    assert [total.value for total in contents.history.wins] == [25, 17]


def test_a_kitty_under_the_dues():
    contents = answered(
        "Dues 2025;Name|Sep|Oct;Mae Sato|x|x;Kit Lund|x;;;KITTY;Date|What|Amount;"
        "9/1/25|Starting cash|40;"
        "12/31/25|dues fall 2025|160;12/31/25|prizes Jan-Aug|-100;1/16/26|cookies|(12.50);"
        "|In the envelope|87.50"
    )
    book = contents.history.checkbook
    assert (book.opening, book.closing, list(people(contents))) == (
        4000,
        8750,
        ["Mae Sato", "Kit Lund"],
    )
    assert [line.what for line in book.lines] == ["dues fall 2025", "prizes Jan-Aug", "cookies"]


def test_she_can_say_that_her_balance_is_the_slip():
    sheet = "Date|Memo|In|Out|Balance;1/1/26|Balance forward|||85;1/20/26|Snacks||12|64"
    book = answered(
        sheet, kind="checkbook", facts=replace(FACTS, trusts_lines=True)
    ).history.checkbook
    assert (book.opening, [line.amount for line in book.lines], book.closing) == (
        8500,
        [-1200],
        6400,
    )


def test_prizes_on_a_date_with_no_results_are_pointed_out():
    tabs = {"Jan": "1/15/26;Name|Wins;Mae Sato|14", "Log": "Date|Most Wins ($10);1/15/25|Mae"}
    assert "15 Jan 2025 has prizes and no results" in " ".join(read(tabs).notes)


def test_an_opening_balance_that_is_only_worked_out_is_pointed_out():
    reading = read("Date|Memo|In|Out|Balance;1/16/26|Dues|60;1/20/26|Dice||10|75", kind="checkbook")
    assert "leaves 25.00 from before its first line" in " ".join(reading.notes)


@pytest.mark.parametrize("kind", ["drawn", "dues"])
def test_a_list_of_yearly_dues_is_no_checkbook_and_names_who_owes(kind):
    sheet = "2025 Dues;Name|Paid?|Amount|Date|Notes;Mae Sato|x|30|1/8/25|cash;Kit Lund|NO;"
    reading = read(sheet + "June Park|half|15|7/9/25;TOTAL||45", replace(FACTS, dues=3000), kind)
    assert (questions(reading), reading.contents.history.checkbook) == ("", None)
    assert "Still owing: Kit Lund 30.00 and June Park 15.00" in " ".join(reading.notes)


def test_a_note_can_say_whom_a_sub_played_for():
    tabs = {"Roster": "Name;Mae Sato;Kit Lund", "Jan": "1/15/26;Name|Wins|Notes;Kit|9|sub for Mae"}
    assert list(answered(tabs).history.stand_ins.values()) == ["mae sato"]
