"""These functions do arithmetic on a card's pixels."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]
FINE, COARSE = 6, 3  # pixels to the mm, to look at and to measure
_STRIP = 32


@lru_cache(maxsize=64)
def _bell(length: int, spread: float) -> Array:
    """Return the matrix that blurs a column of this length."""
    at = np.arange(length, dtype=np.float32)
    apart = np.abs(at[:, None] - at) / spread
    weights = np.exp(-0.5 * np.minimum(apart, 5) ** 2) * (apart < 4)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def blurred(values: Array, spread: float) -> Array:
    """Return the values under a Gaussian blur, made down the columns and then along the rows."""
    reach = int(4 * spread)
    for _ in range(2):
        bell = _bell(len(values), spread)
        done = np.empty(values.shape, np.float32)
        for first in range(0, len(values), _STRIP):  # the rest of the bell is nought
            rows = slice(first, first + _STRIP)
            near = slice(max(0, first - reach), first + _STRIP + reach)
            done[rows] = bell[rows, near] @ values[near]
        values = done.T
    return values


def shrunk(values: Array, by: int) -> Array:
    """Return the mean of each square of `by` pixels a side."""
    rows = sum(values[n::by] for n in range(by))
    return np.asarray(sum(np.asarray(rows)[:, n::by] for n in range(by)) / (by * by))


def enlarged(values: Array, by: int) -> Array:
    size = values.shape[1] * by, len(values) * by
    small = Image.fromarray(values.astype(np.float32, order="C"))
    return np.asarray(small.resize(size, Image.Resampling.BILINEAR))


def without_thin_dark(values: Array, reach: int) -> Array:
    """Remove whatever is dark and under twice `reach` across. A shadow's edge stays put."""
    for keep in (np.maximum, np.minimum):
        for _ in range(2):
            padded = np.pad(values, ((reach, reach), (0, 0)), "edge")
            values = keep.reduce([padded[n : n + len(values)] for n in range(2 * reach + 1)]).T
    return values


def patches(values: Array, middles: Array, size: int) -> Array:
    """Return a square about each of `middles`, which are whole pixels as x and y."""
    windows = sliding_window_view(np.pad(values, size // 2), (size, size))
    return np.asarray(windows[middles[:, 1], middles[:, 0]])


def spectrum(pictures: Array) -> Array:
    return np.fft.rfft2(pictures)


def likeness(pictures: Array, spectra: Array) -> Array:
    """Return how well each picture fits its pattern at every shift, with zero in the middle."""
    product = spectrum(pictures) * np.conj(spectra)
    return np.fft.fftshift(np.fft.irfft2(product, pictures.shape[-2:]), axes=(-2, -1))
