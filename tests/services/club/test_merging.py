import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.services.club import clubs, members
from bunco_desk.services.club.merging import merge_people
from tests.support import NAMES, contents, night_file


def misspelled(day):
    seats = ["Anna Reyes", *NAMES[1:4]]
    players = [{"name": name, "paid": "0.00"} for name in seats]
    table = {"seats": seats, "winners": seats[::2], "buncos": seats[:1]}
    return night_file(date=day, host=seats[0], players=players, rounds=[[table]])


def test_a_merge_joins_results_and_money_is_remembered_and_can_be_undone(cli):
    cli.ok("import", cli.file(night_file()), cli.file(misspelled("2026-10-08")))
    with clubs.open_club(cli.path) as club:
        before = contents(club)
        merge_people(
            club, *(members.find_person(club, name) for name in ("Ana Reyes", "Anna Reyes"))
        )
        club.undo()
        assert contents(club) == before
        club.redo()
    best = cli.show("standings")[0]
    assert (best["name"], best["nights"], best["buncos"], best["winnings"]) == (
        "Ana Reyes",
        2,
        2,
        "23.00",
    )
    assert cli.show("money")["owed"]["Ana Reyes"] == "5.00"
    cli.ok("import", cli.file(misspelled("2026-11-12")))
    assert len(cli.show("members")) == 4
    cli.ok("check")


def test_two_who_played_the_same_night_are_not_merged(cli):
    cli.ok("import", cli.file(night_file()))
    with (
        clubs.open_club(cli.path) as club,
        pytest.raises(Refusal, match="both played on 10 Sep 2026"),
    ):
        merge_people(club, 1, 2)
