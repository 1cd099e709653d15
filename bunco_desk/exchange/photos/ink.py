"""The ink is what is left of a card without its print. It is measured shape by shape."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from bunco_desk.domain.scorecards.photo_card import MARGIN, CardLayout
from bunco_desk.exchange.photos.blemishes import crease_in, stain_in
from bunco_desk.exchange.photos.forms import forms_of
from bunco_desk.exchange.photos.grids import (
    COARSE,
    Array,
    blurred,
    enlarged,
    patches,
    shrunk,
)
from bunco_desk.exchange.photos.straightening import blank_card
from bunco_desk.exchange.photos.totals import written_totals

_PATCH, _WIDE_PATCH, _RING_PATCH = 32, 36, 64  # pixels
_OUTSIDE = 4.4, 5.6  # mm from a box's middle
_SOFTEN = 0.7
_CHANCE = 1.5  # in grains
_UNEVEN_PRINT = 0.1  # no printer draws every line alike
_PALEST = 0.035  # of a line
_ON_A_LINE = 0.17  # of a blurred outline
_WHOLE_OUTLINE = 0.88
_ANGLES = 32
_RADII = np.arange(3, 31) / COARSE  # mm
_SIDE = 2  # how many radii from a line its two sides are


@dataclass(frozen=True, slots=True)
class Ink:
    """Each field has a value for every shape, in the layout's order. Amounts are mm² of black."""

    amount: Array  # the nearer its middle, the more it counts
    solid: Array  # the share of that at its very middle
    off_centre: Array  # how far the middle of that ink is from its own, in its widths
    ring: Array  # how much of a whole ring is drawn around its middle, from 0 to 1
    radius: Array  # of that ring, in mm
    seen: Array  # how plain its outline is. The usual is 1, and one that is covered has 0.
    spill: Array  # the ink just outside a box, as a share of its amount
    forms: Array | None = None  # as `forms_of` gives them
    blemish: Array | None = None  # the amount that was taken away, as a stain or a crease
    written: dict[str, float] = field(default_factory=dict)  # the amount in each total's box
    is_stained: bool = False
    is_creased: bool = False


@dataclass(frozen=True, slots=True)
class _Gauges:
    """The gauges hold what measuring needs that is the same for every card of a layout."""

    part: tuple[slice, slice]  # of the card, with all its shapes. The rest are of that part.
    middles: Array
    clear: Array
    paper: Array  # the clear pixels, and the bare ones between the boxes and the stars
    samples: Array  # some of the clear pixels, by number
    terms: Array  # the prints at those
    prints: Array  # the outlines under several kinds of blur, to be mixed as the photo has them
    weights: Array
    widths: Array


@lru_cache(maxsize=2)
def _gauges(layout: CardLayout) -> _Gauges:
    lines = blank_card(layout).lines
    clear = np.zeros(lines.shape, bool)
    for area in layout.clear_areas:
        x, y = (round((n + MARGIN) * COARSE) for n in area[:2])
        clear[y : y + round(area.high * COARSE), x : x + round(area.wide * COARSE)] = True
    rows, columns = (np.flatnonzero(clear.any(axis=axis)) // COARSE for axis in (1, 0))
    down, across = (slice((n[0] - 1) * COARSE, (n[-1] + 2) * COARSE) for n in (rows, columns))
    part = down, across
    middles = blank_card(layout).middles - (across.start, down.start)
    lines, clear = lines[part], clear[part]
    paper = clear.copy()
    grid, stars = layout.clear_areas[-2 - layout.has_babies :][:2]
    foot, top = (round((y + MARGIN) * COARSE) - down.start for y in (grid.y + grid.high, stars.y))
    paper[foot - 1 : top + 1] |= clear[top + 1]
    soft = blurred(lines, 1.1)
    slopes = np.gradient(soft)
    shaken = np.gradient(slopes[0])
    prints = np.array(
        [blurred(lines, 0.55), soft, blurred(lines, 2), *shaken, *slopes, np.ones_like(lines)]
    )
    samples = np.flatnonzero(clear)[::5]
    terms = prints.reshape(len(prints), -1)[:, samples].T
    widths = np.array([box.wide for _, box in layout.shapes])
    reach = np.hypot(*_offsets(_PATCH)) / widths[:, None, None]
    weights = 1 / (1 + (reach / 0.46) ** 6)
    return _Gauges(part, middles, clear, paper, samples, terms, prints[:-1], weights, widths)


def _offsets(size: int) -> Array:
    """Return how far each pixel of a patch is from its middle, in mm, as x and y."""
    return np.asarray((np.mgrid[:size, :size][::-1] - size / 2 + 0.5) / COARSE, np.float32)


def measure(dark: Array, light: Array, layout: CardLayout, is_two_tone: bool = False) -> Ink:
    """Measure the ink on each shape of a flat card, from the two arrays that `darkness` gives.

    In a scan of two tones, grey outlines come out whole, broken or not at all. So they are
    taken away generously, and none is missed.
    """
    gauges = _gauges(layout)
    written = written_totals(dark, layout)
    dark = np.ascontiguousarray(blurred(dark[gauges.part], _SOFTEN))
    light = light[gauges.part]
    if is_two_tone:
        dark = _without_thin_lines(dark, gauges)
    left, printed, grain = _without_print(dark, light, gauges)
    seen = _outlines_seen(dark, printed, layout)
    crease = crease_in(left * gauges.paper)
    stain = stain_in((left - crease) * gauges.paper)
    blemish = np.minimum(stain + crease, 0.8)
    if blemish.any():
        dark = 1 - (1 - dark) / (1 - blemish)
        left, printed, grain = _without_print(dark, light, gauges)
        under = _outlines_seen(dark, printed, layout)  # a stain lets it through, and a thumb not
        seen = np.where(under > _WHOLE_OUTLINE, under, seen)
    left *= gauges.clear
    grain = np.hypot(grain, _UNEVEN_PRINT * blurred(np.abs(printed), 1))
    beyond_chance = _along_lines(left - 0.08 * np.abs(printed)) / grain - _CHANCE
    ink = np.maximum(left, 0) * np.clip(beyond_chance / 0.6, 0, 1)
    near = patches(ink, gauges.middles, _PATCH) / COARSE**2
    offsets = _offsets(_PATCH)
    weighed = near * gauges.weights
    amount = weighed.sum(axis=(1, 2))
    middle = np.tensordot(weighed, offsets, ((1, 2), (1, 2))) / (amount[:, None] + 1e-6)
    core = (near * np.exp(-0.5 * (np.hypot(*offsets) / 1.3) ** 2)).sum(axis=(1, 2))
    ring, radius = _rings(left, ink, grain, gauges.middles)
    return Ink(
        amount=amount,
        solid=core / (amount + 0.05),
        off_centre=np.linalg.norm(middle, axis=1) / gauges.widths,
        ring=ring,
        radius=radius,
        seen=np.ones_like(seen) if is_two_tone else seen,
        spill=_spill(ink, gauges.middles) / (amount + 0.05),
        forms=forms_of(near * np.sqrt(gauges.weights)),
        blemish=(patches(blemish, gauges.middles, _PATCH) * gauges.weights).sum((1, 2)) / COARSE**2,
        written=written,
        is_stained=bool(stain.any()),
        is_creased=bool(crease.any() and not stain.any()),
    )


def _without_thin_lines(dark: Array, gauges: _Gauges) -> Array:
    """Take away whatever lies on an outline, up to the darkness that the boldest of them have."""
    lines = gauges.prints[1]
    boldest = float(np.percentile(dark[gauges.prints[0] > 0.3], 75))
    return np.asarray(np.maximum(0, dark - 1.25 * boldest * np.clip(lines / _ON_A_LINE, 0, 1)))


def _outlines_seen(dark: Array, printed: Array, layout: CardLayout) -> Array:
    """Return how plain each shape's outline is, beside what was expected of the print."""
    ridges = blank_card(layout).ridges[:, 16:-16, 16:-16]
    middles = _gauges(layout).middles
    without_ink = np.minimum(dark, printed * 2 + 0.05)
    seen = (patches(without_ink, middles, _PATCH) * ridges).sum((1, 2))
    seen /= np.maximum((patches(printed, middles, _PATCH) * ridges).sum((1, 2)), 1e-6)
    if printed.max() < 0.02:
        seen[:] = 0
    return np.asarray(seen)


def _spill(ink: Array, middles: Array) -> Array:
    """Return the ink in a band just outside each shape."""
    reach = np.abs(_offsets(_WIDE_PATCH)).max(axis=0)
    outside = (reach > _OUTSIDE[0]) & (reach < _OUTSIDE[1])
    return np.asarray(patches(ink, middles, _WIDE_PATCH)[:, outside].sum(axis=1) / COARSE**2)


def _along_lines(left: Array) -> Array:
    """Return the darkest short line through each pixel. Faint pencil shows only as a line."""
    padded = np.pad(left, 3)
    high, wide = left.shape
    best = np.zeros_like(left)
    for turn in np.arange(6) * np.pi / 6:
        total = left.copy()
        for step in (-3, -1.6, 1.6, 3):
            x, y = 3 + round(step * np.cos(turn)), 3 + round(step * np.sin(turn))
            total += padded[y : y + high, x : x + wide]
        np.maximum(best, total, out=best)
    return np.asarray(best / 5)


def _without_print(dark: Array, light: Array, gauges: _Gauges) -> tuple[Array, Array, Array]:
    """Return what is left, the print that was taken away, and the photo's grain at each pixel."""
    clear, samples = gauges.clear, gauges.samples
    bare = np.ones(len(samples), bool)
    uneven = np.zeros_like(dark)
    for _ in range(3):
        terms = gauges.terms[bare]
        level = (dark - uneven).take(samples[bare])
        mix = np.linalg.lstsq(terms.T @ terms, terms.T @ level)[0]
        printed = np.tensordot(mix[:-1], gauges.prints, 1)
        left = dark - printed - mix[-1]
        middle, low = np.percentile(((uneven - left) * light).take(samples), (55, 87)).tolist()
        grain = np.maximum(0.007, (low - middle) / light).astype(np.float32)
        is_bare = clear & (left - uneven < 2 * grain + 0.15 * printed)
        share = blurred(shrunk(is_bare.astype(np.float32), COARSE), 2)
        uneven = enlarged(blurred(shrunk(left * is_bare, COARSE), 2) / (share + 0.02), COARSE)
        bare = is_bare.take(samples)
    return left - uneven, printed, grain


def _rings(left: Array, ink: Array, grain: Array, middles: Array) -> tuple[Array, Array]:
    """Return how complete a ring is around each middle, and its radius.

    The ring is the best path round the middle that keeps to lines running its way.
    """
    inked = ink[ink > 0]
    usual = max(_PALEST, float(np.percentile(inked, 60)) if inked.size else 0)
    strength = patches(left / (0.6 * usual + 1.6 * grain), middles, _RING_PATCH)
    turns = np.arange(_ANGLES)[:, None] * 2 * np.pi / _ANGLES
    x = (np.cos(turns) * _RADII * COARSE + _RING_PATCH / 2).astype(int)
    y = (np.sin(turns) * _RADII * COARSE + _RING_PATCH / 2).astype(int)
    around = strength[:, y, x]
    sides = np.maximum(around[..., : -2 * _SIDE] + around[..., 2 * _SIDE :], 0) / 2
    line = np.clip(around[..., _SIDE:-_SIDE] - sides, 0, 1)
    radii = _RADII[_SIDE:-_SIDE]
    best = np.zeros((len(middles), len(radii) + 2), np.float32)
    total = best.copy()  # of the radii along each path
    for angle in range(_ANGLES):
        ways = np.array([best[:, :-2] - 0.05, best[:, 1:-1], best[:, 2:] - 0.05])
        way = ways.argmax(axis=0) + np.arange(len(radii))
        total[:, 1:-1] = np.take_along_axis(total, way, 1) + radii
        best[:, 1:-1] = ways.max(axis=0) + line[:, angle]
    end = best.argmax(axis=1)[:, None]
    return best.max(axis=1) / _ANGLES, np.take_along_axis(total, end, 1)[:, 0] / _ANGLES
