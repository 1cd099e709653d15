"""Finding a sheet's header by its titles, or its columns by what is in them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bunco_desk.domain.model.night import FIGURES, Figure
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import NAME_KEYS, REPEATABLE, meaning_of
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.plan import Kind, Plan

_HEADER_WITHIN = 40
_WIDEST_HEADER = 2000
_SUMS_UP = re.compile(
    r"\b(totals?|ytd|to date|average|avg|as of|thru|through|standings)\b", re.IGNORECASE
)
TITLE_WORDS = re.compile(
    r"\b(bun[ck]o|roster|club|list|members|players|ladies|names)\b|:$", re.IGNORECASE
)


def header_row(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row that names a column of names and is about as wide as what follows it."""
    named = [
        n
        for n, row in enumerate(rows[:_HEADER_WITHIN])
        if set(title_meanings(row)) & set(NAME_KEYS)
    ]

    def width(number: int) -> int:
        return sum(map(bool, rows[number]))

    for at in named:
        meanings = title_meanings(rows[at])
        # “Member” or “Guest” beside a name is her status, if the same word comes again below.
        if width(at) > 1 and sum(map(bool, meanings)) == 1 and "name" in meanings:
            column = meanings.index("name")
            if (
                any(values.read_role(row[column]) for row in rows[at + 1 : at + 6])
                or at == len(rows) - 1 > 0
            ):
                return None
        if width(at) > 1 and 2 * width(at) >= max(map(width, range(at, min(at + 4, len(rows))))):
            return at
    if not named:
        return None
    # A title like “Members” can stand above a header like “Name”.
    return next(
        (n for n in named[1:] if n <= named[0] + 3 and "name" in " ".join(rows[n]).casefold()),
        named[0],
    )


def header_without_names(rows: Sequence[Sequence[str]]) -> int | None:
    """A row of nothing but known titles, like Tickets, Paid, Status: its words are no people."""
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        known = [meaning_of(cell) for cell in row[:_WIDEST_HEADER] if cell]
        if len(known) > 1:
            return at if all(known) and not set(known) & set(NAME_KEYS) else None
    return None


def header_with_titles(rows: Sequence[Sequence[str]]) -> int | None:
    """The first wide row, if it is all words and those below it have figures or addresses."""

    def is_words(cell: str) -> bool:
        return any(map(str.isalpha, cell)) and "@" not in cell and not dates.has_date(cell)

    widest = max((sum(map(bool, row)) for row in rows[:_HEADER_WITHIN]), default=0)
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        if sum(map(bool, row)) > max(1, widest // 2):
            below = (cell for row in rows[at + 1 : at + 6] for cell in row if cell)
            is_header = all(map(is_words, filter(None, row))) and not all(map(is_words, below))
            return at if is_header else None
    return None


def with_dates_above(rows: Sequence[Sequence[str]], at: int) -> Sequence[str]:
    """A row of dates over repeated titles like Wins, Buncos, Wins, Buncos is one header."""
    figures = [key for key in map(meaning_of, rows[at][:_WIDEST_HEADER]) if key in FIGURES]
    if not at or len(figures) == len(set(figures)) or not any(map(dates.has_date, rows[at - 1])):
        return rows[at]
    header, day = [], ""
    for above, title in zip(rows[at - 1], rows[at], strict=True):
        day = above or day
        header.append(f"{day} {title}" if day and meaning_of(title) in FIGURES else title)
    return header


def title_meanings(row: Sequence[str]) -> list[str]:
    titles = row[:_WIDEST_HEADER]
    found = [meaning_of(title) if title else "" for title in titles] + [""] * (
        len(row) - len(titles)
    )
    is_roster = bool({"email", "phone"} & set(found))  # whose months are dues, not results
    for n, title in enumerate(titles):
        is_date = dates.has_date(title) or (dates.is_month(title) and not is_roster)
        if not found[n] and is_date and not _SUMS_UP.search(title):
            found[n] = "night"
    for key in set(found) - {"", *REPEATABLE}:
        # Of “Month” and “Date”, or “Player” and “Name”, the plainer word is the column meant.
        rivals = [n for n, other in enumerate(found) if other == key]
        best = next((n for n in rivals if key in row[n].casefold()), rivals[0])
        found = ["" if n in rivals and n != best else other for n, other in enumerate(found)]
    nights, named = found.count("night"), any(key in NAME_KEYS for key in found)
    numbers = any(
        ((cell.isdigit() or values.PHONE.fullmatch(cell)) and not dates.has_date(cell))
        or cell.startswith(("$", "£", "€"))
        for cell in titles
    )
    is_grid = nights and not numbers and "date" not in found and (named or nights > 1)
    if not is_grid or (nights == 1 and len({*found} & {*FIGURES}) > 1):
        return ["" if key == "night" else key for key in found]
    first = found.index("night")
    if not named and first:
        found[first - 1] = "name"
    # Beside a grid, a column of wins is a total.
    return ["" if key in FIGURES else key for key in found]


def figure_named(titles: Sequence[str]) -> Figure | None:
    for title in titles:
        words = re.findall(r"[A-Za-z]{3,}", title[:200])
        # “Bunco” alone is the game, as in a club's name.
        phrases = [" ".join(pair) for pair in pairwise(words)] + [
            w for w in words if w.lower() != "bunco"
        ]
        named = {meaning_of(phrase) for phrase in phrases}
        for figure in ("wins", "losses", "babies", "buncos", "points"):
            if figure in named:
                return figure
    return None


def upright(sheet: RawSheet) -> RawSheet:
    """A grid with dates down the side and names across the top is turned on its side."""
    rows = sheet.rows
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        titles = [meaning_of(title) for title in row[:_WIDEST_HEADER]]
        if any(key in NAME_KEYS or key in FIGURES for key in titles) and sum(map(bool, row)) > 1:
            break
        below = [r[0] for r in rows[at + 1 : at + 4] if any(r)]
        heads_names = (
            sum(bool(cell) and not key for cell, key in zip(row[1:], titles[1:], strict=False)) > 1
        )
        if (
            heads_names
            and (not row[0] or titles[0] == "date")
            and below
            and dates.has_date(below[0])
        ):
            turned = [
                list(column) for column in zip(*(r for r in rows[at:] if any(r)), strict=True)
            ]
            turned[0][0] = "Name"
            above = [[" ".join(filter(None, r))] + [""] * (len(turned[0]) - 1) for r in rows[:at]]
            return replace(sheet, rows=above + turned, merged={})
    return sheet


def headerless(sheet: RawSheet, kind: Kind | None, start: int = 0) -> Plan:
    """A bare list: its columns are known by what is in them."""
    filled = [n for n, row in enumerate(sheet.rows) if n >= start and any(row)]
    while len(filled) > 1 and _is_title(sheet.rows[filled[0]]):
        filled.pop(0)
    sample = [sheet.rows[n] for n in filled[:50]]
    meanings = []
    for column in zip(*sample, strict=True):
        cells = [cell for cell in column if cell]
        is_email = cells and all(values.EMAIL.fullmatch(cell[:400]) for cell in cells)
        is_phone = cells and all(values.PHONE.fullmatch(c) and not dates.has_date(c) for c in cells)
        is_words = cells and all(any(char.isalpha() for char in cell) for cell in cells)
        is_status = cells and all(map(values.read_role, cells))
        meanings.append(
            "status"
            if is_status
            else "email"
            if is_email
            else "phone"
            if is_phone
            else "name"
            if is_words
            else "?" * bool(cells)
        )
    names = [n for n, key in enumerate(meanings) if key == "name"]
    if len(sample) == 1 and len(names) > 1 and all(" " in sample[0][n] for n in names):
        return headerless(replace(sheet, rows=[[sample[0][n]] for n in names]), kind)
    if len(names) == 2 and sheet.comma_and_space:
        meanings[names[0]], meanings[names[1]] = "last", "first"
    elif len(names) > 1 or "?" in meanings[names[0] if names else 0 :]:
        meanings = [""] * len(meanings)
    known = tuple(key.strip("?") for key in meanings)
    return Plan(sheet, kind or "members", filled[0] if filled else start, [""] * len(known), known)


def _is_title(row: Sequence[str]) -> bool:
    text = " ".join(filter(None, row))
    return bool(TITLE_WORDS.search(text) and "@" not in text) or values.is_note(text)
