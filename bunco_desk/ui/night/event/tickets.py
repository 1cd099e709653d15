"""The Ticket list step shows who holds each ticket, what is paid of it, and her table."""

from collections.abc import Callable, Sequence
from functools import partial

from bunco_desk.domain.basics.name_search import find_name
from bunco_desk.domain.basics.names import surname_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.fundraiser.namesakes import telling_details, with_detail
from bunco_desk.domain.fundraiser.tickets import by_type
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import is_from_the_door
from bunco_desk.services.bookkeeping import books, payments
from bunco_desk.services.fundraiser import tickets
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.fundraiser.tickets import TicketLine
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.cells import Cell, Cells, Column, words
from bunco_desk.ui.kit.controls import Button, Handler, Line, MenuItem, menu_button
from bunco_desk.ui.kit.fields import search_field
from bunco_desk.ui.kit.layout import Flow, Slot, column, row, tightening
from bunco_desk.ui.kit.look import follow_look, look
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.night.event import table_forms, ticket_forms, ticket_money_forms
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
    """This step lists a fundraiser's tickets, under a button for each type of ticket."""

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
        import_list = Button("Import a list", self._import, icon_name="upload")
        self._types = Slot()
        self._lines: Sequence[TicketLine] = ()
        self.summary = Line(kind="strong")
        self._rows = Rows("Tickets sold", sortable=True, height=36)
        self._rows.opens_menu(self._menu)
        self._rows.find_by_name(lambda index: self._lines[index].holder)
        text = "Add your ticket types, then sell tickets or import a ticket site's list."
        self._empty = empty_state("ticket", "No tickets yet", text)
        top = row((self.search, 1), self._tables, self._print, import_list, self._sell)
        self._types_menu = menu_button("Ticket types", self._type_items, "link", "")
        foot = row((self.summary, 1), self._types_menu)
        self.setLayout(
            tightening(column(top, self._types, (self._rows, 1), (self._empty, 1), foot))
        )
        follow_look(self, TicketsStep._fold_types, now=False)

    def take_focus(self) -> None:
        self.search.clear()  # an old search would hide whom the secretary came to find
        self._sell.setFocus()

    def refresh(self) -> None:
        self._lines = lines = tickets.ticket_lines(self.desk.club, self.night)
        self._bounces = payments.bounces_by_payer(self.desk.club)
        self._details = telling_details(self.night, self.desk.people)
        self._came = {player.person for player in self.night.here}
        self.summary.setText(self._summary())
        for part in (self._rows, self.summary):
            part.setVisible(bool(lines))
        for button in (self._tables, self._print):
            button.setEnabled(bool(lines))
        self._empty.setVisible(not lines)
        self._show_types()
        self._filter()

    def _summary(self) -> str:
        money = self.desk.money
        valid = [line for line in self._lines if line.ticket.is_valid]
        sold_for = sum(line.ticket.price for line in valid)
        parts = [f"{count(len(valid), 'ticket')} for {money(sold_for)}"]
        if unpaid := sum(line.to_pay for line in valid):
            parts.append(f"{money(unpaid)} still to pay")
        if withdrawn := len(self._lines) - len(valid):
            parts.append(f"{withdrawn} refunded or void")
        charges = self.night.pay_ins
        holders = self.night.event.held
        walk_ups = [
            charges.get(player.person, 0)
            for player in self.night.here
            if player.person not in holders
        ]
        if walk_ups:
            parts.append(
                f"{count(len(walk_ups), 'walk-up')} at the Door for {money(sum(walk_ups))}"
            )
        return " · ".join(parts)

    def _type_choices(self) -> list[tuple[str, Handler, str]]:
        """Return each type's words, what opens it and its kind of button, and last a new one's."""
        kinds = {kind.name: kind for kind in self.night.event.types}
        choices: list[tuple[str, Handler, str]] = []
        form = partial(ticket_forms.type_form, self, self.desk, self.night)
        for sold in by_type(self.night):
            if kind := kinds.get(sold.name):
                unit = "seat" if kind.seats > 1 else "ticket"
                price = self.desk.money(kind.price) if kind.price else "free"
                text = f"{kind.name}, {price}: {count(sold.seats, unit)}"
                if kind.is_at_door:
                    text += " (walk-ups)"
                choices.append((text, partial(form, kind), ""))
            elif kinds or sold.name:
                text = f"{sold.name or 'No type'}: {count(sold.seats, 'ticket')}"
                choices.append((text, partial(form, None, sold.name), "flat"))
        return [*choices, ("Add a ticket type", form, "link")]

    def _type_items(self) -> list[MenuItem]:
        return [(text, opens) for text, opens, _ in self._type_choices()]

    def _show_types(self) -> None:
        *types, new = self._type_choices()
        self._types.hold(Flow(*(Button(*choice) for choice in types), Button(*new, "plus")))
        self._fold_types()

    def _fold_types(self) -> None:
        """In a short window, put the types in a menu, so that the tickets have the room."""
        is_folded = look.is_short and bool(self._lines)
        self._types.setVisible(not is_folded)
        self._types_menu.setVisible(is_folded)

    def _filter(self) -> None:
        lines = sorted(self._lines, key=lambda line: surname_key(line.holder))
        if typed := self.search.text().strip():
            names = {name: name for line in lines for name in (line.holder, line.buyer) if name}
            known = self.desk.names(self.desk.people).values()
            names |= {name: name for name in known if name in names}  # with former surnames
            matches = set(find_name(typed, names).matches)
            lines = [
                line
                for line in lines
                if matches & {line.holder, line.buyer} or line.ticket.order == typed
            ]
            lines.sort(key=lambda line: line.holder not in matches)
        self._rows.fill(_COLUMNS, [line.index for line in lines], self._cells)

    def _go_to_first(self) -> None:
        if self._rows.rows.keys:
            self._rows.setFocus()
            self._rows.go_to(self._rows.rows.keys[0])

    def _cells(self, index: int) -> Cells:
        line = self._lines[index]
        ticket = line.ticket
        is_withdrawn = not ticket.is_valid
        ink = "quiet" if is_withdrawn else "ink"
        holder = with_detail(line.holder, self._details.get(ticket.holder))
        return (
            Cell(holder, surname_key(line.holder), ink, struck=is_withdrawn),
            Cell(ticket.type, colour=ink),
            Cell(line.buyer if line.buyer != line.holder else "", colour="quiet"),
            Cell(self.desk.money(ticket.price), ticket.price, ink, struck=is_withdrawn),
            self._to_pay_cell(line),
            self._table_cell(line),
            Cell(self._remarks(line), colour="warn" if self._bounced_payer(line) else "quiet"),
        )

    def _to_pay_cell(self, line: TicketLine) -> Cell:
        if line.to_pay:
            return Cell(self.desk.money(line.to_pay), line.to_pay, "warn", bold=True)
        if line.forgiven:
            return Cell(
                "Part let off" if line.forgiven < line.ticket.price else "Let off", 0, "quiet"
            )
        return Cell("Paid" if line.ticket.price and line.ticket.is_valid else "", 0, "good")

    def _table_cell(self, line: TicketLine) -> Cell:
        if line.table is None:
            return Cell("", order=-len(self._lines))
        return Cell(str(line.table + 1) if line.table else "Head", order=-line.table)

    def _bounced_payer(self, line: TicketLine) -> PersonId | None:
        """Return who owes for a ticket because a payment bounced. That may be its own holder."""
        holder = line.ticket.holder
        if line.owed_by or not (line.to_pay and holder in self._bounces):
            return line.owed_by
        charge = books.settlement_of(self.desk.club, holder).of_night(self.night.id)
        is_bounced = charge and any(b.is_why_unpaid(charge.entry) for b in self._bounces[holder])
        return holder if is_bounced else None

    def _remarks(self, line: TicketLine) -> str:
        remarks: list[str] = []
        if not line.ticket.is_valid:
            remarks.append(line.ticket.status)
            if line.ticket.holder in self._came:
                remarks.append("came")
        if line.from_credit:
            remarks.append(f"{self.desk.money(line.from_credit)} from credit")
        if line.here:
            remarks.append("here")
        if line.pinned:
            remarks.append("stays put")
        if payer := self._bounced_payer(line):
            owes = f"Bounced: {self.desk.name(payer)} owes"
            return ", ".join([owes, *remarks])
        return ", ".join(remarks).capitalize()

    def _menu(self, index: int) -> list[MenuItem]:
        line = self._lines[index]
        if not line.ticket.is_valid:
            return [(f"This ticket is {line.ticket.status}", None)]

        def opening(form: Callable[..., None], *arguments: object) -> Callable[[], None]:
            return partial(form, self, self.desk, self.night, *arguments)

        items: list[MenuItem] = []
        if line.to_pay:
            party = [
                other
                for other in self._lines
                if other.to_pay and line.buyer and other.buyer == line.buyer
            ]
            items.append(("Mark as paid…", opening(ticket_money_forms.pay_form, line, party)))
        if is_unnamed(self.desk.people[line.ticket.holder]):
            items.append(("Name this guest…", opening(ticket_forms.pass_form, line)))
        else:
            if not (line.here and is_from_the_door(line.ticket)):
                items.append(("Pass it to someone else…", opening(ticket_forms.pass_form, line)))
            items.append(("Correct the name…", opening(ticket_forms.rename_form, line)))
        about_table = "Choose a table…" if line.table is None else "Move, or keep in place…"
        move = opening(table_forms.move_form, line.ticket.holder)
        return [
            *items,
            (about_table, None if self.night.rounds else move),
            ("Change its type, price or party…", opening(ticket_forms.change_form, line)),
            None,
            ("Refund it…", opening(ticket_money_forms.refund_form, index)),
            ("Void it…", opening(ticket_money_forms.void_form, line)),
        ]

    def _sell_tickets(self) -> None:
        method = self.desk.door_methods.get(self.night.id, "cash")
        ticket_forms.SaleForm(self, self.desk, self.night, "", method)

    def _import(self) -> None:
        from bunco_desk.ui.imports.importing import import_files

        import_files(self, self.desk, tickets_for=self.night.id)
