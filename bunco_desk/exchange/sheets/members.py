"""Reading a list of members."""

from bunco_desk.domain.people import Role
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.columns import meanings_of
from bunco_desk.exchange.sheets.reader import SheetReader
from bunco_desk.services.listed import LEFT_OUT, THERE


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
                    person, before = (
                        self.told_apart(row, row.role or role),
                        len(self.contents.people),
                    )
                    line.name, line.person = person.name, self.contents.add_person(person)
                    if len(self.contents.people) == before:
                        line.say(THERE, "An earlier row has her.")
