"""These forms take a supporter's details, gifts and pledges, and the wording of the letter."""

from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.fundraiser.letters import BLANKS, STANDARD_WORDING
from bunco_desk.domain.fundraiser.supporters import find_support, support
from bunco_desk.domain.model.event import Gift, Letter, Lot, Supporter
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import auction, supporters
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import Button, check_box, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, lines_field, text_field
from bunco_desk.ui.kit.fold import labelled
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.name_field import NameField
from bunco_desk.ui.money.wording import surprise
from bunco_desk.ui.night.event.paying import Paying

KINDS = {False: "Donor", True: "Sponsor"}


def giver_field(title: str, night: Night, name: str = "") -> NameField:
    """Make a name field that suggests the night's supporters."""
    return NameField(title, (giving.supporter.name for giving in support(night)), name)


def details_form(parent: QWidget, desk: Desk, night: Night, old: Supporter | None = None) -> None:
    """Open the form that changes the supporter `old`, or adds one if none is given."""
    before = old or Supporter("", sponsor=True, on_screen=True)
    form = Form(parent, old.name if old else "Add a supporter", width=640)
    name = text_field("Name", before.name, "A business or a person")
    kind = Choice("Is a", KINDS.items(), before.sponsor)
    on_screen = check_box("Thank on the big screen", before.on_screen)
    contact = text_field("Write to", before.contact, "Whom the letter greets, if not that name")
    address = lines_field("Address", before.address, height=74)
    email = text_field("Email", before.email)
    phone = text_field("Phone", before.phone)
    benefit = text_field("Gets in return", before.in_return, "Such as two tickets")
    worth = MoneyField("Worth", desk.details.currency, before.return_value or None)
    kind.currentIndexChanged.connect(lambda: on_screen.setChecked(kind.value()))
    form.add_named(name)
    form.add("Is a", row(kind, (on_screen, 1)))
    form.add_named(contact, address)
    form.add("Email", row((email, 2), label("Phone"), (phone, 1)))
    form.add("Gets in return", row((benefit, 1), label("Worth"), worth))

    def keep() -> None:
        new = replace(
            before,
            name=name.text(),
            sponsor=kind.value(),
            on_screen=on_screen.isChecked(),
            contact=contact.text(),
            address=address.toPlainText(),
            email=email.text(),
            phone=phone.text(),
            in_return=benefit.text(),
            return_value=worth.cents(),
        )
        is_renamed = name_key(new.name) != name_key(before.name)
        joins_another = is_renamed and find_support(night, new.name) is not None
        doubt = f"{new.name} is already a supporter." if joins_another else ""
        with desk.doubting(doubt, verb="Make them one"):
            desk.attempt(supporters.keep_supporter, night.id, new, before.name, joins_another)

    form.run("Done", keep, name)


class _GivingForm(Form):
    """This form asks who gives. Someone new is a donor, unless the secretary says otherwise."""

    def __init__(
        self, parent: QWidget, desk: Desk, night: Night, title: str, intro: str, name: str
    ) -> None:
        super().__init__(parent, title, intro, 680)
        self.desk = desk
        self.night = night
        self.giver = giver_field("From", night, name)
        self.add_named(self.giver)


class MoneyForm(_GivingForm):
    """This form records money that a supporter gave, which may go toward a pledge."""

    def __init__(self, parent: QWidget, desk: Desk, night: Night, name: str = "") -> None:
        intro = "Only a gift goes here. Raffle money belongs on Sales."
        super().__init__(parent, desk, night, "Money given", intro, name)
        so_far = find_support(night, name)
        pledged = so_far.pledged if so_far else 0
        self._amount = MoneyField("Amount", desk.details.currency, pledged or None)
        self._paying = Paying()
        self._day = DateField("Date", date.today())
        self._pledge = check_box("It goes toward the pledge", checked=True)
        self._sponsor = check_box("A sponsor")
        self.add_named(self._amount, self._paying, self._day)
        self.add("", row(self._pledge, self._sponsor))
        self.giver.changed.connect(self._follow_giver)
        self._follow_giver()
        self._amount.selectAll()
        self.run("Record it", self._save, self._amount if name else self.giver)

    def _follow_giver(self) -> None:
        so_far = find_support(self.night, self.giver.meant)
        self._pledge.setVisible(bool(so_far and so_far.pledged))
        self._sponsor.setVisible(so_far is None)

    def _save(self) -> None:
        name = self.giver.reading().name
        amount = self._amount.cents()
        method, number = self._paying.values()
        entry = Entry(
            "income", self._day.day(), amount, method=method, party=name, reference=number
        )
        pays_pledge = self._pledge.isChecked()
        is_sponsor = self._sponsor.isChecked()
        with self.desk.doubting(surprise(self.desk, amount)):
            self.desk.attempt(supporters.record_gift, self.night.id, entry, pays_pledge, is_sponsor)


class GiftForm(_GivingForm):
    """This form records a pledge or a thing given, or changes one that has a key."""

    def __init__(self, parent: QWidget, desk: Desk, night: Night, gift: Gift) -> None:
        if gift.is_pledge:
            title = "A pledge"
            intro = "It is not raised until the money comes."
        else:
            title = "A thing given"
            intro = "It is in no balance. The thank-you letter names it, and never values it."
        super().__init__(parent, desk, night, title, intro, gift.supporter)
        self._gift = gift
        self._day = DateField("Date", gift.day)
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
            self.add("", row(None if gift.is_pledge else self._as_lot, self._sponsor))
            self.giver.changed.connect(self._follow_giver)
            self._follow_giver()
        self.run("Done", self._save, fields[0] if gift.supporter else self.giver)

    def _follow_giver(self) -> None:
        self._sponsor.setVisible(find_support(self.night, self.giver.meant) is None)

    def _save(self) -> None:
        name = self.giver.reading().name
        what = self._what.text()
        amount = self._amount.cents()
        is_sponsor = self._sponsor.isChecked()
        doubt = surprise(self.desk, amount) if amount != self._gift.amount else ""
        with self.desk.doubting(doubt, verb="Record it"):
            if self._as_lot.isChecked():
                lot = Lot(0, 0, what, donor=name, value=amount)
                self.desk.attempt(auction.keep_lot, self.night.id, lot, is_sponsor)
            else:
                day = self._day.day()
                gift = Gift(self._gift.key, name, day, self._gift.is_pledge, amount, what)
                self.desk.attempt(supporters.keep_gift, self.night.id, gift, is_sponsor)

    def _delete(self) -> None:
        self.desk.attempt(supporters.remove_gift, self.night.id, self._gift)
        self.accept()


def wording_form(parent: QWidget, desk: Desk, night: Night) -> None:
    """Open the form for the thank-you letter's wording, its signer and the charity's details."""
    blanks = " ".join(f"[{name}]" for name in BLANKS)
    old = night.event.letter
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
