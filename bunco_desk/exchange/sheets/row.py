"""One row of a sheet, seen through what its columns mean."""

import re
from collections.abc import Sequence

from bunco_desk.domain.names import clean_name
from bunco_desk.domain.people import Role
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.columns import NAME_KEYS
from bunco_desk.exchange.sheets.planning import Plan


class SheetRow:
    def __init__(self, plan: Plan, cells: Sequence[str]) -> None:
        self.cells, self._header, self._verbatim = cells, plan.header, plan.verbatim
        self.filled = [cell for cell in cells if cell]
        self._by_meaning: dict[str, list[str]] = {}
        for meaning, cell in zip(plan.meanings, cells, strict=False):
            is_name = meaning in NAME_KEYS and cell.isalpha() and cell.istitle()  # Nan, and Na
            if meaning and cell and (is_name or not values.is_nothing(cell)):
                self._by_meaning.setdefault(meaning, []).append(cell)

    def get(self, meaning: str) -> str:
        return self.all(meaning)[0] if meaning in self._by_meaning else ""

    def all(self, meaning: str) -> list[str]:
        return self._by_meaning.get(meaning, [])

    @property
    def has_content(self) -> bool:
        return bool(self._by_meaning)

    @property
    def has_name(self) -> bool:
        return bool(self._written_name) and not self.is_filler

    @property
    def name(self) -> str:
        return (clean_name if self._verbatim else values.read_name)(self._written_name)

    @property
    def role(self) -> Role | None:
        if self.get("sub").casefold() not in ("", "n", "no", "false", "0"):
            return "sub"
        said = [
            *map(values.read_role, self.all("status")),
            values.name_extras(self._written_name)[1],
        ]
        return next(filter(None, said), None)

    @property
    def phone(self) -> str:
        return values.read_phone(self.get("phone")) or values.name_extras(self._written_name)[2]

    @property
    def is_filler(self) -> bool:
        """Blank, a rule, a total, a note, a ghost, or the header again."""
        if self._verbatim:
            return not self.get("name")
        if (
            not any(char.isalnum() for cell in self.filled for char in cell)
            or self.cells == self._header
        ):
            return True
        name, first = self._written_name, self.filled[0]
        labels = (name, self.get("date"), "" if first in name and first.isalpha() else first)
        is_ghost = bool(re.fullmatch(r"(the )?ghost( ?\d)?", name.casefold()))
        return (
            is_ghost or any(map(values.is_summary, labels)) or values.is_note(" ".join(self.filled))
        )

    @property
    def _written_name(self) -> str:
        """The holder's name before the buyer's; first and last before a column of both."""
        for whole, first, last in (
            ("name", "first", "last"),
            ("buyer", "buyer_first", "buyer_last"),
        ):
            parts = [self.get(first), self.get(last)]
            if self.get(whole) and not all(parts):
                # “Name” beside “Surname” is the first name.
                lacks_last = parts[1] and parts[1] not in self.get(whole)
                return f"{self.get(whole)} {parts[1]}" if lacks_last else self.get(whole)
            if any(parts):
                return " ".join(filter(None, parts))
        return ""
