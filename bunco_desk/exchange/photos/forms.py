"""A mark's form says which way its strokes run in each part of it, whatever its size and pen."""

import numpy as np

from bunco_desk.exchange.photos.grids import Array

_CELLS = np.linspace(-1.2, 1.2, 4)  # in spreads of the ink, from its middle
_WAYS = np.arange(6) * np.pi / 6


def forms_of(inks: Array) -> Array:
    """Return a row for each patch of ink. The product of two rows is 1 if their forms are one."""
    inks = np.sqrt(inks / (inks.max(axis=(1, 2), keepdims=True) + 1e-6))
    at = np.arange(inks.shape[1], dtype=np.float32)
    profiles = np.array([inks.sum(axis=2), inks.sum(axis=1)])
    profiles /= profiles.sum(axis=2, keepdims=True) + 1e-6
    away = at - (profiles @ at)[..., None]
    spread = np.sqrt((profiles * away**2).sum(axis=2).mean(axis=0)) + 0.5
    apart = away[:, :, None] / spread[:, None, None] - _CELLS[:, None]
    rows, columns = np.exp(-0.5 * (apart / 0.5) ** 2).astype(np.float32)
    down, across = np.gradient(inks, axis=(1, 2))
    steep = np.hypot(down, across) + 1e-6
    cells = []
    for way in _WAYS.astype(np.float32):
        along = ((across * np.cos(way) + down * np.sin(way)) / steep) ** 2
        cells.append(rows @ (steep * along * along * along * along) @ columns.transpose(0, 2, 1))
    forms = np.stack(cells, axis=1).reshape(len(inks), -1)
    forms -= forms.mean(axis=1, keepdims=True)
    return np.asarray(forms / (np.linalg.norm(forms, axis=1, keepdims=True) + 1e-6))
