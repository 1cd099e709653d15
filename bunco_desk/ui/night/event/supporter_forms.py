"""A supporter's details, what she gives or pledges, and the wording of her letter."""

from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping.movements import is_surprising
from bunco_desk.domain.fundraiser.letters import BLANKS, STANDARD_WORDING
from bunco_desk.domain.fundraiser.supporters import find_support, support
from bunco_desk.domain.model.event import Gift, Letter, Lot, Supporter
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import auction, supporters
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField, MoneyField, lines_field, text_field
from bunco_desk.ui.kit.fold import labelled
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.night.event.paying import Paying

KINDS = {False: "Donor", True: "Sponsor"}


def giver_field(title: str, night: Night, name: str = "") -> NameField:
    return NameField(title, (one.supporter.name for one in support(night)), name)


def details_form(parent: QWidget, desk: Desk, night: Night, old: Supporter | None = None) -> None:
    now = old or Supporter("", sponsor=True, on_screen=True)
    form = Form(parent, old.name if old else "Add a supporter", width=640)
    name = text_field("Name", now.name, "A business or a person")
    kind = Choice("Is a", KINDS.items(), now.sponsor)
    on_screen = check_box("Thank on the big screen", now.on_screen)
    contact = text_field("Write to", now.contact, "Whom the letter greets, if not that name")
    address = lines_field("Address", now.address, height=74)
    email, phone = text_field("Email", now.email), text_field("Phone", now.phone)
    benefit = text_field("Gets in return", now.in_return, "Such as two tickets")
    worth = MoneyField("Worth", desk.details.currency, now.return_value or None)
    kind.currentIndexChanged.connect(lambda: on_screen.setChecked(kind.value()))
    form.add_named(name)
    form.add("Is a", row(kind, (on_screen, 1)))
    form.add_named(contact, address)
    form.add("Email", row((email, 2), label("Phone"), (phone, 1)))
    form.add("Gets in return", row((benefit, 1), label("Worth"), worth))
    warned = []

    def keep() -> None:
        new = replace(now, name=name.text(), sponsor=kind.value(), on_screen=on_screen.isChecked())
        new = replace(new, contact=contact.text(), address=address.toPlainText())
        new = replace(new, email=email.text(), phone=phone.text())
        new = replace(new, in_return=benefit.text(), return_value=worth.cents())
        is_other = name_key(new.name) != name_key(now.name) and find_support(night, new.name)
        if is_other and new.name not in warned:
            warned.append(new.name)
            raise Refusal(f"{new.name} is already a supporter. Press Done again to make them one.")
        desk.attempt(supporters.keep_supporter, night.id, new, now.name, bool(is_other))

    form.run("Done", keep, name)


class _GivingForm(Form):
    """It asks who gives. Someone new is a donor, unless she says otherwise."""

    def __init__(
        self, parent: QWidget, desk: Desk, night: Night, title: str, intro: str, name: str
    ) -> None:
        super().__init__(parent, title, intro, 680)
        self.desk, self.night, self._questioned = desk, night, 0
        self.giver = giver_field("From", night, name)
        self.add_named(self.giver)

    def check_amount(self, amount: int) -> None:
        if is_surprising(amount) and amount != self._questioned:
            self._questioned = amount
            money = self.desk.money(amount)
            raise Refusal(f"{money} is a lot. If it is right, press the button again.")


class MoneyForm(_GivingForm):
    def __init__(self, parent: QWidget, desk: Desk, night: Night, name: str = "") -> None:
        intro = "Only a gift goes here. Raffle money belongs on Sales."
        super().__init__(parent, desk, night, "Money given", intro, name)
        found = find_support(night, name)
        pledged = found.pledged if found else 0
        self._amount = MoneyField("Amount", desk.details.currency, pledged or None)
        self._paying, self._day = Paying(), DateField("Date", date.today())
        self._pledge = check_box("It goes toward her pledge", checked=True)
        self._sponsor = check_box("A sponsor")
        self.add_named(self._amount, self._paying, self._day)
        self.add("", row(self._pledge, self._sponsor))
        self.giver.changed.connect(self._follow)
        self._follow()
        self._amount.selectAll()
        self.run("Record it", self._save, self._amount if name else self.giver)

    def _follow(self) -> None:
        found = find_support(self.night, self.giver.meant)
        self._pledge.setVisible(bool(found and found.pledged))
        self._sponsor.setVisible(found is None)

    def _save(self) -> None:
        name, amount, (method, number) = (
            self.giver.reading().name,
            self._amount.cents(),
            self._paying.values(),
        )
        self.check_amount(amount)
        entry = Entry(
            "income", self._day.day(), amount, method=method, party=name, reference=number
        )
        facts = self._pledge.isChecked(), self._sponsor.isChecked()
        self.desk.attempt(supporters.record_gift, self.night.id, entry, *facts)


class GiftForm(_GivingForm):
    """A pledge or a thing. One that has a key is being changed."""

    def __init__(self, parent: QWidget, desk: Desk, night: Night, gift: Gift) -> None:
        title, intro = (
            ("A pledge", "It is not raised until the money comes.")
            if gift.is_pledge
            else ("A thing given", "It is in no balance. Her letter names it, and never values it.")
        )
        super().__init__(parent, desk, night, title, intro, gift.supporter)
        self._gift, self._day = gift, DateField("Date", gift.day)
        hint = "Optional" if gift.is_pledge else "a spa basket"
        self._what = text_field("Note" if gift.is_pledge else "What", gift.what, hint)
        name = "Amount" if gift.is_pledge else "Worth, if known"
        self._amount = MoneyField(name, desk.details.currency, gift.amount or None)
        self._as_lot = check_box("It is for the auction: make it a lot")
        self._sponsor = check_box("A sponsor")
        fields = (self._amount, self._what) if gift.is_pledge else (self._what, self._amount)
        self.add_named(*fields, self._day)
        if gift.key:
            self.buttons.insertWidget(0, Button("Delete", self._delete, icon_name="trash-2"))
        else:
            self.add("", row(*[self._as_lot] * (not gift.is_pledge), self._sponsor))
            self.giver.changed.connect(self._follow)
            self._follow()
        self.run("Done", self._save, fields[0] if gift.supporter else self.giver)

    def _follow(self) -> None:
        self._sponsor.setVisible(find_support(self.night, self.giver.meant) is None)

    def _save(self) -> None:
        name, what, amount = self.giver.reading().name, self._what.text(), self._amount.cents()
        if amount != self._gift.amount:
            self.check_amount(amount)
        if self._as_lot.isChecked():
            lot = Lot(0, 0, what, donor=name, value=amount)
            self.desk.attempt(auction.keep_lot, self.night.id, lot, self._sponsor.isChecked())
        else:
            gift = Gift(self._gift.key, name, self._day.day(), self._gift.is_pledge, amount, what)
            self.desk.attempt(supporters.keep_gift, self.night.id, gift, self._sponsor.isChecked())

    def _delete(self) -> None:
        self.desk.attempt(supporters.remove_gift, self.night.id, self._gift)
        self.accept()


def wording_form(parent: QWidget, desk: Desk, night: Night) -> None:
    blanks, old = " ".join(f"[{name}]" for name in BLANKS), night.event.letter
    intro = f"These are filled in for each letter: {blanks}"
    form = Form(parent, "The thank-you letter", intro, 720)
    wording = lines_field("Wording", old.wording or STANDARD_WORDING)
    signer = text_field("Signed by", old.signer, "Your name")
    charity = text_field("Legal name", old.charity)
    number = text_field("Charity number", old.number, "Its EIN")
    form.add("", wording, grows=True)
    form.add_named(signer)
    form.add_fold("We are a registered charity", labelled(charity, number), bool(old.charity))
    form.buttons.insertWidget(
        0, Button("Standard wording", lambda: wording.setPlainText(STANDARD_WORDING))
    )

    def keep() -> None:
        letter = Letter(wording.toPlainText(), signer.text(), charity.text(), number.text())
        desk.attempt(supporters.set_letter, night.id, letter)

    form.run("Done", keep, wording, height=600)
