"""Adding and editing people."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.near_names import NearNames
from bunco_desk.domain.people import ROLES, Person, PersonId
from bunco_desk.domain.words import count
from bunco_desk.services import members
from bunco_desk.services.merging import merge_people
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import check_box
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, names_field, person_choice, text_field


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

    def save() -> None:
        typed = replace(was, name=name.text(), email=email.text(), phone=phone.text())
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
        then(desk.attempt(merge_people, keep, drop).id)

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
