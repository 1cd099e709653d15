"""Writing one movement in the ledger, or correcting it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QCompleter, QLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping import movements
from bunco_desk.domain.bookkeeping.accounts import account_of
from bunco_desk.domain.bookkeeping.categories import CHOSEN_BY_HER
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import books, cautions, money
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import reports
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, MenuItem
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField, MoneyField, person_choice, text_field
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.money import account_forms
from bunco_desk.ui.money.batch_forms import charge_dues as charge_dues
from bunco_desk.ui.money.batch_forms import fifty_fifty as fifty_fifty
from bunco_desk.ui.money.details import Details, account_choice
from bunco_desk.ui.money.explanation import charge_words
from bunco_desk.ui.money.overdraft import Overdraft


@dataclass(frozen=True, slots=True)
class Movement:
    title: str
    explanation: str
    purposes: tuple[str, ...] = ()


MOVEMENTS = {
    "on_account": Movement("Take a payment", "Toward what she owes, or ahead. Part of it is fine."),
    "refund": Movement(
        "Pay someone back", "A refund of her credit, or for what she bought for the club."
    ),
    "forgiven": Movement("Forgive a debt", "The kitty bears it."),
    "expense": Movement(
        "Record spending", "", ("Snacks", "Hall", "Dice", "Score cards", "Decorations", "Gifts")
    ),
    "income": Movement(
        "Record other income", "", ("Raffle", "Auction", "Sponsor", "Donation", "Bake sale")
    ),
    "fee": Movement("Record online fees", "What Venmo, PayPal or a ticket site kept."),
    "opening": Movement("Set an opening balance", "What the club held before Bunco Desk."),
    "deposit": Movement(
        "Move cash to an account", "It leaves the cash box, and the club still holds it."
    ),
    "withdrawal": Movement(
        "Move money to the cash box", "It leaves an account, and the club still holds it."
    ),
    "to_cause": Movement("Hand money to the cause", ""),
    "lent": Movement("Record a loan or a float", "It is owed to her until she is paid back."),
}

_KEPT = "What it says now stays in the ledger, struck through."
_DUE = {
    "to_cause": "that is still due to the cause",
    "refund": "that the club owes her",
    "forgiven": "that she owes",
}


def movement_items(
    parent: QWidget, desk: Desk, *kinds: str, night: Night | None = None
) -> list[MenuItem]:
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
    day = books.first_day(desk.club) if kind == "opening" else date.today()
    open_entry(parent, desk, movements.blank_entry(kind, day, night, person, amount))


def open_entry(parent: QWidget, desk: Desk, entry: Entry) -> None:
    (account_forms.TransferForm if KINDS[entry.kind].is_transfer else MovementForm)(
        parent, desk, entry
    )


def _note(desk: Desk, entry: Entry) -> str:
    """What she should know before she types an amount."""
    if entry.id:
        banked = (e.date for e in books.all_entries(desk.club) if e.id == entry.deposit)
        day = next(banked, None) if entry.deposit else None
        also = (
            f" It was deposited on {local.short_date(day)}: correct that line too." if day else ""
        )
        return _KEPT + also
    if entry.kind == "to_cause" and entry.night:
        figures = reports.figures_of_night(desk.club, nights.night_of(desk.club, entry.night))
        due, unpaid = desk.money(figures.still_due), desk.money(figures.unpaid)
        return f"{due} is still due." + f" {unpaid} of it has not come in yet." * bool(
            figures.unpaid
        )
    return ""


class MovementForm(Form):
    """An entry that has an id is being corrected."""

    def __init__(self, parent: QWidget, desk: Desk, entry: Entry) -> None:
        kind = KINDS[entry.kind]
        movement = MOVEMENTS.get(
            "expense" if entry.kind == "bought" else entry.kind, Movement("", "")
        )
        title = f"Correct: {kind.label}" if entry.id else movement.title
        super().__init__(parent, title, _note(desk, entry) or movement.explanation)
        self._desk, self._entry, self._questioned = desk, entry, entry.amount * bool(entry.id)
        self._spends = entry.kind in movements.SPENDING
        nobody = "The club's money" if self._spends else "Choose…"
        self._who = person_choice(
            "Paid with" if self._spends else "Who", self._people(), entry.person, nobody
        )
        self._payer = person_choice("Paid by", desk.active(), None, "Herself")
        self._amount = MoneyField("Amount", desk.details.currency, entry.amount or None)
        self._what = text_field(
            "What for", entry.what, ", ".join(movement.purposes[:3]) or "Optional"
        )
        purposes = QCompleter(list(movement.purposes), self)
        purposes.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self._what.setCompleter(purposes)
        self._method = Choice("How", METHODS.items(), entry.method)
        self._day = DateField("Date", entry.date)
        self._night = Choice("For", self._nights(), entry.night)
        self._charge: Choice[int | None] = Choice("Toward", self._charges(), entry.charge)
        self._where = account_choice(desk, "Where it is", account_of(entry))
        self._lay_out()
        self._amount.selectAll()
        first = (
            self._who if kind.is_personal and not (entry.person or self._spends) else self._amount
        )
        self.run(
            "Correct it" if entry.id else "Record it",
            self._save,
            first if first.isEnabled() else self._day,
        )

    def _lay_out(self) -> None:
        entry, kind = self._entry, KINDS[self._entry.kind]
        is_opening, has_method = entry.kind == "opening", kind.is_movement or self._spends
        fields: dict[QWidget, bool] = {
            self._amount: True,
            self._what: True,
            self._who: self._spends,
            self._night: self._night.count() > 1,
            self._charge: self._charge.count() > 2,
            self._payer: entry.kind == "on_account" and not entry.id,
            self._where: is_opening,
            self._method: has_method and not is_opening,
            self._day: True,
        }
        if kind.is_personal and not self._spends:
            self.add("Who", self._who)
        for field in filter(fields.get, fields):
            is_helper = field is self._who and self._is_for_a_cause()
            self.add(field.accessibleName(), self._helper_row() if is_helper else field)
        self._details = Details(self._desk, entry, has_method and not is_opening)
        if has_method and not is_opening:
            is_open = self._details.in_use or self._is_for_a_cause() or entry.method == "check"
            self._fold = self.add_fold(
                "Category, account and reference"
                if entry.kind in CHOSEN_BY_HER
                else "Account and reference",
                self._details.lines,
                is_open,
            )
            self._what.textChanged.connect(self._details.follow_purpose)
            self._method.currentIndexChanged.connect(self._follow_method)
        self._overdraft = Overdraft(self, self._desk)
        self._who.currentIndexChanged.connect(self._follow_person)
        self._follow_person()
        for field in (self._who, self._amount) if kind.automatic or entry.reverses else ():
            field.setEnabled(False)
        if entry.id and movements.can_bounce(entry):
            self.buttons.insertWidget(0, Button("It bounced…", self._bounced))
        if entry.id and not kind.automatic:
            self.buttons.insertWidget(0, Button("Delete", self._delete, icon_name="trash-2"))

    def _is_for_a_cause(self) -> bool:
        return any(n.id == self._entry.night for n in nights.fundraisers(self._desk.club))

    def _people(self) -> Iterable[Person]:
        """Anyone may help at a fundraiser, and a guest may owe or be owed."""
        desk, entry = self._desk, self._entry
        if self._spends and self._is_for_a_cause():
            return desk.people.values()
        is_open = entry.person is None and entry.kind in ("refund", "on_account", "forgiven")
        return desk.active(entry.person, *(books.club_books(desk.club).owed if is_open else ()))

    def _helper_row(self) -> QLayout:
        return row((self._who, 1), Button("Someone else…", self._add_helper, "link"))

    def _add_helper(self) -> None:
        form = Form(self, "Who paid for it?", "She can be repaid without becoming a member.")
        name = text_field("Her name")
        form.add_named(name)

        def add() -> None:
            helper = self._desk.attempt(members.known_or_guest, name.text())
            everyone = ((person.id, person.name) for person in self._desk.people.values())
            self._who.offer([(None, self._who.itemText(0)), *everyone], helper)

        form.run("Done", add, name)

    def _nights(self) -> list[tuple[int | None, str]]:
        """A late gift or bill can be a fundraiser's."""
        entry, club = self._entry, self._desk.club
        if entry.kind not in ("income", "fee", *movements.SPENDING) or (
            entry.night and not entry.id
        ):
            return [(entry.night, "")]
        found = (
            n
            for n in reversed(nights.all_nights(club))
            if n.kind == "fundraiser" or n.id == entry.night
        )
        usual = {"fundraiser": "Fundraiser", "club": "The night"}
        named = ((n.id, f"{n.title or usual[n.kind]}, {local.short_date(n.date)}") for n in found)
        return [(None, "The kitty"), *named]

    def _charges(self) -> list[tuple[int | None, str]]:
        person = self._who.value()
        if self._entry.kind != "on_account" or self._entry.id or person is None:
            return [(self._entry.charge if person == self._entry.person else None, "Her oldest")]
        unpaid = books.settlement_of(self._desk.club, person).unpaid
        named = (
            (c.entry.id, f"{self._desk.money(c.left)} for {charge_words(c.entry)}") for c in unpaid
        )
        return [(None, "Her oldest debt first"), *named]

    def _follow_person(self) -> None:
        self._charge.offer(self._charges(), self._entry.charge)
        if self._entry.kind == "on_account" and not self._entry.id:
            who = self._who.value()
            owes = books.balance_of(self._desk.club, who) if who else 0
            self._amount.setPlaceholderText(f"She owes {self._desk.money(owes)}" * (owes > 0))
        for field in (self._method, self._details.account):
            field.setEnabled(not (self._spends and self._who.value()))

    def _follow_method(self) -> None:
        self._details.follow_method(self._method.value())
        if self._method.value() == "check":  # it has a number
            self._fold.set_open(True)

    def _typed(self) -> Entry:
        old, payer, method = self._entry, self._payer.value(), self._method.value()
        note = (self._what.text().strip(), f"paid by {self._desk.name(payer)}" if payer else "")
        entry = replace(
            movements.with_person(old, self._who.value()),
            date=self._day.day(),
            amount=self._amount.cents(),
            what=", ".join(filter(None, note)),
            method=method,
            account=old.account * (method == old.method),
            night=self._night.value(),
            charge=self._charge.value(),
        )
        if old.kind == "opening":
            return movements.in_account(entry, self._where.value())
        return self._details.added_to(entry)

    def _save(self) -> None:
        entry, amount = self._typed(), self._amount.cents()
        if amount != self._questioned and (doubt := self._doubt(entry)):
            self._questioned = amount
            raise Refusal(f"{doubt} If it is right, press the button again.")
        self._overdraft.attempt(money.correct if entry.id else money.record, entry)

    def _doubt(self, entry: Entry) -> str:
        desk, amount = self._desk, self._desk.money(entry.amount)
        if (due := cautions.more_than_due(desk.club, entry)) is not None:
            return f"{amount} is more than the {desk.money(due)} {_DUE[entry.kind]}."
        is_offered = entry.amount == self._entry.amount
        return f"{amount} is a lot." * (movements.is_surprising(entry.amount) and not is_offered)

    def _bounced(self) -> None:
        self.accept()
        account_forms.bounced(self.parentWidget() or self, self._desk, self._entry)

    def _delete(self) -> None:
        self._overdraft.attempt(money.remove, self._entry)
        self.accept()
