"""A sheet's header is found here by its titles, or else its columns by what is in them."""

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
_UNKNOWN = "?"  # a column of a bare list that is filled with nothing we know
TITLE_WORDS = re.compile(
    r"\b(bun[ck]o|roster|club|list|members|players|ladies|names)\b|:$", re.IGNORECASE
)


def header_row(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the first row that heads a column of names and is about as wide as what follows."""
    candidates = [
        number
        for number, row in enumerate(rows[:_HEADER_WITHIN])
        if set(title_meanings(row)) & set(NAME_KEYS)
    ]
    for number in candidates:
        width = _filled_count(rows[number])
        if width > 1 and _is_a_person_with_a_status(rows, number):
            return None
        if width > 1 and 2 * width >= max(map(_filled_count, rows[number : number + 4])):
            return number
    if not candidates:
        return None
    # A title like “Members” can stand above a header like “Name”.
    first, *later = candidates
    headers = (n for n in later if n <= first + 3 and "name" in " ".join(rows[n]).casefold())
    return next(headers, first)


def _filled_count(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _is_a_person_with_a_status(rows: Sequence[Sequence[str]], number: int) -> bool:
    """Say whether “Member” or “Guest” in this row is a status beside a name, and no title.

    It is if such a word comes again below it, or if the row ends the list.
    """
    meanings = title_meanings(rows[number])
    if list(filter(None, meanings)) != ["name"]:
        return False
    column = meanings.index("name")
    comes_again = any(values.read_role(row[column]) for row in rows[number + 1 : number + 6])
    return comes_again or 0 < number == len(rows) - 1


def header_without_names(rows: Sequence[Sequence[str]]) -> int | None:
    """Return a row of only known titles, like Tickets, Paid, Status, whose words are no people."""
    for number, row in enumerate(rows[:_HEADER_WITHIN]):
        meanings = [meaning_of(cell) for cell in row[:_WIDEST_HEADER] if cell]
        if len(meanings) > 1:
            return number if all(meanings) and not set(meanings) & set(NAME_KEYS) else None
    return None


def header_with_titles(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the first wide row, if it is all words and those below have figures or addresses."""

    def is_words(cell: str) -> bool:
        return any(map(str.isalpha, cell)) and "@" not in cell and not dates.has_date(cell)

    widest = max(map(_filled_count, rows[:_HEADER_WITHIN]), default=0)
    for number, row in enumerate(rows[:_HEADER_WITHIN]):
        if _filled_count(row) > max(1, widest // 2):
            below = (cell for row in rows[number + 1 : number + 6] for cell in row if cell)
            is_header = all(map(is_words, filter(None, row))) and not all(map(is_words, below))
            return number if is_header else None
    return None


def with_dates_above(rows: Sequence[Sequence[str]], at: int) -> Sequence[str]:
    """Return the header in row `at`, joined to any row of dates over its repeated titles.

    Dates over Wins, Buncos, Wins, Buncos make one header with them.
    """
    figures = [key for key in map(meaning_of, rows[at][:_WIDEST_HEADER]) if key in FIGURES]
    if not at or len(figures) == len(set(figures)) or not any(map(dates.has_date, rows[at - 1])):
        return rows[at]
    header, day = [], ""
    for above, title in zip(rows[at - 1], rows[at], strict=True):
        day = above or day
        header.append(f"{day} {title}" if day and meaning_of(title) in FIGURES else title)
    return header


def title_meanings(row: Sequence[str]) -> list[str]:
    """Return what each cell would mean if this row were the header."""
    titles = row[:_WIDEST_HEADER]
    meanings = [meaning_of(title) if title else "" for title in titles]
    meanings += [""] * (len(row) - len(titles))
    is_roster = bool({"email", "phone"} & set(meanings))  # whose months are dues, not results
    for column, title in enumerate(titles):
        is_date = dates.has_date(title) or (dates.is_month(title) and not is_roster)
        if not meanings[column] and is_date and not _SUMS_UP.search(title):
            meanings[column] = "night"
    for key in set(meanings) - {"", *REPEATABLE}:
        # Of “Month” and “Date”, or “Player” and “Name”, the plainer word is the column meant.
        rivals = [column for column, meaning in enumerate(meanings) if meaning == key]
        best = next((column for column in rivals if key in row[column].casefold()), rivals[0])
        for column in set(rivals) - {best}:
            meanings[column] = ""
    if not _heads_a_grid(titles, meanings):
        return ["" if key == "night" else key for key in meanings]
    first_night = meanings.index("night")
    if first_night > 0 and not set(meanings) & set(NAME_KEYS):
        meanings[first_night - 1] = "name"
    # Beside a grid, a column of wins is a total.
    return ["" if key in FIGURES else key for key in meanings]


def _heads_a_grid(titles: Sequence[str], meanings: list[str]) -> bool:
    """Say whether the dates among these titles are the nights of a grid of names by dates."""
    nights = meanings.count("night")
    if not nights or "date" in meanings or any(map(_is_a_figure, titles)):
        return False
    if nights > 1:
        return True
    return bool(set(meanings) & set(NAME_KEYS)) and len(set(meanings) & set(FIGURES)) <= 1


def _is_a_figure(cell: str) -> bool:
    """Say whether a cell is a number, a phone or an amount, which no header has."""
    is_number = cell.isdigit() or bool(values.PHONE.fullmatch(cell))
    return (is_number and not dates.has_date(cell)) or cell.startswith(("$", "£", "€"))


def figure_named(titles: Sequence[str]) -> Figure | None:
    """Return the figure, such as wins, that the first title to name one names."""
    for title in titles:
        words = re.findall(r"[A-Za-z]{3,}", title[:200])
        # “Bunco” alone is the game, as in a club's name.
        phrases = [word for word in words if word.lower() != "bunco"]
        phrases += (" ".join(pair) for pair in pairwise(words))
        named = {meaning_of(phrase) for phrase in phrases}
        for figure in ("wins", "losses", "babies", "buncos", "points"):
            if figure in named:
                return figure
    return None


def upright(sheet: RawSheet) -> RawSheet:
    """Turn a grid on its side if it has dates down the side and names across the top."""
    for number, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
        meanings = [meaning_of(title) for title in row[:_WIDEST_HEADER]]
        if set(meanings) & {*NAME_KEYS, *FIGURES} and _filled_count(row) > 1:
            break  # this is an ordinary header
        names = [cell for cell, key in zip(row[1:], meanings[1:], strict=False) if cell and not key]
        if len(names) > 1 and (not row[0] or meanings[0] == "date"):
            next_row = next(filter(any, sheet.rows[number + 1 : number + 4]), None)
            if next_row and dates.has_date(next_row[0]):
                return _turned(sheet, number)
    return sheet


def _turned(sheet: RawSheet, top: int) -> RawSheet:
    """Swap the rows and the columns from row `top` down. The titles above it stay above."""
    turned = [list(column) for column in zip(*filter(any, sheet.rows[top:]), strict=True)]
    turned[0][0] = "Name"
    padding = [""] * (len(turned[0]) - 1)
    titles = [[" ".join(filter(None, row)), *padding] for row in sheet.rows[:top]]
    return replace(sheet, rows=titles + turned, merged={})


def headerless(sheet: RawSheet, kind: Kind | None, start: int = 0) -> Plan:
    """Plan a bare list, whose columns are known by what is in them."""
    filled_rows = [number for number, row in enumerate(sheet.rows) if number >= start and any(row)]
    while len(filled_rows) > 1 and _is_title(sheet.rows[filled_rows[0]]):
        filled_rows.pop(0)
    sample = [sheet.rows[number] for number in filled_rows[:50]]
    meanings = [_meaning_by_content(column) for column in zip(*sample, strict=True)]
    names = [column for column, key in enumerate(meanings) if key == "name"]
    if len(sample) == 1 and len(names) > 1 and all(" " in sample[0][n] for n in names):
        # One line of whole names is a list of people.
        return headerless(replace(sheet, rows=[[sample[0][n]] for n in names]), kind)
    first_name_column = names[0] if names else 0
    if len(names) == 2 and sheet.comma_and_space:
        meanings[names[0]], meanings[names[1]] = "last", "first"
    elif len(names) > 1 or _UNKNOWN in meanings[first_name_column:]:
        meanings = [""] * len(meanings)
    known = tuple("" if key == _UNKNOWN else key for key in meanings)
    first_row = filled_rows[0] if filled_rows else start
    return Plan(sheet, kind or "members", first_row, [""] * len(known), known)


def _meaning_by_content(column: Sequence[str]) -> str:
    cells = [cell for cell in column if cell]
    if not cells:
        return ""
    if all(map(values.read_role, cells)):
        return "status"
    if all(values.EMAIL.fullmatch(cell[:400]) for cell in cells):
        return "email"
    if all(values.PHONE.fullmatch(cell) and not dates.has_date(cell) for cell in cells):
        return "phone"
    if all(any(map(str.isalpha, cell)) for cell in cells):
        return "name"
    return _UNKNOWN


def _is_title(row: Sequence[str]) -> bool:
    text = " ".join(filter(None, row))
    return bool(TITLE_WORDS.search(text) and "@" not in text) or values.is_note(text)
