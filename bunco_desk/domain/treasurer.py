"""The treasurer's report: from the opening balance to the closing one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bunco_desk.domain.books import NightHeading, books, cash_of, held_by_method
from bunco_desk.domain.fundraising import progress
from bunco_desk.domain.ledger import KINDS, ONLINE, Entry, total
from bunco_desk.domain.money import Cents
from bunco_desk.domain.night import Night
from bunco_desk.domain.seasons import Season

_ITEMISED = ("income", "expense")


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    amount: Cents | None = None
    style: Literal["item", "heading", "total"] = "item"
    private: bool = False  # says something of who owes, so it stays out of what is passed around


@dataclass(frozen=True, slots=True)
class Report:
    period: str
    lines: tuple[Line, ...]


def season_report(
    season: Season, entries: Sequence[Entry], nights: Mapping[int, NightHeading]
) -> Report:
    before = [entry for entry in entries if entry.date < season.start]
    during = [entry for entry in entries if season.includes(entry.date)]
    whose = books(before + during, nights).claims
    claims = [Line(label, amount, private=True) for label, amount in whose.items() if amount]
    heading = [Line("Whose it is", style="heading", private=True)] * bool(claims)
    return Report(season.name, (*_movements(before, during), *heading, *claims))


def night_report(night: Night, entries: Sequence[Entry]) -> Report:
    """It opens with all that had moved by its date, apart from its own money."""
    before = [entry for entry in entries if entry.night != night.id and entry.date <= night.date]
    result, own = progress(night), night.ledger
    is_club = night.kind == "club"
    parts = {
        "Pay-ins charged" if is_club else "Tickets": total(own, "pay_in"),
        "Other income": total(own, "income"),
        "Carried in": total(own, "carry_in"),
        "Prizes" if night.finished else "Prizes planned": -result.prizes,
        "Carried out": -total(own, "carry_out"),
        "Expenses": -night.expenses,
    }
    lines = [
        Line("The night's result", style="heading"),
        *(Line(k, n) for k, n in parts.items() if n),
    ]
    lines.append(
        Line(
            "For the kitty" if is_club else f"Raised for {night.cause or 'the cause'}",
            result.raised,
            "total",
        )
    )
    if not is_club:
        lines += [Line("Goal", night.goal)] * bool(night.goal)
        lines += [Line("Handed over", result.handed), Line("Still due to the cause", result.due)]
    return Report(night.name, (*_movements(before, own), *lines))


def _movements(before: Sequence[Entry], during: Sequence[Entry]) -> list[Line]:
    flows: dict[int, Counter[str]] = {1: Counter(), -1: Counter()}
    for entry in during:
        if way := KINDS[entry.kind].way:
            label = (
                entry.what
                if entry.kind in _ITEMISED and entry.what
                else KINDS[entry.kind].in_report
            )
            flows[way][label] += entry.amount
    lines = [Line("Opening balance", cash_of(before), "total")]
    for way, title in ((1, "Money in"), (-1, "Money out")):
        if items := [Line(label, way * amount) for label, amount in flows[way].items() if amount]:
            lines += [Line(title, style="heading"), *items]
    lines.append(Line("Closing balance", cash_of([*before, *during]), "total"))
    online = sum(e.amount for e in during if e.method in ONLINE and KINDS[e.kind].way > 0)
    if online or total(during, "fee"):
        cash = held_by_method([*before, *during]).get("cash", 0)
        lines += [Line("Cash and online", style="heading"), Line("Taken online", online)]
        lines += [
            Line("Fees on that", -total(during, "fee")),
            Line("Of the closing balance, in cash", cash),
        ]
    return lines
