"""A change to a finished night either corrects what happened, or is the business that follows."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.acts import Act
from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import FIGURES, Night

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


def changed_figures(
    before: Night, after: Night, names: Mapping[PersonId, str], money: Callable[[Cents], str]
) -> Iterator[str]:
    """Say what a correction does to the pot, to each player's figures and to the paid prizes."""
    if before.pot_size != after.pot_size:
        yield f"The pot goes from {money(before.pot_size)} to {money(after.pot_size)}."
    stood = {prize.key for prize in before.pot.prizes if prize.stands}
    if standing := [p.name for p in after.pot.prizes if p.stands and p.key not in stood]:
        yield f"That would change {listed(standing, most=4)}. What was paid stands for now."
    was = tally(before)
    for person, now in tally(after).items():
        changes = [
            f"{figure} from {_figure_words(old)} to {_figure_words(new)}"
            for figure in FIGURES
            if person in was and (old := was[person].get(figure)) != (new := now.get(figure))
        ]
        if changes:
            yield f"{names[person]}: {listed(changes)}."


def _figure_words(figure: int | None) -> str:
    return "blank" if figure is None else str(figure)


def _what_happened(night: Night) -> tuple[object, ...]:
    without_envelopes = [replace(p, prize_method="cash", keep_back=False) for p in night.here]
    return (
        (night.date, night.host, night.co_host, night.title),
        (night.rules, night.pot, night.entry, night.keeps_points),
        (without_envelopes, night.ghosts, night.rounds, night.accepted_rounds),
    )
