"""The rules of a drop-in group, and of someone who always stays at one table."""

import random
import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.seasons import Ranking, Season, usual_ranking
from bunco_desk.domain.season.planning import next_in_step, weekly_dates
from bunco_desk.printing.gathering import read_gathering
from bunco_desk.services.club import clubs, members
from bunco_desk.services.club.merging import merge_people
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.night import calling_off, door, nights
from bunco_desk.services.season import planning, season_keeping, seasons
from bunco_desk.services.season.attendance import lately
from bunco_desk.services.season.drop_in import set_drop_in
from bunco_desk.services.season.setting_up import start_seasons_in
from tests.printing.papers import lines_of
from tests.support import DAY, NAMES, contents, played_through, start_fundraiser, start_night

ANA, BEN, CLEO, DEV, EDIE = NAMES[:5]


def bring(cli, day, **more):
    """Import a night. Each first name is given its wins, of 24 rounds."""
    details = {key: more.pop(key) for key in ("kind", "finished") if key in more}
    players = [
        {"name": name, "absent": True}
        if wins is None
        else {"name": name, "wins": wins, "losses": 24 - wins}
        for name, wins in more.items()
    ]
    night = {"format": "bunco-desk-night", "version": 1, "date": day, "players": players}
    cli.ok("import", cli.file(night | {"pot": {"prizes": []}} | details))


@pytest.fixture
def group(cli):
    cli.path = cli.folder / "group.bunco"
    cli.ok("new", "--name", "Tuesdays", "--drop-in")
    bring(cli, "2025-12-30", Ana=12, Old=12)
    bring(cli, "2026-01-06", Ana=12, Ben=14, Once=24, Late=None)
    bring(cli, "2026-01-13", Ana=12, Old=6, New=10)
    bring(cli, "2026-01-20", Ana=12, Ben=14, Old=6, New=10, Lapsed=3)
    bring(cli, "2026-01-24", Gala=12, Ana=12, kind="fundraiser")
    bring(cli, "2026-03-03", Ana=12, Old=6, New=10, Late=20)
    bring(cli, "2026-04-07", Ana=12, Unfinished=12, finished=False)
    return cli


def ranks(cli, *options):
    return [row["name"] for row in cli.show("standings", *options) if row["rank"]]


def test_attendance_counts_those_who_came_to_finished_club_nights(group):
    assert group.show("attendance") == [
        {"month": "2026-01", "nights": 3, "visits": 11, "people": 6, "newcomers": 4},
        {"month": "2026-03", "nights": 1, "visits": 4, "people": 4, "newcomers": 1},
    ]
    assert [month["newcomers"] for month in group.show("attendance", "--season", "2025")] == [2]
    assert len(group.show("attendance", "--season", "all")) == 3
    assert group.ok("show", "attendance").out.split()[-6:] == ["In", "all", "4", "15", "7", "5"]
    assert group.run("show", "attendance", "--season", "1999").status == 1
    assert group.run("show", "attendance", "--best", "2").status == 2


def test_any_club_has_attendance_even_with_no_night(cli):
    assert cli.show("attendance") == []
    bring(cli, "2026-09-10", Ana=12, Ben=12)
    assert [month["visits"] for month in cli.show("attendance")] == [2]


def test_a_rank_goes_by_win_rate_and_takes_half_of_the_nights(group):
    assert ranks(group) == ["Ben", "Ana", "New", "Old"]
    assert "at least half of the nights (2 of 4)" in group.ok("show", "standings").out
    assert ranks(group, "--min-nights", "1")[:2] == ["Once", "Late"]
    assert ranks(group, "--season", "all") == ["Ana", "New", "Old"]


def test_only_a_newcomer_who_came_back_is_excused_the_earlier_nights(group):
    with clubs.open_club(group.path) as club:
        champion, *_, perfect = seasons.season_awards(club, seasons.find_season(club))
        assert [members.person_of(club, who).name for who in perfect.winners] == ["Ana", "New"]
        assert champion.why == "58.3% of rounds won"


def test_changing_the_kind_leaves_past_seasons_and_a_ranking_of_the_clubs_own(group):
    with clubs.open_club(group.path) as club:
        own = Ranking("buncos", from_first_visit=True)
        season_keeping.save_season(club, replace(Season.of_year(2027), ranking=own))
        before = contents(club)
        set_drop_in(club, False, date(2026, 5, 1))
        rankings = [season.ranking for season in seasons.all_seasons(club)]
        assert rankings == [usual_ranking(True), Ranking(), Ranking("buncos")]
        club.undo()
        assert contents(club) == before
        assert clubs.club_details(club).drop_in


def test_changing_the_kind_leaves_a_champion_who_was_paid(group):
    with clubs.open_club(group.path) as club:
        season_keeping.pay_award(club, seasons.find_season(club), "Champion", 1000)
        before = seasons.season_awards(club, seasons.find_season(club))
        set_drop_in(club, False, date(2026, 5, 1))
        assert seasons.season_awards(club, seasons.find_season(club)) == before


def test_the_season_after_a_change_of_kind_ranks_as_the_new_kind(group):
    with clubs.open_club(group.path) as club:
        set_drop_in(club, False, date(2027, 1, 5))
        last = seasons.find_season(club)
        assert last.ranking == usual_ranking(True)
        assert seasons.season_after(club, last).ranking == Ranking()
        set_drop_in(club, True, date(2027, 1, 5))
        assert seasons.season_after(club, Season.of_year(2024)).ranking == usual_ranking(True)


def test_a_season_that_starts_in_another_month_ranks_as_the_group_does(club):
    set_drop_in(club, True)
    start_seasons_in(club, 9, DAY)
    assert seasons.season_on(club, DAY).ranking == usual_ranking(True)
    assert planning.season_for(club, [date(2027, 9, 7), date(2028, 5, 2)]).ranking == usual_ranking(
        True
    )


def test_a_latecomer_is_kept_and_paper_is_counted_for_those_who_come(club):
    members.add_people(club, (f"Face {number}" for number in range(28)))
    set_drop_in(club, True)
    night = start_night(club, 13)
    late = door.come_late(club, night.id, "Walt Ortiz", 0)
    assert members.person_of(club, late).role == "member"
    called_off = start_night(club, 20, DAY + timedelta(7))
    calling_off.cancel_night(club, called_off.id)
    following = nights.create_night(club, DAY + timedelta(14))
    assert lately(club, following.date).headcounts == [14]
    gathering = read_gathering(club, following)
    assert (gathering.headcount, gathering.players) == (14, [])
    assert len(read_gathering(club, following, with_recent_faces=True).players) == 14
    assert door.newcomer_role(club, nights.night_of(club, start_fundraiser(club))) == "guest"


def test_a_new_night_is_at_the_usual_place_and_one_elsewhere_stays_there(club):
    set_drop_in(club, True)
    members.add_people(club, NAMES)
    days = [date.today() + timedelta(weeks=weeks) for weeks in (1, 2, 3)]
    _, picnic = planning.plan_nights(club, days[:2], starts="13:00", place="Room 2")
    planning.set_time_and_place(club, picnic.id, "11:00", "The park")
    planning.set_usual_time_and_place(club, "13:30", "Room 5")
    nights.create_night(club, days[2])
    assert [(n.host, n.place, planning.starts_at(club, n)) for n in planning.upcoming(club)] == [
        (None, "Room 5", "13:30"),
        (None, "The park", "11:00"),
        (None, "Room 5", "13:30"),
    ]


def test_every_other_week_keeps_its_step_over_a_month_that_is_left_out():
    days = weekly_dates(date(2026, 6, 17), date(2026, 8, 18), 2, weekday=1, skipped=[7])
    assert days == [date(2026, 6, 23), date(2026, 8, 4), date(2026, 8, 18)]
    assert next_in_step(days[0], 2, date(2026, 7, 22)) == days[1]
    assert next_in_step(days[2], 2, date(2026, 7, 22)) == days[1]


def keep(club, name, table):
    person = members.person_of(club, members.find_person(club, name))
    return members.edit_person(club, replace(person, stays_at=table)).id


@pytest.mark.parametrize(("headcount", "table"), [(22, 4), (17, 4), (13, 3), (8, 1)])
def test_someone_who_cannot_move_stays_at_one_table_however_many_come(club, headcount, table):
    members.add_people(club, NAMES)
    ana = keep(club, ANA, 4)
    night = played_through(start_night(club, headcount), random.Random(headcount))
    assert all(ana in tables[table].seats for tables in night.rounds)


def test_a_pin_for_one_night_and_the_table_for_every_night_are_kept_apart(club):
    night = start_night(club).id
    ana, ben = keep(club, ANA, 1), keep(club, BEN, 1)
    door.pin_player(club, night, ben, 2, all_night=True)
    keep(club, ANA, 0), keep(club, BEN, 0)
    assert [nights.night_of(club, night).player(who).pin for who in (ana, ben)] == [0, 2]
    assert door.pin_at_every_night(club, night, ana, None).player(ana).pin is None
    later = start_night(club, day=DAY + timedelta(7))
    assert [later.player(who).pin for who in (ana, ben)] == [None, 0]


def test_a_ticket_holder_who_cannot_move_stays_at_the_table_that_was_given_out(club):
    night = start_fundraiser(club, NAMES)
    tickets.give_out_tables(club, night)
    ana = keep(club, ANA, 7)
    player = door.check_in(club, night, ana).player(ana)
    assert (player.pin, player.pin_all_night) == (player.table, True)
    assert player.table < 3


def test_a_table_keeps_four_and_a_merge_keeps_the_table(club):
    members.add_people(club, NAMES)
    ana, *_ = (keep(club, name, 0) for name in (ANA, BEN, CLEO, DEV))
    for table, words in ((0, "Head table is full: Ana Reyes"), (-2, "No night has")):
        with pytest.raises(Refusal, match=words):
            keep(club, EDIE, table)
    assert merge_people(club, members.find_person(club, EDIE), ana).stays_at == 0


def test_a_groups_paper_speaks_of_no_host(group):
    with clubs.open_club(group.path) as club:
        planning.plan_nights(club, [date.today() + timedelta(7)], starts="13:00", place="Room 2")

    def printed(sheet):
        group.ok("print", sheet, group.folder / "sheet.pdf")
        return " ".join(lines_of((group.folder / "sheet.pdf").read_bytes()))

    assert "Room 2" in printed("hosts")
    assert not re.findall(r"(?i)\bhost", printed("hosts") + printed("kit"))
