"""Postponing, cancelling and deleting a night, and mending its date: each says what money moves."""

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

_IN_VIEW = 6
_COLUMNS = (words("What", 170, 2), words("Who", 130), Column("Amount", 110))


def menu_items(parent: QWidget, desk: Desk, night: Night) -> list[MenuItem]:
    return [
        ("Postpone the night…", partial(postpone, parent, desk, night)),
        ("Cancel the night…", partial(cancel, parent, desk, night)),
    ] * night.is_open


def _listing(desk: Desk, name: str, entries: Sequence[Entry]) -> Rows:
    """The largest first, so that none of those is out of view."""
    lines = sorted(ledger.lines_of(desk.club, entries), key=lambda line: -line.entry.amount)
    rows = Rows(name, height=30)
    rows.fill(_COLUMNS, lines, lambda line: (line.what, line.who, desk.money(line.amount, True)))
    rows.fit_height(_IN_VIEW, 3)
    return rows


class Redating:
    """The part of a night's form that shows which money a new date would take along."""

    def __init__(self, form: Form, desk: Desk, night: Night) -> None:
        self._form, self._night, self._moving = form, night, dated_with_it(night)
        whys = [(False, "The date was mistyped: these move too")]
        whys += [(True, "The night is postponed: these keep their date")] * night.is_open
        self._why = Choice("Why the date changes", whys)
        self._panel = panel(column(self._why, _listing(desk, "Dated with the night", self._moving)))
        form.add("", self._panel)
        self._panel.hide()

    def is_postponed(self, day: date) -> bool:
        """The first time that money could move, it shows her which, and refuses."""
        if day == self._night.date or not self._moving:
            return False
        if self._panel.isHidden():
            self._why.select(day > max(self._night.date, date.today()))
            self._panel.show()
            self._form.refit()
            self._form.reveal(self._why)
            raise Caution("These have the night's old date. Look at them, then press Change again.")
        return self._why.value()


def postpone(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(
        parent, "Postpone the night", "No money moves. Whoever has paid has paid for the new date."
    )
    day = DateField("New date", night.date)
    form.add("New date", day)

    questioned = {night.date}

    def save() -> None:
        if day.day() < max(night.date, date.today()) and day.day() not in questioned:
            questioned.add(day.day())
            when = "has gone by" if day.day() < date.today() else "is earlier, not later"
            raise Caution(f"{local.long_date(day.day())} {when}. If it is right, press again.")
        desk.attempt(nights.describe_night, night.id, day.day(), night.host, night.title, True)

    form.run("Postpone it", save, day)
    day.selectAll()


def cancel(parent: QWidget, desk: Desk, night: Night) -> None:
    intro = "Nobody is charged for it, it has no prizes, and the host keeps her turn."
    if night.expenses or total(night.ledger, "income"):
        whose = "kitty" if night.kind == "club" else "cause"
        intro += f" Its other income and spending stay with the {whose}."
    form = Form(parent, f"Cancel the night of {local.short_date(night.date)}?", intro, 620)
    paid, ticks = night.payments, {}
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
            f"The night of {local.short_date(night.date)} is cancelled.", "info", [_undo(desk)]
        )

    form.run("Cancel the night", save, cancel="Keep the night")


def delete_night(parent: QWidget, desk: Desk, night: Night, tab: str | None = None) -> None:
    """Asks only when money would leave the books with it."""

    def delete() -> None:
        desk.attempt(nights.delete_night, night.id)
        desk.go("Nights", tab)
        desk.say(f"The night of {local.short_date(night.date)} was deleted.", "info", [_undo(desk)])

    def delete_instead() -> None:
        delete()
        form.accept()

    title = f"Delete the night of {local.short_date(night.date)}?"
    lost, text = calling_off.lost_by_deleting(desk.club, night), _what_goes(desk, night)
    if not night.ledger:
        delete()
    elif not lost:
        ask(parent, title, text, "Delete the night", delete)
    else:
        form = Form(parent, title, width=700)
        advice = (
            " If it was called off, cancel it instead: that keeps everyone's money." * night.is_open
        )
        form.add(
            "", label(f"Delete is for a night that was entered by mistake.{advice}", "strong", True)
        )
        form.add("", label(text, wrap=True))
        form.add("", _listing(desk, "What would be voided", lost))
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
    lost, accounts = calling_off.lost_by_deleting(desk.club, night), door.accounts(desk.club, night)
    sums = {
        "paid in": total(lost, "payment"),
        "handed out in prizes": total(lost, "prize_paid"),
        "of other income": total(lost, *INCOME),
        "of spending": total(lost, *EXPENSES),
        "already handed to the cause": total(lost, "to_cause"),
    }
    voided = listed(f"{desk.money(amount)} {what}" for what, amount in sums.items() if amount)
    cash, owed = cash_of(lost), sum(accounts.of(person).unpaid for person in night.pay_ins)
    lines = [
        f"Its results go, and its money is voided: {voided}." if voided else "Its results go.",
        f"What the club holds goes {'down' if cash > 0 else 'up'} by {desk.money(abs(cash))}."
        if cash
        else "What the club holds stays the same.",
        f"{desk.money(owed)} still owed for it is forgotten." * bool(owed),
        "You can undo this.",
    ]
    return " ".join(filter(None, lines))


def _undo(desk: Desk) -> Offer:
    return "Undo", partial(desk.do, ClubFile.undo, desk.club.next_undo())
