"""These services answer questions on seasons, standings, awards and one player's nights."""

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
from bunco_desk.domain.model.seasons import (
    ALL_TIME,
    Ranking,
    Season,
    usual_ranking,
    with_calendar_years,
)
from bunco_desk.domain.season import awards
from bunco_desk.domain.season.standings import Standing, standings
from bunco_desk.services.club.clubs import club_details
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.people_store import load_people
from bunco_desk.storage.season_store import load_seasons
from bunco_desk.storage.visits import load_first_visits

_MOST_RACE_POINTS = 16


def clubs_ranking(club: ClubFile) -> Ranking:
    """Return how this kind of club ranks a season that has no way of its own."""
    return usual_ranking(club_details(club).drop_in)


def all_seasons(club: ClubFile) -> list[Season]:
    """Return the seasons, oldest first. Until the club sets its own, each year is one."""
    days = (night.date for night in load_headings(club).values())
    return with_calendar_years(load_seasons(club), days, clubs_ranking(club))


def all_time(club: ClubFile) -> Season:
    """Return the season of every night, ranked as this kind of club does."""
    ranking = clubs_ranking(club)
    return ALL_TIME if ranking == ALL_TIME.ranking else replace(ALL_TIME, ranking=ranking)


def this_year(club: ClubFile) -> Season:
    """Return the present calendar year as a season, for a club that has none yet."""
    return replace(Season.of_year(date.today().year), ranking=clubs_ranking(club))


def season_after(club: ClubFile, season: Season) -> Season:
    """Propose the season of a year later, ranked as the kind of club that this now is."""
    ranking = season.ranking.for_kind(club_details(club).drop_in)
    return replace(season.shifted(1), ranking=ranking)


def season_on(club: ClubFile, day: date) -> Season | None:
    """Return the season that a day falls in, if there is one."""
    return next((season for season in all_seasons(club) if season.includes(day)), None)


def find_season(club: ClubFile, name: str | None = None) -> Season:
    """Return the season of this name, which may be `all`, or else the latest that was played."""
    seasons = all_seasons(club)
    if name is None:
        played = next(
            (season for season in reversed(seasons) if counted_nights(club, season)), None
        )
        latest = seasons[-1] if seasons else this_year(club)
        return played or season_on(club, date.today()) or latest
    for season in [*seasons, all_time(club)]:
        if name_key(season.name) == name_key(name):
            return season
    if name_key(name) in ("all", "all-time"):
        return all_time(club)
    known = f"It has {listed(s.name for s in seasons)}." if seasons else "It has no nights yet."
    raise Refusal(f"The club has no season named “{name}”. {known}")


def _counts(night: NightHeading) -> bool:
    return night.finished and (night.kind == "club" or night.in_standings)


def counted_nights(club: ClubFile, season: Season) -> list[NightHeading]:
    """Return the nights that count in a season's standings, in date order.

    They are its finished club nights, and any finished fundraiser that the secretary has counted
    in.
    """
    return [
        night
        for night in load_headings(club).values()
        if season.includes(night.date) and _counts(night)
    ]


def nights_in_no_season(club: ClubFile) -> list[NightHeading]:
    """Return the nights that would count in the standings, but fall in no season."""
    seasons = all_seasons(club)
    counted = filter(_counts, load_headings(club).values())
    return [
        night for night in counted if not any(season.includes(night.date) for season in seasons)
    ]


def season_nights(club: ClubFile, season: Season) -> list[Night]:
    """Return the season's `counted_nights`, each loaded whole."""
    with club.reading():
        return [load_night(club, night.id) for night in counted_nights(club, season)]


def season_people(club: ClubFile, season: Season) -> Mapping[PersonId, Person]:
    """Return everyone, with the status that each had when the season was closed, if it is."""
    people = load_people(club)
    return {
        **people,
        **{person: replace(people[person], role=role) for person, role in season.roles},
    }


def season_standings(club: ClubFile, season: Season) -> list[Standing]:
    """Return the standings, with each member's movement since the night before.

    For the standings on an earlier date, pass `season.until(day)`.
    """
    with club.reading():
        return standings(
            season_nights(club, season),
            season_people(club, season),
            season.ranking,
            with_movement=True,
        )


def race(club: ClubFile, season: Season) -> list[tuple[date, dict[PersonId, int]]]:
    """Return the ranks after each night, or in a long season after evenly spaced ones."""
    nights = season_nights(club, season)
    people = season_people(club, season)
    step = -(-len(nights) // _MOST_RACE_POINTS) or 1
    points = []
    for played in reversed(range(len(nights), 0, -step)):
        rows = standings(nights[:played], people, season.ranking)
        points.append((nights[played - 1].date, {r.person.id: r.rank for r in rows if r.rank}))
    return points


def season_awards(club: ClubFile, season: Season) -> list[awards.SeasonAward]:
    """Return the season's awards, the champion first. Ties go by the club's rule for prizes."""
    splits = club_details(club).pot.ties == "split"
    first_visits = load_first_visits(club) if season.ranking.from_first_visit else None
    return awards.season_awards(
        season, season_nights(club, season), season_people(club, season), splits, first_visits
    )


def award_payments(club: ClubFile, season: Season) -> tuple[Entry, ...]:
    """Return the ledger entries that paid this season's awards."""
    with club.reading() as connection:
        return read_entries(connection, schema.ledger.c.season_id == season.id)


def paid_for_awards(club: ClubFile, season: Season) -> Counter[str]:
    """Return what has been paid for each award, in cents by the award's name."""
    paid: Counter[str] = Counter()
    for entry in award_payments(club, season):
        paid[entry.what] += entry.amount
    return paid


def past_champions(club: ClubFile) -> list[tuple[Season, awards.SeasonAward]]:
    """Return the champion of each season that is closed or over, newest first."""
    over = (s for s in reversed(all_seasons(club)) if s.closed or s.end < date.today())
    champions = ((season, season_awards(club, season)[0]) for season in over)
    return [(season, champion) for season, champion in champions if champion.in_line]


@dataclass(frozen=True, slots=True)
class Appearance:
    """An appearance is one person's night: the tally, the prizes won and the pay-in."""

    night: Night
    tally: Tally
    prizes: tuple[tuple[str, Cents], ...]
    pay_in: Cents

    @property
    def winnings(self) -> Cents:
        return sum(amount for _, amount in self.prizes)


def nights_played(club: ClubFile, person: PersonId) -> list[int]:
    """Return the ids of the nights that a person came to, newest first."""
    players = schema.players.c
    query = select(players.night_id).where(players.person_id == person, ~players.absent)
    with club.reading() as connection:
        came_to = set(connection.scalars(query))
        nights = reversed(list(load_headings(club).values()))
        return [night.id for night in nights if night.id in came_to and not night.cancelled]


def appearance(night: Night, person: PersonId) -> Appearance:
    """Return how one player did on a night."""
    won = tuple((e.what, e.amount) for e in night.ledger if (e.kind, e.person) == ("award", person))
    if not won and person in night.winnings:
        won = night.player(person).won
    return Appearance(night, tally(night)[person], won, night.pay_ins.get(person, 0))
