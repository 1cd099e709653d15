"""A selection is a block of cells, and what they are."""

import re
from dataclasses import dataclass, field

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import FIGURES

# These are the things that cells can be, with their labels, in the groups that a menu shows.
GROUPS: dict[str, dict[str, str]] = {
    "": {
        "names": "Names",
        "subs": "Subs",
        "former": "Former members",
        "dates": "Dates",
        "wins": "Wins",
        "losses": "Losses",
        "buncos": "Buncos",
        "babies": "Baby buncos",
        "prizes": "Prizes",
        "dues": "Dues",
        "nothing": "Nothing",
    },
    "About people": {
        "last": "Last names",
        "nickname": "Nicknames",
        "phone": "Phones",
        "email": "Emails",
        "address": "Addresses",
        "birthday": "Birthdays",
        "status": "Member, sub or former",
        "left": "When someone left",
        "call_order": "Order of calling subs",
        "notes": "Notes",
    },
    "About nights": {
        "hosts": "Hosts",
        "sub_for": "Whom a sub played for",
        "points": "Points",
        "record": "Wins/losses/buncos, like 14/10/2 or 14-10",
    },
    "My own totals": {"total": "Total wins", "owes": "What each owes"},
    "A checkbook": {
        "description": "Descriptions",
        "number": "Check numbers",
        "money_in": "Money in",
        "money_out": "Money out",
        "amount": "Amounts, plus and minus",
        "balance": "Balances",
    },
}
HEADING = "heading"  # only a guess gives this
LABELS = {key: text for group in GROUPS.values() for key, text in group.items()}
PEOPLE = ("names", "subs", "former")
DETAILS = (
    "last",
    "nickname",
    "phone",
    "email",
    "address",
    "birthday",
    "status",
    "left",
    "call_order",
    "notes",
)
RESULTS = (*FIGURES, "record", "prizes")
COUNTED = (*RESULTS, "dues", "total", "owes")  # each of these belongs to a person
MONEY_MOVED = ("money_in", "money_out", "amount")
CHECKBOOK = (*MONEY_MOVED, "balance", "description", "number")
_CELL = r"([A-Z]{1,3})([1-9]\d{0,5})"


@dataclass(frozen=True, slots=True)
class Selection:
    """Rows and columns count from 0, and both ends are included.

    A guess gives its cause in `why`. With no meaning, those words are a question.
    """

    top: int
    left: int
    bottom: int
    right: int
    meaning: str = ""
    why: str = field(default="", compare=False)

    @property
    def address(self) -> str:
        """Name the cells as a spreadsheet does, like B2:D9."""
        first, last = cell_name(self.top, self.left), cell_name(self.bottom, self.right)
        return first if first == last else f"{first}:{last}"

    @property
    def is_one_cell(self) -> bool:
        return (self.top, self.left) == (self.bottom, self.right)

    def turned(self) -> "Selection":
        """Return the same cells of a sheet whose rows and columns are swapped."""
        return Selection(self.left, self.top, self.right, self.bottom, self.meaning, self.why)


def column_name(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


def selection_at(address: str, meaning: str) -> Selection:
    """Read an address like B2 or B2:D9, and what its cells are."""
    match = re.fullmatch(rf"{_CELL}(?::{_CELL})?", address.strip().upper())
    if not match:
        raise Refusal(f"“{address[:40]}” names no cells. Write it like B2 or B2:D9.")
    if meaning not in LABELS:
        raise Refusal(f"Cells cannot be “{meaning[:40]}”. They can be {', '.join(LABELS)}.")
    top, bottom = sorted(int(row) - 1 for row in (match[2], match[4] or match[2]))
    left, right = sorted(map(_column_number, (match[1], match[3] or match[1])))
    return Selection(top, left, bottom, right, meaning)


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
