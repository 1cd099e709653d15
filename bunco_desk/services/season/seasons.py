"""Asking about seasons: their standings and awards, and one person's nights."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import select

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import ALL_TIME, Season, with_calendar_years
from bunco_desk.domain.season import awards
from bunco_desk.domain.season.standings import Standing, standings
from bunco_desk.services.club.clubs import club_details
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import read_entries
from bunco_desk.storage.night_store import load_headings, load_night
from bunco_desk.storage.people_store import load_people
from bunco_desk.storage.season_store import load_seasons

_MOST_RACE_POINTS = 16


def all_seasons(club: ClubFile) -> list[Season]:
    """Oldest first."""
    return with_calendar_years(
        load_seasons(club), (night.date for night in load_headings(club).values())
    )


def season_on(club: ClubFile, day: date) -> Season | None:
    return next((season for season in all_seasons(club) if season.includes(day)), None)


def find_season(club: ClubFile, name: str | None = None) -> Season:
    """By name, which may be `all`; or else the latest season with a finished night."""
    seasons = all_seasons(club)
    if name is None:
        played = next(
            (season for season in reversed(seasons) if counted_nights(club, season)), None
        )
        return (
            played
            or season_on(club, date.today())
            or (seasons or [Season.of_year(date.today().year)])[-1]
        )
    for season in [*seasons, ALL_TIME]:
        if name_key(season.name) == name_key(name):
            return season
    if name_key(name) in ("all", "all-time"):
        return ALL_TIME
    known = f"It has {listed(s.name for s in seasons)}." if seasons else "It has no nights yet."
    raise Refusal(f"The club has no season named “{name}”. {known}")


def _counts(night: NightHeading) -> bool:
    return night.finished and (night.kind == "club" or night.in_standings)


def counted_nights(club: ClubFile, season: Season) -> list[NightHeading]:
    """By date."""
    return [
        night
        for night in load_headings(club).values()
        if season.includes(night.date) and _counts(night)
    ]


def nights_in_no_season(club: ClubFile) -> list[NightHeading]:
    seasons = all_seasons(club)
    counted = filter(_counts, load_headings(club).values())
    return [
        night for night in counted if not any(season.includes(night.date) for season in seasons)
    ]


def season_nights(club: ClubFile, season: Season) -> list[Night]:
    with club.reading():
        return [load_night(club, night.id) for night in counted_nights(club, season)]


def season_people(club: ClubFile, season: Season) -> Mapping[PersonId, Person]:
    """Everyone, with the status that she had when the season was closed."""
    people = load_people(club)
    return {
        **people,
        **{person: replace(people[person], role=role) for person, role in season.roles},
    }


def season_standings(club: ClubFile, season: Season) -> list[Standing]:
    """With each member's movement since the night before. For an earlier date, use `until`."""
    with club.reading():
        return standings(
            season_nights(club, season),
            season_people(club, season),
            season.ranking,
            with_movement=True,
        )


def race(club: ClubFile, season: Season) -> list[tuple[date, dict[PersonId, int]]]:
    """The ranks after each night, or in a long season after evenly spaced ones."""
    nights, people = season_nights(club, season), season_people(club, season)
    step = -(-len(nights) // _MOST_RACE_POINTS) or 1
    return [
        (
            nights[n - 1].date,
            {s.person.id: s.rank for s in standings(nights[:n], people, season.ranking) if s.rank},
        )
        for n in range(len(nights), 0, -step)[::-1]
    ]


def season_awards(club: ClubFile, season: Season) -> list[awards.SeasonAward]:
    splits = club_details(club).pot.ties == "split"
    return awards.season_awards(
        season, season_nights(club, season), season_people(club, season), splits
    )


def award_payments(club: ClubFile, season: Season) -> tuple[Entry, ...]:
    with club.reading() as connection:
        return read_entries(connection, schema.ledger.c.season_id == season.id)


def paid_for_awards(club: ClubFile, season: Season) -> Counter[str]:
    """Cents, by the award's name."""
    paid: Counter[str] = Counter()
    for entry in award_payments(club, season):
        paid[entry.what] += entry.amount
    return paid


def past_champions(club: ClubFile) -> list[tuple[Season, awards.SeasonAward]]:
    """Of the seasons that are closed or over, newest first."""
    over = (s for s in reversed(all_seasons(club)) if s.closed or s.end < date.today())
    return [
        (season, champion)
        for season in over
        if (champion := season_awards(club, season)[0]).in_line
    ]


@dataclass(frozen=True, slots=True)
class Appearance:
    """One person's night."""

    night: Night
    tally: Tally
    prizes: tuple[tuple[str, Cents], ...]
    pay_in: Cents

    @property
    def winnings(self) -> Cents:
        return sum(amount for _, amount in self.prizes)


def nights_played(club: ClubFile, person: PersonId) -> list[int]:
    """Their ids, newest first."""
    c = schema.players.c
    with club.reading() as connection:
        hers = set(connection.scalars(select(c.night_id).where(c.person_id == person, ~c.absent)))
        nights = reversed(list(load_headings(club).values()))
        return [night.id for night in nights if night.id in hers and not night.cancelled]


def appearance(night: Night, person: PersonId) -> Appearance:
    won = tuple((e.what, e.amount) for e in night.ledger if (e.kind, e.person) == ("award", person))
    return Appearance(night, tally(night)[person], won, night.pay_ins.get(person, 0))
