"""A round whose seats do not follow from the one before can be accepted, or seated anew."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.seating import follows, propose
from bunco_desk.domain.model.night import Night


def misplaced(night: Night, index: int) -> dict[PersonId, tuple[int, int]]:
    """Return, for each player at the wrong table, where they sat and where they were sent."""
    if follows(night, index):
        return {}
    sent = {who: n for n, table in enumerate(propose(night, index)) for who in table.people}
    sat = {who: n for n, table in enumerate(night.rounds[index]) for who in table.people}
    return {who: (n, sent[who]) for who, n in sat.items() if sent.get(who, n) != n}


def accepted(night: Night, index: int) -> Night:
    """Record that the room did sit so, until these seats or the round before are changed."""
    return replace(night, accepted_rounds=night.accepted_rounds | {index})


def seated_anew(night: Night, index: int) -> Night:
    """Put the round, and any after it, back to what the rotation proposes."""
    if index < night.rounds_begun:
        raise Refusal("Results have been entered since, so these seats stay as played.")
    kept = frozenset(n for n in night.accepted_rounds if n < index)
    return replace(night, rounds=night.rounds[:index], accepted_rounds=kept)
