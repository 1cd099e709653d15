"""One person's balance is explained here, in a sentence or line by line."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate

from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.categories import kind_words
from bunco_desk.domain.bookkeeping.settling import Charge
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.services.bookkeeping import books, payments
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.opening_rows import OpeningRows, RowKey

_COLUMNS = (words("Date", 122, 0), words("What", 200), Column("Amount", 110), Column("Then", 170))
_LABELS = {
    "award": "Won",
    "prize_paid": "Prize handed over",
    "payment": "Paid",
    "on_account": "Paid",
}


def charge_words(entry: Entry) -> str:
    """Say what a debt is for, in words that follow "for"."""
    day = local.short_date(entry.date)
    if entry.kind == "pay_in":
        return f"the ticket for {day}" if entry.what else f"the pay-in on {day}"
    if entry.kind in ("prize_paid", "prize_owed"):
        return f"the corrected {entry.what} prize paid on {day}"
    if entry.kind == "refund":
        return f"what was paid back on {day}"
    if entry.kind == "bounced":
        return f"the payment that bounced on {day}"
    return entry.what or "dues"


def _debts(unpaid: Iterable[Charge]) -> list[tuple[str, Cents]]:
    """Return each debt's words and what is left of it. A bounced payment's lines are one debt."""
    debts: dict[int | None, tuple[str, Cents]] = {}
    for charge in unpaid:
        entry = charge.entry
        key = entry.payment_id if entry.kind == "bounced" else entry.id
        what, left = debts.get(key, (charge_words(entry), 0))
        debts[key] = what, left + charge.left
    return list(debts.values())


def debt_words(desk: Desk, person: PersonId) -> str:
    """List all that the person owes for, and say if a bounced payment is the cause."""
    settlement = books.settlement_of(desk.club, person)
    unpaid = [charge.entry for charge in settlement.unpaid]
    bounce_days = (
        charge.entry.date
        for charge in settlement.charges
        if charge.entry.kind == "bounced" and not charge.left
    )
    debts = listed((what for what, _ in _debts(settlement.unpaid)), most=4)
    if any(entry.kind == "bounced" for entry in unpaid):
        return debts
    if unpaid and any(day >= unpaid[0].date for day in bounce_days):
        return f"{debts}, since a payment bounced"
    return debts


def due_words(desk: Desk, person: PersonId) -> str:
    """Say why the person is in credit, or has a prize due."""
    prizes = (
        f"{name} on {local.short_date(day)}" for name, day in books.prizes_due_to(desk.club, person)
    )
    return listed(dict.fromkeys([*prizes, *_credit_reasons(desk, person)]), most=4)


def credit_words(desk: Desk, person: PersonId) -> str:
    """Say why the person is in credit, leaving out any prize that is due."""
    return listed(dict.fromkeys(_credit_reasons(desk, person)), most=4)


def _credit_reasons(desk: Desk, person: PersonId) -> list[str]:
    cancelled = {night.id: night.date for night in nights.all_nights(desk.club) if night.cancelled}

    def why(entry: Entry) -> str:
        if entry.kind in ("bought", "lent"):
            return entry.what or ("a loan" if entry.kind == "lent" else "a purchase")
        if day := cancelled.get(entry.night or 0):
            return f"the cancelled night of {local.short_date(day)}"
        if entry.kind == "returned_in":
            return "what was paid for someone else"
        if entry.item:
            return f"paying too much for {entry.what or 'a lot'}"
        return "a forgiven debt" if entry.kind == "forgiven" else "paying ahead"

    return [why(part.entry) for part in books.settlement_of(desk.club, person).credits]


def set_off_words(desk: Desk, person: PersonId) -> str:
    """Say what a person's credit has paid, if that is why less is due or owed than expected."""
    uses: dict[Entry, list[str]] = {}
    for debt, part in books.settlement_of(desk.club, person).set_offs:
        use = "was paid back" if debt.kind == "refund" else f"went to {charge_words(debt)}"
        uses.setdefault(part.entry, []).append(f"{desk.money(part.amount)} {use}")
    return " ".join(
        f"Of the {desk.money(credit.amount)} {_credit_words(credit)}, {listed(own, most=3)}."
        for credit, own in uses.items()
    )


def _credit_words(credit: Entry) -> str:
    if credit.kind == "bought":
        return f"spent on {credit.what or 'a purchase'}"
    how = "lent" if credit.kind == "lent" else "paid" if credit.is_movement else "credited"
    return f"{how} on {local.short_date(credit.date)}"


def copy_statement(desk: Desk, person: PersonId) -> None:
    """Copy what the person owes, and for what, to be pasted into a message to her."""
    owes = books.balance_of(desk.club, person)
    unpaid = books.settlement_of(desk.club, person).unpaid
    today = local.short_date(date.today())
    lines = [f"{desk.name(person)}, your account with {desk.details.name} on {today}:"]
    lines += (f"• {desk.money(left)} for {what}" for what, left in _debts(unpaid))
    if credit := sum(charge.left for charge in unpaid) - owes:
        lines.append(f"• {desk.money(credit)} in your favour, for {due_words(desk, person)}")
    if owes > 0:
        lines.append(f"To pay: {desk.money(owes)}.")
    elif owes < 0:
        lines.append(f"The club owes you {desk.money(-owes)}.")
    else:
        lines.append("You are all square.")
    if hosting := planning.hosting_ahead(desk.club, person):
        lines.append(f"You host on {local.long_date(hosting[0].date)}.")
    QApplication.clipboard().setText("\n".join(lines))
    desk.say(f"{desk.name(person)}'s statement is copied. Paste it into a text or an email.")


class Explanation(OpeningRows):
    """These rows list a person's charges and payments, newest first, with the balance after each.

    A payment opens to its lines, of which those for other people are not in the balance.
    """

    def __init__(self, desk: Desk) -> None:
        super().__init__("Balance, line by line", 32, arrow_column=1)
        self._desk = desk
        self.opened.connect(self.toggle)

    def show_person(self, person: PersonId | None) -> None:
        club = self._desk.club
        self._person = person
        parts = books.explain_balance(club, person) if person else []
        charges = books.settlement_of(club, person).charges if person else ()
        self._prizes_paid_in_error = {
            charge.entry.id for charge in charges if charge.entry.kind == "prize_paid"
        }
        self._effects = {part.entry.id: part.amount for part in parts}
        groups: list[tuple[Entry, ...]] = [(p.entry,) for p in parts if not p.entry.is_movement]
        groups += (
            payment.lines
            for payment in (payments.payments_of_person(club, person) if person else ())
            if any(line.id in self._effects or line.is_anothers_money for line in payment.lines)
        )
        groups.sort(key=lambda lines: (lines[0].date, lines[0].id))
        self._lines = {lines[0].id: lines for lines in groups}
        self._owed_after = dict(
            zip(self._lines, accumulate(map(self._effect, groups)), strict=True)
        )
        line_counts = {key: len(lines) for key, lines in reversed(self._lines.items())}
        self.fill_rows(_COLUMNS, line_counts, self._cells)

    def _effect(self, lines: Sequence[Entry]) -> Cents:
        return sum(self._effects.get(line.id, 0) for line in lines)

    def _cells(self, key: RowKey) -> Cells:
        lines = self._lines[key.row]
        if key.line is not None:
            line = lines[key.line]
            return "", self._line_words(line), Cell(self._amount([line]), colour="quiet"), ""
        owed = self._owed_after[key.row]
        return (
            local.short_date(lines[0].date),
            self._row_words(lines),
            self._amount(lines),
            Cell(self._balance_words(owed), colour="warn" if owed > 0 else "quiet"),
        )

    def _amount(self, lines: Sequence[Entry]) -> str:
        effect = self._effect(lines)
        return self._desk.money(effect, always_cents=True) if effect else ""

    def _row_words(self, lines: Sequence[Entry]) -> str:
        first = lines[0]
        if len(lines) == 1:
            text = self._line_words(first)
        else:
            whole = self._desk.money(sum(line.amount for line in lines))
            purposes = listed(dict.fromkeys(line.what for line in lines if line.what), most=3)
            text = ": ".join(filter(None, (f"{self._kind_words(first)}, {whole} in all", purposes)))
        if first.is_movement:
            text += f" ({f'{METHODS[first.method]} {first.reference}'.strip()})"
        if any(line.id in self._prizes_paid_in_error for line in lines):
            text += ", since corrected"
        return text

    def _line_words(self, line: Entry) -> str:
        text = self._kind_words(line)
        if line.id not in self._effects:
            text += f" {self._desk.money(line.amount)}"
        if line.person and line.person != self._person:
            text += f" for {self._desk.name(line.person)}"
        return ": ".join(filter(None, (text, line.what)))

    def _kind_words(self, line: Entry) -> str:
        words = _LABELS.get(line.kind) or kind_words(line)
        if line.is_movement and line.payer and line.payer != self._person:
            words += f" {'by' if KINDS[line.kind].way > 0 else 'to'} {self._desk.name(line.payer)}"
        return words

    def _balance_words(self, owed: Cents) -> str:
        if owed > 0:
            return f"owes {self._desk.money(owed)}"
        if owed < 0:
            return f"is due {self._desk.money(-owed)}"
        return "square"


def explain_balance(parent: QWidget, desk: Desk, person: PersonId) -> None:
    form = Form(parent, f"{desk.name(person)}'s money", width=820)
    lines = Explanation(desk)
    lines.show_person(person)
    form.add("", lines, grows=True)
    form.run("Close", height=560)
