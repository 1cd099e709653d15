"""Hand-mark printed cards and photograph them on a table. Knows nothing of any card's layout.

Images are BGR uint8, lengths are mm, a box is (x, y, width, height), and all chance is `rng`'s.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
Box = tuple[float, float, float, float]
Hardness = Literal["kind", "usual", "hard"]
WIDE, HIGH, FOCAL = 4032, 3024, 3030  # a 12 MP phone with a 26 mm lens, in pixels
TABLES = ("wood", "plain", "cloth")
LEVELS = {"kind": 0.25, "usual": 0.6, "hard": 1.0}
INKS = {"pencil": (0.3, 0.29, 0.29), "black": (0.14, 0.12, 0.12), "blue": (0.6, 0.2, 0.13),
        "red": (0.2, 0.16, 0.8)}  # fmt: skip
SHAPES: dict[str, list[list[tuple[float, float]]]] = {
    "tick": [[(-0.42, 0.02), (-0.16, 0.4), (0.12, -0.1), (0.58, -0.58)]],
    "cross": [[(-0.44, -0.44), (0.44, 0.44)], [(0.44, -0.44), (-0.44, 0.44)]],
    "slash": [[(0.46, -0.5), (-0.46, 0.5)]],
    "circle": [[(np.cos(t) * (0.4 + t / 99), np.sin(t) * 0.46) for t in np.linspace(-1, 5.8, 20)]],
    "scribble": [[(n / 16 - 0.28 + 0.12 * (-1) ** n, -0.32 * (-1) ** n) for n in range(10)]],
    "W": [[(-0.45, -0.4), (-0.24, 0.4), (0, -0.15), (0.22, 0.4), (0.46, -0.45)]],
    "L": [[(-0.22, -0.45), (-0.28, 0.38), (0.36, 0.36)]],
}


@dataclass(frozen=True)
class Hand:
    tool: str = "blue"  # a key of INKS
    shape: str = "tick"  # a key of SHAPES
    width_mm: float = 0.45
    pressure: float = 0.9  # 0.3 is a faint pencil
    size: float = 1.0  # of the box; over 1 overshoots
    slant: float = 0.1
    sloppiness: float = 0.5  # 0 to 1: aim, tremor and variation


def random_hand(rng: Generator) -> Hand:
    tool = str(rng.choice(list(INKS), p=[0.4, 0.2, 0.35, 0.05]))
    shape = str(rng.choice(list(SHAPES)[:5], p=[0.35, 0.35, 0.1, 0.1, 0.1]))
    pressure = rng.uniform(0.3, 0.8) if tool == "pencil" else rng.uniform(0.7, 1)
    width, size, slant, sloppiness = rng.uniform((0.3, 0.65, -0.15, 0.1), (0.65, 1.35, 0.35, 1))
    return Hand(tool, shape, width, pressure, size, slant, sloppiness)


def card_image(pdf: bytes, page: int, rect_mm: Box, dpi: int) -> Array:
    """A part of a page, measured from its top left. Pages count from 1."""
    x, y, w, h = (round(n * dpi / 25.4) for n in rect_mm)
    document = pypdfium2.PdfDocument(pdf)
    whole = np.array(document[page - 1].render(dpi / 72).to_pil().convert("RGB"))
    document.close()
    whole = np.pad(whole, ((0, 2), (0, 2), (0, 0)), "edge")
    return np.ascontiguousarray(whole[y : y + h, x : x + w, ::-1])


def _waves(rng: Generator, t: Array, period: float) -> Array:
    """Smooth noise, of about unit size, along `t`."""
    turns = t[:, None] * rng.uniform(0.5, 1.6, 3) / period + rng.random(3)
    return np.asarray(np.sin(2 * np.pi * turns).sum(axis=1) * 0.8)


def _stroke(image: Array, path_mm: Array, dpi: int, hand: Hand, rng: Generator) -> None:
    along = np.r_[0, np.cumsum(np.hypot(*np.diff(path_mm, axis=0).T))]
    t = np.linspace(0, along[-1], int(along[-1] / 0.25) + 3)
    path = np.c_[np.interp(t, along, path_mm[:, 0]), np.interp(t, along, path_mm[:, 1])]
    for period, reach in ((16, 0.1 + 0.2 * hand.sloppiness), (2.5, 0.06 * hand.sloppiness)):
        path += reach * np.c_[_waves(rng, t, period), _waves(rng, t, period)]
    path *= dpi / 25.4
    low = np.maximum(path.min(axis=0) - dpi / 25, 0).astype(int)
    high = np.maximum(path.max(axis=0) + dpi / 25, 0).astype(int)
    paper = image[low[1] : high[1], low[0] : high[0]]
    if not paper.size:
        return
    force = (0.88 + 0.1 * _waves(rng, t, 7)) * np.clip(0.35 + (t[-1] - t) / 2, 0, 1)  # lifts off
    fine = np.zeros((paper.shape[0] * 3, paper.shape[1] * 3), np.uint8)
    points, width = ((path - low) * 3).astype(int).tolist(), hand.width_mm * dpi / 25.4 * 3
    for start, end, f in zip(points, points[1:], force, strict=False):
        cv2.line(fine, start, end, min(255, int(255 * f)), max(1, round(width * f) - 1))
    ink = cv2.resize(fine, paper.shape[1::-1], interpolation=cv2.INTER_AREA) / 255 * hand.pressure
    ink = np.clip(ink * rng.normal(1, 0.3 if hand.tool == "pencil" else 0.1, ink.shape), 0, 1)
    paper[:] = paper * (1 - ink[..., None] * (1 - np.array(INKS[hand.tool])))


def mark(image: Array, box_mm: Box, dpi: int, hand: Hand, rng: Generator,
         shape: str | Sequence[Array] | None = None) -> None:  # fmt: skip
    """Draws in place. `shape` names one of SHAPES, or is recorded strokes within -0.5 to 0.5."""
    shape = hand.shape if shape is None else shape
    x, y, w, h = box_mm
    loose = 0.3 + hand.sloppiness
    size = max(np.sqrt(w * h), 6) * hand.size * np.exp(rng.normal(0, 0.11 * loose, 2))
    centre = np.array([x + w / 2, y + h / 2]) + rng.normal(0, 0.7 * loose, 2)
    turn = rng.normal(0, 0.1 * loose)
    lean = np.array([[1, turn], [-turn - hand.slant, 1]])
    hand = replace(hand, pressure=min(1, hand.pressure * rng.uniform(0.8, 1.15)))
    for stroke in SHAPES[shape] if isinstance(shape, str) else shape:
        points = np.array(stroke, float)
        if isinstance(shape, str):
            points += rng.normal(0, 0.05 * loose if len(points) < 6 else 0.02, points.shape)
        _stroke(image, points * size @ lean + centre, dpi, hand, rng)


def scratch_out(image: Array, box_mm: Box, dpi: int, hand: Hand, rng: Generator) -> None:
    """Scribbles over a box as one does a mistake: from a few strokes to nearly solid."""
    for _ in range(rng.integers(1, 4)):
        n, angle = np.arange(rng.integers(7, 16)), rng.uniform(0, np.pi)
        zigzag = np.c_[n / n[-1] - 0.5, 0.5 * (-1.0) ** n] + rng.normal(0, 0.05, (len(n), 2))
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        mark(image, box_mm, dpi, replace(hand, size=0.8), rng, [zigzag @ turn])


def _cloud(rng: Generator, cells: tuple[int, int], size: tuple[int, int]) -> Array:
    coarse = rng.standard_normal(cells[::-1], np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _table(kind: str, rng: Generator, n: int = 1500) -> Array:
    y, x = np.mgrid[:n, :n].astype(np.float32)
    grain = 0.025 * _cloud(rng, (n // 2, n // 2), (n, n))
    if kind == "wood":
        rings = (y / 13 + 1.3 * _cloud(rng, (4, 14), (n, n)) + y // 190 * 0.37) % 1
        grain += 0.05 * _cloud(rng, (25, 900), (n, n)) + 0.06 * _cloud(rng, (3, 20), (n, n))
        grain -= 0.2 * rings**3 + 0.35 * (y % 190 < 1)
        colour = np.array([62, 112, 168]) * rng.uniform(0.6, 1.15)
    elif kind == "cloth":  # gingham, whose squares are about the size of a corner marker
        check = rng.uniform(12, 26)
        bands = sum((a + 2 * _cloud(rng, (9, 9), (n, n))) // check % 2 for a in (x, y))
        dye = rng.permutation([0.2, 0.42, 0.41]).astype(np.float32)
        colour = 235 * (1 - np.asarray(bands)[..., None] * dye)
        grain += 0.03 * _cloud(rng, (12, 5), (n, n))
    else:  # from a white worktop to a dark one
        colour = rng.uniform(70, 240) * rng.uniform(0.92, 1, 3)
    return np.asarray(np.clip((1 + grain[..., None]) * colour, 0, 255), np.uint8)


def _lay(photo: Array, card: Array, size: Array, view: Array, level: float, rng: Generator,
         is_folded: bool = False) -> None:  # fmt: skip
    """Paints one curled, perhaps once folded, card. `view` is 3 by 4, from mm about its centre."""
    bow, corner = rng.uniform(0, 5 * level, 2), rng.uniform(0, 9 * level)
    fold, side = rng.uniform(2, 8) * level * (rng.random() < 0.3 * level), rng.choice([-1, 1], 2)
    fold = rng.uniform(3, 8) if is_folded else fold

    def lift(u: Array, v: Array) -> Array:  # u and v run from -1 to 1 across the card
        ear = np.clip(side[0] * u + side[1] * v - 1, 0, 1) ** 2
        bent = bow[0] * u * u + bow[1] * v * v + corner * ear + fold * (1 - np.abs(v))
        return np.asarray(np.minimum(bent, 25))

    rim = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
    seen = np.c_[np.tile(rim * 1.1, (2, 1)), np.repeat([0, -20], 4), np.ones(8)] @ view.T
    x0, y0 = np.clip((seen[:, :2] / seen[:, 2:]).min(axis=0), 0, (WIDE, HIGH)).astype(int) // 8 * 8
    x1, y1 = np.clip((seen[:, :2] / seen[:, 2:]).max(axis=0), 0, (WIDE, HIGH)).astype(int) // 8 * 8
    y, x = np.mgrid[y0:y1:8, x0:x1:8] + 3.5
    rays = np.dstack([x, y, np.ones_like(x)]) @ np.linalg.inv(view[:, :3]).T
    eye, z = -np.linalg.solve(view[:, :3], view[:, 3]), np.zeros_like(x)
    for _ in range(4):  # where each ray meets the bent paper
        u, v = ((eye[i] - rays[..., i] * (z + eye[2]) / rays[..., 2]) * 2 / size[i] for i in (0, 1))
        z = lift(u, v)
    slope = (lift(u + 0.01, v + 0.01) - z) * 1.6

    def full(small: Array) -> Array:
        return cv2.resize(small.astype(np.float32), (x1 - x0, y1 - y0))

    patch = photo[y0:y1, x0:x1]
    under = cv2.GaussianBlur((np.maximum(abs(u - 0.015), abs(v - 0.015)) < 1) * 1.0, (0, 0), 1.2)
    patch[:] = cv2.multiply(patch, full(np.dstack([1 - 0.5 * under] * 3)), dtype=cv2.CV_8U)
    shrink = np.linalg.norm(eye) / FOCAL * card.shape[1] / size[0]
    soft = cv2.GaussianBlur(card, (0, 0), max(0.3, 0.35 * float(shrink)))
    printed = cv2.cvtColor(cv2.convertScaleAbs(soft, alpha=0.83, beta=30), cv2.COLOR_BGR2BGRA)
    maps = full((u + 1) / 2 * card.shape[1] - 0.5), full((v + 1) / 2 * card.shape[0] - 0.5)
    laid = cv2.remap(printed, *maps, cv2.INTER_LINEAR)
    shade = 1 - 0.5 * abs(slope + 0.05) + 0.008 * _cloud(rng, (9, 11), x.shape[::-1])
    cover = laid[..., 3].astype(np.float32) / 255
    paper = cv2.multiply(laid[..., :3], full(np.dstack([shade] * 3)), dtype=cv2.CV_8U)
    patch[:] = cv2.blendLinear(paper, patch, cover, 1 - cover)


def _expose(photo: Array, level: float, rng: Generator, brightness: float = 1) -> Array:
    """A warm lamp, the phone's shadow, haze, focus, shake, noise, and the phone's sharpening."""
    y, x = np.mgrid[-0.75:0.75:189j, -1:1:252j].astype(np.float32)
    lamp, (sx, sy) = rng.uniform(-0.8, 0.8, 2), rng.uniform(-0.5, 0.5, 2)
    off = (x - lamp[0]) ** 2 + (y - lamp[1]) ** 2
    light = (1 - 0.08 * (x * x + y * y)) / (1 + 0.3 * level * off)
    shadow, at = np.zeros(x.shape, np.float32), (126 + 126 * sx, 94 + 94 * sy)
    cv2.fillConvexPoly(shadow, cv2.boxPoints((at, (70, 36), 60 * sx)).astype(np.int32), 1)
    cv2.line(shadow, (int(at[0] + 35), int(at[1] + 10)), (int(at[0] + 80), 230), 1, 32)
    light *= 1 - 0.55 * level * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.8, 3) / level)
    tint = 1 - rng.uniform(-0.05, 0.4) * level * np.array([1, 0.4, 0])
    gain = cv2.resize((light[..., None] * tint * 250).astype(np.uint8), (WIDE, HIGH))
    metered = np.percentile(photo[::16, ::16, 2] * light, 97)
    photo = cv2.multiply(photo, gain, scale=brightness * rng.uniform(205, 235) / metered / 255)
    haze = cv2.resize((35 * level * np.exp(-off * 5)).astype(np.uint8), (WIDE, HIGH))
    photo = cv2.add(photo, cv2.cvtColor(haze, cv2.COLOR_GRAY2BGR))
    shake, (dx, dy) = np.zeros((11, 11), np.float32), rng.uniform(-4, 4, 2) * level**2
    cv2.line(shake, (5 - round(dx), 5 - round(dy)), (5 + round(dx), 5 + round(dy)), 1)
    photo = cv2.GaussianBlur(photo, (0, 0), 0.7 + rng.uniform(0.5, 1.5) * level)
    photo = cv2.filter2D(photo, -1, shake / shake.sum())
    speckle = (128 + (1.5 + 4 * level) * rng.standard_normal((756, 1008))).astype(np.uint8)
    noise = cv2.cvtColor(cv2.resize(np.tile(speckle, (2, 2)), (WIDE, HIGH)), cv2.COLOR_GRAY2BGR)
    photo = cv2.addWeighted(photo, 1, noise, 1, -128)
    return cv2.addWeighted(photo, 1.6, cv2.GaussianBlur(photo, (9, 9), 2), -0.6, 0)


def _turn(x: float, y: float, z: float) -> Array:
    return cv2.Rodrigues(np.array([x, y, z], float))[0]


def photograph(cards: Sequence[Array], rng: Generator, hardness: Hardness = "usual", *,
               width_mm: float = 107.95, table: str | None = None, gap_mm: float = 13,
               folded: Sequence[int] = (), brightness: float = 1) -> bytes:  # fmt: skip
    """A 12 MP JPEG of same-sized cards, shuffled. Hard ones may overlap or lie upside down."""
    level = LEVELS[hardness]
    size = np.array([1, cards[0].shape[0] / cards[0].shape[1]]) * width_mm
    pitch, n = size + gap_mm, len(cards)
    across = min(range(1, n + 1), key=lambda c: max(c * pitch[0] / 4, -(-n // c) * pitch[1] / 3))
    half = np.array([across, -(-n // across)]) * pitch / 2
    tilt, way = np.radians(28) * level * rng.uniform(0.5, 1), rng.normal(0, 0.5)
    turn = _turn(-tilt * np.cos(way), tilt * np.sin(way), rng.uniform(-0.1, 0.1) * level)
    rim = np.array([(a * half[0], b * half[1], 0) for a in (-1, 1) for b in (-1, 1)]) @ turn.T
    reach = abs(rim[:, :2]) * FOCAL / (WIDE / 2, HIGH / 2) - rim[:, 2:]
    height = reach.max() * (1.02 + rng.uniform(0, 0.15) * level)
    lens = np.array([[FOCAL, 0, WIDE / 2], [0, FOCAL, HIGH / 2], [0, 0, 1]])
    camera = lens @ np.c_[turn, (0, 0, height)]
    flat = camera[:, [0, 1, 3]] @ np.array([[0.7, 0, -525], [0, 0.7, -525], [0, 0, 1]])
    top = _table(table or str(rng.choice(TABLES)), rng)
    photo = cv2.warpPerspective(top, flat, (WIDE, HIGH), borderMode=cv2.BORDER_REFLECT)
    for place, index in enumerate(rng.permutation(n)):
        at = (np.array(divmod(place, across)[::-1]) + 0.5) * pitch - half
        angle = rng.normal(0, 0.08 * level) + np.pi * (rng.random() < 0.3 * (level - 0.5))
        pose = np.eye(4)
        pose[:3, :3], pose[:2, 3] = _turn(0, 0, angle), at + rng.uniform(-6, 6, 2) * level
        _lay(photo, cards[index], size, camera @ pose, level, rng, index in folded)
    return _jpeg(_expose(photo, level, rng, brightness), 90)


def resend(jpeg: bytes, long_side: int = 1600, quality: int = 75) -> bytes:
    """What a messaging app makes of a photo."""
    photo = np.asarray(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR))
    by = long_side / max(photo.shape)
    return _jpeg(cv2.resize(photo, None, fx=by, fy=by, interpolation=cv2.INTER_AREA), quality)


def _jpeg(photo: Array, quality: int) -> bytes:
    return cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
