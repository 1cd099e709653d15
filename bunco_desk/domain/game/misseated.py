"""A round whose seats do not follow from the one before can be accepted, or seated anew."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.seating import follows, is_complete, propose
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.table import Round, Seat


def misplaced(night: Night, index: int) -> dict[PersonId, tuple[int, int]]:
    """Return, for each player at the wrong table, where they sat and where they were sent."""
    if follows(night, index):
        return {}
    return moved_between(night.rounds[index], propose(night, index))


def moved_between(old: Round, new: Round) -> dict[PersonId, tuple[int, int]]:
    """Return the old and the new table of each player whom two seatings of a round put apart."""
    sent = {who: n for n, table in enumerate(new) for who in table.people}
    sat = {who: n for n, table in enumerate(old) for who in table.people}
    return {who: (n, sent[who]) for who, n in sat.items() if sent.get(who, n) != n}


def seats_to_check(night: Night, index: int) -> dict[tuple[int, int], Seat]:
    """Return, by table and place, each seat that strays, with someone who was sent to its table."""
    suggested: dict[tuple[int, int], Seat] = {}
    both = zip(night.rounds[index], propose(night, index), strict=False)
    for number, (sat, sent) in enumerate(both):
        spots = ((number, place) for place, seat in enumerate(sat.seats) if seat not in sent.seats)
        coming = (seat for seat in sent.seats if seat not in sat.seats)
        suggested.update(zip(spots, coming, strict=False))
    return suggested


def is_under_way(night: Night, index: int) -> bool:
    """Return whether this is the last round with any result, and some are still to come."""
    return index + 1 == night.rounds_begun and not is_complete(night.rounds[index])


def kept_as(night: Night, index: int, seats: Round) -> Night:
    """Give an unplayed round these seats, although the round before would give it others."""
    earlier = seated_anew(night, index)
    seated = {person for table in seats for person in table.people}
    if len(earlier.rounds) != index or not seated.issubset(night.playing(index)):
        raise Refusal("The room has changed since, so those seats no longer fit it.")
    return accepted(replace(earlier, rounds=(*earlier.rounds, seats)), index)


def accepted(night: Night, index: int) -> Night:
    """Record that the room did sit so, until these seats or the round before are changed."""
    return replace(night, accepted_rounds=night.accepted_rounds | {index})


def seated_anew(night: Night, index: int, clears: bool = False) -> Night:
    """Put the round, and any after it, back to what the rotation proposes.

    With `clears`, a round that is still under way loses its results for it.
    """
    if index < night.rounds_begun and not (clears and is_under_way(night, index)):
        raise Refusal("Results have been entered since, so these seats stay as played.")
    kept = frozenset(n for n in night.accepted_rounds if n < index)
    return replace(night, rounds=night.rounds[:index], accepted_rounds=kept)
