"""A night can be postponed, cancelled, deleted or redated. Each form says what money moves."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.names import search_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping.books import cash_of
from bunco_desk.domain.bookkeeping.calling_off import dated_with_it
from bunco_desk.domain.bookkeeping.settling import Part
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, METHODS, Entry, total
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import books, ledger
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.night import calling_off, nights
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.asking import Pick, Query, running
from bunco_desk.ui.kit.controls import Button, MenuItem, check_box, label
from bunco_desk.ui.kit.date_field import DateField, lately
from bunco_desk.ui.kit.dialog import Form, ask
from bunco_desk.ui.kit.layout import STRETCH, column, row
from bunco_desk.ui.kit.notices import Offer
from bunco_desk.ui.money.wording import by_payer, credit_words
from bunco_desk.ui.night.messages import copy_message
from bunco_desk.ui.night.new_date import NewDateForm, can_have_new_date
from bunco_desk.ui.payment_list import PaymentList

_Paid = Mapping[PersonId, Sequence[Part]]
_REDATING = "Why the date changes"


def menu_items(parent: QWidget, desk: Desk, night: Night) -> list[MenuItem]:
    """Return the items that postpone or cancel an open night, or give a cancelled one a date."""
    if can_have_new_date(night):
        return [("Find a new date…", partial(NewDateForm, parent, desk, night))]
    if not night.is_open:
        return []
    return [
        ("Postpone the night…", partial(postpone, parent, desk, night)),
        ("Cancel the night…", partial(cancel, parent, desk, night)),
    ]


def _payment_rows(desk: Desk, name: str, entries: Sequence[Entry]) -> PaymentList:
    """List the payments with the largest first, so that none of those is out of view."""
    rows = ledger.as_rows(ledger.lines_of(desk.club, entries))
    return PaymentList(desk, name, sorted(rows, key=lambda row: -abs(row.amount)))


class Redating:
    """This asks, for a night's form, whether the night's money goes along to a new date."""

    def __init__(self, form: Form, desk: Desk, night: Night) -> None:
        self._desk = desk
        self._night = night

    def is_postponed(self, day: date) -> bool:
        """Say whether the night's money keeps its old date when the night moves to `day`.

        If money could move, the secretary is first shown which, and asked.
        """
        night = self._night
        moving = dated_with_it(night)
        if day == night.date or not moving:
            return False
        if _REDATING in running.answers:
            return bool(running.answers[_REDATING])
        options = [(False, "The date was mistyped: these move too")]
        if night.is_open:
            is_likelier = day > max(night.date, date.today())
            postponed = (True, "The night is postponed: these keep their date")
            options.insert(0 if is_likelier else 1, postponed)
        raise Query(
            "Does its money move too?",
            {_REDATING: f"These have the night's old date, {local.short_date(night.date)}."},
            action="Change the date",
            verb=f"Move it to {local.short_date(day)}",
            picks=[Pick(_REDATING, _REDATING, options)],
            make_details=partial(_payment_rows, self._desk, "Dated with the night", moving),
        )


def postpone(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(
        parent, "Postpone the night", "No money moves. Whoever has paid has paid for the new date."
    )
    day = DateField("New date", night.date, since=lambda: lately(night.date))
    form.add("New date", day)

    def save() -> None:
        new_day = day.day()
        doubt = ""
        if new_day != night.date and new_day < max(night.date, date.today()):
            why = "has gone by" if new_day < date.today() else "is earlier, not later"
            doubt = f"{local.long_date(new_day)} {why}."
        with desk.doubting(doubt, verb=f"Move it to {local.short_date(new_day)}"):
            desk.attempt(nights.describe_night, night.id, new_day, night.host, night.title, True)

    form.run("Postpone it", save, day)
    day.selectAll()


def cancel(parent: QWidget, desk: Desk, night: Night) -> None:
    """Open the form that cancels the night, and asks who is refunded and who keeps a credit."""
    intro = "Nobody is charged for it, it has no prizes, and the host doesn't lose a turn."
    if desk.details.drop_in:
        intro = "Nobody is charged for it, it has no prizes, and it spoils nobody's attendance."
    if night.expenses or total(night.ledger, "income"):
        whose = kitty_name(desk.club) if night.kind == "club" else "the cause"
        intro += f" Its other income and spending stay with {whose}."
    form = Form(parent, f"Cancel the night of {local.short_date(night.date)}?", intro, 620)
    paid = calling_off.paid_for(desk.club, night)
    ticks = {
        players: check_box(_refund_words(desk, players, paid))
        for players in _players_by_payer(desk, paid)
    }

    def tick_all() -> None:
        for tick in ticks.values():
            tick.setChecked(True)

    if ticks:
        note = label(
            "Tick whoever you pay back. The others keep it as credit for next time.", wrap=True
        )
        form.add("", row((note, 1), Button("Tick all", tick_all, "link")))
        form.add("", column(*ticks.values(), STRETCH, gap=2))

    def save() -> None:
        refunds = [who for players, tick in ticks.items() if tick.isChecked() for who in players]
        window = parent.window()
        cancelled = desk.attempt(calling_off.cancel_night, night.id, refunds)
        offers: list[Offer] = [
            _undo_offer(desk),
            ("Copy a cancellation", partial(copy_message, window, desk, cancelled, "cancelled")),
        ]
        desk.say(f"The night of {local.short_date(night.date)} is cancelled.", "info", offers)

    form.run("Cancel the night", save, cancel="Keep the night")


def _players_by_payer(desk: Desk, paid: _Paid) -> list[tuple[PersonId, ...]]:
    """Gather the players for whom the same people paid, in the order of those people's names."""
    groups: dict[tuple[str, ...], list[PersonId]] = {}
    for player, parts in paid.items():
        groups.setdefault(tuple(sorted(by_payer(desk, parts))), []).append(player)
    return [tuple(groups[payers]) for payers in sorted(groups, key=lambda n: search_key(n[0]))]


def _refund_words(desk: Desk, players: Sequence[PersonId], paid: _Paid) -> str:
    """Word a refund, as in `Refund Paula Tabor $110 (Check), for 4 players`."""
    parts = [part for player in players for part in paid[player]]
    amounts = by_payer(desk, parts)
    payees = listed(f"{name} {desk.money(amount)}" for name, amount in amounts.items())
    methods = ", ".join(dict.fromkeys(METHODS[part.entry.method] for part in parts))
    text = f"Refund {payees} ({methods})"
    if len(players) > 1:
        return f"{text}, for {len(players)} players"
    name = desk.name(players[0])
    return text if list(amounts) == [name] else f"{text}, for {name}"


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
        form.add("", _payment_rows(desk, "What would be voided", lost))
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
    paid = (part for parts in calling_off.paid_for(desk.club, night).values() for part in parts)
    if elsewhere := [p for p in paid if p.entry.night != night.id]:
        lines.append(f"Of what was paid for it elsewhere, {credit_words(desk, elsewhere)}.")
    if owed := books.unpaid_at(desk.club, night):
        lines.append(f"{desk.money(owed)} still owed for it is forgotten.")
    return " ".join([*lines, "You can undo this."])


def _undo_offer(desk: Desk) -> Offer:
    return "Undo", partial(desk.do, ClubFile.undo, desk.club.next_undo())
