"""What players and printers really do to a card. Each habit takes the arguments of `fill_in`."""

import io
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from tests.exchange.photos import rig
from tests.exchange.photos.marking import DPI, draw, fill_in

_MM = DPI / 25.4


def _arc(x, y, wide, high, start, end):
    turns = np.radians(np.linspace(start, end, 12))
    return np.c_[x + wide * np.cos(turns), y + high * np.sin(turns)].tolist()


DIGITS = {
    "0": [_arc(0, 0, 0.27, 0.45, -90, -460)],
    "1": [[(0.04, -0.45), (-0.03, 0.45)]],
    "2": [[*_arc(0, -0.22, 0.25, 0.23, 190, 390), (-0.28, 0.43), (0.3, 0.42)]],
    "3": [_arc(0, -0.24, 0.24, 0.21, 210, 450) + _arc(0, 0.2, 0.28, 0.24, -90, 150)],
    "4": [[(-0.2, -0.45), (-0.28, 0.08), (0.3, 0.06)], [(0.16, -0.45), (0.13, 0.45)]],
    "5": [[(0.27, -0.45), (-0.2, -0.43), *_arc(0, 0.17, 0.28, 0.27, -135, 150)]],
    "6": [_arc(0.2, 0.15, 0.45, 0.6, -95, -180) + _arc(0, 0.2, 0.25, 0.24, 180, -170)],
    "7": [[(-0.28, -0.42), (0.28, -0.44), (-0.08, 0.45)]],
    "8": [_arc(0, -0.24, 0.2, 0.21, 90, 450), _arc(0, 0.21, 0.25, 0.24, -90, 270)],
    "9": [[*_arc(0, -0.22, 0.23, 0.22, 0, -360), (0.17, 0.45)]],
}


def write(card, box, number, hand, rng, size):
    digits = str(number)
    strokes = [
        np.array(stroke) * (rng.uniform(0.8, 1.2), 1) + (0.65 * (n - (len(digits) - 1) / 2), 0)
        for n, digit in enumerate(digits)
        for stroke in DIGITS[digit]
    ]
    rig.mark(card.image, box, DPI, replace(hand, size=size, sloppiness=0.2), rng, strokes)


def write_totals(card, hand, rng, which=("wins", "losses", "buncos", "babies")):
    figures = {"wins": card.marks.count("W"), "losses": card.marks.count("L")}
    figures |= {"buncos": card.buncos, "babies": card.babies}
    for name in which:
        if box := card.place["totals"].get(name):
            x, y, wide, high = box
            middle = x + wide / 2 - 3, y + high - 6, 6, 6
            write(card, middle, figures[name], hand, rng, rng.uniform(0.65, 0.9))


def _rounds_alone(card, marks, buncos, babies, hand, rng, slips):
    fill_in(card, marks, 0, 0, hand, rng, slips)
    card.buncos, card.babies = buncos, babies if card.place["babies"] else None


def digit_in_totals(card, marks, buncos, babies, hand, rng, slips=0.0):
    _rounds_alone(card, marks, buncos, babies, hand, rng, slips)
    write_totals(card, hand, rng, ("buncos", "babies"))


def digit_in_star(card, marks, buncos, babies, hand, rng, slips=0.0):
    _rounds_alone(card, marks, buncos, babies, hand, rng, slips)
    for shapes, number in ((card.place["buncos"], buncos), (card.place["babies"], babies)):
        if shapes and number:
            write(card, shapes[0], number, hand, rng, rng.uniform(0.7, 1.1))


def one_column(card, marks, buncos, babies, hand, rng, slips=0.0):
    fill_in(card, "-" * len(marks), buncos, babies, hand, rng, slips)
    card.marks = marks
    for mark, boxes in zip(marks, card.place["rounds"], strict=True):
        if mark in "WL":
            draw(card, boxes["win"], replace(hand, shape=mark, size=min(hand.size, 0.9)), rng)


def only_wins(card, marks, buncos, babies, hand, rng, slips=0.0):
    fill_in(card, marks.replace("L", "-"), buncos, babies, hand, rng, slips)
    card.marks = marks


def scribbled_stars(card, marks, buncos, babies, hand, rng, slips=0.0):
    fill_in(card, marks, buncos, babies, hand, rng, slips)
    draw(card, card.place["buncos"][buncos], hand, rng)
    rig.scratch_out(card.image, card.place["buncos"][buncos], DPI, hand, rng)


def second_pen(card, marks, buncos, babies, hand, rng, slips=0.0):
    other = hand
    while other.tool == hand.tool:
        other = rig.random_hand(rng)
    other = replace(hand, tool=other.tool, width_mm=other.width_mm, pressure=other.pressure)
    half = int(len(marks) * rng.uniform(0.35, 0.65))
    fill_in(card, marks[:half].ljust(len(marks), "-"), buncos // 2, babies // 2, hand, rng)
    fill_in(card, marks[half:].rjust(len(marks), "-"), 0, 0, other, rng)
    for shapes, number in ((card.place["buncos"], buncos), (card.place["babies"], babies)):
        for box in shapes[number // 2 : number]:
            draw(card, box, other, rng)
    card.marks, card.buncos, card.babies = marks, buncos, babies if card.place["babies"] else None


def _grid(card):
    y, x = np.ogrid[: card.image.shape[0], : card.image.shape[1]]
    return (x / _MM).astype(np.float32), (y / _MM).astype(np.float32)


def _dye(card, cover, colour):
    card.image[:] = card.image * (1 - cover[..., None] * (1 - np.array(colour, np.float32)))


def wine_ring(card, marks, buncos, babies, hand, rng, slips=0.0):
    """The foot of a glass, in wine or coffee: uneven, and darker where its edges dried."""
    fill_in(card, marks, buncos, babies, hand, rng, slips)
    x, y = _grid(card)
    x, y = x - x.max() * rng.uniform(0.25, 0.75), y - y.max() * rng.uniform(0.3, 0.75)
    turn, (a, b) = np.arctan2(y, x), rng.uniform(0, 6.3, 2).tolist()
    half = rng.uniform(0.9, 2) * (1 + 0.25 * np.sin(3 * turn + a))
    inside = half - np.abs(np.hypot(x, y) - rng.uniform(28, 39))
    rim = 1 + rng.uniform(0, 0.4) * np.exp(-np.abs(inside) / 0.4)
    cover = np.clip(inside / 0.3, 0, 1) * rim * (0.75 + 0.25 * np.sin(turn + b))
    colour = (0.45, 0.25, 0.65) if rng.random() < 0.7 else (0.25, 0.45, 0.65)
    _dye(card, cover * rng.uniform(0.3, 0.7), colour)


def folded(card, marks, buncos, babies, hand, rng, slips=0.0):
    """Folded across the middle and opened again, which leaves a crease and a ridge."""
    fill_in(card, marks, buncos, babies, hand, rng, slips)
    x, y = _grid(card)
    beyond = y - y.max() / 2 - rng.uniform(-4, 4) - rng.uniform(-0.04, 0.04) * (x - x.max() / 2)
    crease = rng.uniform(0.12, 0.35) * np.exp(-((beyond / rng.uniform(0.3, 0.7)) ** 2))
    _dye(card, crease + 0.1 * (beyond > 0) * np.exp(-np.abs(beyond) / 8), (0, 0, 0))
    card.is_folded = True


HABITS = [
    *(digit_in_totals, digit_in_star, one_column, only_wins),
    *(wine_ring, scribbled_stars, folded, second_pen),
]


def among(habits, players, rng, totals=0.0):
    """A `fill` by which some players have these habits. A share of all write their totals."""
    waiting = [*habits, *[fill_in] * (players - len(habits))]
    rng.shuffle(waiting)

    def fill(card, marks, buncos, babies, hand, rng, slips):
        habit = waiting.pop()
        habit(card, marks, buncos, babies, hand, rng, slips)
        if habit is not digit_in_totals and rng.random() < totals:
            write_totals(card, hand, rng)

    return fill


def shrunk(card, rng):
    high, wide = card.image.shape[:2]
    scale = cv2.getRotationMatrix2D((wide / 2, high / 2), 0, 0.94)
    card.image = cv2.warpAffine(card.image, scale, (wide, high), borderValue=(255,) * 3)


def grey(card, rng):
    card.image[:] = cv2.cvtColor(card.image, cv2.COLOR_BGR2GRAY)[..., None]


def banded(card, rng):
    is_starved = (_grid(card)[1] + rng.uniform(0, 9)) % 9 < 0.5
    card.image[:] = 255 - (255 - card.image) * (1 - 0.4 * is_starved[..., None])


def coloured_stock(card, rng):
    card.image[:] = card.image * rng.permutation([1, 0.9, 0.75])


def crooked(card, rng):
    high, wide = card.image.shape[:2]
    turn = cv2.getRotationMatrix2D((wide / 2, high / 2), rng.uniform(-2, 2), 1)
    card.image = cv2.warpAffine(card.image, turn, (wide, high), borderValue=(255,) * 3)


def doodled(card, rng):
    for shape in ("circle", "scribble", "W"):
        box = rng.uniform(30, card.place["rect"][2] - 38), rng.uniform(6, 14), 8, 8
        draw(card, box, rig.Hand(shape=shape), rng)


PAPER_FAULTS = [shrunk, grey, banded, coloured_stock, crooked, doodled]


def black_and_white(cards, threshold=128, kind="PNG"):
    """A scanner's page with no greys. With no threshold, it is dithered."""
    page = Image.fromarray(np.hstack([card.image[..., ::-1] for card in cards])).convert("L")
    if threshold:
        page = page.point(lambda level: 255 * (level >= threshold))
    page.convert("1").save(content := io.BytesIO(), kind)
    return content.getvalue()
