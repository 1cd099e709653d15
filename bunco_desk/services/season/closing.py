"""This service gathers what a season leaves to settle before it is closed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import Carry, NightHeading
from bunco_desk.domain.bookkeeping.kitty import Kitty
from bunco_desk.domain.model.seasons import Season
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.bookkeeping.kitty import kitty_of
from bunco_desk.services.club.members import everyone
from bunco_desk.services.night.nights import all_nights
from bunco_desk.services.season import seasons
from bunco_desk.storage.club_file import ClubFile


@dataclass(frozen=True, slots=True)
class LeftToSettle:
    """These are the things to look at before closing. Any of them may be empty."""

    nights: Sequence[NightHeading]  # those not finished
    has_awards: bool
    debts: Mapping[PersonId, Cents]  # in order of name
    due_to_causes: Cents
    carries: Sequence[Carry]
    prizes: Mapping[PersonId, Cents]  # those not handed over
    kitty: Kitty
    has_next_season: bool
    credits: Mapping[PersonId, Cents] = field(default_factory=dict)  # what the club owes, by name


def left_to_settle(club: ClubFile, season: Season) -> LeftToSettle:
    """Return the season's unfinished nights and awards, with the club's unsettled money."""
    with club.reading():
        club_books = books.club_books(club)
        owed = club_books.owed
        return LeftToSettle(
            nights=[n for n in all_nights(club) if n.is_open and season.includes(n.date)],
            has_awards=any(award.in_line for award in seasons.season_awards(club, season)),
            debts={person: owed[person] for person in everyone(club) if owed.get(person, 0) > 0},
            due_to_causes=max(0, club_books.due_to_causes),
            carries=books.waiting_carries(club),
            prizes=books.prizes_waiting(club),
            kitty=kitty_of(club, club_books),
            has_next_season=any(s.id and s.start > season.end for s in seasons.all_seasons(club)),
            credits={person: -owed[person] for person in everyone(club) if owed.get(person, 0) < 0},
        )
