"""Reading a list of members."""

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
from bunco_desk.services.imports.contents import LEFT_OUT, THERE

_LEAP_YEAR = 2000  # this stands in for a birthday's year, so that 29 February is a day
_NO_YEAR_IN_A_CONTACT = re.compile(r"^(--|1604-|0000-)(\d\d)-?(\d\d)")


class MembersReader(SheetReader):
    def read_rows(self) -> None:
        # A sheet's name or a heading, like “Subs”, gives its status to the rows that have none.
        headings = [*self.plan.header[:1], *self.plan.titles]
        role: Role = next(filter(None, map(values.read_role, headings)), "member")
        plan = self.plan
        for column, title in enumerate(plan.header[:60]):
            if not plan.meanings[column] and {"paid", "amount"} & set(
                meanings_of(title, "tickets")
            ):
                self.note(
                    f"“{title}” was not read. If this is a ticket list, import it as tickets."
                )
                break
        for row, line in self.rows:
            with self.noting(row, line):
                if len(row.filled) == 1 and (heading := values.read_role(row.filled[0])):
                    role = heading
                    line.say(LEFT_OUT, "It is a heading.")
                elif not row.has_name:
                    line.say(LEFT_OUT, "It has no name.")
                    if details := row.email or row.phone:
                        self.note(f"Row {line.row}, {details}, has no name and was left out.")
                else:
                    person = self.told_apart(row, row.role or role)
                    person, before = (
                        replace(person, details=self._details(row)),
                        len(self.contents.people),
                    )
                    line.name, line.person = person.name, self.contents.add_person(person)
                    if len(self.contents.people) == before:
                        line.say(THERE, "An earlier row has her.")

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        for column in plan.columns("birthday"):
            yield from (row[column] for row in plan.sheet.rows[plan.start :])

    def _details(self, row: SheetRow) -> tuple[tuple[str, str], ...]:
        """One that cannot be kept is pointed out, and never keeps her out of the club."""
        parts: list[str] = []
        for part in (cell.split(":::")[0].strip() for cell in row.all("address")):
            is_had = re.search(rf"(?<!\w){re.escape(part)}(?!\w)", " ".join(parts))
            parts += [part] * (not is_had)
        address = re.sub(r", (?=\d{5}(-\d{4})?$)", " ", ", ".join(parts))
        found = {"address": address, "pays_as": row.get("pays_as"), "notes": row.get("notes")}
        for key, longest in (("address", MAX_ADDRESS), ("pays_as", MAX_NAME), ("notes", MAX_NOTES)):
            if len(found[key]) > longest:
                self.note(
                    f"{row.name}'s {MEANINGS[key].label.lower()} passed {longest:,} "
                    "characters, and was left out."
                )
                found[key] = ""
        found["birthday"] = self._birthday(row)
        return tuple((key, text) for key, text in found.items() if text)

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
