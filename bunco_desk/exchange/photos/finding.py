"""Cards are found in a picture by their corner codes.

A quad is the four corners of one code, in pixels. A view is the matrix that takes mm on a card to
pixels in the picture.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import zxingcpp
from PIL import Image

from bunco_desk.corner_codes import modules
from bunco_desk.domain.scorecards.photo_card import CODE, MODULES, Box, CardCode, read_code
from bunco_desk.exchange.photos.grids import Array, blurred, likeness, spectrum

_SMALL, _SMALLEST, _TILE = 2400, 300, 560  # pixels
_MODULE, _AREA = 3, 128  # pixels, where a corner that could not be read is looked for
_LIKELY, _CERTAIN = 0.6, 0.72  # likeness to its pattern; another card's code has about 0.4


@dataclass(frozen=True, slots=True)
class Found:
    """A card that was found has a code, and a place in the picture."""

    code: CardCode
    view: Array  # from mm on the card to pixels in the picture

    @property
    def sharpness(self) -> float:
        """Return the pixels to the mm at the middle of the card."""
        x, y = self.code.layout.codes[2][:2]
        steps = np.array([(0, 0), (1, 0), (0, 1)]) + np.array([x, y]) / 2
        middle, right, below = project(self.view, steps)
        return float(np.sqrt(abs(np.linalg.det([right - middle, below - middle]))))


def project(view: Array, points: Array) -> Array:
    """Return where points on a card lie in the picture."""
    seen = np.c_[points, np.ones(len(points))] @ view.T
    return np.asarray(seen[:, :2] / seen[:, 2:])


def cut_out(
    picture: Image.Image, view: Array, area: Box, scale: float, roughly: bool = False
) -> Image.Image:
    """Return that part of a card, with `scale` pixels to the mm."""
    whole = view @ np.array([[1 / scale, 0, area.x], [0, 1 / scale, area.y], [0, 0, 1]])
    size = round(area.wide * scale), round(area.high * scale)
    return picture.transform(
        size,
        Image.Transform.PERSPECTIVE,
        (whole / whole[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.NEAREST if roughly else Image.Resampling.BILINEAR,
    )


def find_cards(picture: Image.Image) -> list[Found]:
    """Return the picture's cards. Stray codes turn up in any photo, so two corners must agree."""
    seen: dict[CardCode, list[tuple[int, Array]]] = {}
    for code, corner, quad in _codes(picture):
        others = seen.setdefault(code, [])
        if not any(_apart(quad, other) < 0.7 for _, other in others):
            others.append((corner, quad))
    cards = []
    for code, loose in seen.items():
        while loose:  # one card may have been printed twice
            corners = dict([loose.pop(0)])
            while (near := _next_corner(code, corners, loose)) is not None:
                corners.update([loose.pop(near)])
            if _add_unread(picture, code, corners):
                cards.append(Found(code, _view(code, corners)))
    return cards


def _apart(quad: Array, other: Array) -> float:
    """Return the distance between two quads, in widths of a code."""
    across = np.linalg.norm(quad[2] - quad[0]) / np.sqrt(2)
    return float(np.linalg.norm(quad.mean(axis=0) - other.mean(axis=0)) / max(across, 1))


def _sizes(picture: Image.Image) -> Iterator[Image.Image]:
    """Yield the picture in several sizes: near codes read best in few pixels, far ones in many."""
    if max(picture.size) < _SMALL:
        yield picture.resize((picture.width * 3 // 2, picture.height * 3 // 2))
    while max(picture.size) > _SMALLEST:
        yield picture
        picture = picture.reduce(2)


def _codes(picture: Image.Image) -> Iterator[tuple[CardCode, int, Array]]:
    """Yield each code that can be read, with its corner's number and its quad. Some repeat."""
    step = _TILE * 3 // 4
    for version in _sizes(picture):
        pixels = np.asarray(version)
        scale = np.divide(picture.size, version.size)
        tops, lefts = (range(0, max(1, length - _TILE + step), step) for length in pixels.shape)
        for top, left in product(tops, lefts):
            for barcode in zxingcpp.read_barcodes(
                np.ascontiguousarray(pixels[top : top + _TILE, left : left + _TILE]),
                formats=zxingcpp.BarcodeFormat.DataMatrix,  # type: ignore[arg-type]
                try_downscale=False,
                try_invert=False,
            ):
                if code_and_corner := read_code(barcode.text):
                    at = barcode.position
                    points = at.top_left, at.top_right, at.bottom_right, at.bottom_left
                    quad = np.array([(p.x + left + 0.5, p.y + top + 0.5) for p in points])
                    yield *code_and_corner, quad * scale


def _quad(box: Box) -> Array:
    return np.array(
        [(box.x + x * CODE, box.y + y * CODE) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
    )


def _view(code: CardCode, corners: dict[int, Array]) -> Array:
    """Fit a view to the codes that were seen, by least squares.

    A code's middle is surer than its corners, which curl, so it weighs more. Two codes tell little
    of a tilt, so the last two rows pull the tilt toward none.
    """
    flat = np.array([_quad(code.layout.codes[n]) for n in corners])
    seen = np.array(list(corners.values()))
    flat, seen = (np.r_[q.mean(axis=1), q.reshape(-1, 2)] for q in (flat, seen))
    weights = np.r_[np.full(len(corners), 6), np.ones(4 * len(corners))]
    start = seen.mean(axis=0)
    unit = np.abs(seen - start).max() or 1
    x, y = flat.T / 100
    u, v = ((seen - start) / unit).T
    ones, zeros = np.ones_like(x), np.zeros_like(x)
    rows = np.r_[
        np.c_[x, y, ones, zeros, zeros, zeros, -u * x, -u * y] * weights[:, None],
        np.c_[zeros, zeros, zeros, x, y, ones, -v * x, -v * y] * weights[:, None],
        np.eye(8)[6:] * (0.15 if len(corners) > 1 else 100),
    ]
    fit = np.linalg.lstsq(rows, np.r_[u * weights, v * weights, 0, 0])[0]
    back = np.array([[unit, 0, start[0]], [0, unit, start[1]], [0, 0, 1]])
    return np.asarray(back @ np.r_[fit, 1].reshape(3, 3) @ np.diag([0.01, 0.01, 1]))


def _next_corner(
    code: CardCode, corners: dict[int, Array], loose: list[tuple[int, Array]]
) -> int | None:
    """Return which of `loose` lies nearest to where this card has a corner, if any is near."""
    view = _view(code, corners)
    distances = [
        (_apart(project(view, _quad(code.layout.codes[corner])), quad), n)
        for n, (corner, quad) in enumerate(loose)
        if corner not in corners
    ]
    if not distances:
        return None
    distance, nearest = min(distances)
    return nearest if distance < 4 else None


def _add_unread(picture: Image.Image, code: CardCode, corners: dict[int, Array]) -> bool:
    """Look for the pattern of each corner that was not read. Return whether this is a card."""
    sure_corners = len(corners)
    scale = _MODULE * MODULES / CODE
    for corner in [*range(4)] * 2:  # twice, since each one found improves the view
        if corner in corners:
            continue
        view, box = _view(code, corners), code.layout.codes[corner]
        area = box.grown((_AREA / scale - CODE) / 2)
        pixels = np.asarray(cut_out(picture, view, area, scale), np.float32)
        fit, shift = _best_place(pixels, code.digits(corner))
        if fit > _LIKELY:
            corners[corner] = project(view, _quad(box) + shift / scale)
        if fit > _CERTAIN:
            sure_corners += 1
    return sure_corners > 1


def _best_place(pixels: Array, digits: str) -> tuple[float, Array]:
    """Return how well a code's pattern fits at best, and how far from the middle that is."""
    side = _MODULE * MODULES
    edge = (_AREA - side) // 2
    window = np.pad(np.ones((side, side), np.float32), edge)
    white = np.kron(~np.array(modules(digits)), np.ones((_MODULE, _MODULE), np.float32))
    pattern = blurred(np.pad(white, edge, constant_values=1), 0.9) * window
    pattern -= window * pattern.sum() / side**2
    pixels = pixels - pixels.mean()
    alike, total, squares = likeness(
        np.array([pixels, pixels, pixels**2]), spectrum(np.array([pattern, window, window]))
    )
    spread = np.sqrt(np.maximum(squares - total**2 / side**2, 4 * side**2))
    inside = slice(side // 2, -side // 2)
    fits = (alike / spread / np.linalg.norm(pattern))[inside, inside]
    y, x = np.unravel_index(fits.argmax(), fits.shape)
    return float(fits.max()), np.array([x, y]) - edge
