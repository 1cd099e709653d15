"""A night can be postponed, cancelled, deleted or redated. Each form says what money moves."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Caution
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import cash_of
from bunco_desk.domain.bookkeeping.calling_off import dated_with_it
from bunco_desk.domain.bookkeeping.movements import last_payment
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, METHODS, Entry, total
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import ledger
from bunco_desk.services.night import calling_off, door, nights
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Column, words
from bunco_desk.ui.kit.controls import Button, MenuItem, check_box, label
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.fields import Choice, DateField
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row
from bunco_desk.ui.kit.notices import Offer
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.overdraft import Overdraft

_ROWS_IN_VIEW = 6
_COLUMNS = (words("What", 170, 2), words("Who", 130), Column("Amount", 110))


def menu_items(parent: QWidget, desk: Desk, night: Night) -> list[MenuItem]:
    """Return the items that postpone or cancel the night, or none if it is no longer open."""
    if not night.is_open:
        return []
    return [
        ("Postpone the night…", partial(postpone, parent, desk, night)),
        ("Cancel the night…", partial(cancel, parent, desk, night)),
    ]


def _entry_rows(desk: Desk, name: str, entries: Sequence[Entry]) -> Rows:
    """List the entries with the largest first, so that none of those is out of view."""
    lines = sorted(ledger.lines_of(desk.club, entries), key=lambda line: -line.entry.amount)
    rows = Rows(name, height=30)
    rows.fill(_COLUMNS, lines, lambda line: (line.what, line.who, desk.money(line.amount, True)))
    rows.fit_height(_ROWS_IN_VIEW, 3)
    return rows


class Redating:
    """This part of a night's form shows which money a new date would take along."""

    def __init__(self, form: Form, desk: Desk, night: Night) -> None:
        self._form = form
        self._night = night
        self._moving = dated_with_it(night)
        reasons = [(False, "The date was mistyped: these move too")]
        if night.is_open:
            reasons.append((True, "The night is postponed: these keep their date"))
        self._reason = Choice("Why the date changes", reasons)
        self._panel = panel(
            column(self._reason, _entry_rows(desk, "Dated with the night", self._moving))
        )
        form.add("", self._panel)
        self._panel.hide()

    def is_postponed(self, day: date) -> bool:
        """Say whether the night's money keeps its old date when the night moves to `day`.

        The first time that money could move, this shows the secretary which, and refuses.
        """
        if day == self._night.date or not self._moving:
            return False
        if self._panel.isHidden():
            self._reason.select(day > max(self._night.date, date.today()))
            self._panel.show()
            self._form.refit()
            self._form.reveal(self._reason)
            raise Caution("These have the night's old date. Look at them, then press Change again.")
        return self._reason.value()


def postpone(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(
        parent, "Postpone the night", "No money moves. Whoever has paid has paid for the new date."
    )
    day = DateField("New date", night.date)
    form.add("New date", day)

    questioned = {night.date}

    def save() -> None:
        new_day = day.day()
        if new_day < max(night.date, date.today()) and new_day not in questioned:
            questioned.add(new_day)
            doubt = "has gone by" if new_day < date.today() else "is earlier, not later"
            raise Caution(f"{local.long_date(new_day)} {doubt}. If it is right, press again.")
        desk.attempt(nights.describe_night, night.id, new_day, night.host, night.title, True)

    form.run("Postpone it", save, day)
    day.selectAll()


def cancel(parent: QWidget, desk: Desk, night: Night) -> None:
    """Open the form that cancels the night, and asks who is refunded and who keeps a credit."""
    intro = "Nobody is charged for it, it has no prizes, and the host keeps her turn."
    if night.expenses or total(night.ledger, "income"):
        whose = "kitty" if night.kind == "club" else "cause"
        intro += f" Its other income and spending stay with the {whose}."
    form = Form(parent, f"Cancel the night of {local.short_date(night.date)}?", intro, 620)
    paid = night.payments
    ticks = {}
    for person in (person for person in desk.people if paid.get(person)):
        last = last_payment(night, person)
        how = METHODS[last.method] if last else ""
        ticks[person] = check_box(f"Refund {desk.name(person)} {desk.money(paid[person])} ({how})")

    def tick_all() -> None:
        for tick in ticks.values():
            tick.setChecked(True)

    if ticks:
        note = label(
            "Tick whoever you pay back. The others keep it as credit for next time.", wrap=True
        )
        form.add("", row((note, 1), Button("Tick all", tick_all, "link")))
        form.add("", column(*ticks.values(), STRETCH, gap=2))
    overdraft = Overdraft(form, desk)

    def save() -> None:
        refunds = [person for person, tick in ticks.items() if tick.isChecked()]
        overdraft.attempt(calling_off.cancel_night, night.id, refunds)
        desk.say(
            f"The night of {local.short_date(night.date)} is cancelled.",
            "info",
            [_undo_offer(desk)],
        )

    form.run("Cancel the night", save, cancel="Keep the night")


def delete_night(parent: QWidget, desk: Desk, night: Night, tab: str | None = None) -> None:
    """Delete the night and go to `tab` of the Nights page. Ask first if it has any money."""

    def delete() -> None:
        desk.attempt(nights.delete_night, night.id)
        desk.go("Nights", tab)
        desk.say(
            f"The night of {local.short_date(night.date)} was deleted.", "info", [_undo_offer(desk)]
        )

    def delete_instead() -> None:
        delete()
        form.accept()

    title = f"Delete the night of {local.short_date(night.date)}?"
    lost = calling_off.lost_by_deleting(desk.club, night)
    text = _what_goes(desk, night)
    if not night.ledger:
        delete()
    elif not lost:
        ask(parent, title, text, "Delete the night", delete)
    else:
        form = Form(parent, title, width=700)
        advice = "Delete is for a night that was entered by mistake."
        if night.is_open:
            advice += " If it was called off, cancel it instead: that keeps everyone's money."
        form.add("", label(advice, "strong", wrap=True))
        form.add("", label(text, wrap=True))
        form.add("", _entry_rows(desk, "What would be voided", lost))
        if night.is_open:
            form.buttons.insertWidget(
                0, Button("Delete the night", delete_instead, icon_name="trash-2")
            )
            form.run(
                "Cancel it instead…", partial(cancel, parent, desk, night), cancel="Keep the night"
            )
        else:
            form.run("Delete the night", delete, cancel="Keep the night")


def _what_goes(desk: Desk, night: Night) -> str:
    """Say what deleting the night would do to its results and to the club's money."""
    lost = calling_off.lost_by_deleting(desk.club, night)
    balances = door.accounts(desk.club, night)
    amounts = {
        "paid in": total(lost, "payment"),
        "handed out in prizes": total(lost, "prize_paid"),
        "of other income": total(lost, *INCOME),
        "of spending": total(lost, *EXPENSES),
        "already handed to the cause": total(lost, "to_cause"),
    }
    voided = listed(f"{desk.money(amount)} {what}" for what, amount in amounts.items() if amount)
    lines = [f"Its results go, and its money is voided: {voided}." if voided else "Its results go."]
    if cash := cash_of(lost):
        direction = "down" if cash > 0 else "up"
        lines.append(f"What the club holds goes {direction} by {desk.money(abs(cash))}.")
    else:
        lines.append("What the club holds stays the same.")
    if owed := sum(balances.of(person).unpaid for person in night.pay_ins):
        lines.append(f"{desk.money(owed)} still owed for it is forgotten.")
    return " ".join([*lines, "You can undo this."])


def _undo_offer(desk: Desk) -> Offer:
    return "Undo", partial(desk.do, ClubFile.undo, desk.club.next_undo())
