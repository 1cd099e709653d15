"""A list of members is read here, with each person's status and details."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import name_key
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import meanings_of
from bunco_desk.exchange.sheets.details import checked_details
from bunco_desk.exchange.sheets.drawn.cell_sorts import sort_of
from bunco_desk.exchange.sheets.fitting import filled_cells
from bunco_desk.exchange.sheets.people_cells import (
    Section,
    couple_in,
    is_former,
    is_label,
    is_sentence,
    remarks_in,
    says_gone,
    section_of,
    unknown_status,
)
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.services.imports.contents import LEFT_OUT, THERE, Listed, RowOutcome

_WIDEST_OWN_LIST = 12  # columns; a service's export has more, and most of them are of no use


class MembersReader(SheetReader):
    """This reader takes a person from each row that has a name."""

    def read_rows(self) -> None:
        self._note_unread_money()
        self._note_unread_figures()
        # A sheet's name or a heading, like “Subs”, gives its status to the rows that have none.
        headings = [*self.plan.header[:1], *reversed(self.plan.titles[:-2]), self.plan.sheet.name]
        headings += filter(values.read_role, [self.plan.sheet.path.stem])
        section = next(filter(None, map(section_of, headings)), Section())
        for row, line in self.rows:
            with self.noting(row, line):
                is_alone = len(set(row.filled)) == 1 and not self.plan.verbatim
                if is_alone and (heading := section_of(row.filled[0])):
                    section = heading
                    line.say(LEFT_OUT, "It is a heading.")
                elif is_alone and (is_sentence(row.filled[0]) or is_label(row.filled[0])):
                    line.say(LEFT_OUT, "It is a heading or a sentence.")
                    self.note(
                        f"Row {line.row}, “{row.filled[0][:60]}”, is no name, and was left out."
                    )
                elif row.has_name:
                    self._take_person(row, line, section)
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

    def _note_unread_figures(self) -> None:
        plan = self.plan
        unread = [n for n, key in enumerate(plan.meanings) if not (key or plan.answer(n))]
        months = [plan.header[n] for n in unread if dates.is_month(plan.header[n])]
        if len(months) > 1:
            self.note(
                f"“{months[0]}” to “{months[-1]}” were not read. If they say who has paid, "
                "import the list as dues."
            )
        elif not plan.verbatim and len(plan.meanings) <= _WIDEST_OWN_LIST:
            for column in unread:
                cells = filled_cells(plan, column, most=20)
                is_numbering = cells == [str(n) for n in range(1, len(cells) + 1)]
                if not is_numbering and all(sort_of(cell) == "number" for cell in cells):
                    self.note(f"“{plan.title(column)}” is no detail of a member, and was not read.")

    def _take_person(self, row: SheetRow, line: RowOutcome, section: Section) -> None:
        people_before = len(self.contents.people)
        for person in reversed(list(map(self._add, self._people_in(row, section)))):
            line.person, line.name = name_key(person.name), person.name
        if len(self.contents.people) == people_before:
            line.say(THERE, "An earlier row has the same person.")

    def _add(self, person: Listed) -> Listed:
        person, doubt = self.contents.told_apart(person)
        if doubt:
            self.note(doubt)
        self.contents.add_person(person)
        return person

    def _people_in(self, row: SheetRow, section: Section) -> tuple[Listed, ...]:
        """Return the row's person, or both of a couple."""
        remarks = remarks_in(row.written_name)
        if not self.plan.verbatim and sort_of(remarks.name) == "date":
            raise Refusal(f"“{remarks.name[:40]}” is a date, and no name.")
        has_left = (
            section.is_former
            or remarks.is_former
            or any(map(is_former, row.all("status")))
            or says_gone(row.get("notes"))
            or row.get("active").casefold() in ("n", "no", "false", "0")
            or is_former(row.get("active"))
        )
        person = self.listed(row, row.role or values.read_role(row.get("notes")) or section.role)
        warning = "" if has_left else unknown_status(row.get("status"), person.role)
        if warning and not any(note.endswith(warning) for note in self.reading.notes[-50:]):
            self.note(warning)
        texts = {key: row.get(key) for key in ("pays_as", "notes", "birthday")}
        texts["address"] = _address(row)
        details = checked_details(person.name, texts, self.order, self.reading, self.note)
        person = replace(person, details=details, is_former=has_left, nickname=row.get("nickname"))
        couple = None if self.plan.verbatim else couple_in(remarks.name)
        return person.as_couple(*couple) if couple else (person,)

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        for column in plan.columns("birthday"):
            yield from (row[column] for row in plan.sheet.rows[plan.start :])


def _address(row: SheetRow) -> str:
    """Join the columns of an address, without any part that an earlier one already has."""
    parts: list[str] = []
    for cell in row.all("address"):
        part = cell.split(":::")[0].strip()
        if not re.search(rf"(?<!\w){re.escape(part)}(?!\w)", " ".join(parts)):
            parts.append(part)
    return re.sub(r", (?=\d{5}(-\d{4})?$)", " ", ", ".join(parts))  # no comma before a ZIP code
