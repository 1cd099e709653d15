"""These services set up seasons, pay their awards, and close them."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import checked_date
from bunco_desk.domain.model.seasons import ALL_TIME, RANK_KEYS, SHARES, Season
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.season import seasons
from bunco_desk.storage import season_store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.season_store import load_seasons


def save_season(club: ClubFile, season: Season, for_other_years: bool = False) -> Season:
    """Add or change a season, which may not overlap another or share its name.

    `for_other_years` gives the same dates to the years whose nights would have no season.
    """
    season = replace(season, name=clean_name(season.name, "A season's name"))
    if checked_date(season.end) < checked_date(season.start):
        raise Refusal("A season cannot end before it starts.")
    if season.ranking.rank_by not in RANK_KEYS:
        raise Refusal(f"A season cannot be ranked by “{season.ranking.rank_by}”.")
    if season.ranking.one_night_in not in (None, *SHARES):
        raise Refusal("A rank can take half, a third or a quarter of the nights.")
    with club.change(f"Set up the season {season.name}"):
        for other in [*load_seasons(club), ALL_TIME]:
            if other.id != season.id or not other.id:
                if name_key(other.name) == name_key(season.name):
                    raise Refusal(f"There is already a season named {other.name}.")
                if other.id and other.overlaps(season):
                    raise Refusal(
                        f"These dates overlap the season {other.name}. Change that one first."
                    )
        season = season_store.save_season(club, season)
        if for_other_years:
            _repeat_in_other_years(club, season)
        return season


def _repeat_in_other_years(club: ClubFile, season: Season) -> None:
    """Add the season's twin around each night, where that clashes with no other season."""
    for night in load_headings(club).values():
        years = night.date.year - season.start.year
        twins = (season.shifted(years), season.shifted(years - 1))
        twin = next((shifted for shifted in twins if shifted.includes(night.date)), None)
        stored = load_seasons(club)
        if twin and not any(twin.overlaps(other) or twin.name == other.name for other in stored):
            season_store.save_season(club, twin)


def delete_season(club: ClubFile, season: Season) -> None:
    """Delete a season. Its nights stay, and so does any money that its awards paid."""
    with club.change(f"Delete the season {season.name}"):
        season_store.delete_season(club, season.id)


def _stored(club: ClubFile, season: Season) -> Season:
    """Return the season as it is saved now. A calendar year is saved when first needed."""
    if season.name == ALL_TIME.name:
        raise Refusal("Choose one season first.")
    saved = next((s for s in load_seasons(club) if s.name == season.name), None)
    return saved or save_season(club, season)


def pick_award(club: ClubFile, season: Season, award: str, people: Collection[PersonId]) -> None:
    """Name the winners of a tied award. Naming nobody takes the choice back."""
    with club.change(f"Say who won {award}"):
        season = _stored(club, season)
        in_line = next(a.in_line for a in seasons.season_awards(club, season) if a.name == award)
        if not set(people) <= set(in_line):
            raise Refusal(f"That player is not in line for {award}.")
        picks = [pick for pick in season.picks if pick[0] != award] + [(award, p) for p in people]
        season_store.save_season(club, replace(season, picks=tuple(picks)))


def pay_award(
    club: ClubFile, season: Season, award: str, amount: Cents, method: str = "cash"
) -> None:
    """Pay an award from the kitty, in equal parts that are rounded down to a cent."""
    with club.change(f"Pay {award} from {kitty_name(club)}"):
        season = _stored(club, season)
        winners = next(a.winners for a in seasons.season_awards(club, season) if a.name == award)
        if not winners:
            raise Refusal(f"Say who won {award} first.")
        if any(entry.what == award for entry in seasons.award_payments(club, season)):
            raise Refusal(f"{award} has been paid. Correct it in the ledger, under Money.")
        for person in winners:
            part = amount // len(winners)
            money.record(
                club,
                Entry("season_award", date.today(), part, person, award, method, season=season.id),
            )


def close_season(club: ClubFile, season: Season, following: Season | None = None) -> None:
    """Fix everyone's status in it for good, and set up the season `following`."""
    with club.change(f"Close the season {season.name}"):
        season = _stored(club, season)
        for award in seasons.season_awards(club, season):
            if award.open:
                raise Refusal(f"Say who won {award.name} before closing the season.")
            if award.is_tied:  # so that the club's later way with ties cannot change it
                pick_award(club, season, award.name, award.winners)
        roles = tuple(
            (row.person.id, row.person.role) for row in seasons.season_standings(club, season)
        )
        season_store.save_season(club, replace(_stored(club, season), closed=True, roles=roles))
        if following is not None:
            save_season(club, following)


def reopen_season(club: ClubFile, season: Season) -> None:
    """Reopen a closed season, whose standings then go by everyone's present status again."""
    with club.change(f"Reopen the season {season.name}"):
        season_store.save_season(club, replace(_stored(club, season), closed=False, roles=()))
