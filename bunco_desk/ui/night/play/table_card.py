"""How one table is drawn: a side to a column, partners one above the other."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect

from bunco_desk.domain.basics.words import table_name
from bunco_desk.domain.model.table import EMPTY, Mark, Table, is_ghost
from bunco_desk.ui.kit.look import BODY, font, look, px
from bunco_desk.ui.kit.paint import (
    CENTRE,
    RIGHT,
    draw_box,
    draw_icon,
    draw_name,
    draw_text,
)
from bunco_desk.ui.kit.stamps import Painter, stamp
from bunco_desk.ui.kit.tiles import Zone
from bunco_desk.ui.night.play.entry import TableEntry
from bunco_desk.ui.night.play.keys import MARK_KEYS

MARK_ICONS: dict[Mark, str] = {"buncos": "star", "babies": "baby"}
_TITLE, _BUTTON, _PAD = 40, 42, 8


class _Shape(NamedTuple):
    """What decides where a card's parts lie."""

    filled: tuple[bool, ...]  # by seat
    sides: int
    marks: tuple[Mark, ...]
    zoom: float


class _Face(NamedTuple):
    """A card without its words. All night there are only a few of these."""

    shape: _Shape
    is_current: bool
    focused: bool
    over: Zone | None
    picked: tuple[int, ...]
    won: tuple[bool | None, ...]  # by side
    points: tuple[str, ...]
    rolled: tuple[tuple[int, ...], ...]  # by mark, then by seat


def card_height(table: Table, seat_height: int) -> int:
    lines = -(-len(table.seats) // 2)
    return px(_TITLE + lines * seat_height + _PAD + (_BUTTON + 4 if len(table.sides) == 2 else 0))


def card_zones(box: QRect, entry: TableEntry, number: int) -> dict[Zone, QRect]:
    return _zones(box, _shape(entry, number))


def paint_card(
    painter: Painter,
    box: QRect,
    entry: TableEntry,
    number: int,
    over: Zone | None,
    focused: bool,
    smallest: int = 0,
) -> None:
    """A name shrinks to `smallest` pixels before it is cut."""
    table, shape, is_current = entry.tables[number], _shape(entry, number), number == entry.number
    face = _Face(
        shape,
        is_current,
        focused and is_current,
        over,
        tuple([place for at, place in entry.picked if at == number]),
        tuple([side.won for side in table.sides]),
        _points(entry, number),
        tuple([tuple(map(table.marks(mark).count, table.seats)) for mark in shape.marks]),
    )
    stamp(painter, box, _paint_face, face)
    zones = _zones(box, shape)
    state = ("by rolls" if table.decided else "rolling") if table.rolls else ""
    title = QRect(box.left() + px(14), box.top() + px(3), box.width() - px(58), px(36))
    _paint_title(painter, title, number, is_current, state)
    for zone, words, colour, is_bold in _words(face, zones):
        draw_text(painter, zone, words, colour, font(bold=is_bold), CENTRE)
    c = look.colours
    for place, seat in enumerate(table.seats):
        if seat == EMPTY:
            is_next = is_current and place == table.seats.index(EMPTY)
            _paint_empty(painter, zones["seat", place], place, entry if is_next else None)
            continue
        name = entry.seat_name(seat)
        if shape.sides > 2:
            side = table.side_of(seat)
            name = " ".join(filter(None, ("✓" if face.won[side] else "", name, face.points[side])))
        colour, room = c.quiet if is_ghost(seat) else c.ink, _name_box(zones, place)
        draw_name(painter, room, name, colour, px(20), smallest or px(BODY), CENTRE)


def _shape(entry: TableEntry, number: int) -> _Shape:
    table = entry.tables[number]
    marks = tuple(MARK_ICONS)[: 2 if entry.night.rules.has_babies else 1]
    return _Shape(tuple([s != EMPTY for s in table.seats]), len(table.sides), marks, look.zoom)


def _points(entry: TableEntry, number: int) -> tuple[str, ...]:
    """Each side's, as saved or as they are being typed."""
    sides = entry.tables[number].sides
    if number == entry.number and entry.night.keeps_points and (entry.typed or entry.points):
        return (*map(str, entry.points), f"{entry.typed}_", *[""] * len(sides))[: len(sides)]
    return tuple(["" if side.points is None else str(side.points) for side in sides])


@lru_cache(maxsize=64)
def _zones(box: QRect, shape: _Shape) -> dict[Zone, QRect]:
    pad = px(_PAD)
    zones = {("menu", 0): QRect(box.right() - px(44), box.top() + px(3), px(40), px(36))}
    width = (box.width() - 2 * pad - px(6)) // 2
    lefts = (box.left() + pad, box.right() - pad - width + 1)
    top, bottom = box.top() + px(_TITLE), box.bottom() - pad
    if shape.sides == 2:
        bottom -= px(_BUTTON)
        for side, left in enumerate(lefts):
            zones["win", side] = QRect(left, bottom + 1, width, px(_BUTTON))
        bottom -= px(4)
    height = (bottom - top) // -(-len(shape.filled) // 2)
    tall, wide = min(px(40), height // 2), width // len(shape.marks)
    for place, filled in enumerate(shape.filled):
        cell = QRect(lefts[place % 2], top + place // 2 * height, width, height)
        for n, mark in enumerate(shape.marks if filled else ()):
            zones[mark, place] = QRect(cell.left() + n * wide, cell.bottom() - tall, wide, tall)
        zones["seat", place] = cell
    zones["table", 0] = box
    return zones


def _name_box(zones: dict[Zone, QRect], place: int) -> QRect:
    return zones["seat", place].adjusted(0, px(2), 0, -zones["buncos", place].height())


def _paint_face(painter: Painter, box: QRect, face: _Face) -> None:
    c, zones, seated = look.colours, _zones(box, face.shape), all(face.shape.filled)
    edge = (c.accent_ink if face.focused else c.edge) if face.is_current else c.line
    draw_box(painter, box, c.card, edge, 12, 3 if face.is_current else 1)
    if face.over == ("menu", 0):
        draw_box(painter, zones["menu", 0], c.hover)
    draw_icon(painter, zones["menu", 0], "ellipsis", c.quiet)
    for side, won in enumerate(face.won if seated else ()):
        area = zones["seat", side].united(zones.get(("win", side), zones["seat", side]))
        draw_box(painter, area.adjusted(0, 0, 0, -3), c.good_wash if won else c.page)
        if ("win", side) in zones:
            _paint_button(painter, zones["win", side], side, face)
    for place, filled in enumerate(face.shape.filled):
        if filled:
            _paint_seat(painter, zones, place, face)


def _paint_title(painter: Painter, box: QRect, number: int, is_current: bool, state: str) -> None:
    c = look.colours
    draw_text(painter, box, state, c.quiet, align=RIGHT)
    if number == 0:
        draw_icon(
            painter, QRect(box.left(), box.top(), px(20), box.height()), "bell", c.accent_ink, 18
        )
        box = box.adjusted(px(26), 0, 0, 0)
    colour = c.accent_ink if is_current else c.quiet
    draw_text(painter, box, table_name(number), colour, font(bold=True))


def _words(face: _Face, zones: dict[Zone, QRect]) -> Iterator[tuple[QRect, str, str, bool]]:
    """What is written on a face: where, the text, its colour, and whether it is bold."""
    for side, won in enumerate(face.won if all(face.shape.filled) else ()):
        if ("win", side) in zones:
            yield zones["win", side], *_button_words(side, face), won is not False
    for mark, by_seat in zip(face.shape.marks, face.rolled, strict=True):
        for place, rolled in enumerate(by_seat):
            if face.shape.filled[place] and (rolled or face.is_current):
                zone = zones[mark, place].translated(px(12), 0)
                yield (
                    zone,
                    str(rolled or MARK_KEYS[mark][place]),
                    _mark_colour(face, rolled),
                    rolled > 0,
                )


def _mark_colour(face: _Face, rolled: int) -> str:
    c = look.colours
    return c.accent_ink if rolled else c.quiet if face.is_current else c.edge


def _paint_seat(painter: Painter, zones: dict[Zone, QRect], place: int, face: _Face) -> None:
    c = look.colours
    if place in face.picked:
        draw_box(painter, _name_box(zones, place), c.accent_wash, c.accent_ink)
    elif face.over == ("seat", place):
        draw_box(painter, _name_box(zones, place), c.hover)
    for mark, by_seat in zip(face.shape.marks, face.rolled, strict=True):
        zone, rolled = zones[mark, place], by_seat[place]
        if face.over == (mark, place) or rolled:
            inner = zone.adjusted(px(3), px(2), -px(3), -px(2))
            draw_box(painter, inner, c.accent_wash if rolled else c.hover)
        beside = -px(9) if rolled or face.is_current else 0
        draw_icon(painter, zone.translated(beside, 0), MARK_ICONS[mark], _mark_colour(face, rolled))


def _paint_empty(painter: Painter, cell: QRect, place: int, typing: TableEntry | None) -> None:
    """`typing` is given for the seat that her letters would fill."""
    c, box = look.colours, cell.adjusted(0, px(3), 0, -px(3))
    draw_box(painter, box, c.page, c.accent_ink if typing else c.line, width=2 if typing else 1)
    if typing and (match := typing.candidate()) is not None:
        draw_name(painter, box, typing.seat_name(match), c.accent_ink, px(BODY), px(BODY), CENTRE)
    elif typing and typing.typed:
        draw_text(painter, box, f"{typing.typed}?", c.accent_ink, align=CENTRE)
    else:
        draw_text(painter, box, f"Seat {place + 1}", c.quiet, align=CENTRE)


def _paint_button(painter: Painter, zone: QRect, side: int, face: _Face) -> None:
    c, won, hovered = look.colours, face.won[side], face.over == ("win", side)
    if won is not None:
        if hovered and not won:
            draw_box(painter, zone, c.hover, c.edge)
    elif face.is_current and not face.points[side]:
        draw_box(painter, zone, c.accent_hover if hovered else c.accent)
    else:
        draw_box(painter, zone, c.hover if hovered else c.card, c.edge)


def _button_words(side: int, face: _Face) -> tuple[str, str]:
    c, won, points = look.colours, face.won[side], face.points[side]
    if won is not None:
        return f"{'✓ Won' if won else 'Lost'} {points}".strip(), c.good if won else c.quiet
    if face.is_current and not points:
        return ("← Won", "Won →")[side], "#FFFFFF"
    return points or "Won", c.ink
