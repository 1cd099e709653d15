"""History moves no money twice, and lives on with everything else that the club does."""

import json
from datetime import date

import pytest

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members, merging
from bunco_desk.services.night import door, nights
from tests.exchange.sheets.workbooks import WHOLE_CLUB, workbook
from tests.support import under_a_memory_cap

ANSWERS = ("--day", "third Thursday", "--dues", "5")


@pytest.fixture
def moved_in(cli):
    cli.ok("import", workbook(cli.folder, WHOLE_CLUB), *ANSWERS)
    return cli


def winnings(cli):
    return {
        row["name"]: row["winnings"] for row in cli.show("standings") if row["winnings"] != "0.00"
    }


def test_the_command_asks_each_fact_once_and_ends_with_her_totals(cli):
    path = workbook(cli.folder, WHOLE_CLUB)
    refused = cli.run("import", path)
    assert (refused.status, refused.err.count('--day "'), refused.err.count("--dues")) == (1, 1, 1)
    result = cli.ok("import", path, *ANSWERS)
    assert "Mae Sato's wins: 25 here, but 26 on the sheet. See Standings!B3" in result.err
    assert "Bank's balance: 232.50, as in Checkbook!F4" in result.out
    money = cli.show("money")
    assert (money["held"], money["kitty"]) == ("232.50", "237.50")
    assert money["owed"] == {"Noor Haddad": "10.00", "Opal Finch": "-5.00"}
    cli.ok("check")


def test_old_prizes_go_with_a_night_file_and_a_merge(moved_in):
    path = moved_in.folder / "night.json"
    moved_in.ok("export", path, "--night", "2026-01-15")
    assert [player.get("won") for player in json.loads(path.read_text("utf-8"))["players"]].count(
        "10.00"
    ) == 2
    other = moved_in.other_club()
    other.ok("import", path)
    assert (winnings(other), other.show("money")["held"]) == (
        {"Mae Sato": "10.00", "Opal Finch": "10.00"},
        "0.00",
    )
    with clubs.open_club(moved_in.path) as club:
        merging.merge_people(
            club, members.add_person(club, "Mae Lund").id, members.find_person(club, "Mae Sato")
        )
    assert winnings(moved_in) == {"Mae Lund": "20.00", "Opal Finch": "20.00"}


def test_what_was_paid_ahead_pays_the_next_night(moved_in):
    with clubs.open_club(moved_in.path) as club:
        opal, night = (
            members.find_person(club, "Opal Finch"),
            nights.create_night(club, date.today()),
        )
        door.check_in(club, night.id, opal)
        assert books.balance_of(club, opal) == 0
    assert moved_in.show("money")["held"] == "232.50"
    moved_in.ok("check")
    moved_in.ok("export", moved_in.folder / "audit.zip", "--season", "all")


def test_a_newer_grid_of_dues_is_a_correction(moved_in):
    newer = workbook(moved_in.folder, WHOLE_CLUB["Dues"].replace("x|||10", "x|x||5"), "dues.xlsx")
    assert "another amount for Noor Haddad" in moved_in.run("import", newer, "--dues", "5").err
    moved_in.ok("import", newer, "--dues", "5", "--replace")
    assert moved_in.show("money")["owed"] == {"Noor Haddad": "5.00", "Opal Finch": "-5.00"}


def test_a_command_can_point_and_leave_a_tab_out(cli):
    tabs = {
        "Jan": "1/15/2026\nGal|Victories\nMae Sato|14\nKit Lund|10",
        "Steps": "Name|Mon|Tue\nMae Sato|900|800",
    }
    path = workbook(cli.folder, tabs)
    assert '--cells "Jan!B3:B4=MEANING"' in cli.run("import", path).err
    cli.ok("import", path, "--cells", "Jan!B3:B4=wins", "--cells", "Steps=nothing")
    assert [row["wins"] for row in cli.show("standings")] == [14, 10]
    assert "names no cells" in cli.run("import", path, "--cells", "Jan!B=wins").err


def test_a_list_that_differs_changes_nothing_until_it_is_taken(moved_in):
    path = workbook(
        moved_in.folder, "Name|Phone|Status\nMae Sato|555-010-0177\nOpal Finch||Deceased"
    )
    before = moved_in.show("members")
    assert "--update" in moved_in.ok("import", path).err
    assert moved_in.show("members") == before
    moved_in.ok("import", path, "--update")
    people = {person["name"]: person for person in moved_in.show("members")}
    assert (people["Mae Sato"]["phone"], people["Opal Finch"]["archived"]) == ("555-010-0177", True)


def test_a_drawn_sheet_of_ten_thousand_rows_is_read_under_the_memory_cap(cli):
    lines = ["Date,Name,Wins,Prize"]
    for night in range(500):
        day = date.fromordinal(date(2010, 1, 7).toordinal() + 7 * night)
        lines += (f"{day},Ann{chr(97 + n)} Lee,{n},{5 * (n == 19)}" for n in range(20))
    path = cli.folder / "long.csv"
    path.write_text("\n".join(lines), "utf-8")
    result = under_a_memory_cap("import", cli.path, path, "--dry-run")
    assert (result.returncode, result.stdout.count("imported, with 20 players")) == (0, 500)


def _bring(cli, tabs, *flags):
    rows = {name: text.replace(";", "\n") for name, text in tabs.items()}
    return cli.run("import", workbook(cli.folder, rows), *flags)


def test_a_grid_that_gains_an_earlier_month_charges_nobody_twice(cli):
    _bring(cli, {"Dues 2025": "Name|Feb|Mar;Mae Sato|x|15;June Park|x"}, *ANSWERS)
    longer = {"Dues 2025": "Name|Jan|Feb|Mar;Mae Sato|x|x|15;June Park|x|x"}
    assert _bring(cli, longer, *ANSWERS).status == 0
    assert cli.show("money")["owed"] == {"June Park": "5.00", "Mae Sato": "-10.00"}
    _bring(cli, {"Dues 2025": "Name|Apr|May;Mae Sato|x|x;June Park|x"}, *ANSWERS)
    assert cli.show("money")["owed"]["June Park"] == "10.00"


def test_two_tabs_can_have_the_same_months_for_other_people(cli):
    tabs = {"Dues 2025": "Name|Feb|Mar;Mae Sato|x", "More dues 2025": "Name|Feb|Mar;June Park|x"}
    assert _bring(cli, tabs, *ANSWERS).status == 0
    assert cli.show("money")["owed"] == {"June Park": "5.00", "Mae Sato": "5.00"}


def test_a_prize_that_goes_to_someone_else_is_a_correction(cli):
    _bring(cli, {"1-15-2026": "Name|Wins|Prize;Mae Sato|14|20;June Park|10"})
    mended = {"1-15-2026": "Name|Wins|Prize;Mae Sato|14;June Park|10|20"}
    assert "with other prizes" in _bring(cli, mended).err
    assert _bring(cli, mended, "--replace").status == 0
    assert winnings(cli) == {"June Park": "20.00"}


def test_pointing_at_one_persons_figures_stays_on_its_own_tab(cli):
    tabs = {
        "1-15-2026": "Name|Wins|Losses;Mae Sato|14|10;June Park|10|14;Kit Lund|9|15",
        "2-19-2026": "Name|Wins|Losses;Mae Sato|11|13;Kit Lund|13|11;June Park|8|16",
    }
    assert _bring(cli, tabs, "--cells", "1-15-2026!B3:C3=nothing").status == 0
    wins = {row["name"]: row["wins"] for row in cli.show("standings")}
    assert wins == {"Mae Sato": 25, "Kit Lund": 22, "June Park": 8}


_NIGHT = "Name|Wins|Prize;Mae Sato|14|25;June Park|10|5"
_NAMED = _NIGHT + ";;Most wins: Mae $20;Traveler: Mae & June $10"


def _prizes(cli):
    night = cli.show("night", "2026-01-15")
    assert set(night["money"].values()) == {"0.00"}
    return [(prize["name"], prize["paid_to"]) for prize in night["prizes"]]


@pytest.mark.parametrize(
    "way", [("season.xlsx", "--season", "all"), ("night.json", "--night", "2026-01-15")]
)
def test_past_prizes_are_shown_by_name_and_survive_a_round_trip(cli, way):
    _bring(cli, {"1-15-2026": _NAMED})
    other, path = cli.other_club(), cli.folder / way[0]
    cli.ok("export", path, *way[1:])
    for club in (other, other, cli):
        club.ok("import", path)
        assert _prizes(club) == [
            ("Most wins", {"Mae Sato": "20.00"}),
            ("Traveler", {"Mae Sato": "5.00", "June Park": "5.00"}),
        ]
        assert winnings(club) == {"Mae Sato": "25.00", "June Park": "5.00"}
        assert club.show("ledger") == []
        club.ok("check")


def test_a_later_sheet_can_name_the_prizes_and_a_bare_one_leaves_the_names(cli):
    _bring(cli, {"1-15-2026": _NIGHT})
    assert _prizes(cli) == [("Prizes", {"Mae Sato": "25.00"}), ("Prizes", {"June Park": "5.00"})]
    for sheet in (_NAMED, _NIGHT):
        assert _bring(cli, {"1-15-2026": sheet}).status == 0
        assert [name for name, _ in _prizes(cli)] == ["Most wins", "Traveler"]
