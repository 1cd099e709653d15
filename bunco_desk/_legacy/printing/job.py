"""A `Job` held the facts and options of every sheet at once. Each document now has its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.bookkeeping.cash import Count
from bunco_desk.domain.fundraiser.purchases import is_charity
from bunco_desk.domain.fundraiser.supporters import Support
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.room import Room
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.treasurer import Report
from bunco_desk.domain.season.awards import SeasonAward
from bunco_desk.domain.season.standings import Standing
from bunco_desk.printing.document import Document
from bunco_desk.printing.gathering import Gathering, read_gathering
from bunco_desk.printing.night_season import season_of, standings_after
from bunco_desk.printing.sheets.money import TreasurersReport
from bunco_desk.printing.stationery import Stationery, read_stationery
from bunco_desk.printing.themes import Theme
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.fundraiser.supporters import givers_of
from bunco_desk.services.reporting import counting, reports
from bunco_desk.services.season import planning, seasons
from bunco_desk.storage.club_file import ClubFile


@dataclass(frozen=True, slots=True)
class Job:
    """A job has everything that any released sheet is printed from."""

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
    givers: Sequence[Support] | None = None  # at a charity, with the guests who get a letter

    @property
    def room(self) -> Room:
        return gathering_of(self).room

    @property
    def tables(self) -> int:
        return gathering_of(self).tables

    @property
    def occasion(self) -> str:
        return stationery_of(self).occasion

    def name(self, person: PersonId) -> str:
        return self.people[person].name


def gathering_of(job: Job) -> Gathering:
    return Gathering(job.night, job.rules, job.pot, job.people, job.players, job.headcount)


def stationery_of(job: Job) -> Stationery:
    return Stationery(
        club=job.club,
        theme=job.theme,
        money=job.money,
        spell=job.spell,
        paper=job.paper,
        saves_ink=job.saves_ink,
        day=job.night.date if job.night else None,
        title=job.night.title if job.night else "",
    )


def make_job(club: ClubFile, night: Night | None = None, with_report: bool = True) -> Job:
    """Read what every released sheet needs. Only the report reads the whole ledger."""
    with club.reading():
        stationery = read_stationery(club, night)
        gathering = read_gathering(club, night)
        season = season_of(club, night)
        counts = counting.cash_counts(club, night.id if night else None)
        return Job(
            club=stationery.club,
            rules=gathering.rules,
            pot=gathering.pot,
            night=night,
            people=gathering.people,
            players=gathering.players,
            headcount=gathering.headcount,
            season=season,
            standings=standings_after(club, season, night),
            report=reports.report_on(club, night or season) if with_report else Report("", ()),
            theme=stationery.theme,
            money=stationery.money,
            usual_time=planning.usual_time(club),
            schedule=planning.upcoming(club) or planning.schedule(club, season),
            awards=seasons.season_awards(club, season),
            paid=books.paid_of_pay_ins(club, night) if night else None,
            count=counts[-1] if counts else None,
            givers=givers_of(club, night) if night and is_charity(night) else None,
        )


def job_as_shown(
    club: ClubFile,
    night: Night | None,
    document: Document,
    stationery: Stationery,
    choices: Mapping[str, Any],
) -> Job:
    """Return the job that `PrintPage.job` gives for what the page is showing."""
    job = make_job(club, night, with_report=isinstance(document, TreasurersReport))
    released = {field.name for field in fields(Job)}
    return replace(
        job,
        theme=stationery.theme,
        money=stationery.money,
        spell=stationery.spell,
        paper=stationery.paper,
        saves_ink=stationery.saves_ink,
        **{name: value for name, value in choices.items() if name in released},
    )
