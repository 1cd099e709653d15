"""One person's balance, line by line."""

from datetime import date
from itertools import accumulate

from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.rows import Rows

_COLUMNS = (words("Date", 122, 0), words("What", 200), Column("Amount", 110), Column("Then", 170))
_LABELS = {
    "award": "Won",
    "prize_paid": "Prize handed to her",
    "payment": "Paid",
    "on_account": "Paid",
}


def charge_words(entry: Entry) -> str:
    """What a debt is for, to follow `for`."""
    day = local.short_date(entry.date)
    return {
        "pay_in": f"the {'ticket for' if entry.what else 'pay-in on'} {day}",
        **dict.fromkeys(
            ("prize_paid", "prize_owed"), f"the corrected {entry.what} prize paid on {day}"
        ),
        "refund": f"what was paid back on {day}",
        "bounced": f"the payment that bounced on {day}",
    }.get(entry.kind, entry.what or "dues")


def debt_words(desk: Desk, person: PersonId) -> str:
    """All that she owes for."""
    settlement = books.settlement_of(desk.club, person)
    unpaid = [charge.entry for charge in settlement.unpaid]
    bounced = (c.entry.date for c in settlement.charges if c.entry.kind == "bounced" and not c.left)
    is_why = bool(unpaid) and any(day >= unpaid[0].date for day in bounced)
    return listed(map(charge_words, unpaid), most=4) + ", since a payment bounced" * is_why


def due_words(desk: Desk, person: PersonId) -> str:
    """Why she is in credit, or has a prize due."""
    cancelled = {night.id: night.date for night in nights.all_nights(desk.club) if night.cancelled}

    def why(entry: Entry) -> str:
        if entry.kind in ("bought", "lent"):
            return entry.what or ("a loan" if entry.kind == "lent" else "what she bought")
        if day := cancelled.get(entry.night or 0):
            return f"the cancelled night of {local.short_date(day)}"
        return "a forgiven debt" if entry.kind == "forgiven" else "paying ahead"

    credits = (why(part.entry) for part in books.settlement_of(desk.club, person).credits)
    prizes = (
        f"{name} on {local.short_date(day)}" for name, day in books.prizes_due_to(desk.club, person)
    )
    return listed(dict.fromkeys([*prizes, *credits]), most=4)


def copy_statement(desk: Desk, person: PersonId) -> None:
    """What she owes, and for what, to paste into a message to her."""
    money, owes = desk.money, books.balance_of(desk.club, person)
    unpaid = books.settlement_of(desk.club, person).unpaid
    lines = [
        (
            f"{desk.name(person)}, your account with {desk.details.name} on "
            f"{local.short_date(date.today())}:"
        )
    ]
    lines += (f"• {money(charge.left)} for {charge_words(charge.entry)}" for charge in unpaid)
    if due := sum(charge.left for charge in unpaid) - owes:
        lines.append(f"• {money(due)} in your favour, for {due_words(desk, person)}")
    lines.append(
        f"To pay: {money(owes)}."
        if owes > 0
        else f"The club owes you {money(-owes)}."
        if owes
        else "You are all square."
    )
    lines += (
        f"You host on {local.long_date(n.date)}."
        for n in planning.hosting_ahead(desk.club, person)[:1]
    )
    QApplication.clipboard().setText("\n".join(lines))
    desk.say("Her statement is copied. Paste it into a text or an email to her.")


class Explanation(Rows):
    """Newest first, each line with where she stood after it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__("Her balance, line by line", height=32)
        self._desk = desk

    def show_person(self, person: PersonId | None) -> None:
        self._shown = books.explain_balance(self._desk.club, person) if person else []
        charges = books.settlement_of(self._desk.club, person).charges if person else ()
        self._in_error = {
            charge.entry.id for charge in charges if charge.entry.kind == "prize_paid"
        }
        self._after = list(accumulate(line.amount for line in self._shown))
        self.fill(_COLUMNS, range(len(self._shown))[::-1], self._cells)

    def _cells(self, number: int) -> Cells:
        line, owed, money = self._shown[number], self._after[number], self._desk.money
        entry = line.entry
        what = ": ".join(
            filter(None, (_LABELS.get(entry.kind, KINDS[entry.kind].label), entry.what))
        )
        state = (
            f"owes {money(owed)}" if owed > 0 else f"is due {money(-owed)}" if owed else "square"
        )
        return (
            local.short_date(entry.date),
            what
            + f" ({METHODS[entry.method]})" * entry.is_movement
            + ", since corrected" * (entry.id in self._in_error),
            money(line.amount, always_cents=True),
            Cell(state, colour="warn" if owed > 0 else "quiet"),
        )


def explain_balance(parent: QWidget, desk: Desk, person: PersonId) -> None:
    form, lines = Form(parent, f"{desk.name(person)}'s money", width=820), Explanation(desk)
    lines.show_person(person)
    form.add("", lines, grows=True)
    form.run("Close", height=560)
