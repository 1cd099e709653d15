"""Rounds whose seats do not follow from the round before, and what she can do about one."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.game.seating import follows, propose
from bunco_desk.domain.model.night import Night


def misplaced(night: Night, index: int) -> dict[PersonId, tuple[int, int]]:
    """Those not at the table that the round before sends them to: where each sat, and that one."""
    if follows(night, index):
        return {}
    sent = {who: n for n, table in enumerate(propose(night, index)) for who in table.people}
    sat = {who: n for n, table in enumerate(night.rounds[index]) for who in table.people}
    return {who: (n, sent[who]) for who, n in sat.items() if sent.get(who, n) != n}


def accepted(night: Night, index: int) -> Night:
    """They did sit so. That stands until these seats, or the round before, are changed."""
    return replace(night, accepted_rounds=night.accepted_rounds | {index})


def seated_anew(night: Night, index: int) -> Night:
    """The round goes back to what the rotation proposes, and so do any after it."""
    if index < night.rounds_begun:
        raise Refusal("Results have been entered since, so these seats stay as played.")
    kept = frozenset(n for n in night.accepted_rounds if n < index)
    return replace(night, rounds=night.rounds[:index], accepted_rounds=kept)
