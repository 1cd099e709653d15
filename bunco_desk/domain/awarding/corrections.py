"""A change to a finished night either corrects what happened, or is the business that follows."""

from dataclasses import replace

from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.acts import Act
from bunco_desk.domain.model.night import Night

_DOOR_ACTS = (acts.TICK, acts.TICK_AND_CHANGE, acts.PAY_IN)


def is_correction(before: Night, after: Night, act: Act) -> bool:
    """Return whether a change rewrites a night that is finished, and stays so.

    Envelopes, other income and spending, a fundraiser's lists and the theme for printing all go on
    after Finish, and correct nothing.
    """
    if not (before.finished and after.finished):
        return False
    if act in _DOOR_ACTS and before.ledger != after.ledger:
        return True
    return _what_happened(before) != _what_happened(after)


def _what_happened(night: Night) -> tuple[object, ...]:
    without_envelopes = [replace(p, prize_method="cash", keep_back=False) for p in night.here]
    return (
        (night.date, night.host, night.co_host, night.title),
        (night.rules, night.pot, night.entry, night.keeps_points),
        (without_envelopes, night.ghosts, night.rounds, night.accepted_rounds),
    )
