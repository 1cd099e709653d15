"""Seasons, their standings, and one person's record."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.money import Cents
from bunco_desk.domain.names import name_key
from bunco_desk.domain.night import Night
from bunco_desk.domain.people import PersonId
from bunco_desk.domain.standings import Ranking, Season, Standing, standings
from bunco_desk.domain.tally import Tally, tally
from bunco_desk.domain.words import listed
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_headings, load_night
from bunco_desk.storage.people_store import load_people


def all_seasons(club: ClubFile) -> list[Season]:
    """Oldest first: each calendar year that has a night."""
    years = {heading.date.year for heading in load_headings(club).values()}
    return [Season.of_year(year) for year in sorted(years)]


def find_season(club: ClubFile, name: str | None = None) -> Season:
    """By name, or else the latest season with a finished night."""
    seasons = all_seasons(club)
    if name is None:
        played = [season for season in seasons if _counted(club, season)]
        return (played or seasons or [Season.of_year(date.today().year)])[-1]
    for season in seasons:
        if name_key(season.name) == name_key(name):
            return season
    known = f"It has {listed(s.name for s in seasons)}." if seasons else "It has no nights yet."
    raise Refusal(f"The club has no season named “{name}”. {known}")


def _counted(club: ClubFile, season: Season) -> list[int]:
    return [
        heading.id
        for heading in load_headings(club).values()
        if heading.finished
        and (heading.kind == "club" or heading.in_standings)
        and season.includes(heading.date)
    ]


def season_nights(club: ClubFile, season: Season) -> list[Night]:
    """The nights that count, by date."""
    with club.reading():
        return [load_night(club, night_id) for night_id in _counted(club, season)]


def season_standings(
    club: ClubFile, season: Season, ranking: Ranking | None = None
) -> list[Standing]:
    with club.reading():
        return standings(season_nights(club, season), load_people(club), ranking or season.ranking)


@dataclass(frozen=True, slots=True)
class Appearance:
    """One person's night."""

    night: Night
    tally: Tally
    prizes: tuple[tuple[str, Cents], ...]

    @property
    def winnings(self) -> Cents:
        return sum(amount for _, amount in self.prizes)


def appearances(club: ClubFile, person: PersonId) -> list[Appearance]:
    """The nights she came to, newest first."""
    c = schema.players.c
    with club.reading() as connection:
        hers = set(connection.scalars(select(c.night_id).where(c.person_id == person, ~c.absent)))
        nights = [load_night(club, n) for n in reversed(list(load_headings(club))) if n in hers]
    return [
        Appearance(
            night,
            tally(night)[person],
            tuple(
                (e.what, e.amount) for e in night.ledger if (e.kind, e.person) == ("award", person)
            ),
        )
        for night in nights
    ]
