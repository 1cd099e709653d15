"""What the secretary points at is carried to every sheet like it, in this file and later ones."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from hashlib import sha256
from itertools import chain

from bunco_desk.domain.basics.names import name_key
from bunco_desk.exchange.sheets import dates
from bunco_desk.exchange.sheets.drawn.cell_sorts import sort_of
from bunco_desk.exchange.sheets.drawn.marks import Marked
from bunco_desk.exchange.sheets.drawn.selections import COUNTED, PEOPLE, Selection
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.plan import Plan

_TOP_ROWS = 8


def _gist(text: str) -> str:
    """Return what stays the same in a heading from one month to the next."""
    if sort_of(text) in ("number", "mark", "contact", "host"):
        return ""
    undated = dates.without_months(dates.without_date(text)).partition(":")[0]
    return name_key(re.sub(r"[\W\d]+", " ", undated))


def likeness(sheet: RawSheet) -> str:
    """Return a key that sheets share if they have the same words down to their first wide row."""
    words: dict[str, None] = {}
    for row in [row for row in sheet.rows[: 4 * _TOP_ROWS] if any(row)][:_TOP_ROWS]:
        gists = [gist for gist in map(_gist, row[:200]) if gist]
        words |= dict.fromkeys(gists)
        if len(gists) > 1:
            break
    return sha256("\n".join(["drawn", *words]).encode()).hexdigest() if words else ""


def has_the_same_places(old: RawSheet, new: RawSheet) -> bool:
    """Say whether two copies of a sheet differ in nothing but some figures and ticks."""
    if (len(old.rows), len(old.rows[0])) != (len(new.rows), len(new.rows[0])):
        return False
    pairs = zip(chain.from_iterable(old.rows), chain.from_iterable(new.rows), strict=True)
    changed = (text for pair in pairs if pair[0] != pair[1] for text in pair)
    return all(sort_of(text) in ("empty", "number", "mark") for text in changed)


def _text(sheet: RawSheet, row: int, column: int) -> str:
    is_on_it = 0 <= row < len(sheet.rows) and 0 <= column < len(sheet.rows[0])
    return sheet.rows[row][column] if is_on_it else ""


def _anchor(sheet: RawSheet, cells: Selection) -> list[str]:
    """Return the headings by which the same place is known on another sheet."""
    texts = (_text(sheet, cells.top - 1, cells.left), _text(sheet, cells.top, cells.left))
    above, first = (
        text if sort_of(text) != "name" or cells.top < _TOP_ROWS else "" for text in texts
    )
    return [_gist(above), _gist(first) if sort_of(first) != "name" else ""]


def _last_row(sheet: RawSheet, cells: Selection) -> int:
    """Return where the filled rows that a selection starts in come to an end."""
    row = cells.top
    while row + 1 < len(sheet.rows) and any(below := sheet.rows[row + 1]):
        if "summary" in map(sort_of, below):
            break
        row += 1
    return row


def _last_column(sheet: RawSheet, cells: Selection) -> int:
    """Return where the columns of a selection, and any dated ones after them, come to an end."""
    column, rows = cells.left, range(cells.top - 1, cells.top + 1)
    while any(sort_of(_text(sheet, row, column + 1)) in ("date", "month", "label") for row in rows):
        column += 1
    return column


def _is_about_some_people(marked: Marked, cells: Selection) -> bool:
    """Say whether a selection parts two names of one list. Others will be there next time."""

    def parts_a_list(sheet: Marked, top: int, bottom: int, right: int) -> bool:
        def is_listed(row: int, column: int) -> bool:
            return sheet.runs.get((row, column)) == "down" and bool(sheet.rows[row][column])

        def lists_at(row: int) -> list[int]:
            return [column for column in range(right + 1) if is_listed(row, column)][-1:]

        ends = ((top, top - 1), (bottom, bottom + 1))
        return any(is_listed(outside, c) for inside, outside in ends for c in lists_at(inside))

    if parts_a_list(marked, cells.top, cells.bottom, min(cells.right, marked.width)):
        return True
    has_names_across = "across" in marked.runs.values()
    bottom = min(cells.bottom, len(marked.rows))
    return has_names_across and parts_a_list(marked.turned, cells.left, cells.right, bottom)


def as_answers(plan: Plan) -> dict[str, str]:
    """Return what was pointed at, in the form in which the club keeps answers."""
    sheet, answers = plan.sheet, {}
    marked = Marked(sheet.rows, (*plan.guessed, *plan.pointed))
    for number, cells in enumerate(plan.pointed):
        if _is_about_some_people(marked, cells):
            continue
        kept = asdict(cells) | {
            "anchor": _anchor(sheet, cells),
            "to_last_row": cells.top < _last_row(sheet, cells) <= cells.bottom,
            "to_last_column": cells.left < _last_column(sheet, cells) == cells.right,
            "is_every_row": cells.bottom >= len(sheet.rows) - 1 and cells.top == 0,
        }
        answers[f"{number:04}"] = json.dumps(kept)
    return answers


def recalled(sheet: RawSheet, answers: Mapping[str, str]) -> tuple[Selection, ...]:
    """Return the kept selections that fit this sheet, each grown or shrunk to its lists."""
    selections = []
    for _, answer in sorted(answers.items()):
        kept = json.loads(answer)
        cells = Selection(kept["top"], kept["left"], kept["bottom"], kept["right"], kept["meaning"])
        if kept["is_every_row"]:
            cells = replace(cells, bottom=len(sheet.rows) - 1)
        elif kept["to_last_row"]:
            cells = replace(cells, bottom=_last_row(sheet, cells))
        elif cells.top >= _TOP_ROWS or sort_of(_text(sheet, cells.top, cells.left)) == "name":
            continue  # it was about certain people, and someone else may be there now
        if kept["to_last_column"]:
            cells = replace(cells, right=_last_column(sheet, cells))
        if _anchor(sheet, cells) == kept["anchor"] and _fits(sheet, cells):
            selections.append(cells)
    return tuple(selections)


def _fits(sheet: RawSheet, cells: Selection) -> bool:
    rows = sheet.rows[cells.top : cells.bottom + 1]
    sorts = [sort_of(text) for row in rows for text in row[cells.left : cells.right + 1] if text]
    if cells.meaning in PEOPLE:
        return sorts.count("name") >= sorts.count("number")
    return cells.meaning not in COUNTED or sorts.count("name") <= 1 + len(sorts) // 4
