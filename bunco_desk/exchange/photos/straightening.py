"""A card is redrawn as if it lay flat. Its corners are not enough: curl moves a box several mm."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image

from bunco_desk.domain.scorecards.photo_card import (
    HIGH,
    LINE_WIDTH,
    MARGIN,
    Box,
    CardLayout,
    outline,
)
from bunco_desk.exchange.photos.finding import Found, cut_out, project
from bunco_desk.exchange.photos.grids import (
    COARSE,
    FINE,
    Array,
    blurred,
    enlarged,
    likeness,
    patches,
    shrunk,
    spectrum,
    without_thin_dark,
)

_PATCH = 64  # pixels
_FURTHEST, _STEP = 6 * COARSE, 3  # pixels that a shape may be from its place, and from its fellows
_HALF_A_ROW = 4.8 * COARSE
_FAINT = 1e-3  # the square of an outline's darkness
_OUTLINES_LOST = 0.4  # of the usual trust
_MESH = 10 * FINE


@dataclass(frozen=True, slots=True)
class Blank:
    """A blank is the card with no marks on it, in coarse pixels."""

    lines: Array  # how much of each pixel an outline covers
    middles: Array  # of each shape
    ridges: Array  # a patch of each shape's outline alone, to look for
    spectra: Array  # of those


def whole_area(layout: CardLayout) -> Box:
    return Box(0, 0, layout.wide, HIGH).grown(MARGIN)


@lru_cache(maxsize=2)
def blank_card(layout: CardLayout) -> Blank:
    area = whole_area(layout)
    lines = np.zeros((round(area.high * COARSE), round(area.wide * COARSE)), np.float32)
    middles, ridges = [], []
    side = 32
    for shape, box in layout.shapes:
        x, y = (round((n + MARGIN) * COARSE) for n in box.centre)
        left, top = x - side // 2, y - side // 2
        alone = _drawn((np.array(outline(shape, box)) + MARGIN) * COARSE - (left, top), side)
        lines[top : top + side, left : left + side] += alone
        alone = np.pad(alone, (_PATCH - side) // 2)
        middles.append((x, y))
        ridges.append(blurred(alone, 0.8) - blurred(alone, 2.2))
    return Blank(lines, np.array(middles), np.array(ridges), spectrum(np.array(ridges)))


def _drawn(path: Array, side: int) -> Array:
    """Return how much of each pixel a closed line covers. Pillow's lines keep to whole pixels."""
    path = np.r_[path, path[:1]]
    along = np.r_[0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))]
    steps, step = np.linspace(0, along[-1], 400, endpoint=False, retstep=True)
    across, down = (
        np.maximum(0, 1 - np.abs(np.interp(steps, along, axis)[:, None] - 0.5 - np.arange(side)))
        for axis in path.T
    )
    return np.asarray(down.T @ across * step * LINE_WIDTH * COARSE, np.float32)


def darkness(card: Image.Image) -> tuple[Array, Array]:
    """Return the share of the light that print and ink take, and that light, in coarse pixels."""
    pixels = np.asarray(card.reduce(FINE // COARSE), np.float32)
    paper = enlarged(without_thin_dark(shrunk(pixels, COARSE), 5), COARSE) + 1
    return 1 - pixels / paper, paper


def straighten(
    picture: Image.Image, found: Found, is_two_tone: bool = False
) -> tuple[Image.Image, bool]:
    """Return the flat card, and whether it can be trusted.

    It has `FINE` pixels to the mm and `MARGIN` all round. Once the shapes are half a row from where
    the codes put them, they may be the next row's. A scan of two tones that has lost its outlines
    goes by the codes alone.
    """
    layout = found.code.layout
    by = int(found.sharpness / FINE) or 1
    view = np.diag([1 / by, 1 / by, 1]) @ found.view
    picture = picture.reduce(by) if by > 1 else picture
    rough = cut_out(picture, view, whole_area(layout), FINE, roughly=True)
    blank = blank_card(layout)
    dark = np.clip(darkness(rough)[0], 0, 0.22)  # or a bold mark would outweigh the outlines
    shifts, trust = _shifts(likeness(patches(dark, blank.middles, _PATCH), blank.spectra), blank)
    if is_two_tone and np.percentile(trust, 20) < _OUTLINES_LOST:
        shifts, trust = np.zeros_like(shifts), np.ones_like(trust)
    to_fine = FINE / COARSE
    mesh = _mesh(rough.size, view, blank.middles * to_fine, shifts * to_fine, trust)
    flat = picture.transform(rough.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)
    return flat, bool(np.percentile(np.abs(shifts).max(axis=1), 85) < _HALF_A_ROW)


def _shifts(fits: Array, blank: Blank) -> tuple[Array, Array]:
    """Return how far each shape lies from its place, and how much to trust that.

    From the middle outward, each shape is looked for near where its fellows were found.
    """
    near = slice(_PATCH // 2 - _FURTHEST - _STEP - 1, _PATCH // 2 + _FURTHEST + _STEP + 2)
    fits = fits[:, near, near] / (blank.ridges**2).sum(axis=(1, 2))[:, None, None]
    zero = fits.shape[1] // 2
    apart = np.linalg.norm(blank.middles[:, None] - blank.middles, axis=2) / COARSE
    first = int(apart.max(axis=1).argmin())
    with_fellows = np.tensordot(np.exp(-0.5 * (apart / 6) ** 2), fits, 1)
    away = np.hypot(*np.mgrid[-zero : zero + 1, -zero : zero + 1])
    opening = np.tensordot(np.exp(-0.5 * (apart[first] / 14) ** 2), fits, 1)
    start = _peak(opening * (1 - 0.6 * (away / _FURTHEST) ** 2).clip(0)) - zero
    shifts = np.zeros((len(fits), 2))
    trust = np.zeros(len(fits))  # 0 until a shape has been found
    pull = np.exp(-0.5 * (apart / 9) ** 2) + 1e-12
    for shape in np.argsort(apart[first]):
        weights = pull[shape] * trust
        likely = weights @ shifts / weights.sum() if trust.any() else start
        at = np.clip(likely.round().astype(int), -_FURTHEST, _FURTHEST) + zero
        for surface, reach in ((with_fellows[shape], _STEP), (fits[shape], 1)):
            at = np.clip(at, reach + 1, 2 * zero - reach - 1)
            x, y = at - reach
            at = _peak(surface[y : y + 2 * reach + 1, x : x + 2 * reach + 1]) + at - reach
        around = fits[shape, at[1] - 1 : at[1] + 2, at[0] - 1 : at[0] + 2]
        shifts[shape] = at - zero + (_between(around[1]), _between(around[:, 1]))
        trust[shape] = max(1e-3, around[1, 1]) ** 2
    return shifts, np.minimum(trust / max(float(np.median(trust)), _FAINT), 1)


def _peak(surface: Array) -> Array:
    """Return the x and y of the highest value."""
    return np.array(divmod(int(surface.argmax()), surface.shape[1])[::-1])


def _between(three: Array) -> float:
    """Return how far from the middle one the peak of three values lies."""
    before, middle, after = three.tolist()
    bend = 2 * middle - before - after
    return float(max(-0.7, min(0.7, (after - before) / (2 * bend)))) if bend > 0 else 0.0


def _smooth(middles: Array, shifts: Array, trust: Array, points: Array) -> Array:
    """Return the shift at each of `points`, from a plane through those of the shapes near it."""
    offsets = (middles - points[:, None]) / (7 * FINE)
    apart = (offsets**2).sum(axis=2)
    weights = np.exp(-0.5 * (apart - apart.min(axis=1, keepdims=True))) * trust
    terms = np.dstack([np.ones_like(apart), offsets])
    weighted = (terms * weights[..., None]).transpose(0, 2, 1)
    stiff = np.diag([1e-9, 0.05, 0.05]) * weights.sum(axis=1)[:, None, None]
    return np.asarray(np.linalg.solve(weighted @ terms + stiff, weighted @ shifts)[:, 0])


def _mesh(
    size: tuple[int, int], view: Array, middles: Array, shifts: Array, trust: Array
) -> list[Any]:
    """Return each square of the flat card, with its corners in the picture."""
    strays = np.linalg.norm(shifts - _smooth(middles, shifts, trust, middles), axis=1)
    trust = trust / (1 + (strays / (0.15 * FINE)) ** 2) + 1e-6
    xs, ys = ([*range(0, n, _MESH), n] for n in size)
    knots = np.array([(x, y) for y in ys for x in xs])
    bent = (knots + _smooth(middles, shifts, trust, knots)) / FINE - MARGIN
    moved = project(view, bent).reshape(len(ys), len(xs), 2).tolist()
    return [
        (
            (xs[i], ys[j], xs[i + 1], ys[j + 1]),
            (*moved[j][i], *moved[j + 1][i], *moved[j + 1][i + 1], *moved[j][i + 1]),
        )
        for j in range(len(ys) - 1)
        for i in range(len(xs) - 1)
    ]


def has_two_tones(picture: Image.Image, found: Found) -> bool:
    """Return whether a card is in pure black and white, as a scanner set for text makes it."""
    seen = project(found.view, np.array([code.centre for code in found.code.layout.codes]))
    low, high = (
        np.clip(at, 0, picture.size).tolist() for at in (seen.min(axis=0), seen.max(axis=0))
    )
    levels = picture.crop((*low, *high)).histogram()
    black, white = sum(levels[:24]), sum(levels[244:])
    return sum(levels) - black - white < min(black, 0.1 * white)
