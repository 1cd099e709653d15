"""These forms add, edit, merge and archive people."""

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
from bunco_desk.services.club.renaming import renaming_doubt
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
from bunco_desk.ui.table_choice import most_tables, table_choice

_QUICKLY_MERGED = 6  # a record with more nights than this is merged as a slow job


def person_form(
    parent: QWidget, desk: Desk, person: Person | None, then: Callable[[PersonId], object]
) -> None:
    """Show the form that edits a person, or with no person adds one. `then` is given the id."""
    form = Form(parent, f"Edit {person.name}" if person else "Add someone", width=640)
    before = person or Person(0, "")
    name = text_field("Name", before.name)
    role = Choice("Status", ROLES.items(), before.role)
    email = text_field("Email", before.email or "")
    phone = text_field("Phone", before.phone or "")
    others = (other for other in desk.active(before.couple_with) if other.id != before.id)
    couple = person_choice("Couple with", others, before.couple_with)
    form.add_named(name, role)
    form.add("Email", row((email, 3), label("Phone"), (phone, 2)))
    form.add_named(couple)
    address = lines_field("Address", before.address, height=64)
    born = birthday_in(before.birthday)
    months = ((n, QLocale().monthName(n)) for n in range(1, 13))
    month = Choice("Birthday", [(0, "Not known"), *months], born.month if born else 0)
    day = NumberField("Day of the birthday", 1, 31, born.day if born else 1)
    pays_as = text_field("Pays as", before.pays_as, "Name on Venmo or at the bank, if different")
    former = text_field("Former surname", before.former_surnames, "A search finds it too")
    notes = lines_field("Notes", before.notes, height=64)
    stays_at = table_choice("Always at", most_tables(desk), before.stays_at)
    stays_at.setToolTip("For someone who cannot move: the same table all night, at every night")
    details = QFormLayout()
    for title, part in (
        ("Address", address),
        ("Birthday", panel(row(month, day, STRETCH, label("Always at"), stays_at))),
        ("Pays as", pays_as),
        ("Former surname", former),
        ("Notes", notes),
    ):
        details.addRow(label(title), part)
    form.add_fold(
        "Address, birthday and notes",
        details,
        any(getattr(before, key) for key in (*DETAILS, "former_surnames"))
        or before.stays_at is not None,
    )

    def save() -> None:
        day_of_month = day.number()
        edited = replace(
            before,
            name=name.text(),
            role=role.value(),
            email=email.text(),
            phone=phone.text(),
            couple_with=couple.value(),
            address=address.toPlainText(),
            birthday=f"{month.value():02d}-{day_of_month:02d}" if month.value() else "",
            pays_as=pays_as.text(),
            former_surnames=former.text(),
            notes=notes.toPlainText(),
            stays_at=stays_at.value(),
        )
        with desk.doubting(renaming_doubt(desk.club, before, edited.name), verb="Change the name"):
            kept = desk.attempt(members.keep_person, edited)
        then(kept.id)

    form.run("Done" if person else "Add", save, name)


def merge_form(
    parent: QWidget, desk: Desk, person: Person, then: Callable[[PersonId], object]
) -> None:
    """Show the form that merges two records of one person. `then` is given the id that is kept."""
    intro = "For one person entered twice. Results and money are put together, and you can undo it."
    form = Form(parent, f"Who is {person.name} the same as?", intro)
    others = [other for other in desk.people.values() if other.id != person.id]
    likely = NearNames(other.name for other in others).closest(person.name)
    twin = person_choice(
        "The same as", others, members.find_person(desk.club, likely or ""), "Choose…"
    )
    keeps_spelling = check_box(f"Keep the spelling “{person.name}”")
    form.add("The same as", twin)
    form.add("", keeps_spelling)

    def merge() -> None:
        if (other := twin.value()) is None:
            raise Refusal("Choose the other record.")
        keep, drop = (person.id, other) if keeps_spelling.isChecked() else (other, person.id)
        if len(seasons.nights_played(desk.club, drop)) <= _QUICKLY_MERGED:
            then(desk.attempt(merge_people, keep, drop).id)
        else:
            desk.work("Merging…", lambda club: merge_people(club, keep, drop).id, then)

    form.run("Merge", merge, twin)


def paste_form(parent: QWidget, desk: Desk) -> None:
    """Show the form that adds a pasted list of names."""
    form = Form(parent, "Add a list of names")
    names = names_field()
    role = Choice("Status", ROLES.items())
    form.add("", names, grows=True)
    form.add("Status", role)

    def save() -> None:
        lines = [line for line in names.toPlainText().splitlines() if line.strip()]
        if not lines:
            raise Refusal("Type or paste at least one name.")
        added = desk.attempt(members.add_people, lines, role.value())
        message = f"Added {count(len(added), 'person', 'people')}."
        if len(added) < len(lines):
            message += f" {len(lines) - len(added)} already on the list."
        desk.say(message)

    form.run("Add them", save, names, height=460)


def archive(parent: QWidget, desk: Desk, person: Person) -> None:
    """Archive a person, asking first only if money is owed or a night is still to be hosted."""
    owes = books.balance_of(desk.club, person.id)
    hosting = planning.hosting_ahead(desk.club, person.id)
    if not (owes or hosting):
        desk.do(members.set_archived, person.id, True)
        return
    name = person.name
    sentences = []
    if owes > 0:
        sentences.append(f"{name} still owes {desk.money(owes)}. That stays under Who owes.")
    elif owes < 0:
        sentences.append(f"The club owes {name} {desk.money(-owes)}. That stays under Who owes.")
    if hosting:
        days = listed(local.short_date(night.date) for night in hosting)
        sentences.append(f"{name} is down to host on {days}.")
    form = Form(parent, f"{person.name} has left the club")
    form.add("", label(" ".join(sentences), wrap=True))
    frees_nights = check_box("Take off the host schedule", True)
    if hosting:
        form.add("", frees_nights)
    form.run(
        "Archive",
        lambda: desk.attempt(planning.leave_the_club, person.id, frees_nights.isChecked()),
    )
