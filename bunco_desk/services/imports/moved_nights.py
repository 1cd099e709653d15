"""A file may be of a night that has been postponed, redated or renamed since it was written."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.calling_off import redated
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Night
from bunco_desk.services.imports.correcting.past import NightPast, nights_once_called, results_of
from bunco_desk.services.imports.night_people import identify_people
from bunco_desk.services.night.nights import fundraisers
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.night_store import load_night

# With fewer of either, two nights may well end alike by chance.
_FEWEST_WINNERS = 4
_FEWEST_WINS = 20
_MOST_DAYS_APART = 400  # which reaches a mistyped year


def moved_night(club: ClubFile, file: Night, names: Mapping[PersonId, str]) -> Night | None:
    """Find the night that once had this file's date and title, and that the file is plainly of.

    A date that was mistyped may be that of a real night, so the content must agree as well.
    """
    for night in _once_in_its_place(club, file):
        past = NightPast(club, night)
        known = identify_people(club, file, names, past, []).night
        if _has_its_players(past, known) and (
            not _was_played_otherwise(night, known) or _once_had_its_results(past, known)
        ):
            return night
    return None


def as_moved(file: Night, night: Night) -> Night:
    """Give a file's night the date and title that the club's has now."""
    return replace(redated(file, night.date, with_money=True), title=night.title)


class Twins:
    """This finds the night that an imported one may repeat, under another date or title."""

    def __init__(self, club: ClubFile) -> None:
        self._club = club
        self._had_nights = bool(load_headings(club))  # if not, the journal need not be searched
        self._wins: dict[int, dict[PersonId, int]] = {}  # by night, so that each is tallied once

    def of(self, night: Night, before: Night | None = None) -> Night | None:
        """Return the twin of a night that is new, or is filled in from what it was `before`."""
        wins = self._wins[night.id] = _wins_of(night)
        if before and (before == night or _wins_of(before)):
            return None
        alike = chain(
            self._once_there(night), self._same_tickets(night), self._same_wins(night, wins)
        )
        return next((other for other in alike if other.id != night.id), None)

    def _once_there(self, night: Night) -> Iterator[Night]:
        for other in _once_in_its_place(self._club, night) if self._had_nights else ():
            if _has_its_players(NightPast(self._club, other), night):
                yield other

    def _same_tickets(self, night: Night) -> Iterator[Night]:
        keys = [ticket.listed for ticket in night.event.tickets]
        for heading in fundraisers(self._club) if keys else ():
            if not (heading.finished or heading.cancelled):
                other = load_night(self._club, heading.id)
                if [ticket.listed for ticket in other.event.tickets[: len(keys)]] == keys:
                    yield other

    def _same_wins(self, night: Night, wins: Mapping[PersonId, int]) -> Iterator[Night]:
        """Yield the nights that gave everyone as many wins. This needs no journal."""
        if len(wins) < _FEWEST_WINNERS or sum(wins.values()) < _FEWEST_WINS:
            return
        for key, heading in load_headings(self._club).items():
            if abs((heading.date - night.date).days) <= _MOST_DAYS_APART:
                if key not in self._wins:
                    self._wins[key] = _wins_of(load_night(self._club, key))
                if key != night.id and self._wins[key] == wins:
                    yield load_night(self._club, key)


def _wins_of(night: Night) -> dict[PersonId, int]:
    return {person: figures.wins for person, figures in tally(night).items() if figures.wins}


def _once_in_its_place(club: ClubFile, file: Night) -> Iterator[Night]:
    nights = (load_night(club, night) for night in nights_once_called(club, file.date, file.title))
    return (night for night in nights if night.kind == file.kind)


def _has_its_players(past: NightPast, file: Night) -> bool:
    """Return whether the two share most of the shorter list. With no players, income counts."""
    players = {player.person for player in file.players}
    if not players:
        return bool(file.ledger)
    charged = {entry.person for entry in past.entries} | {p.person for p in past.night.players}
    charged.discard(None)
    return 2 * len(players & charged) > min(len(players), len(charged))


def _was_played_otherwise(night: Night, file: Night) -> bool:
    """Return whether both have results, and half or more of the file's players have other ones."""
    ours, theirs = tally(night), tally(file)
    if not all(any(t.wins or t.buncos for t in side.values()) for side in (ours, theirs)):
        return False
    rounds = min(len(night.rounds), len(file.rounds))
    if rounds:  # one of the two may be from the middle of the evening
        ours, theirs = (tally(replace(n, rounds=n.rounds[:rounds])) for n in (night, file))
    return 2 * sum(ours.get(person) == figures for person, figures in theirs.items()) <= len(theirs)


def _once_had_its_results(past: NightPast, file: Night) -> bool:
    """Return whether the night has had every one of the file's results.

    Most would be too few: after some corrections, another night of the same players has as many.
    """
    return set(results_of(file)) <= past.results
