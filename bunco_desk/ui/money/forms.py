"""Writing one movement in the ledger, or correcting it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QCompleter, QWidget

from bunco_desk.domain import movements
from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.money import Cents
from bunco_desk.domain.night import Night
from bunco_desk.domain.people import PersonId
from bunco_desk.services import money
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, MenuItem, check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField, MoneyField, person_choice, text_field
from bunco_desk.ui.kit.layout import Flow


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
    MovementForm(parent, desk, movements.blank_entry(kind, date.today(), night, person, amount))


class MovementForm(Form):
    """An entry that has an id is being corrected."""

    def __init__(self, parent: QWidget, desk: Desk, entry: Entry) -> None:
        kind = KINDS[entry.kind]
        movement = MOVEMENTS.get(
            "expense" if entry.kind == "bought" else entry.kind, Movement("", "")
        )
        super().__init__(
            parent, f"Correct: {kind.label}" if entry.id else movement.title, movement.explanation
        )
        self._desk, self._entry, self._questioned = desk, entry, entry.amount
        self._spends = entry.kind in movements.SPENDING
        nobody = "The club's money" if self._spends else "Choose…"
        self._who = person_choice(
            "Paid with" if self._spends else "Who", desk.active(entry.person), entry.person, nobody
        )
        self._payer = person_choice("Paid by", desk.active(), None, "Herself")
        self._amount = MoneyField("Amount", desk.details.currency, entry.amount or None)
        self._what = text_field(
            "What for", entry.what, ", ".join(movement.purposes[:3]) or "Optional"
        )
        purposes = QCompleter(list(movement.purposes), self)
        purposes.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self._what.setCompleter(purposes)
        moves = kind.debit == kind.credit
        methods = ((key, name) for key, name in METHODS.items() if not (moves and key == "cash"))
        self._method = Choice("Account" if moves else "How", methods, entry.method)
        self._day = DateField("Date", entry.date)
        fields: list[QWidget] = [self._who] * (kind.is_personal and not self._spends)
        fields += [self._amount, self._what] + [self._who] * self._spends
        fields += [self._payer] * (entry.kind == "on_account" and not entry.id)
        fields += [self._method] * ("held" in (kind.debit, kind.credit) or self._spends) + [
            self._day
        ]
        for field in fields:
            self.add(field.accessibleName(), field)
        if entry.id:
            self.buttons.insertWidget(0, Button("Delete", self._delete, icon_name="trash-2"))
        self._amount.selectAll()
        self.run(
            "Correct it" if entry.id else "Record it",
            self._save,
            fields[0] if not entry.person else self._amount,
        )

    def _save(self) -> None:
        amount, who, payer = self._amount.cents(), self._who.value(), self._payer.value()
        if movements.is_surprising(amount) and amount != self._questioned:
            self._questioned = amount
            raise Refusal(
                f"{self._desk.money(amount)} is a lot. If it is right, press the button again."
            )
        note = (self._what.text().strip(), f"paid by {self._desk.name(payer)}" if payer else "")
        entry = replace(
            movements.with_person(self._entry, who),
            date=self._day.day(),
            amount=amount,
            what=", ".join(filter(None, note)),
            method=self._method.value(),
        )
        self._desk.attempt(money.amend if entry.id else money.record, entry)

    def _delete(self) -> None:
        self.accept()
        self._desk.do(money.remove, self._entry)


def charge_dues(parent: QWidget, desk: Desk, missed: Night | None = None) -> None:
    """For the season, or with a night for the members who `missed` it."""
    form = Form(
        parent,
        "Charge for a missed night" if missed else "Charge dues",
        "Dues go to the kitty.",
        640,
    )
    amount = MoneyField("Each", desk.details.currency, missed.pot.pay_in if missed else None)
    what = text_field(
        "What for", f"Missed {missed.name}" if missed else f"Dues {date.today().year}"
    )
    people = [person for person in desk.active() if person.role == "member"]
    charged = movements.who_missed(missed, people) if missed else [p.id for p in people]
    ticks = {person.id: check_box(person.name, person.id in charged) for person in people}
    form.add("Each", amount)
    form.add("What for", what)
    form.add("", Flow(*ticks.values(), gap=14))

    def save() -> None:
        chosen = [person for person, tick in ticks.items() if tick.isChecked()]
        desk.attempt(
            money.charge_dues,
            chosen,
            amount.cents(),
            what.text(),
            missed.date if missed else date.today(),
        )

    form.run("Charge them", save, amount)


def fifty_fifty(parent: QWidget, desk: Desk, night: Night) -> None:
    form = Form(parent, "Record a 50/50 draw", "The winner takes half, and the other half stays.")
    taken, winner = (
        MoneyField("Taken in all", desk.details.currency),
        text_field("Winner", hint="Optional"),
    )
    half = label(kind="strong")
    form.add("Taken in all", taken)
    form.add("Winner", winner)
    form.add("", half)

    def preview() -> None:
        with suppress(Refusal):
            half.setText(
                f"The winner's half is {desk.money(movements.winners_half(taken.cents()))}."
            )

    taken.textChanged.connect(preview)
    day = min(night.date, date.today())
    form.run(
        "Record it",
        lambda: desk.attempt(money.record_fifty_fifty, night.id, taken.cents(), winner.text(), day),
        taken,
    )
