"""One form writes a movement in the ledger, or corrects one that is there."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QCompleter, QLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import capitalised
from bunco_desk.domain.bookkeeping import movements
from bunco_desk.domain.bookkeeping.accounts import account_of
from bunco_desk.domain.bookkeeping.categories import CHOSEN_BY_HER, kind_words
from bunco_desk.domain.bookkeeping.payments import Payment, with_payer
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import books, cautions, money, payments
from bunco_desk.services.club import members
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import counting, reports
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, MenuItem, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, person_choice, text_field
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.money import account_forms
from bunco_desk.ui.money.details import Details, account_choice
from bunco_desk.ui.money.explanation import charge_words, set_off_words
from bunco_desk.ui.money.payment_forms import (
    STAYS_AS_VOID,
    PaymentForm,
    add_payment_actions,
    pointing_at_its_deposit,
)
from bunco_desk.ui.money.wording import cash_number_doubt, surprise


@dataclass(frozen=True, slots=True)
class Movement:
    """A movement's form has this title and explanation, and suggests these purposes."""

    title: str
    explanation: str
    purposes: tuple[str, ...] = ()


MOVEMENTS = {
    "on_account": Movement("Take a payment", "Toward what is owed, or ahead. Part of it is fine."),
    "refund": Movement(
        "Pay someone back", "A refund of credit, or for something bought for the club."
    ),
    "forgiven": Movement("Forgive a debt", ""),
    "expense": Movement(
        "Record spending", "", ("Snacks", "Hall", "Dice", "Score cards", "Decorations", "Gifts")
    ),
    "income": Movement(
        "Record other income", "", ("Raffle", "Auction", "Sponsor", "Donation", "Bake sale")
    ),
    "fee": Movement(
        "Record online fees", "What Venmo, PayPal or a ticket site kept, or the bank charged."
    ),
    "opening": Movement("Set an opening balance", "What the club held before Bunco Desk."),
    "to_cause": Movement("Hand money to the cause", ""),
    "lent": Movement("Record a loan or a float", "The club owes it until it is paid back."),
    # Only outside programs ask for these two. `open_entry` records either as a transfer.
    "deposit": Movement(
        "Move cash to an account", "It leaves the cash box, and the club still holds it."
    ),
    "withdrawal": Movement(
        "Move money to the cash box", "It leaves an account, and the club still holds it."
    ),
}

_SETTLING_UP = ("refund", "on_account", "forgiven")
_DUE_WORDS = {
    "to_cause": "that is still due to the cause",
    "refund": "that the club owes",
    "forgiven": "that is owed",
}


def movement_items(
    parent: QWidget, desk: Desk, *kinds: str, night: Night | None = None
) -> list[MenuItem]:
    """Return a menu item for each of these kinds of movement, which opens its form."""
    return [
        (f"{MOVEMENTS[kind].title}…", partial(new_movement, parent, desk, kind, night))
        for kind in kinds
    ]


def new_movement(
    parent: QWidget,
    desk: Desk,
    kind: str,
    night: Night | None = None,
    person: PersonId | None = None,
    amount: Cents = 0,
) -> None:
    """Open the form for a new movement of this kind, with what is known filled in."""
    day = books.first_day(desk.club) if kind == "opening" else date.today()
    entry = movements.blank_entry(kind, day, night, person, amount)
    if kind == "to_cause":
        earlier = nights.night_of(desk.club, night.id).ledger if night else ()
        entry = movements.next_handover(entry, earlier, counting.held_less_float(desk.club))
    open_entry(parent, desk, entry)


def open_entry(parent: QWidget, desk: Desk, entry: Entry) -> None:
    """Open the form that suits the entry: to correct it if it has an id, or else to record it."""
    if KINDS[entry.kind].is_transfer:
        account_forms.TransferForm(parent, desk, entry)
        return
    payment = _payment_of(desk, entry)
    if payment and (len(payment.lines) > 1 or entry.is_anothers_money):
        PaymentForm(parent, desk, payment)
    else:
        MovementForm(parent, desk, entry)


def _payment_of(desk: Desk, entry: Entry) -> Payment | None:
    """Return the payment that a line is in. A claim, or an entry not yet recorded, has none."""
    is_line = entry.id and entry.is_movement
    return payments.payment_of(desk.club, entry.payment_id or 0) if is_line else None


def _note(desk: Desk, entry: Entry) -> str:
    """Say what the secretary should know before she types an amount, if anything."""
    if entry.id:
        return STAYS_AS_VOID
    if entry.kind == "forgiven":
        return f"{capitalised(kitty_name(desk.club))} bears it."
    if entry.kind == "to_cause" and entry.night:
        figures = reports.figures_of_night(desk.club, nights.night_of(desk.club, entry.night))
        note = f"{desk.money(figures.still_due)} is still due."
        if figures.unpaid:
            whole = "it" if figures.unpaid <= figures.still_due else "the event's income"
            note += f" {desk.money(figures.unpaid)} of {whole} has not come in yet."
        return note
    return ""


class MovementForm(Form):
    """This form records an entry, or corrects one that has an id.

    Its fields are made for every kind of entry, and only those that the kind needs are shown.
    """

    def __init__(self, parent: QWidget, desk: Desk, entry: Entry) -> None:
        movement = MOVEMENTS.get(
            "expense" if entry.kind == "bought" else entry.kind, Movement("", "")
        )
        title = f"Correct: {kind_words(entry)}" if entry.id else movement.title
        super().__init__(parent, title, _note(desk, entry) or movement.explanation)
        self._desk = desk
        self._entry = entry
        self._is_spending = entry.kind in movements.SPENDING
        nobody = "The club's money" if self._is_spending else "Choose…"
        self._who = person_choice(
            "Paid with" if self._is_spending else "Who",
            self._people_offered(),
            entry.person,
            nobody,
        )
        self._payer = person_choice("Paid by", desk.active(), None, "The same person")
        self._amount = MoneyField("Amount", desk.details.currency, entry.amount or None)
        self._owes = label(kind="quiet")
        self._set_off = label(kind="quiet", wrap=True)
        self._what = text_field(
            "What for", entry.what, ", ".join(movement.purposes[:3]) or "Optional"
        )
        purposes = QCompleter(list(movement.purposes), self)
        purposes.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self._what.setCompleter(purposes)
        self._method = Choice("How", METHODS.items(), entry.method)
        self._day = DateField("Date", entry.date)
        self._night = Choice("For", self._night_options(), entry.night)
        self._charge: Choice[int | None] = Choice("Toward", self._charge_options(), entry.charge)
        self._opening_account = account_choice(desk, "Where it is", account_of(entry))
        self._lay_out()
        self._amount.selectAll()
        self.run("Correct it" if entry.id else "Record it", self._save, self._first_field())

    def _first_field(self) -> QWidget:
        entry = self._entry
        needs_person = KINDS[entry.kind].is_personal and not (entry.person or self._is_spending)
        field = self._who if needs_person else self._amount
        return field if field.isEnabled() else self._day

    def _lay_out(self) -> None:
        entry = self._entry
        kind = KINDS[entry.kind]
        has_method = (kind.is_movement or self._is_spending) and entry.kind != "opening"
        self._add_fields(has_method)
        self._details = Details(self._desk, entry, with_account=has_method)
        if has_method:
            self._add_details()
        self._who.currentIndexChanged.connect(self._follow_person)
        self._follow_person()
        if kind.automatic or entry.reverses:
            self._who.setEnabled(False)
            self._amount.setEnabled(False)
        if entry.id and entry.kind == "forgiven":  # it names a charge of that person's
            self._who.setEnabled(False)
        if payment := _payment_of(self._desk, entry):
            add_payment_actions(self, self._desk, payment)
        elif entry.id and not kind.automatic:
            self.buttons.insertWidget(0, Button("Delete", self._delete, icon_name="trash-2"))

    def _add_fields(self, has_method: bool) -> None:
        entry = self._entry
        if KINDS[entry.kind].is_personal and not self._is_spending:
            self.add_named(self._who)
        self.add("Amount", row(self._amount, (self._owes, 1)))
        self.add("", self._set_off)
        self.add_named(self._what)
        if self._is_spending:
            paid_with = self._helper_row() if self._is_for_a_cause() else self._who
            self.add(self._who.accessibleName(), paid_with)
        if self._night.count() > 1:
            self.add_named(self._night)
        if self._names_a_debt():
            self.add_named(self._charge)
        if self._is_new_payment():
            self.add_named(self._payer)
        if entry.kind == "opening":
            self.add_named(self._opening_account)
        if has_method:
            self.add_named(self._method)
        self.add_named(self._day)

    def _add_details(self) -> None:
        has_category = self._entry.kind in CHOSEN_BY_HER
        title = "Category, account and reference" if has_category else "Account and reference"
        is_open = self._details.in_use or self._is_for_a_cause() or self._entry.method == "check"
        self._fold = self.add_fold(title, self._details.lines, is_open)
        self._what.textChanged.connect(self._details.follow_purpose)
        self._method.currentIndexChanged.connect(self._follow_method)

    def _is_new_payment(self) -> bool:
        return self._entry.kind == "on_account" and not self._entry.id

    def _names_a_debt(self) -> bool:
        return self._entry.kind in ("on_account", "forgiven") and not self._entry.id

    def _is_for_a_cause(self) -> bool:
        return any(night.id == self._entry.night for night in nights.fundraisers(self._desk.club))

    def _people_offered(self) -> Iterable[Person]:
        """Return the people whom the entry may be about. Anyone may help at a fundraiser."""
        desk = self._desk
        entry = self._entry
        if self._is_spending and self._is_for_a_cause():
            return desk.people.values()
        if entry.person is None and entry.kind in _SETTLING_UP:
            return desk.active(*books.club_books(desk.club).owed)  # a guest may owe, or be owed
        return desk.active(entry.person)

    def _helper_row(self) -> QLayout:
        return row((self._who, 1), Button("Someone else…", self._add_helper, "link"))

    def _add_helper(self) -> None:
        form = Form(self, "Who paid for it?", "Anyone can be repaid without becoming a member.")
        name = text_field("Name")
        form.add_named(name)

        def add() -> None:
            helper = self._desk.attempt(members.known_or_guest, name.text())
            everyone = ((person.id, person.name) for person in self._desk.people.values())
            self._who.offer([(None, self._who.itemText(0)), *everyone], helper)

        form.run("Done", add, name)

    def _night_options(self) -> list[tuple[int | None, str]]:
        """Return what the money may be for, since a late gift or bill can be a fundraiser's."""
        entry = self._entry
        may_be_a_nights = entry.kind in ("income", "fee", *movements.SPENDING)
        is_started_from_a_night = entry.night and not entry.id
        if not may_be_a_nights or is_started_from_a_night:
            return [(entry.night, "")]
        untitled = {"fundraiser": "Fundraiser", "club": "The night"}
        options = (
            (night.id, f"{night.title or untitled[night.kind]}, {local.short_date(night.date)}")
            for night in reversed(nights.all_nights(self._desk.club))
            if night.kind == "fundraiser" or night.id == entry.night
        )
        return [(None, capitalised(kitty_name(self._desk.club))), *options]

    def _charge_options(self) -> list[tuple[int | None, str]]:
        """Return the debts that a new payment or forgiving may name. No other entry chooses."""
        person = self._who.value()
        if not self._names_a_debt() or person is None:
            return [(self._entry.charge if person == self._entry.person else None, "Oldest debt")]
        debts = (
            (charge.entry.id, f"{self._desk.money(charge.left)} for {charge_words(charge.entry)}")
            for charge in books.settlement_of(self._desk.club, person).unpaid
        )
        return [(None, "Oldest debt first"), *debts]

    def _follow_person(self) -> None:
        self._charge.offer(self._charge_options(), self._entry.charge)
        person = self._who.value()
        if self._names_a_debt():
            # It is shown with "oldest first" and at least two debts to choose between.
            self.show_field(self._charge, self._charge.count() > 2)
            owes = books.balance_of(self._desk.club, person) if person else 0
            self._owes.setText(f"Owes {self._desk.money(owes)}." if owes > 0 else "")
        settles_up = self._entry.kind in _SETTLING_UP and not self._entry.id
        self._set_off.setText(set_off_words(self._desk, person) if settles_up and person else "")
        self.show_field(self._set_off, bool(self._set_off.text()))
        is_from_own_pocket = self._is_spending and person is not None
        for field in (self._method, self._details.account):
            field.setEnabled(not is_from_own_pocket)

    def _follow_method(self) -> None:
        self._details.follow_method(self._method.value())
        if self._method.value() in ("check", "card"):  # it has a number, or a choice of accounts
            self._fold.set_open(True)

    def _typed_entry(self) -> Entry:
        old = self._entry
        method = self._method.value()
        entry = replace(
            movements.with_person(old, self._who.value()),
            date=self._day.day(),
            amount=self._amount.cents(),
            what=self._what.text().strip(),
            method=method,
            account=old.account if method == old.method else "",
            night=self._night.value(),
            charge=self._charge.value(),
        )
        if self._is_new_payment():
            entry = with_payer(entry, self._payer.value())
        if old.kind == "opening":
            return movements.in_account(entry, self._opening_account.value())
        return self._details.added_to(entry)

    def _save(self) -> None:
        entry = self._typed_entry()
        if entry.kind == "forgiven" and not entry.id:
            self._desk.attempt(money.forgive_debts, entry)
            return
        doubts = self._doubt(entry), cash_number_doubt(entry, self._entry)
        with self._desk.doubting(*doubts), pointing_at_its_deposit():
            self._desk.attempt(money.correct if entry.id else money.record, entry)

    def _doubt(self, entry: Entry) -> str:
        """Say why the amount may be a slip, if it may. Refuse to forgive more than is owed."""
        desk = self._desk
        if (due := cautions.more_than_due(desk.club, entry)) is not None:
            amount = desk.money(entry.amount)
            excess = f"{amount} is more than the {desk.money(due)} {_DUE_WORDS[entry.kind]}."
            if entry.kind == "forgiven":
                raise Refusal(excess)
            return excess
        return "" if entry.amount == self._entry.amount else surprise(desk, entry.amount)

    def _delete(self) -> None:
        self._desk.attempt(money.remove, self._entry)
        self.accept()
