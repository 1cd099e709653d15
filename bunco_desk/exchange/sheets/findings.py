"""Reading a sheet gives these: its contents, and whatever needs the secretary's answer."""

from collections import Counter
from dataclasses import dataclass, field

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.reconciling.statements import Statement
from bunco_desk.exchange.sheets.drawn.facts import Gap
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.services.imports.contents import SheetContents


class ColumnDoubt(Refusal):
    """A column, or a value in one, could change the result and is not understood."""


@dataclass(frozen=True, slots=True)
class Question:
    """A question asks what a column means or, with a `value`, what that value in it means."""

    plan: Plan
    column: int
    words: str
    options: dict[str, str]  # each likely answer, and its label
    value: str = ""
    is_either_or: bool = False  # only its options can answer it

    @property
    def asked_as(self) -> str:
        return self.plan.asked_as(self.column, self.value)


@dataclass(frozen=True, slots=True)
class Flaw:
    """A flaw is the cell behind a problem, which the secretary can retype."""

    plan: Plan
    row: int
    column: int


@dataclass(slots=True)
class Reading:
    """A reading holds all that the readers found in the planned sheets, and all their doubts."""

    contents: SheetContents = field(default_factory=SheetContents)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # a date that waits for the secretary to say which comes first
    questions: list[Question] = field(default_factory=list)
    flaws: dict[str, Flaw] = field(default_factory=dict)  # by the words of the problem
    moneyless: list[Plan] = field(default_factory=list)  # ticket lists that do not say who paid
    statements: list[Statement] = field(default_factory=list)
    account: str = ""  # the name of the account that the statements are of
    guessed: str = ""  # an order's date that reads both ways
    # This has the parts of the ticket lists' money. Its `total` is the sum of the others.
    sums: Counter[str] = field(default_factory=Counter)
    gaps: list[Gap] = field(default_factory=list)  # the facts that drawn sheets lack
    are_months: bool = False  # every night is on a 1st, so its date may stand for the month
