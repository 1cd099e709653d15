"""The Ticket list step: who holds what, what is paid of it, and her table."""

from functools import partial

from bunco_desk.domain.basics.name_search import find_name
from bunco_desk.domain.basics.names import surname_key
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.fundraiser.tickets import by_type
from bunco_desk.domain.model.night import Night
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, Line, MenuItem, menu_button
from bunco_desk.ui.kit.fields import search_field
from bunco_desk.ui.kit.layout import Flow, Slot, column, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.event import table_forms, ticket_forms
from bunco_desk.ui.night.step import Step
from bunco_desk.ui.places import PrintPlace

_COLUMNS = (
    words("Holder", 170, 2),
    words("Type", 120, spared=1),
    words("Bought by", 130, spared=2),
    Column("Price", 90, spared=3),
    Column("To pay", 90),
    Column("Table", 80),
    words("", 150, 0),
)


class TicketsStep(Step):
    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.search = search_field("Find a holder or a buyer")
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._go_to_first)
        self._sell = Button("Sell tickets", self._sell_tickets, "primary", "ticket")
        self._tables = menu_button(
            "Tables", lambda: table_forms.table_items(self, desk, self.night), "", "armchair"
        )
        door_list = PrintPlace(night.id, "door-list")
        self._print = Button("Door list", partial(desk.go, "Print", door_list), icon_name="printer")
        bring = Button("Import a list", self._import, icon_name="upload")
        self._types, self.summary = Slot(), Line(kind="strong")
        self._rows = Rows("Tickets sold", sortable=True, height=36)
        self._rows.opens_menu(self._menu)
        self._rows.find_by_name(lambda index: self._lines[index].holder)
        text = "Add your ticket types, then sell tickets or import a ticket site's list."
        self._empty = empty_state("ticket", "No tickets yet", text)
        top = row((self.search, 1), self._tables, self._print, bring, self._sell)
        self.setLayout(column(top, self._types, (self._rows, 1), (self._empty, 1), self.summary))

    def take_focus(self) -> None:
        self.search.clear()  # an old search would hide whom she came to find
        self._sell.setFocus()

    def refresh(self) -> None:
        night, money = self.night, self.desk.money
        self._lines = lines = tickets.ticket_lines(self.desk.club, night)
        valid = [line for line in lines if line.ticket.is_valid]
        unpaid, withdrawn = sum(line.to_pay for line in valid), len(lines) - len(valid)
        charges, held = night.pay_ins, night.event.held
        walk_ups = [charges.get(p.person, 0) for p in night.here if p.person not in held]
        self._came = {player.person for player in night.here}
        parts = (
            f"{count(len(valid), 'ticket')} for {money(sum(t.ticket.price for t in valid))}",
            f"{money(unpaid)} still to pay" * bool(unpaid),
            f"{withdrawn} refunded or void" * bool(withdrawn),
            f"{count(len(walk_ups), 'walk-up')} at the Door for {money(sum(walk_ups))}"
            * bool(walk_ups),
        )
        self.summary.setText(" · ".join(filter(None, parts)))
        for part in (self._rows, self.summary):
            part.setVisible(bool(lines))
        for button in (self._tables, self._print):
            button.setEnabled(bool(lines))
        self._empty.setVisible(not lines)
        self._show_types()
        self._filter()

    def _show_types(self) -> None:
        kinds, buttons = {kind.name: kind for kind in self.night.event.types}, []
        form = partial(ticket_forms.type_form, self, self.desk, self.night)
        for sold in by_type(self.night):
            if kind := kinds.get(sold.name):
                unit = "seat" if kind.seats > 1 else "ticket"
                price = self.desk.money(kind.price) if kind.price else "free"
                text = f"{kind.name}, {price}: {count(sold.seats, unit)}"
                buttons.append(Button(text, partial(form, kind)))
            elif kinds or sold.name:
                text = f"{sold.name or 'No type'}: {count(sold.seats, 'ticket')}"
                buttons.append(Button(text, partial(form, None, sold.name), "flat"))
        self._types.hold(Flow(*buttons, Button("Add a ticket type", form, "link", "plus")))

    def _filter(self) -> None:
        lines = sorted(self._lines, key=lambda line: surname_key(line.holder))
        if typed := self.search.text().strip():
            names = {name: name for line in lines for name in (line.holder, line.buyer) if name}
            found = set(find_name(typed, names).matches)
            lines = [t for t in lines if found & {t.holder, t.buyer} or t.ticket.order == typed]
            lines.sort(key=lambda line: line.holder not in found)
        self._rows.fill(_COLUMNS, [line.index for line in lines], self._cells)

    def _go_to_first(self) -> None:
        if self._rows.rows.keys:
            self._rows.setFocus()
            self._rows.go_to(self._rows.rows.keys[0])

    def _cells(self, index: int) -> Cells:
        line, money = self._lines[index], self.desk.money
        ticket, gone = line.ticket, not line.ticket.is_valid
        ink = "quiet" if gone else "ink"
        owes = Cell(money(line.to_pay), line.to_pay, "warn", bold=True)
        paid = Cell("Paid" * bool(ticket.price and not gone), 0, "good")
        table = "" if line.table is None else str(line.table + 1) if line.table else "Head"
        state = ticket.status.capitalize() * gone, "came" * (gone and ticket.holder in self._came)
        said = ", ".join(filter(None, (*state, "here" * line.here, "stays put" * line.pinned)))
        return (
            Cell(line.holder, surname_key(line.holder), ink, struck=gone),
            Cell(ticket.type, colour=ink),
            Cell(line.buyer * (line.buyer != line.holder), colour="quiet"),
            Cell(money(ticket.price), ticket.price, ink, struck=gone),
            owes if line.to_pay else paid,
            Cell(table, -len(self._lines) if line.table is None else -line.table),
            Cell(said.capitalize(), colour="quiet"),
        )

    def _menu(self, index: int) -> list[MenuItem]:
        line, about = self._lines[index], (self, self.desk, self.night)
        if not line.ticket.is_valid:
            return [(f"This ticket is {line.ticket.status}", None)]
        party = [t for t in self._lines if t.to_pay and line.buyer and t.buyer == line.buyer]
        unnamed = is_unnamed(self.desk.people[line.ticket.holder])
        where = "Choose her table…" if line.table is None else "Move her, or keep her there…"
        move = partial(table_forms.move_form, *about, line.ticket.holder)
        return [
            *[("She has paid…", partial(ticket_forms.pay_form, *about, line, party))]
            * bool(line.to_pay),
            (
                "Name her…" if unnamed else "Pass it to someone else…",
                partial(ticket_forms.pass_form, *about, line),
            ),
            *[("Correct her name…", partial(ticket_forms.rename_form, *about, line))]
            * (not unnamed),
            (where, None if self.night.rounds else move),
            ("Change its type, price or party…", partial(ticket_forms.change_form, *about, line)),
            None,
            ("Refund it…", partial(ticket_forms.refund_form, *about, index)),
            ("Void it…", partial(ticket_forms.void_form, *about, line)),
        ]

    def _sell_tickets(self) -> None:
        method = self.desk.door_methods.get(self.night.id, "cash")
        ticket_forms.SaleForm(self, self.desk, self.night, "", method)

    def _import(self) -> None:
        from bunco_desk.ui.imports.importing import import_files

        import_files(self, self.desk, tickets_for=self.night.id)
