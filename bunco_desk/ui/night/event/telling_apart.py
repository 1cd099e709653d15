"""This form asks for something that tells a new guest from a namesake."""

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.names import plain_name
from bunco_desk.domain.fundraiser.namesakes import not_told_apart
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import text_field
from bunco_desk.ui.kit.name_field import NameField


def ask_what_tells_apart(parent: QWidget, desk: Desk, night_id: int, name: str) -> None:
    """Ask for the phones of the people of this name, unless something tells them apart already."""
    alike = not_told_apart(nights.night_of(desk.club, night_id), members.everyone(desk.club), name)
    if not alike:
        return
    intro = "A phone's last digits are shown beside the name, at the Door and at Checkout."
    form = Form(parent, f"Which {plain_name(name)} is which?", intro)
    fields = {who.id: text_field(f"{who.name}'s phone", who.phone or "") for who in alike}
    form.add_named(*fields.values())

    def save() -> None:
        if phones := {who: field.text() for who, field in fields.items() if field.isModified()}:
            desk.attempt(members.set_phones, phones)

    form.run("Done", save, fields[max(fields)], cancel="Not now")


def ask_after(form: Form, desk: Desk, night_id: int, name: NameField) -> None:
    """Ask once this form is saved, if its `name` was that of a second person."""

    def ask() -> None:
        if name.meant and not name.known:
            ask_what_tells_apart(form.parentWidget() or form, desk, night_id, name.meant)

    form.accepted.connect(ask)
