"""The boxes for totals are searched for ink. What is written in them is not read."""

import numpy as np

from bunco_desk.domain.scorecards.photo_card import MARGIN, TOTAL_HEAD, Box, CardLayout, around
from bunco_desk.exchange.photos.grids import COARSE, Array, blurred

_ASTRAY = 8  # pixels that a box may lie from its place, since no shape is near to straighten it by
_INSET = 3  # pixels from a box's lines


def written_totals(dark: Array, layout: CardLayout) -> dict[str, float]:
    """Return the ink in each total's box, in mm² of black."""
    dark = blurred(dark[-round(22 * COARSE) :], 0.6)
    above = round((around(layout.codes).high + 2 * MARGIN) * COARSE) - len(dark)
    inks = {}
    for name, box in layout.totals.items():
        left, top, right, foot = _placed(dark, box, above)
        top += round(TOTAL_HEAD * COARSE) + 2
        inside = dark[top : foot - _INSET + 1, left + _INSET + 1 : right - _INSET]
        low, paper = np.percentile(inside, (15, 50)).tolist()
        is_ink = inside > paper + max(0.025, 4 * (paper - low))
        inks[name] = float(((inside - paper) * is_ink).sum()) / COARSE**2
    return inks


def _placed(dark: Array, box: Box, above: int) -> tuple[int, int, int, int]:
    """Return the pixels of a box's left, top, right and foot, where its lines fit best."""
    edges = box.x, box.y, box.x + box.wide, box.y + box.high
    left, top, right, foot = (int((n + MARGIN) * COARSE) for n in edges)
    top, foot = top - above, foot - above
    near = np.minimum(dark, 0.3)
    across = np.percentile(near[:, left:right], 20, axis=1)  # a line has no gaps, but words do
    down = np.percentile(near[top:foot], 20, axis=0)
    x, y = _shift(down, left, right), _shift(across, top, foot)
    return left + x, top + y, right + x, foot + y


def _shift(profile: Array, first: int, second: int) -> int:
    """Return the shift that puts two places on the darkest pair of lines."""
    shifts = np.arange(-_ASTRAY, _ASTRAY + 1)
    both = np.sqrt(profile[first + shifts].clip(0) * profile[second + shifts].clip(0))
    return int(shifts[(both - 0.002 * np.abs(shifts)).argmax()])
