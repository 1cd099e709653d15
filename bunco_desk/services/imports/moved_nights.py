"""A file may be of a night that has been postponed, redated or renamed since it was written."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.calling_off import redated
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Night
from bunco_desk.services.imports.correcting.past import NightPast, nights_once_called, results_of
from bunco_desk.services.imports.night_people import identify_people
from bunco_desk.services.night.nights import fundraisers
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night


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


def possible_twin(club: ClubFile, file: Night) -> Night | None:
    """Find a night that a file, which has the club's ids, may repeat though it is not plain."""
    for night in _once_in_its_place(club, file):
        if _has_its_players(NightPast(club, night), file):
            return night
    keys = [ticket.listed for ticket in file.event.tickets]
    for heading in fundraisers(club) if keys else ():
        if not (heading.finished or heading.cancelled):
            other = load_night(club, heading.id)
            if [ticket.listed for ticket in other.event.tickets[: len(keys)]] == keys:
                return other
    return None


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
