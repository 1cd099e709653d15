"""This part of a preview lists what was found: the money, the nights, the people and warnings."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.exchange import summary
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.services.imports.sheet_import import (
    Foresight,
    Roster,
    namesake_warnings,
)
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import label
from bunco_desk.ui.kit.layout import (
    card,
    column,
    row,
)

MOST_NAMES = 40


def findings(
    desk: Desk, plans: Sequence[Plan], reading: Reading, seen: Foresight, roster: Roster
) -> Iterator[QWidget]:
    """Yield what needs no answer. The `roster` has as new only those who surely are."""
    if lines := summary.money_lines(reading):
        yield card(column(*(_money_line(desk, *line) for line in lines), gap=2, margin=(12, 8)))
    notes = [*(seen.tickets.warnings if seen.tickets else ()), *reading.notes[:MOST_NAMES]]
    notes += namesake_warnings(desk.club, reading.contents)
    warnings = [label(brief(note, plans), wrap=True) for note in notes]
    is_drawn = any(plan.kind == "drawn" for plan in plans)
    yield from () if is_drawn else warnings  # a drawn sheet has many, and its people come first
    days = [local.short_date(day) for day, _ in sorted(reading.contents.nights)]
    for title, items in (
        (count(len(days), "night"), days),
        (count(len(roster.new), "new person", "new people"), roster.new),
        (f"{len(roster.known)} already in the club", roster.known),
    ):
        if items:
            yield label(title, "strong")
            yield label(listed(items, most=MOST_NAMES), "quiet", wrap=True)
    yield from warnings if is_drawn else ()


def _money_line(desk: Desk, text: str, amount: Cents) -> QLayout:
    style = "strong" if text.startswith("All") else ""
    money = desk.money(amount, always_cents=True)
    return row((label(text, style), 1), label(money, style))


def brief(message: str, plans: Sequence[Plan]) -> str:
    """Name each file in a message without its folder."""
    paths = {plan.sheet.path for plan in plans}
    for path in paths:
        if len(paths) == 1 and len(plans) > 1:
            message = message.replace(f"{path}, sheet ", "")
        message = message.replace(str(path), path.name)
    return message
