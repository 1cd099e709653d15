"""A stain or a crease is told from ink because it runs on, unbroken, far beyond any one box."""

from functools import lru_cache

import numpy as np

from bunco_desk.exchange.photos.grids import COARSE, Array, blurred, enlarged, shrunk

_STAIN_RUN, _CREASE_RUN = 22, 36  # mm
_SMALLEST_STAIN = 75  # mm²
_STAIN_TURNS = tuple(np.radians(np.arange(0, 180, 7.5)).tolist())
_CREASE_TURNS = tuple(np.radians([a + b for a in (0, 90) for b in range(-4, 5)]).tolist())
_PALEST_STAIN, _PALEST_CREASE = 0.045, 0.025  # of the light


def stain_in(left: Array) -> Array:
    """Return how dark a stain is at each pixel of a card without its print.

    A stain is wider than a pen's line. A mark on top of it is darker than the rest of its run, so
    the mark is not taken for a part of it.
    """
    wide = _spread(_spread(left, np.minimum), np.maximum)
    small = shrunk(_spread(wide, np.maximum), COARSE)
    unbroken = _running(small, _STAIN_RUN, _STAIN_TURNS)
    is_even = unbroken > np.maximum(_PALEST_STAIN, 0.75 * small)  # as marks that touch are not
    if is_even.sum() < _SMALLEST_STAIN:
        return np.zeros_like(left)
    level = _running(_spread(small, np.maximum), _STAIN_RUN, _STAIN_TURNS)  # which follows a curve
    near = _spread((level > _PALEST_STAIN) & (small > _PALEST_STAIN), np.maximum)
    most = enlarged(_spread(level, np.maximum) * near, COARSE) * 1.15
    return np.asarray(np.minimum.reduce([left, 1.3 * wide, most]).clip(0, 0.8))


def crease_in(left: Array) -> Array:
    """Return how dark a crease is at each pixel. It is straight, and runs across or down."""
    soft = blurred(left, 0.6)
    level = _running(soft, _CREASE_RUN * COARSE, _CREASE_TURNS)
    if level.max() < _PALEST_CREASE:
        return np.zeros_like(left)
    level *= _spread(_spread(level > _PALEST_CREASE, np.maximum), np.maximum)
    return np.asarray(np.clip(np.minimum(left, 1.3 * _spread(level, np.maximum)), 0, 0.8))


def _spread(values: Array, keep: np.ufunc) -> Array:
    """Return the least or the greatest value within one pixel of each."""
    padded = np.pad(values, 1, "edge")
    rows = keep(keep(padded[:-2], padded[1:-1]), padded[2:])
    return np.asarray(keep(keep(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:]))


@lru_cache(maxsize=64)
def _steps(length: int, turn: float) -> list[tuple[int, int]]:
    """Return shifts that halve in length, whose sums cover a line of this length."""
    lengths = length / 2 ** np.arange(1, 6)
    return [(round(n * np.cos(turn)), round(n * np.sin(turn))) for n in lengths[lengths > 0.9]]


def _running(values: Array, length: int, turns: tuple[float, ...]) -> Array:
    """Return at each pixel the darkness that a straight line through it keeps for this length."""
    high, wide = values.shape
    levels = (np.clip(values, 0, 1) * 255).astype(np.uint8)
    best = np.zeros_like(levels)
    canvas = np.zeros((high + 2 * length, wide + 2 * length), np.uint8)
    line = canvas[length:-length, length:-length]
    for turn in turns:
        line[:] = levels
        for keep, way in ((np.minimum, 1), (np.maximum, -1)):
            for x, y in _steps(length, turn):
                top, left = length + way * y, length + way * x
                line[:] = keep(line, canvas[top : top + high, left : left + wide])
        np.maximum(best, line, out=best)
    return np.asarray(best / np.float32(255))
