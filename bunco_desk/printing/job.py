"""What a sheet is printed from. It holds only values, so it can be drawn on any thread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.names import search_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.room import Room, room_for
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.treasurer import Report
from bunco_desk.domain.season.awards import SeasonAward
from bunco_desk.domain.season.standings import Standing
from bunco_desk.printing.themes import Theme, theme_of
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import door
from bunco_desk.services.reporting import counting, reports
from bunco_desk.services.season import planning, seasons
from bunco_desk.storage.club_file import ClubFile

_USUAL_HEADCOUNT = 12


@dataclass(frozen=True, slots=True)
class Job:
    club: str
    rules: Rules
    pot: Pot
    night: Night | None
    people: Mapping[PersonId, Person]
    players: Sequence[PersonId]  # by name; with no night, nobody
    headcount: int
    season: Season
    standings: Sequence[Standing]
    report: Report
    theme: Theme
    money: Callable[..., str]  # takes cents, and `always_cents`
    spell: Callable[[date], str] = day_name
    paper: str = "letter"
    saves_ink: bool = False
    named_cards: bool = True
    paid: Mapping[PersonId, Cents] | None = None  # of each pay-in, also from credit
    count: Count | None = None  # the latest of the cash box
    lanes: int = 0  # of the door list; 0 for as many as it needs
    thanking: Sequence[str] = ()  # whose letters; none for everyone's
    private: bool = False  # whether lists have addresses and birthdays
    usual_time: str = ""
    schedule: Sequence[NightHeading] = ()
    awards: Sequence[SeasonAward] = ()
    photo_cards: bool = False  # whether the kit has those, in place of score cards

    @property
    def room(self) -> Room:
        return room_for(max(2, self.headcount), self.rules)

    @property
    def tables(self) -> int:
        return len(self.room.sizes)

    @property
    def occasion(self) -> str:
        """`Thursday Bunco · 10 Sep 2026 · Holiday party`."""
        night = self.night
        return " · ".join(
            filter(None, (self.club, *((self.spell(night.date), night.title) if night else ())))
        )

    def name(self, person: PersonId) -> str:
        return self.people[person].name


def make_job(club: ClubFile, night: Night | None = None, with_report: bool = True) -> Job:
    """Before anyone has checked in, a night's sheets are for those who are expected.

    Only the report reads the whole ledger, and only one sheet needs it.
    """
    with club.reading():
        details, people = clubs.club_details(club), members.everyone(club)
        players = (
            [player.person for player in night.coming] or door.expected(night, people)
            if night
            else []
        )
        season = (seasons.season_on(club, night.date) if night else None) or seasons.find_season(
            club
        )
        regulars = len(planning.regulars(club))
        return Job(
            club=details.name,
            rules=night.rules if night else details.rules,
            pot=night.pot if night else details.pot,
            night=night,
            people=people,
            players=sorted(players, key=lambda person: search_key(people[person].name)),
            headcount=len(night.here)
            if night and night.rounds
            else len(players) or (regulars if regulars > 1 else _USUAL_HEADCOUNT),
            season=season,
            standings=seasons.season_standings(club, season.until(night.date) if night else season),
            report=reports.report_on(club, night or season) if with_report else Report("", ()),
            theme=theme_of(night),
            money=partial(format_amount, sign=details.currency),
            usual_time=planning.usual_time(club),
            schedule=planning.upcoming(club) or planning.schedule(club, season),
            awards=seasons.season_awards(club, season),
            paid=books.paid_of_pay_ins(club, night) if night else None,
            count=next(reversed(counting.cash_counts(club, night.id if night else None)), None),
        )
