"""Marks and counts are judged from a card's ink, each against that card's own usual mark."""

from dataclasses import dataclass, replace

import numpy as np

from bunco_desk.domain.model.night import BLANK, LOSS, MISSED, WIN
from bunco_desk.domain.scorecards.card_offers import LEFT_UNMARKED
from bunco_desk.domain.scorecards.card_readings import MANY_DOUBTS, Count, Habit, Mark
from bunco_desk.domain.scorecards.photo_card import BUNCOS, CardLayout
from bunco_desk.exchange.photos.grids import Array
from bunco_desk.exchange.photos.habits import (
    likeness_to_marks,
    one_sided,
    two_kinds,
    usual_by_round,
)
from bunco_desk.exchange.photos.ink import Ink

_FAINTEST, _BEYOND_GRAIN, _PEN = 0.08, 0.28, 2.0  # mm² of black
IN_VIEW, _MOSTLY_IN_VIEW = 0.45, 0.75  # of an outline's usual plainness
_RING, _NO_RING = 0.62, 0.5
_WIDEST_RING, _WIDEST_HEART = 5.1, 4.6  # mm. A wider one runs through the next star or heart.
_SCRIBBLE = 1.9  # times the usual ink, and twice that for a hand that draws rings
_LOOSE, _WILD = 0.62, 0.8  # spills that may reach the next star, and the next box
_LARGEST_RING = 7.0  # mm. A larger one takes in half of the next box.
_SMALLER = 0.7  # the ink on a heart, beside that in a box
_BLEMISHED = 0.2  # times the usual ink
_WRITTEN = 0.12  # mm² of black in a total's box


@dataclass(frozen=True, slots=True)
class _Hand:
    """A hand is the way that one player marks a card."""

    usual: float  # amount of ink
    ring: float  # the radius of the player's rings, or 0 for one who draws none
    is_legible: bool
    is_loose: bool = False  # one mark may cover two stars, or pass for a scribble
    other_pen: float = 1  # how many times bolder the bolder of two pens is. `usual` is the paler.


def judge(ink: Ink, layout: CardLayout) -> tuple[tuple[Mark, ...], Count, Count | None]:
    """Return a card's marks, its buncos, and its babies if it has shapes for them."""
    return judge_card(ink, layout)[:3]


def judge_card(ink: Ink, layout: CardLayout) -> tuple[tuple[Mark, ...], Count, Count | None, Habit]:
    """Return all that `judge` does, and the player's habit. The card is judged before its boxes."""
    pairs = np.arange(2 * layout.round_count).reshape(-1, 2)
    hand = _hand(ink, pairs)
    usual = usual_by_round(ink.amount[pairs].max(axis=1), hand.usual)
    inked = (ink.amount[pairs] > 0.3 * usual[:, None]) | (ink.ring[pairs] > _RING)
    habit = one_sided(inked) if np.mean(ink.seen < IN_VIEW) < 0.4 else ""
    alike = likeness_to_marks(ink, pairs, inked)
    if not hand.ring and habit not in LEFT_UNMARKED and _misses_its_rows(inked, layout):
        hand = replace(hand, is_legible=False)
    if habit == "one_column":
        sides = np.select([inked[:, 0], inked[:, 1]], [WIN, LOSS], MISSED)
        kinds = np.zeros(len(pairs), int)
        used = np.where(inked[:, 0], pairs[:, 0], pairs[:, 1])
        kinds[sides != MISSED] = two_kinds(ink, used[sides != MISSED])
        marks = tuple(Mark(BLANK, str(s), int(kind)) for s, kind in zip(sides, kinds, strict=True))
    else:
        marks = tuple(
            _mark_unless_blemished(ink, replace(hand, usual=amount), pair, alike)
            for pair, amount in zip(pairs, usual, strict=True)
        )
    if not habit and sum(mark.value == BLANK for mark in marks) >= MANY_DOUBTS:
        habit = "unclear"
    hand = replace(hand, usual=float(usual.min()), other_pen=float(usual.max() / usual.min()))
    counts = _counts(ink, hand, layout, alike)
    return marks, counts["buncos"], counts.get("babies"), habit


def _counts(ink: Ink, hand: _Hand, layout: CardLayout, alike: Array) -> dict[str, Count]:
    """Return the card's counts. One that may have been written as a number is in doubt.

    A player who writes one of them in the first shape most likely writes the other there too.
    """
    stars, hearts = np.split(np.arange(2 * layout.round_count, len(ink.amount)), [BUNCOS])
    kinds = {"buncos": (stars, 1.0, _WIDEST_RING), "babies": (hearts, _SMALLER, _WIDEST_HEART)}
    counts = {
        figure: _count(ink, hand, alike, *kind) for figure, kind in kinds.items() if len(kind[0])
    }
    unlike = {
        figure
        for figure, count in counts.items()
        if count.number in (1, 2) and alike[kinds[figure][0][: count.number]].max() < 0
    }
    for figure, count in counts.items():
        in_first = ink.amount[kinds[figure][0][0]] > max(_BEYOND_GRAIN, 0.1 * hand.usual)
        in_total = ink.written.get(figure, 0) > _WRITTEN
        is_a_digit = figure in unlike or (unlike and count.number == 1)
        if is_a_digit or (not count.number and (in_first or in_total)):
            counts[figure] = replace(count, is_sure=False)
    return counts


def _blemished(ink: Ink, hand: _Hand) -> Array:
    if ink.blemish is None:
        return np.zeros(len(ink.amount), bool)
    return ink.blemish > _BLEMISHED * hand.usual


def _mark_unless_blemished(ink: Ink, hand: _Hand, pair: Array, alike: Array) -> Mark:
    """Judge a round, but doubt a mark that may be what is left of a stain, or be hidden by one."""
    mark, touched = _mark(ink, hand, *pair), _blemished(ink, hand)[pair]
    if mark.leans == MISSED and touched.any():
        return Mark(BLANK) if ink.amount[pair].max() > _FAINTEST else mark
    side = int(mark.value == LOSS)
    is_part_hidden = (touched & (ink.seen[pair] < _MOSTLY_IN_VIEW)).any()
    if mark.value != BLANK and (is_part_hidden or (touched[side] and alike[pair[side]] < 0)):
        return Mark(BLANK, mark.value)
    return mark


def _misses_its_rows(inked: Array, layout: CardLayout) -> bool:
    """Return whether the first or the last row of the sets is mostly bare.

    A line drawn under each box can land in the next one down, which leaves the top row bare.
    """
    marked = inked.max(axis=1).reshape(layout.sets, layout.per_set)
    played = marked[marked.any(axis=1)]
    return bool(len(played) and played[:, [0, -1]].mean(axis=0).min() < 0.5)


def _hand(ink: Ink, pairs: Array) -> _Hand:
    """Learn the player's hand from the rounds that are marked."""

    def ranked(values: Array) -> Array:
        """Return each round's box with the lesser value, and its box with the greater."""
        return np.take_along_axis(pairs, values[pairs].argsort(axis=1), 1).T

    hidden = np.mean(ink.seen < IN_VIEW) > 0.4
    used = ((ink.amount > _FAINTEST) | (ink.ring > _RING)) & (ink.seen > IN_VIEW)
    if np.mean(used[pairs].any(axis=1)) < 0.5:  # a few faint ones are the photo's grain
        used &= (ink.amount > _BEYOND_GRAIN) | (ink.ring > _RING)
    pairs = pairs[used[pairs].any(axis=1)]
    if not len(pairs):
        return _Hand(_PEN, 0, not hidden)
    less, more = ranked(ink.ring)
    radius = float(np.median(ink.radius[more]))
    if np.median(ink.ring[more]) > 0.55 and np.median(ink.solid[more]) < 0.15 and radius > 3.2:
        apart = np.median(ink.ring[more] - ink.ring[less])
        usual = max(_FAINTEST, float(np.median(ink.amount[more])))
        return _Hand(usual, radius, apart > 0.27 and radius < _LARGEST_RING and not hidden)
    less, more = ranked(ink.amount)
    usual = max(_FAINTEST, float(np.median(ink.amount[more])))
    spill = float(np.median(ink.spill[more]))
    keeps_inside = (
        np.median(ink.amount[less]) < 0.2 * usual
        and np.median(ink.off_centre[more]) < 0.24
        and np.median(ink.solid[more]) > 0.08
        and spill < _WILD
    )
    return _Hand(usual, 0, bool(keeps_inside) and not hidden, spill > _LOOSE)


def _mark(ink: Ink, hand: _Hand, win: int, loss: int) -> Mark:
    """Judge one round from its two boxes. A mark in doubt is blank, and may lean one way."""
    if not hand.is_legible or min(ink.seen[win], ink.seen[loss]) < IN_VIEW:
        return Mark(BLANK)
    most_ink = max(ink.amount[win], ink.amount[loss]) / hand.usual
    if most_ink < 0.15 and max(ink.ring[win], ink.ring[loss]) < _NO_RING:
        return Mark(BLANK, MISSED)
    letters = {win: WIN, loss: LOSS}
    return _ringed_mark(ink, hand, letters) if hand.ring else _inked_mark(ink, hand, letters)


def _ringed_mark(ink: Ink, hand: _Hand, letters: dict[int, str]) -> Mark:
    """Judge a round for a player who draws rings. `letters` gives each box's mark."""
    less, more = sorted(letters, key=lambda box: ink.amount[box])
    if ink.amount[more] / hand.usual > 1.6 * _SCRIBBLE and ink.solid[more] > 0.15:
        is_mended = ink.ring[less] > _RING and ink.solid[less] < 0.15
        return Mark(letters[less] if is_mended else BLANK)
    less, more = sorted(letters, key=lambda box: ink.ring[box])
    lead = ink.ring[more] - ink.ring[less]
    is_inked = ink.solid[less] > 0.2 and ink.amount[less] > 0.6 * hand.usual
    if ink.ring[less] > _RING or lead < 0.12 or is_inked:
        return Mark(BLANK)
    enough = _RING if hand.ring > _WIDEST_RING else _NO_RING
    is_clear = lead > 0.25 and ink.ring[more] > enough
    return Mark(letters[more]) if is_clear else Mark(BLANK, letters[more])


def _inked_mark(ink: Ink, hand: _Hand, letters: dict[int, str]) -> Mark:
    """Judge a round for a player who marks inside the boxes. `letters` gives each box's mark."""
    less, more = sorted(letters, key=lambda box: ink.amount[box])
    low, high = ink.amount[less] / hand.usual, ink.amount[more] / hand.usual
    if high > _SCRIBBLE:
        is_mended = 0.5 < low < 1.6 and high > 2 * low and ink.off_centre[less] < 0.3
        return Mark(letters[less] if is_mended and not hand.is_loose else BLANK)
    if low > 0.55 * high or high < 0.15 or (ink.ring[less] > _RING and ink.radius[less] > 3):
        return Mark(BLANK)
    is_clear = (
        high > max(0.35, 1.8 * _FAINTEST / hand.usual)
        and low < min(0.33 * high, 0.42)
        and ink.off_centre[more] < 0.36
    )
    return Mark(letters[more]) if is_clear else Mark(BLANK, letters[more])


def _count(ink: Ink, hand: _Hand, alike: Array, shapes: Array, size: float, widest: float) -> Count:
    """Count the marked stars or hearts. Nothing else checks a count, so any doubt is asked."""
    amount, ring, alike = ink.amount[shapes] / hand.usual, ink.ring[shapes], alike[shapes]
    inked = amount[amount > 0.5 * size]
    if len(inked) > 2 and hand.other_pen == 1:
        size = float(np.clip(np.median(inked), 0.8 * size, 1.6 * size))
    amount = amount / size
    is_centred = ink.off_centre[shapes] < 0.36
    if hand.ring:
        scribbled = (amount > 1.3 * _SCRIBBLE) & (ink.solid[shapes] > 0.15)
        marked = (ring > _RING) | ((amount > 0.6) & (ink.solid[shapes] > 0.25))
        empty = (ring < _NO_RING) & (amount < 0.35)
        if hand.ring > widest:
            marked[:] = False
    else:
        scribbled = amount > 0.92 * _SCRIBBLE * np.where(alike > 0, hand.other_pen, 1)
        marked = (amount > 0.48) & is_centred
        empty = (amount < 0.3) & (ring < _RING)
    likely = ((amount > 0.4) | (ring > _RING)) & ~scribbled
    is_light = (amount > 0.3) & (alike > 0) & is_centred & np.r_[marked[1:], False]
    marked, likely = marked | is_light, likely | (is_light & ~scribbled)  # with a plain one next
    crossed_off = int(np.argmin(np.r_[marked, False]))  # from the first, with no gap
    is_blemished = _blemished(ink, hand)[shapes]
    is_only_stain = is_blemished & (alike < 0) & (np.arange(len(shapes)) > crossed_off)
    is_only_stain &= ink.seen[shapes] >= IN_VIEW
    empty |= is_only_stain
    marked, likely, scribbled = (kind & ~is_only_stain for kind in (marked, likely, scribbled))
    number = int(likely.sum())
    if hand.usual < 8 * _FAINTEST:
        faint = 0.12
    elif hand.ring:
        faint = 1
    else:
        faint = 0.22
    is_sure = (
        hand.is_legible
        and not (hand.is_loose and number)
        and hand.usual > _BEYOND_GRAIN
        and (empty | marked).all()
        and not (scribbled | (ink.seen[shapes] < IN_VIEW)).any()
        and number < len(shapes)  # the player may have run out of shapes
        and number == crossed_off
        and not (number and amount[number - 1] > 1.35 and alike[number - 1] < -0.1)  # struck out
        and not (number and is_blemished[number - 1] and alike[number - 1] < 0)
        and not (empty & (amount > np.where(is_blemished, 0.08, faint)))[number]
    )
    return Count(number, bool(is_sure))
