"""One row of a sheet is seen here through what its columns mean."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.names import clean_name
from bunco_desk.domain.basics.people import Role
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.columns import NAME_KEYS
from bunco_desk.exchange.sheets.people_cells import remarks_in
from bunco_desk.exchange.sheets.plan import Plan

T = TypeVar("T")
_HOLDER = ("name", "first", "last")
BUYER = ("buyer", "buyer_first", "buyer_last")
# Phone numbers are preferred in this order. The gap is the rank of one that has no label.
_PHONES = ("mobile|cell|iphone", "primary|main|best", "home", "(?!)", "business|work|other|fax")
_UNLABELLED = _PHONES.index("(?!)")


class SheetRow:
    """A sheet row gives its cells by meaning, and knows which cell a refusal was about."""

    def __init__(self, plan: Plan, cells: Sequence[str]) -> None:
        self.cells = cells
        self._header = plan.header
        self._verbatim = plan.verbatim
        self.filled = [cell for cell in cells if cell]
        self.plan = plan
        self.culprit: int | None = None  # the column that is being read, should that fail
        self._by_meaning: dict[str, list[str]] = {}
        for meaning, cell in zip(plan.meanings, cells, strict=False):
            is_name = meaning in NAME_KEYS and cell.isalpha() and cell.istitle()  # Nan is no blank
            if meaning and cell and (is_name or not values.is_nothing(cell)):
                self._by_meaning.setdefault(meaning, []).append(cell)

    def get(self, meaning: str) -> str:
        """Return the first filled cell with this meaning, or nothing."""
        return self.all(meaning)[0] if meaning in self._by_meaning else ""

    def all(self, meaning: str) -> list[str]:
        return self._by_meaning.get(meaning, [])

    def read(self, meaning: str, reader: Callable[[str], T], place: str = "") -> list[T]:
        """Read each filled cell with this meaning. A refusal names the column."""
        columns = self.plan.columns(meaning)
        return [self.read_cell(n, reader, place) for n in columns if self._says_something(n)]

    def read_cell(self, column: int, reader: Callable[[str], T], place: str = "") -> T:
        self.culprit = column
        cell, title = self.cells[column], self.plan.title(column)
        if values.is_error(cell) and not self._verbatim:
            raise Refusal(f"There is a spreadsheet error, {cell}, under {title}. Mend that cell.")
        with at(place or title):
            value = reader(cell)
        self.culprit = None
        return value

    def _says_something(self, column: int) -> bool:
        return values.is_error(self.cells[column]) or not values.is_nothing(self.cells[column])

    def missing(self, *meanings: str) -> Refusal:
        """Make the refusal for a row that has none of these, and blame the first one's cell."""
        self.culprit = next((n for key in meanings for n in self.plan.columns(key)), None)
        return Refusal(f"The {meanings[0]} is missing.")

    @property
    def has_content(self) -> bool:
        return bool(self._by_meaning)

    @property
    def has_name(self) -> bool:
        return bool(self.written_name) and not self.is_filler

    @property
    def name(self) -> str:
        return self.name_in(_HOLDER if self.written(_HOLDER) else BUYER)

    def name_in(self, meanings: Sequence[str]) -> str:
        """Read the name in these columns, which are of a whole, a first and a last name."""
        columns = [n for key in meanings for n in self.plan.columns(key)]
        for column in columns:
            if self.cells[column] != "#N/A":
                self.read_cell(column, str)
        self.culprit = next((n for n in columns if self.cells[n]), None)
        written = self.written(meanings)
        name = clean_name(written) if self._verbatim else values.read_name(remarks_in(written).name)
        self.culprit = None
        return name

    @property
    def names_a_holder(self) -> bool:
        return bool(self.written(_HOLDER))

    @property
    def full_name(self) -> str:
        """Return the name with its middle name and suffix, or nothing if the row has neither."""
        first, middle, last, suffix = map(self.get, ("first", "middle", "last", "suffix"))
        if first and middle and last:
            return values.read_name(f"{first} {middle} {last} {suffix}".strip())
        if suffix and not self.name.endswith(suffix):
            return clean_name(f"{self.name} {suffix}")
        return ""

    @property
    def email(self) -> str:
        cells = (self.cells[n] for key in NAME_KEYS for n in self.plan.columns(key))
        return next(filter(None, map(values.read_email, (*self.all("email"), *cells))), "")

    @property
    def role(self) -> Role | None:
        if self.get("sub").casefold() not in ("", "n", "no", "false", "0"):
            return "sub"
        roles = [
            *map(values.read_role, self.all("status")),
            values.name_extras(self.written_name)[1],
            remarks_in(self.written_name).role,
        ]
        return next(filter(None, roles), None)

    @property
    def phone(self) -> str:
        """Return the best number: a mobile, by its title or its label, before home or work."""

        def rank(column: int) -> int:
            words = self._header[column]
            if column > 0 and re.search("(?i)(label|type)$", self._header[column - 1]):
                words += f" {self.cells[column - 1]}"
            ranks = (n for n, pattern in enumerate(_PHONES) if re.search(pattern, words, re.I))
            return next(ranks, _UNLABELLED)

        columns = [n for n in self.plan.columns("phone") if self.cells[n]]
        phones = (values.read_phone(self.cells[n]) for n in sorted(columns, key=rank))
        return next(filter(None, phones), "") or values.name_extras(self.written_name)[2]

    @property
    def is_filler(self) -> bool:
        """Say whether the row is blank, a rule, a total, a note, a ghost or the header again."""
        if self._verbatim:
            return not self.get("name")
        if (
            not any(char.isalnum() for cell in self.filled for char in cell)
            or self.cells == self._header
        ):
            return True
        name, first_cell = self.written_name, self.filled[0]
        labels = [name, self.get("date")]
        if not (first_cell in name and first_cell.isalpha()):  # a last name like Sum is no label
            labels.append(first_cell)
        is_ghost = bool(re.fullmatch(r"(the )?ghost( ?\d)?", name.casefold()))
        if self.plan.kind == "tickets" and name and len(self.filled) > 1:
            return any(map(values.is_summary, labels)) or values.is_note(name)
        return (
            is_ghost or any(map(values.is_summary, labels)) or values.is_note(" ".join(self.filled))
        )

    @property
    def written_name(self) -> str:
        """Return the holder's name as it is written, or else the buyer's."""
        return self.written(_HOLDER) or self.written(BUYER)

    def written(self, meanings: Sequence[str]) -> str:
        """Return a name as written, from first and last if it has both. An email is no name."""
        whole, first, last = (
            "" if "@" in cell and values.EMAIL.fullmatch(cell[:400]) else cell
            for cell in map(self.get, meanings)
        )
        if whole and not (first and last):
            # “Name” beside “Surname” is the first name.
            return f"{whole} {last}" if last and last not in whole else whole
        return " ".join(filter(None, (first, last)))
