"""A drawn sheet can lack a fact. Each is one question, whose answer is kept here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.sheets.drawn.selections import Selection
from bunco_desk.exchange.sheets.loading import tab_in

Lack: TypeAlias = Literal["day", "date", "year", "dues", "who", "cells", "balance"]


@dataclass(frozen=True, slots=True)
class Facts:
    """These are what the secretary has said, and the names that the club already has."""

    day: str = ""  # like “third Thursday” or “15”
    dates: Mapping[str, date] = field(default_factory=dict)  # by a heading's or a tab's text
    year: int | None = None  # of the first month that has none
    dues: Cents | None = None  # for each column
    account: str = ""  # the checkbook's
    who: Mapping[str, str] = field(default_factory=dict)  # the whole name that a short one is
    mends_balance: bool = False  # a line may be added to reach the checkbook's last balance
    trusts_lines: bool = False  # the checkbook's last balance is a slip, and its lines are right
    known_names: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Gap:
    """A gap is a fact that the import cannot go on without."""

    lack: Lack
    words: str
    about: str = ""  # the heading or the name that the answer is for
    options: tuple[str, ...] = ()  # the likely answers
    source: str = ""  # names the file and the tab where it was first met
    cells: Selection | None = None

    @property
    def tab(self) -> str:
        return tab_in(self.source)

    @property
    def key(self) -> tuple[object, ...]:
        """Return what two gaps share if one answer fills both."""
        if self.lack in ("cells", "balance"):
            return self.lack, self.source, self.cells
        return self.lack, self.about
