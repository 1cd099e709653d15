"""A table is drawn as a card, with a side to each column and partners one above the other."""

import math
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
_TITLE_HEIGHT = 34
_BUTTON_HEIGHT = 40
_PADDING = 8


class _Shape(NamedTuple):
    """A shape holds all that decides where a card's parts lie."""

    filled: tuple[bool, ...]  # by seat
    sides: int
    marks: tuple[Mark, ...]
    zoom: float


class _Face(NamedTuple):
    """A face is a card without its words. All night there are only a few different ones."""

    shape: _Shape
    is_current: bool
    focused: bool
    over: Zone | None
    picked: tuple[int, ...]
    won: tuple[bool | None, ...]  # by side
    points: tuple[str, ...]
    rolled: tuple[tuple[int, ...], ...]  # by mark, then by seat


def card_height(table: Table, seat_height: int) -> int:
    lines = math.ceil(len(table.seats) / 2)
    buttons = _BUTTON_HEIGHT + 4 if len(table.sides) == 2 else 0
    return px(_TITLE_HEIGHT + lines * seat_height + _PADDING + buttons)


def card_zones(box: QRect, entry: TableEntry, number: int) -> dict[Zone, QRect]:
    """Return where each part of a table's card lies that can be clicked."""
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
    """Paint one table's card. A name shrinks to `smallest` pixels before it is cut."""
    table = entry.tables[number]
    shape = _shape(entry, number)
    is_current = number == entry.number
    face = _Face(
        shape=shape,
        is_current=is_current,
        focused=focused and is_current,
        over=over,
        picked=tuple([place for at_table, place in entry.picked if at_table == number]),
        won=tuple([side.won for side in table.sides]),
        points=_points(entry, number),
        rolled=tuple([tuple(map(table.marks(mark).count, table.seats)) for mark in shape.marks]),
    )
    stamp(painter, box, _paint_face, face)
    zones = _zones(box, shape)
    state = ""
    if table.rolls:
        state = "by rolls" if table.decided else "rolling"
    title = QRect(box.left() + px(14), box.top() + px(3), box.width() - px(58), px(30))
    _paint_title(painter, title, number, is_current, state)
    for zone, words, colour, is_bold in _words(face, zones):
        draw_text(painter, zone, words, colour, font(bold=is_bold), CENTRE)
    colours = look.colours
    for place, seat in enumerate(table.seats):
        if seat == EMPTY:
            is_next = is_current and place == table.seats.index(EMPTY)
            _paint_empty(painter, zones["seat", place], place, entry if is_next else None)
            continue
        name = entry.seat_name(seat)
        if shape.sides > 2:
            side = table.side_of(seat)
            name = " ".join(filter(None, ("✓" if face.won[side] else "", name, face.points[side])))
        colour = colours.quiet if is_ghost(seat) else colours.ink
        name_box = _name_box(zones, place)
        draw_name(painter, name_box, name, colour, px(20), smallest or px(BODY), CENTRE)


def _shape(entry: TableEntry, number: int) -> _Shape:
    table = entry.tables[number]
    marks: tuple[Mark, ...] = ("buncos", "babies") if entry.night.rules.has_babies else ("buncos",)
    filled = tuple([seat != EMPTY for seat in table.seats])
    return _Shape(filled, len(table.sides), marks, look.zoom)


def _points(entry: TableEntry, number: int) -> tuple[str, ...]:
    """Return each side's points, as saved or as they are being typed."""
    sides = entry.tables[number].sides
    if number == entry.number and entry.night.keeps_points and (entry.typed or entry.points):
        return (*map(str, entry.points), f"{entry.typed}_", *[""] * len(sides))[: len(sides)]
    return tuple(["" if side.points is None else str(side.points) for side in sides])


@lru_cache(maxsize=64)
def _zones(box: QRect, shape: _Shape) -> dict[Zone, QRect]:
    pad = px(_PADDING)
    zones = {("menu", 0): QRect(box.right() - px(44), box.top() + px(3), px(40), px(30))}
    width = (box.width() - 2 * pad - px(6)) // 2
    lefts = (box.left() + pad, box.right() - pad - width + 1)
    top = box.top() + px(_TITLE_HEIGHT)
    bottom = box.bottom() - pad
    if shape.sides == 2:
        bottom -= px(_BUTTON_HEIGHT)
        for side, left in enumerate(lefts):
            zones["win", side] = QRect(left, bottom + 1, width, px(_BUTTON_HEIGHT))
        bottom -= px(4)
    height = (bottom - top) // math.ceil(len(shape.filled) / 2)
    mark_height = min(px(40), height // 2)
    mark_width = width // len(shape.marks)
    for place, filled in enumerate(shape.filled):
        cell = QRect(lefts[place % 2], top + place // 2 * height, width, height)
        for across, mark in enumerate(shape.marks if filled else ()):
            zones[mark, place] = QRect(
                cell.left() + across * mark_width,
                cell.bottom() - mark_height,
                mark_width,
                mark_height,
            )
        zones["seat", place] = cell
    zones["table", 0] = box
    return zones


def _name_box(zones: dict[Zone, QRect], place: int) -> QRect:
    return zones["seat", place].adjusted(0, px(2), 0, -zones["buncos", place].height())


def _paint_face(painter: Painter, box: QRect, face: _Face) -> None:
    colours = look.colours
    zones = _zones(box, face.shape)
    seated = all(face.shape.filled)
    current_edge = colours.accent_ink if face.focused else colours.edge
    edge = current_edge if face.is_current else colours.line
    draw_box(painter, box, colours.card, edge, 12, 3 if face.is_current else 1)
    if face.over == ("menu", 0):
        draw_box(painter, zones["menu", 0], colours.hover)
    draw_icon(painter, zones["menu", 0], "ellipsis", colours.quiet)
    for side, won in enumerate(face.won if seated else ()):
        area = zones["seat", side].united(zones.get(("win", side), zones["seat", side]))
        draw_box(painter, area.adjusted(0, 0, 0, -3), colours.good_wash if won else colours.page)
        if ("win", side) in zones:
            _paint_button(painter, zones["win", side], side, face)
    for place, filled in enumerate(face.shape.filled):
        if filled:
            _paint_seat(painter, zones, place, face)


def _paint_title(painter: Painter, box: QRect, number: int, is_current: bool, state: str) -> None:
    colours = look.colours
    draw_text(painter, box, state, colours.quiet, align=RIGHT)
    if number == 0:
        draw_icon(
            painter,
            QRect(box.left(), box.top(), px(20), box.height()),
            "bell",
            colours.accent_ink,
            18,
        )
        box = box.adjusted(px(26), 0, 0, 0)
    colour = colours.accent_ink if is_current else colours.quiet
    draw_text(painter, box, table_name(number), colour, font(bold=True))


def _words(face: _Face, zones: dict[Zone, QRect]) -> Iterator[tuple[QRect, str, str, bool]]:
    """Yield what is written on a face: where, the text, its colour, and whether it is bold."""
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
    colours = look.colours
    if rolled:
        return colours.accent_ink
    return colours.ink if face.is_current else colours.quiet


def _paint_seat(painter: Painter, zones: dict[Zone, QRect], place: int, face: _Face) -> None:
    colours = look.colours
    if place in face.picked:
        draw_box(painter, _name_box(zones, place), colours.accent_wash, colours.accent_ink)
    elif face.over == ("seat", place):
        draw_box(painter, _name_box(zones, place), colours.hover)
    for mark, by_seat in zip(face.shape.marks, face.rolled, strict=True):
        zone = zones[mark, place]
        rolled = by_seat[place]
        if face.over == (mark, place) or rolled:
            inner = zone.adjusted(px(3), px(2), -px(3), -px(2))
            draw_box(painter, inner, colours.accent_wash if rolled else colours.hover)
        beside = -px(9) if rolled or face.is_current else 0
        draw_icon(painter, zone.translated(beside, 0), MARK_ICONS[mark], _mark_colour(face, rolled))


def _paint_empty(painter: Painter, cell: QRect, place: int, typing: TableEntry | None) -> None:
    """Paint an empty seat. `typing` is given for the seat that the typed letters would fill."""
    colours = look.colours
    box = cell.adjusted(0, px(3), 0, -px(3))
    draw_box(
        painter,
        box,
        colours.page,
        colours.accent_ink if typing else colours.line,
        width=2 if typing else 1,
    )
    if typing and (match := typing.candidate()) is not None:
        draw_name(
            painter, box, typing.seat_name(match), colours.accent_ink, px(BODY), px(BODY), CENTRE
        )
    elif typing and typing.typed:
        draw_text(painter, box, f"{typing.typed}?", colours.accent_ink, align=CENTRE)
    else:
        draw_text(painter, box, f"Seat {place + 1}", colours.quiet, align=CENTRE)


def _paint_button(painter: Painter, zone: QRect, side: int, face: _Face) -> None:
    colours = look.colours
    won = face.won[side]
    hovered = face.over == ("win", side)
    if won is not None:
        if hovered and not won:
            draw_box(painter, zone, colours.hover, colours.edge)
    elif face.is_current and not face.points[side]:
        draw_box(painter, zone, colours.accent_hover if hovered else colours.accent)
    else:
        draw_box(painter, zone, colours.hover if hovered else colours.card, colours.edge)


def _button_words(side: int, face: _Face) -> tuple[str, str]:
    """Return the text of a side's button, and its colour."""
    colours = look.colours
    won = face.won[side]
    points = face.points[side]
    if won is not None:
        return (
            f"{'✓ Won' if won else 'Lost'} {points}".strip(),
            colours.good if won else colours.quiet,
        )
    if face.is_current and not points:
        return "← Won" if side == 0 else "Won →", "#FFFFFF"
    return points or "Won", colours.ink
