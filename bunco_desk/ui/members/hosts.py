"""The Hosts tab lists who hosted last and how often, the longest wait first."""

from collections.abc import Sequence
from functools import partial

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.season.hosting import HostRecord
from bunco_desk.services.season import hosting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, MenuItem, label
from bunco_desk.ui.kit.layout import column, row
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.new_date import NewDateForm, can_have_new_date

_COLUMNS = (
    words("Member", 160, 2),
    words("Last hosted", 130),
    Column("Times", 70, spared=1),
    words("", 24, 0, spared=2),
    words("Next turn", 150, 2),
)


class Hosts(Page):
    """This page has a row for each member, under a sentence that says whose turn is coming."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._records: dict[PersonId, HostRecord] = {}
        self._next_to_ask: PersonId | None = None
        self._summary = label(kind="strong", wrap=True)
        self._rows = Rows("Hosts", height=38)
        self._rows.find_by_name(desk.name)
        self._rows.opens_menu(self._menu)
        plan = Button("Plan ahead", partial(desk.go, "Nights", "Plan ahead"), "", "calendar-days")
        self.setLayout(column(row((self._summary, 1), plan), (self._rows, 1)))

    def refresh(self) -> None:
        records = hosting.hosts(self.desk.club)
        self._records = {record.person: record for record in records}
        self._next_to_ask = next((r.person for r in records if not r.coming), None)
        self._summary.setText(self._whose_turn(records))
        self._rows.fill(_COLUMNS, list(self._records), self._cells)

    def take_focus(self) -> None:
        self._rows.setFocus()

    def _whose_turn(self, records: Sequence[HostRecord]) -> str:
        sentences = []
        coming = [(record.coming.date, record.person) for record in records if record.coming]
        if coming:
            soonest, _ = min(coming)
            names = listed(self.desk.name(person) for day, person in coming if day == soonest)
            sentences.append(f"Next is {local.short_date(soonest)}, with {names}.")
        if self._next_to_ask:
            name = self.desk.name(self._next_to_ask)
            sentences.append(f"Of those with no date, {name} has waited longest.")
        return " ".join(sentences)

    def _cells(self, person: PersonId) -> Cells:
        record = self._records[person]
        last = Cell(local.short_date(record.last)) if record.last else Cell("Never", bold=True)
        return self.desk.name(person), last, str(record.times), "", self._next_turn(record)

    def _next_turn(self, record: HostRecord) -> Cell:
        if record.coming:
            return Cell(local.short_date(record.coming.date))
        if record.called_off:
            day = local.short_date(record.called_off.date)
            return Cell(f"Needs a date: {day} was cancelled", colour="warn")
        if record.person == self._next_to_ask:
            return Cell("Next to ask", colour="accent_ink", bold=True)
        return Cell()

    def _menu(self, person: PersonId) -> list[MenuItem]:
        desk = self.desk
        items: list[MenuItem] = [
            (f"Go to {desk.name(person)}", partial(desk.go, "Members", person))
        ]
        called_off = self._records[person].called_off
        if called_off and can_have_new_date(called_off):
            items.insert(0, ("Find a new date…", partial(NewDateForm, self, desk, called_off)))
        return items
