"""Working out what each sheet holds: its header, its columns and its kind."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from typing import Literal, TypeAlias

from bunco_desk.domain.night import FIGURES, Figure
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import MEANINGS, NAME_KEYS, REPEATABLE, meaning_of
from bunco_desk.exchange.sheets.loading import RawSheet

Kind: TypeAlias = Literal["members", "results", "tickets", "skip"]

_HEADER_WITHIN = 40
_WIDEST_HEADER = 2000
_SUMS_UP = re.compile(
    r"\b(totals?|ytd|to date|average|avg|as of|thru|through|standings)\b", re.IGNORECASE
)
_TITLE_WORDS = re.compile(
    r"\b(bun[ck]o|roster|club|list|members|players|ladies|names)\b|:$", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Plan:
    """How a sheet is to be read. The preview lets her change any of it."""

    sheet: RawSheet
    kind: Kind
    start: int  # the first row of data
    header: Sequence[str]
    meanings: tuple[str, ...]
    figure: Figure | None = None  # what a grid's cells count, if the sheet says
    verbatim: bool = False  # its names are just as the club has them
    day: date | None = None  # the night of a sheet that does not give one

    @property
    def titles(self) -> list[str]:
        """Whatever stands above the header, then the sheet's name, then the file's."""
        above = self.sheet.rows[: self.start - bool(any(self.header))]
        lines = (" ".join(filter(None, row)) for row in above)
        return [*filter(None, lines), self.sheet.name, self.sheet.path.stem]

    @property
    def own_date(self) -> str:
        """The title that dates a sheet of one night, or the line that heads its first night."""
        *above, name, file = self.titles
        dated = (
            t
            for t in (name, *above, file)
            if dates.has_date(t) and not values.is_note(t) and not _is_running_total(t)
        )
        below = (
            " ".join(row).strip()
            for row in self.sheet.rows[self.start : self.start + 2]
            if sum(map(bool, row)) == 1
        )
        return next(dated, "") or next(filter(dates.has_date, below), "")

    @property
    def needs_day(self) -> bool:
        return self.kind == "results" and not (
            {"date", "night"} & set(self.meanings) or self.own_date
        )

    def columns(self, meaning: str) -> list[int]:
        return [n for n, key in enumerate(self.meanings) if key == meaning]


def _is_running_total(title: str) -> bool:
    """“Season totals as of 1 March” has a date, and is not that day's night."""
    return any(
        words in title.casefold() for words in ("as of", "thru", "through", "to date", "season")
    )


def plan_file(sheets: Sequence[RawSheet], kind: Kind | None = None) -> list[Plan]:
    """In a workbook, a sheet that only sums up the others is skipped."""
    plans = [plan_sheet(sheet, kind) for sheet in sheets]
    if len(plans) == 1:
        return plans
    if {"Results", "Prizes", "Treasurer"} <= {s.name for s in sheets}:
        # Our own workbook: every sheet but these two only repeats them.
        return [replace(p, verbatim=True) for p in plans if p.sheet.name in ("Results", "Members")]
    has_nights = any(p.kind == "results" and not p.needs_day for p in plans)
    has_header = any(any(plan.header) for plan in plans)

    def is_extra(plan: Plan) -> bool:
        if not set(plan.meanings) & set(NAME_KEYS) or (has_header and not any(plan.header)):
            return True
        if kind is not None and plan_sheet(plan.sheet, None).kind != kind:
            return any(plan_sheet(sheet, None).kind == kind for sheet in sheets)
        if plan.kind == "members" and has_nights:
            return not (
                {"email", "phone", "status"} & set(plan.meanings)
                or _TITLE_WORDS.search(plan.sheet.name)
            )
        return has_nights and plan.needs_day

    return [replace(plan, kind="skip") if is_extra(plan) else plan for plan in plans]


def plan_sheet(sheet: RawSheet, kind: Kind | None) -> Plan:
    sheet = _upright(sheet)
    at = _header_row(sheet.rows)
    if at is None:
        at = _header_without_names(sheet.rows)
    if at is None:
        return _headerless(sheet, kind)
    header = _with_dates_above(sheet.rows, at)
    meanings = _meanings(header)
    if sum(map(bool, header)) == 1 and any(
        sum(map(bool, row)) > 1 for row in sheet.rows[at + 1 : at + 4]
    ):
        return _headerless(sheet, kind, at + 1)  # it was only a title, like “Members”
    if kind is None:
        found = set(meanings)
        sells = found & {"quantity", "order", "ticket_type", "price", "buyer", "buyer_first"}
        kind = (
            "results"
            if found & {*FIGURES, "record", "night"}
            else "tickets"
            if sells
            else "members"
        )
    plan = Plan(sheet, kind, at + 1, header, for_kind(meanings, kind))
    return replace(plan, figure=figure_named([*header[:1], *plan.titles]))


def _header_row(rows: Sequence[Sequence[str]]) -> int | None:
    """The first row that names a column of names and is about as wide as what follows it."""
    named = [
        n for n, row in enumerate(rows[:_HEADER_WITHIN]) if set(_meanings(row)) & set(NAME_KEYS)
    ]

    def width(number: int) -> int:
        return sum(map(bool, rows[number]))

    for at in named:
        meanings = _meanings(rows[at])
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


def _header_without_names(rows: Sequence[Sequence[str]]) -> int | None:
    """A row of nothing but known titles, like Tickets, Paid, Status: its words are no people."""
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        known = [meaning_of(cell) for cell in row[:_WIDEST_HEADER] if cell]
        if len(known) > 1:
            return at if all(known) and not set(known) & set(NAME_KEYS) else None
    return None


def _with_dates_above(rows: Sequence[Sequence[str]], at: int) -> Sequence[str]:
    """A row of dates over repeated titles like Wins, Buncos, Wins, Buncos is one header."""
    figures = [key for key in map(meaning_of, rows[at][:_WIDEST_HEADER]) if key in FIGURES]
    if not at or len(figures) == len(set(figures)) or not any(map(dates.has_date, rows[at - 1])):
        return rows[at]
    header, day = [], ""
    for above, title in zip(rows[at - 1], rows[at], strict=True):
        day = above or day
        header.append(f"{day} {title}" if day and meaning_of(title) in FIGURES else title)
    return header


def replanned(plan: Plan, kind: Kind) -> Plan:
    """The same sheet, read as another kind."""
    return replace(plan, kind=kind) if kind == "skip" else plan_sheet(plan.sheet, kind)


def for_kind(meanings: Sequence[str], kind: Kind) -> tuple[str, ...]:
    return tuple(key if key and kind in MEANINGS[key].kinds else "" for key in meanings)


def _meanings(row: Sequence[str]) -> list[str]:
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
        (cell.isdigit() or values.PHONE.fullmatch(cell)) and not dates.has_date(cell)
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


def _upright(sheet: RawSheet) -> RawSheet:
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
            return replace(sheet, rows=above + turned)
    return sheet


def _headerless(sheet: RawSheet, kind: Kind | None, start: int = 0) -> Plan:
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
        return _headerless(replace(sheet, rows=[[sample[0][n]] for n in names]), kind)
    if len(names) == 2 and sheet.comma_and_space:
        meanings[names[0]], meanings[names[1]] = "last", "first"
    elif len(names) > 1 or "?" in meanings[names[0] if names else 0 :]:
        meanings = [""] * len(meanings)
    known = tuple(key.strip("?") for key in meanings)
    return Plan(sheet, kind or "members", filled[0] if filled else start, [""] * len(known), known)


def _is_title(row: Sequence[str]) -> bool:
    text = " ".join(filter(None, row))
    return bool(_TITLE_WORDS.search(text) and "@" not in text) or values.is_note(text)
