"""Adding and editing people."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFormLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import DETAILS, ROLES, Person, PersonId, birthday_in
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.club.merging import merge_people
from bunco_desk.services.season import planning, seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import (
    Choice,
    NumberField,
    lines_field,
    names_field,
    person_choice,
    text_field,
)
from bunco_desk.ui.kit.layout import STRETCH, panel, row

_QUICKLY_MERGED = 6  # nights


def person_form(
    parent: QWidget, desk: Desk, person: Person | None, then: Callable[[PersonId], object]
) -> None:
    """With no person, adds one."""
    form = Form(parent, f"Edit {person.name}" if person else "Add someone")
    was = person or Person(0, "")
    name = text_field("Name", was.name)
    role = Choice("Status", ROLES.items(), was.role)
    email, phone = text_field("Email", was.email or ""), text_field("Phone", was.phone or "")
    others = (other for other in desk.active(was.couple_with) if other.id != was.id)
    couple = person_choice("Couple with", others, was.couple_with)
    for field in (name, role, email, phone, couple):
        form.add(field.accessibleName(), field)
    address, born = lines_field("Address", was.address, height=64), birthday_in(was.birthday)
    months = ((n, QLocale().monthName(n)) for n in range(1, 13))
    month = Choice("Birthday", [(0, "Not known"), *months], born.month if born else 0)
    day = NumberField("Day of her birthday", 1, 31, born.day if born else 1)
    pays_as = text_field("Pays as", was.pays_as, "Her name on Venmo or at the bank, if another")
    notes = lines_field("Notes", was.notes, height=64)
    more = QFormLayout()
    for title, part in (
        ("Address", address),
        ("Birthday", panel(row(month, day, STRETCH))),
        ("Pays as", pays_as),
        ("Notes", notes),
    ):
        more.addRow(label(title), part)
    form.add_fold("Address, birthday and notes", more, any(getattr(was, key) for key in DETAILS))

    def save() -> None:
        birthday = f"{month.value():02d}-{day.number():02d}" * bool(month.value())
        known = replace(was, address=address.toPlainText(), notes=notes.toPlainText())
        known = replace(known, birthday=birthday, pays_as=pays_as.text())
        typed = replace(known, name=name.text(), email=email.text(), phone=phone.text())
        chosen = replace(typed, role=role.value(), couple_with=couple.value())
        then(desk.attempt(members.keep_person, chosen).id)

    form.run("Done" if person else "Add", save, name)


def merge_form(
    parent: QWidget, desk: Desk, person: Person, then: Callable[[PersonId], object]
) -> None:
    intro = "For one person entered twice. Results and money are put together, and you can undo it."
    form = Form(parent, f"Who is {person.name} the same as?", intro)
    others = [other for other in desk.people.values() if other.id != person.id]
    likely = NearNames(other.name for other in others).closest(person.name)
    twin = person_choice(
        "The same as", others, members.find_person(desk.club, likely or ""), "Choose…"
    )
    mine = check_box(f"Keep the spelling “{person.name}”")
    form.add("The same as", twin)
    form.add("", mine)

    def merge() -> None:
        if (other := twin.value()) is None:
            raise Refusal("Choose her other record.")
        keep, drop = (person.id, other) if mine.isChecked() else (other, person.id)
        if len(seasons.nights_played(desk.club, drop)) <= _QUICKLY_MERGED:
            then(desk.attempt(merge_people, keep, drop).id)
        else:
            desk.work("Merging…", lambda club: merge_people(club, keep, drop).id, then)

    form.run("Merge", merge, twin)


def paste_form(parent: QWidget, desk: Desk) -> None:
    form = Form(parent, "Add a list of names")
    names, role = names_field(), Choice("Status", ROLES.items())
    form.add("", names, grows=True)
    form.add("Status", role)

    def save() -> None:
        lines = [line for line in names.toPlainText().splitlines() if line.strip()]
        if not lines:
            raise Refusal("Type or paste at least one name.")
        added = desk.attempt(members.add_people, lines, role.value())
        known = f" {len(lines) - len(added)} already on the list." * (len(added) < len(lines))
        desk.say(f"Added {count(len(added), 'person', 'people')}.{known}")

    form.run("Add them", save, names, height=460)


def archive(parent: QWidget, desk: Desk, person: Person) -> None:
    """It asks only if she leaves money or nights behind."""
    owes, hosting = (
        books.balance_of(desk.club, person.id),
        planning.hosting_ahead(desk.club, person.id),
    )
    if not (owes or hosting):
        desk.do(members.set_archived, person.id, True)
        return
    days = listed(local.short_date(night.date) for night in hosting)
    said = (
        f"She still owes {desk.money(owes)}. That stays under Who owes." * (owes > 0),
        f"The club owes her {desk.money(-owes)}. That stays under Who owes." * (owes < 0),
        f"She is down to host on {days}." * bool(hosting),
    )
    form = Form(parent, f"{person.name} has left the club")
    form.add("", label(" ".join(filter(None, said)), wrap=True))
    frees = check_box("Take her off the host schedule", True)
    if hosting:
        form.add("", frees)
    form.run(
        "Archive her", lambda: desk.attempt(planning.leave_the_club, person.id, frees.isChecked())
    )
