"""What reading found: the contents, and whatever needs her."""

from collections import Counter
from dataclasses import dataclass, field

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.reconciling.statements import Statement
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.services.imports.contents import SheetContents


class ColumnDoubt(Refusal):
    """A column, or a value in one, could change the result and is not understood."""


@dataclass(frozen=True, slots=True)
class Question:
    """About a column, or with a `value` about the rows that have it."""

    plan: Plan
    column: int
    words: str
    options: dict[str, str]  # each likely answer, and its label
    value: str = ""

    @property
    def asked_as(self) -> str:
        return self.plan.asked_as(self.column, self.value)


@dataclass(frozen=True, slots=True)
class Flaw:
    """A cell that she can retype. It goes with the problem that has the same words."""

    plan: Plan
    row: int
    column: int


@dataclass(slots=True)
class Reading:
    contents: SheetContents = field(default_factory=SheetContents)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # a date that waits for her to say which comes first
    questions: list[Question] = field(default_factory=list)
    flaws: dict[str, Flaw] = field(default_factory=dict)
    moneyless: list[Plan] = field(default_factory=list)  # ticket lists that do not say who paid
    statements: list[Statement] = field(default_factory=list)
    account: str = ""  # the name of theirs
    guessed: str = ""  # an order's date that reads both ways
    sums: Counter[str] = field(
        default_factory=Counter
    )  # of ticket lists; `total` is all the others
