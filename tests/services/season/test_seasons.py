from dataclasses import replace
from datetime import date, time, timedelta

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.seasons import Ranking, Season
from bunco_desk.domain.season.planning import monthly_dates
from bunco_desk.exchange.calendar_file import export_calendar
from bunco_desk.exchange.imports import import_files
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning, season_keeping, seasons
from tests.support import CASES, NAMES, night_file

SPRING = Season("Spring", date(2025, 9, 1), date(2026, 4, 15))


@pytest.fixture
def played(club):
    import_files(club, sorted(CASES.glob("season/*.json")))
    return club


def ranks(club, season):
    return [(row.rank, row.person.name) for row in seasons.season_standings(club, season)]


def test_a_season_keeps_its_own_dates_and_ranking_on_the_command_line_too(cli):
    cli.ok("import", *CASES.glob("season/*.json"))
    everything = cli.show("standings")
    with clubs.open_club(cli.path) as club:
        season_keeping.save_season(club, replace(SPRING, ranking=Ranking("winnings", min_nights=4)))
    shown = cli.show("standings")
    ranked = [row for row in shown if row["rank"]]
    assert {row["nights"] for row in ranked} == {4}
    assert ranked == sorted(ranked, key=lambda row: -float(row["winnings"]))
    assert cli.show("standings", "--rank-by", "wins", "--min-nights", "0") != shown
    assert cli.show("standings", "--season", "all") == everything
    assert cli.ok("show", "standings").err.count("is in no season") == 4


def test_seasons_do_not_overlap_and_can_be_repeated_for_other_years(played):
    summer = Season("2025-26", date(2025, 6, 1), date(2026, 5, 31))
    season_keeping.save_season(played, summer, for_other_years=True)
    assert [season.name for season in seasons.all_seasons(played)] == ["2025-26", "2026-27"]
    with pytest.raises(Refusal, match="overlap the season 2025-26"):
        season_keeping.save_season(played, SPRING)


def test_movement_is_against_the_standings_one_night_earlier(played):
    season = seasons.find_season(played)
    before = {name: rank for rank, name in ranks(played, season.until(date(2026, 6, 25)))}
    rows = [row for row in seasons.season_standings(played, season) if row.rank]
    assert [row.rank + row.moved for row in rows] == [before[row.person.name] for row in rows]
    assert any(row.moved for row in rows)
    assert seasons.race(played, season)[-1][1] == {row.person.id: row.rank for row in rows}


def test_awards_go_to_members_and_a_shared_one_is_paid_in_equal_parts(played):
    season, people = seasons.find_season(played), members.everyone(played)
    won = {
        a.name: sorted(people[p].name for p in a.winners)
        for a in seasons.season_awards(played, season)
    }
    assert (won["Champion"], won["Most buncos"], won["Most losses"]) == (
        ["Edie Ellery"],
        ["Bjørg Rao"],
        ["Lena MacLeod"],
    )
    assert won["Perfect attendance"] == [
        "Edie Ellery",
        "Ivy Novak",
        "Lena MacLeod",
        "Renée Fischer",
    ]
    kitty = books.club_books(played).kitty
    season_keeping.pay_award(played, season, "Perfect attendance", 1003)
    assert books.club_books(played).kitty == kitty - 1000
    with pytest.raises(Refusal, match="has been paid"):
        season_keeping.pay_award(played, season, "Perfect attendance", 100)


def test_in_a_club_that_rolls_off_a_tied_award_must_be_settled_before_closing(cli):
    cli.ok("import", cli.file(night_file()))
    with clubs.open_club(cli.path) as club:
        clubs.set_club_terms(club, Rules(), Pot(ties="roll_off"))
        season = seasons.find_season(club)
        with pytest.raises(Refusal, match="who won Most losses"):
            season_keeping.close_season(club, season)
        season_keeping.pick_award(club, season, "Most losses", [2])
        season_keeping.close_season(club, season)
        assert seasons.find_season(club).closed


def test_a_closed_season_ignores_later_changes_of_status(played):
    season_keeping.close_season(played, seasons.find_season(played))
    before = ranks(played, seasons.find_season(played))
    for person in list(members.everyone(played).values()):
        other = "sub" if person.role == "member" else "member"
        members.edit_person(played, replace(person, role=other, archived=True))
    assert ranks(played, seasons.find_season(played)) == before
    season_keeping.reopen_season(played, seasons.find_season(played))
    assert ranks(played, seasons.find_season(played))[0] == (1, "Opal Nguyen")


def test_dates_from_a_pattern():
    second_thursdays = monthly_dates(date(2026, 9, 11), date(2027, 1, 31), 1, 3, skipped=[12])
    assert list(map(str, second_thursdays)) == ["2026-10-08", "2026-11-12", "2027-01-14"]
    assert monthly_dates(date(2028, 2, 1), date(2028, 2, 29), -1, 1) == [date(2028, 2, 29)]


def test_planned_nights_rotate_hosts_follow_the_rules_and_make_a_calendar(club, tmp_path):
    members.add_people(club, [*NAMES[:2], "Cleo; of, course"])
    planning.set_co_host(club, nights.create_night(club, date(2020, 1, 1), host=1).id, 2)
    days = [date.today() + timedelta(days=30 * n) for n in range(1, 5)]
    planned = planning.plan_nights(club, days)
    assert [night.host for night in planned] == [3, 1, 2, 3]
    clubs.set_club_terms(club, Rules(sets=3), Pot())
    assert [nights.night_of(club, n.id).rules.sets for n in nights.all_nights(club)] == [
        4,
        3,
        3,
        3,
        3,
    ]
    export_calendar(club, tmp_path / "plan.ics", time(19))
    events = Calendar.from_ical((tmp_path / "plan.ics").read_bytes()).walk("VEVENT")
    assert [event.decoded("dtstart").date() for event in events] == days
    assert (events[0]["location"], len({event["uid"] for event in events})) == (
        "At Cleo; of, course's",
        4,
    )


def test_a_seasons_workbook_imported_into_an_empty_club_gives_the_same_counts(cli):
    odd = [{"name": "Total", "wins": 3, "losses": 2}, {"name": "Smith, Jo", "role": "guest"}]
    cli.ok(
        "import",
        *CASES.glob("season/*.json"),
        cli.file(night_file(players=odd, rounds=[], title="Extra")),
    )
    out, other = cli.folder / "season.xlsx", cli.other_club()
    cli.ok("export", out)
    assert not other.ok("import", out).err
    assert other.show("nights") == cli.show("nights")
    assert other.show("standings") == [row | {"winnings": "0.00"} for row in cli.show("standings")]
    assert "imported" not in cli.ok("import", out).out
    book = load_workbook(out)
    assert len(book["Leaderboard"]._charts) == 1
    assert next(book["Wins by night"].iter_rows(min_row=5, values_only=True))[-1] == 60
