"""These values hold what a secretary's own workbook has beyond people and results.

People are known by the key of their name, as in `SheetContents`.
"""

from dataclasses import dataclass, field
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.night import PastPrizes


@dataclass(frozen=True, slots=True)
class HerTotal:
    """This is a total that the secretary worked out herself, and the cell that it is in."""

    person: str
    value: int
    cell: str
    nights: frozenset[date] = frozenset()  # that a total of wins covers
    parts: tuple[str, ...] = ()  # the cells that have those nights' wins


@dataclass(frozen=True, slots=True)
class Dues:
    """This is what one grid leaves owing. Someone who has paid ahead owes less than nothing."""

    start: date
    owed: dict[str, Cents]
    last: date | None = None  # the day from which its last column is due

    @property
    def end(self) -> date:
        return self.last or self.start


@dataclass(frozen=True, slots=True)
class CheckbookLine:
    """A line of a checkbook is money in or, below zero, money out."""

    day: date
    amount: Cents
    what: str = ""
    reference: str = ""


@dataclass(slots=True)
class Checkbook:
    """A checkbook is one account's opening balance and lines, and the balance that it ends at."""

    opened: date
    opening: Cents
    lines: list[CheckbookLine] = field(default_factory=list)
    closing: Cents | None = None
    closing_at: str = ""  # its cell
    account: str = ""  # the name; empty for the bank
    asks_first: bool = False  # a yes to correcting nights or dues is no yes to its own changes

    @property
    def ends_at(self) -> Cents:
        return self.opening + sum(line.amount for line in self.lines)

    @property
    def last_day(self) -> date:
        return max([self.opened, *(line.day for line in self.lines)])


@dataclass(slots=True)
class History:
    """A history has the hosts, stand-ins and prizes of past nights, and the money as it stands."""

    hosts: dict[date, list[str]] = field(default_factory=dict)
    stand_ins: dict[tuple[date, str], str] = field(default_factory=dict)
    # A night is known by its date and title, and has the prizes of each winner.
    won: dict[tuple[date, str], dict[str, PastPrizes]] = field(default_factory=dict)
    dues: list[Dues] = field(default_factory=list)
    checkbook: Checkbook | None = None
    wins: list[HerTotal] = field(default_factory=list)
    owes: list[HerTotal] = field(default_factory=list)
    dues_ask_first: bool = False  # a yes to correcting nights is no yes to changing what is owed


@dataclass(frozen=True, slots=True)
class Comparison:
    """A comparison sets one of the secretary's figures, if she has it, beside the club's."""

    what: str
    hers: int | None
    ours: int
    cell: str = ""
    is_money: bool = False
    parts: tuple[str, ...] = ()  # the cells that the club's figure adds up

    @property
    def differs(self) -> bool:
        return self.hers not in (None, self.ours)

    @property
    def cells(self) -> str:
        """Name the secretary's cell, and those that should add up to it."""
        return f"{self.cell}, and {listed(self.parts, most=12)}" if self.parts else self.cell
