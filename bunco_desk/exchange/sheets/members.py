"""A list of members is read here, with each person's status and details."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import MAX_NAME
from bunco_desk.domain.basics.people import MAX_ADDRESS, MAX_NOTES, Role
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import MEANINGS, meanings_of
from bunco_desk.exchange.sheets.dates import DayMonthDoubt
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.services.imports.contents import LEFT_OUT, THERE, RowOutcome

_LEAP_YEAR = 2000  # this stands in for a birthday's year, so that 29 February is a day
_NO_YEAR_IN_A_CONTACT = re.compile(r"^(--|1604-|0000-)(\d\d)-?(\d\d)")


class MembersReader(SheetReader):
    """This reader takes a person from each row that has a name."""

    def read_rows(self) -> None:
        self._note_unread_money()
        # A sheet's name or a heading, like “Subs”, gives its status to the rows that have none.
        headings = [*self.plan.header[:1], *self.plan.titles]
        role: Role = next(filter(None, map(values.read_role, headings)), "member")
        for row, line in self.rows:
            with self.noting(row, line):
                if len(row.filled) == 1 and (heading := values.read_role(row.filled[0])):
                    role = heading
                    line.say(LEFT_OUT, "It is a heading.")
                elif row.has_name:
                    self._take_person(row, line, row.role or role)
                else:
                    line.say(LEFT_OUT, "It has no name.")
                    if contact := row.email or row.phone:
                        self.note(f"Row {line.row}, {contact}, has no name and was left out.")

    def _note_unread_money(self) -> None:
        for title, meaning in zip(self.plan.header[:60], self.plan.meanings, strict=False):
            if not meaning and {"paid", "amount"} & set(meanings_of(title, "tickets")):
                self.note(
                    f"“{title}” was not read. If this is a ticket list, import it as tickets."
                )
                return

    def _take_person(self, row: SheetRow, line: RowOutcome, role: Role) -> None:
        person = replace(self.told_apart(row, role), details=self._details(row))
        people_before = len(self.contents.people)
        line.person = self.contents.add_person(person)
        line.name = person.name
        if len(self.contents.people) == people_before:
            line.say(THERE, "An earlier row has her.")

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        for column in plan.columns("birthday"):
            yield from (row[column] for row in plan.sheet.rows[plan.start :])

    def _details(self, row: SheetRow) -> tuple[tuple[str, str], ...]:
        """Return a person's other details. A bad one is pointed out, and costs only itself."""
        details = {
            "address": _address(row),
            "pays_as": row.get("pays_as"),
            "notes": row.get("notes"),
        }
        for key, longest in (("address", MAX_ADDRESS), ("pays_as", MAX_NAME), ("notes", MAX_NOTES)):
            if len(details[key]) > longest:
                self.note(
                    f"{row.name}'s {MEANINGS[key].label.lower()} passed {longest:,} "
                    "characters, and was left out."
                )
                details[key] = ""
        details["birthday"] = self._birthday(row)
        return tuple((key, text) for key, text in details.items() if text)

    def _birthday(self, row: SheetRow) -> str:
        text = row.get("birthday")
        if not re.search("[1-9]", text):  # Outlook writes 0/0/00 for none
            return ""
        dated = _NO_YEAR_IN_A_CONTACT.sub(rf"{_LEAP_YEAR}-\2-\3", text)
        try:
            try:
                day = dates.read_date(dated, self.order, _LEAP_YEAR)
            except DayMonthDoubt:
                day = dates.read_date(dated, "mdy", _LEAP_YEAR)
                self.reading.guessed = f"Birthdays like “{text}” were read with the month first."
        except Refusal:
            self.note(f"{row.name}'s birthday, “{text[:40]}”, is no date, and was left out.")
            return ""
        return f"{day:%m-%d}"


def _address(row: SheetRow) -> str:
    """Join the columns of an address, without any part that an earlier one already has."""
    parts: list[str] = []
    for cell in row.all("address"):
        part = cell.split(":::")[0].strip()
        if not re.search(rf"(?<!\w){re.escape(part)}(?!\w)", " ".join(parts)):
            parts.append(part)
    return re.sub(r", (?=\d{5}(-\d{4})?$)", " ", ", ".join(parts))  # no comma before a ZIP code
