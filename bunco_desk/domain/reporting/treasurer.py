"""The treasurer's report is a list of lines, which the screen, PDF and workbook all show."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import groupby
from typing import Literal

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.words import count, day_name, respelled
from bunco_desk.domain.bookkeeping.accounts import USUAL_NAMES
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.bookkeeping.categories import Share
from bunco_desk.domain.bookkeeping.movements import REFUNDED
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.reports import (
    AccountLine,
    Flows,
    NightFigures,
    PeriodFigures,
    period_figures,
)

SIGNERS = ("Prepared by", "Checked by")
_MISCOUNTS = (KINDS["event_over"].label, KINDS["event_short"].label)


@dataclass(frozen=True, slots=True)
class Line:
    """A line is a label and an amount. A `subtotal` repeats a category, and is in no total."""

    label: str
    amount: Cents | None = None
    style: Literal["item", "heading", "total", "subtotal"] = "item"
    private: bool = False  # says something of who owes, so it stays out of what is passed around
    is_dated: bool = field(default=False, compare=False)  # its label starts with its day

    @property
    def has_dates(self) -> bool:
        """Return whether any date in the label is the app's wording, and was not typed."""
        return self.is_dated or self.amount is None

    def cells(self, money: Callable[[Cents], str]) -> tuple[str, str]:
        """Return the label, indented by its style, and the amount."""
        amount = "" if self.amount is None else money(self.amount)
        indent = {"item": "    ", "subtotal": "  "}.get(self.style, "")
        return indent + self.label, amount


@dataclass(frozen=True, slots=True)
class Report:
    """A report covers one night or one period, in lines and a table of accounts."""

    period: str
    lines: tuple[Line, ...]
    accounts: tuple[AccountLine, ...] = ()  # the last is their total; none if there is only one
    prepared: date = field(default_factory=date.today)
    basis: str = ""  # what it counts, in a sentence

    def spelled(self, spell: Callable[[date], str]) -> "Report":
        """Return the report with its own dates written another way. Typed purposes stay."""
        lines = (
            replace(line, label=respelled(line.label, spell)) if line.has_dates else line
            for line in self.lines
        )
        period, basis = respelled(self.period, spell), respelled(self.basis, spell)
        return replace(self, period=period, lines=tuple(lines), basis=basis)


def report_of_period(period: Season, figures: PeriodFigures) -> Report:
    lines = [
        *_flows(figures.as_reported, _still_owed(figures)),
        Line("Income less spending", figures.result, "total"),
        Line("What the club holds", style="heading"),
        Line("Opening balance", figures.opening),
        Line("Change in the period", figures.result),
        Line("Closing balance", figures.closing, "total"),
        *_whose(figures),
        *_used_as_credit(figures),
    ]
    accounts = figures.accounts
    if len(accounts) > 1:
        came_in = sum(account.came_in for account in accounts)
        went_out = sum(account.went_out for account in accounts)
        accounts = (*accounts, AccountLine("All accounts", figures.opening, came_in, went_out))
    else:
        accounts = ()
    dates = ""
    if period.start != date.min:
        dates = f" from {day_name(period.start)} to {day_name(period.end)}"
    basis = f"All money that moved{dates}. What is unpaid is not in it."
    return Report(period.name, tuple(lines), accounts, basis=basis)


def report_of_night(night: Night, figures: NightFigures, kitty: str = "the kitty") -> Report:
    for_cause = night.kind == "fundraiser"
    lines = _flows(figures.less_bounces)
    if planned := figures.result - figures.raised:
        lines.append(Line("Income less spending", figures.result, "total"))
        lines.append(Line("Prizes planned, and not yet won", -planned))
    whose = f"Raised for {night.cause or 'the cause'}" if for_cause else f"For {kitty}"
    lines.append(Line(whose, figures.raised, "total"))
    if for_cause:
        if figures.handovers:
            lines.append(Line("Handed over", style="heading"))
        lines += (Line(handover_words(e), -e.amount, is_dated=True) for e in figures.handovers)
        lines.append(Line("Still due to the cause", figures.still_due, "total"))
    apart = {
        "Goal": night.goal,
        "Of the income, unpaid": figures.unpaid,
        "Of the income, forgiven, which the club makes up": figures.forgiven if for_cause else 0,
        "Of the spending, still to repay to volunteers": figures.to_volunteers,
        "Of the spending, set against volunteers' other debts": figures.set_off if for_cause else 0,
        "Handed over beyond what was raised": figures.handed_too_much,
        "Paid above a price or a bid, and owed back": sum(n for _, n in figures.overpaid),
        "Of the prizes, not handed over": figures.prizes_waiting,
        "Pledged, and not yet raised": figures.pledged,
        "Given in kind, at its stated value": figures.in_kind,
    }
    if any(apart.values()):
        lines.append(Line("Also worth knowing", style="heading"))
        lines += (Line(label, amount) for label, amount in apart.items() if amount)
    basis = "All that was charged, paid or not, and every expense, whoever paid it."
    return Report(
        night.name if night.finished else f"{night.name}, {night.state}", tuple(lines), basis=basis
    )


def in_brief(figures: NightFigures) -> tuple[dict[str, Cents], dict[str, Cents]]:
    """Return a night's income and its spending by category, with what bounced off the income.

    A line that its category would misname has a name of its own.
    """
    flows = figures.less_bounces
    income, spending = Counter[str](), Counter[str]()
    for share in flows.income:
        income[share.what if share.what in _MISCOUNTS else share.category] += share.amount
    for share in flows.spending:
        spending[_spent_on(share)] += share.amount
    return {label: amount for label, amount in income.items() if amount}, dict(spending)


def _spent_on(share: Share) -> str:
    if share.what.startswith("50/50") and share.what.endswith("half"):
        return "50/50 winner's half"
    if share.what == f"Bounced: {REFUNDED}":
        return f"{share.category} refunded"
    return share.what if share.what in _MISCOUNTS else share.category


def by_category(figures: NightFigures) -> list[Line]:
    """Return one column that adds up to what is raised, with what stands apart as subtotals."""
    came_in, went_out = in_brief(figures)
    lines = [Line(label, amount) for label, amount in came_in.items()]
    for label, amount in went_out.items():
        lines.append(Line(f"{label} costs" if label in came_in else label, -amount))
    if planned := figures.result - figures.raised:
        lines.append(Line("Prizes still to be won", -planned))
    apart = {
        "Of it, not yet paid": figures.unpaid,
        "Pledged, and not in it": figures.pledged,
        "Given in kind, and not in it": figures.in_kind,
    }
    beside = (Line(label, amount, "subtotal") for label, amount in apart.items() if amount)
    return [*lines, Line("Raised", figures.raised, "total"), *beside]


def season_report(
    season: Season, entries: Sequence[Entry], nights: Mapping[int, NightHeading]
) -> Report:
    """Return the short form: one column that adds up from opening balance to closing."""
    figures = period_figures(season.start, season.end, entries, nights, USUAL_NAMES)
    lines = [Line("Opening balance", figures.opening, "total")]
    for title, sign, shares in (
        ("Money in", 1, figures.income),
        ("Money out", -1, figures.spending),
    ):
        if shares:
            lines.append(Line(title, style="heading"))
        lines += (Line(share.what, sign * share.amount) for share in shares)
    closing = Line("Closing balance", figures.closing, "total")
    return Report(season.name, (*lines, closing, *_whose(figures)))


def _still_owed(figures: PeriodFigures) -> list[Line]:
    """Return the line that keeps the income from being read as all that was due."""
    debts = [amount for amount in figures.owed.values() if amount > 0]
    label = f"Not in it: still owed by {count(len(debts), 'person', 'people')}"
    return [Line(label, sum(debts), "subtotal", private=True)] if debts else []


def _used_as_credit(figures: PeriodFigures) -> list[Line]:
    """Return the lines that explain income and spending which moved no money."""
    title = "Not in the totals: bought by members, and used up as credit"
    lines = [
        Line(f"{share.what}, in place of {share.category}", share.amount)
        for share in figures.used_as_credit
    ]
    return [Line(title, style="heading"), *lines] if lines else []


def _flows(figures: Flows, beside_income: Sequence[Line] = ()) -> list[Line]:
    lines = []
    for title, sign, shares in (("Income", 1, figures.income), ("Spending", -1, figures.spending)):
        lines.append(Line(title, style="heading"))
        for category, in_category in groupby(shares, key=lambda share: share.category):
            group = list(in_category)
            lines += (Line(_label(share), sign * share.amount) for share in group)
            if 1 < len(group) < len(shares):
                lines.append(Line(f"{category} in all", sign * _sum(group), "subtotal"))
        lines.append(Line(f"Total {title.lower()}", sign * _sum(shares), "total"))
        if sign > 0:
            lines += beside_income
    return lines


def _sum(shares: Sequence[Share]) -> Cents:
    return sum(share.amount for share in shares)


def _label(share: Share) -> str:
    what, category = name_key(share.what), name_key(share.category)
    says_it = what.startswith(category) or f"{what}s" == category
    return share.what if says_it else f"{share.category}: {share.what}"


def handover_words(entry: Entry) -> str:
    """Say when and how money was handed to the cause."""
    how = " ".join(filter(None, (METHODS[entry.method], entry.reference)))
    return ", ".join(filter(None, (day_name(entry.date), how, entry.what)))


def _whose(figures: PeriodFigures) -> list[Line]:
    lines = [Line(label, amount, private=True) for label, amount in figures.whose.items()]
    return [Line("Whose it is", style="heading", private=True), *lines] if lines else []
