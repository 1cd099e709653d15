"""A player's habits are learned from all of a card's rounds, before any one of them is judged."""

import numpy as np

from bunco_desk.domain.scorecards.card_readings import Habit
from bunco_desk.exchange.photos.grids import Array
from bunco_desk.exchange.photos.ink import Ink

_TWO_PENS = 1.6  # times the ink of the paler one
_RUN = 5  # marks in one pen. Fewer bold ones in a row may be slips that were scribbled out.
_LESS_ALIKE = 0.2  # how far a mark's likeness to the others may be below the usual


def usual_by_round(amounts: Array, usual: float) -> Array:
    """Return the usual ink of a mark in each round. It changes once if the player changed pens."""
    marked = np.flatnonzero(amounts > max(0.08, 0.08 * usual))
    levels = np.log(amounts[marked])
    each = np.full(len(amounts), usual)

    def scatter(*parts: Array) -> float:
        return sum(float(np.abs(part - np.median(part)).sum()) for part in parts)

    if len(marked) >= 2 * _RUN:
        splits = range(_RUN, len(marked) - _RUN + 1)
        at = min(splits, key=lambda n: scatter(levels[:n], levels[n:]))
        first, second = np.exp([np.median(levels[:at]), np.median(levels[at:])])
        is_a_step = scatter(levels[:at], levels[at:]) < 0.7 * scatter(levels)
        if is_a_step and max(first / second, second / first) > _TWO_PENS:
            each[: marked[at]], each[marked[at] :] = first, second
    return each


def one_sided(inked: Array) -> Habit:
    """Name the habit of a player whose ink is all under W, or all under L, but for a slip.

    `inked` has a row for each round. Rounds that are bare here and there are of the kind that the
    player does not mark. With few of those, the one column may hold both kinds of result.
    """
    used, other = inked.T if inked[:, 0].sum() >= inked[:, 1].sum() else inked.T[::-1]
    if used.sum() < max(2, 2 * other.sum(), 6 * (other & ~used).sum()):
        return ""
    marked = np.flatnonzero(used | other)
    has_gaps = marked[-1] - marked[0] >= len(marked)
    if has_gaps and len(inked) - len(marked) >= max(2, len(inked) / 4):
        return "only_wins" if used.sum() == inked[:, 0].sum() else "only_losses"
    return "one_column" if used.sum() >= max(4, 16 * (other & ~used).sum()) else ""


def likeness_to_marks(ink: Ink, pairs: Array, inked: Array) -> Array:
    """Return how like the marks of the rounds each shape's ink is. Below zero, it is unlike."""
    own = pairs[inked & (inked.sum(axis=1) == 1)[:, None]]
    if ink.forms is None or len(own) < 2:
        return np.ones(len(ink.amount))
    products = ink.forms @ ink.forms[own].T
    products[own, np.arange(len(own))] = -1
    likeness = np.sort(products, axis=1)[:, -max(1, len(own) // 6) :].mean(axis=1)
    return np.asarray(likeness - np.median(likeness[own]) + _LESS_ALIKE)


def two_kinds(ink: Ink, boxes: Array) -> list[int]:
    """Sort the marks in these boxes into kinds 1 and 2 by their forms, without reading them."""
    if ink.forms is None:
        return [0] * len(boxes)
    apart = ink.forms[boxes] - ink.forms[boxes].mean(axis=0)
    along = np.linalg.eigh(apart @ apart.T)[1][:, -1]
    return [1 if side > 0 else 2 for side in along - (along.max() + along.min()) / 2]
