"""When a photo leaves doubts, the advice names their cause if the picture shows it."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Literal

import numpy as np

from bunco_desk.domain.scorecards.photo_card import HIGH
from bunco_desk.exchange.photos.finding import Found, project
from bunco_desk.exchange.photos.grids import Array
from bunco_desk.exchange.photos.ink import Ink
from bunco_desk.exchange.photos.judging import IN_VIEW

Cause = Literal["overlap", "fold", "glare", "cover", "stain", "two_tones"]
_ADVICE: dict[Cause, str] = {
    "overlap": "Some cards overlap. Lay them apart, with all four corners of each showing.",
    "fold": "A fold or a curl hides some marks. Press the cards flat.",
    "glare": "Glare hides some marks. Turn off the flash, or move away from the lamp.",
    "cover": "Something covers a part of a card.",
    "stain": "A stain touches some marks, so check those against the card.",
    "two_tones": "Black and white loses a pale pen. Scan in gray or in color.",
}
_PAPER = 2  # mm that a card surely has beyond its codes
_BRIGHTER = 1.04  # than the rest of the card


def advice_for(causes: Iterable[Cause | None]) -> str:
    found = set(causes)
    if "overlap" in found:
        found -= {"cover", "fold", "glare"}  # the edge of the upper card passes for any of these
    return " ".join(words for cause, words in _ADVICE.items() if cause in found)


def cause_on(ink: Ink, light_on_shapes: Array, is_in_place: bool) -> Cause | None:
    """Return what made one card hard to read, if that can be told."""
    hidden = ink.seen < IN_VIEW
    if hidden.any() and not hidden.all():
        bright, usual = np.median(light_on_shapes[hidden]), np.median(light_on_shapes[~hidden])
        if bright > _BRIGHTER * usual:
            return "glare"
    if ink.is_creased or not is_in_place:
        return "fold"
    if ink.is_stained:
        return "stain"
    return "cover" if 1 < hidden.sum() < len(hidden) / 2 else None


def overlap(cards: Sequence[Found]) -> bool:
    """Return whether the paper of any card reaches the print of another."""
    for card, other in permutations(cards, 2):
        xs = np.linspace(-_PAPER, card.code.layout.wide + _PAPER, 7)
        points = np.array([(x, y) for x in xs for y in np.linspace(-_PAPER, HIGH + _PAPER, 7)])
        on_other = project(np.linalg.inv(other.view), project(card.view, points))
        if ((on_other > 0) & (on_other < (other.code.layout.wide, HIGH))).all(axis=1).any():
            return True
    return False
