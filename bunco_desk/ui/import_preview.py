"""Showing how a spreadsheet was understood, and asking whatever it leaves in doubt."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.night import FIGURES
from bunco_desk.domain.words import count, listed
from bunco_desk.exchange.imports import Loaded
from bunco_desk.exchange.sheets.columns import MEANINGS, REPEATABLE
from bunco_desk.exchange.sheets.dates import DateOrder
from bunco_desk.exchange.sheets.planning import Kind, Plan, replanned
from bunco_desk.exchange.sheets.reading import Reading, read_plans
from bunco_desk.services import nights
from bunco_desk.services.sheet_import import compare_people
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField
from bunco_desk.ui.kit.layout import STRETCH, Slot, card, column, panel, row, scrolled
from bunco_desk.ui.kit.notices import notice

_KINDS: dict[Kind, str] = {
    "members": "Members",
    "results": "Past results",
    "tickets": "Tickets",
    "skip": "Nothing to import",
}
_ORDERS: dict[DateOrder | None, str] = {None: "Choose…", "mdy": "Month first", "dmy": "Day first"}
_ANSWERS: dict[bool | None, str] = {None: "Choose…", True: "One person", False: "Two people"}
_MOST_COLUMNS, _MOST_QUESTIONS, _MOST_NAMES = 60, 60, 40


class ImportPreview(Form):
    def __init__(
        self,
        parent: QWidget,
        desk: Desk,
        loaded: Loaded,
        go_ahead: Callable[[Reading, Mapping[str, str]], object],
        night: int | None = None,
    ) -> None:
        super().__init__(parent, "Is this right?", width=1100)
        self._desk, self._plans, self._go_ahead = desk, loaded.plans, go_ahead
        self._order: DateOrder | None = None
        self._doubt, self._night = "", night
        self._answers: dict[str, bool | None] = {}
        names = ((n, plan.sheet.name or plan.sheet.path.name) for n, plan in enumerate(self._plans))
        first = next((n for n, plan in enumerate(self._plans) if plan.kind != "skip"), 0)
        self._sheet = Choice("Sheet", names, first, lambda _: self._show_sheet())
        self._columns, self._findings = Slot(), Slot()
        left = column(self._sheet, (scrolled(panel(column(self._columns, STRETCH))), 1))
        right = scrolled(panel(column(self._findings, STRETCH)))
        self.add("", row((left, 1), (right, 1), gap=20), grows=True)
        self._show_sheet()
        self.run("Import", self._import, height=660)
        self._read()

    @property
    def _plan(self) -> Plan:
        return self._plans[self._sheet.value()]

    def _replan(self, plan: Plan) -> None:
        self._plans[self._sheet.value()] = plan
        self._show_sheet()
        self._read()

    def _change(self, name: str, value: Any) -> None:
        self._replan(replace(self._plan, **{name: value}))

    def _set_meaning(self, number: int, key: str) -> None:
        others = ["" if m == key and key not in REPEATABLE else m for m in self._plan.meanings]
        self._change("meanings", (*others[:number], key, *others[number + 1 :]))

    def _show_sheet(self) -> None:
        plan = self._plan
        kind = Choice(
            "This sheet holds",
            _KINDS.items(),
            plan.kind,
            lambda k: self._replan(replanned(plan, k)),
        )
        lines = [row((label("This sheet holds", "strong"), 1), kind)]
        if plan.kind == "results" and plan.columns("night"):
            figures = ((figure, figure.capitalize()) for figure in FIGURES)
            counts = Choice(
                "The grid counts", figures, plan.figure or "wins", partial(self._change, "figure")
            )
            lines.append(row((label("The grid counts", "strong"), 1), counts))
        if plan.needs_day:
            day = DateField("Played on", plan.day or date.today())
            use = Button("Use this date", lambda: self._change("day", day.day()))
            day.returnPressed.connect(use.click)
            lines.append(row((label("Played on", "strong"), 1), day, use))
        options = [
            ("", "Not read"),
            *((m.key, m.label) for m in MEANINGS.values() if plan.kind in m.kinds),
        ]
        rows = plan.sheet.rows[plan.start : plan.start + 50]
        used = [n for n in range(len(plan.meanings)) if any(cells[n] for cells in rows)]
        for number in used[:_MOST_COLUMNS] if plan.kind != "skip" else ():
            title = plan.header[number] or f"Column {number + 1}"
            examples = ", ".join([cells[number][:40] for cells in rows if cells[number]][:3])
            choice = Choice(
                f"{title} is", options, plan.meanings[number], partial(self._set_meaning, number)
            )
            text = column(Line(title, "strong"), Line(examples, "quiet"), gap=0)
            lines.append(column(card(row((text, 1), choice, margin=(12, 5)))))
        self._columns.hold(column(*lines, gap=6))

    def _read(self) -> None:
        reading = self._reading = read_plans(self._plans, self._order)
        self._doubt = self._doubt or reading.doubt
        roster = compare_people(self._desk.club, reading.contents)
        self._near = dict(list(roster.near.items())[:_MOST_QUESTIONS])
        parts: list[QWidget] = []
        if self._doubt:
            order = Choice("Which comes first", _ORDERS.items(), self._order, self._set_order)
            parts.append(notice(self._brief(self._doubt), "info" if self._order else "warn", order))
        for name, other in self._near.items():
            answer = Choice(
                f"{name} and {other}",
                _ANSWERS.items(),
                self._answers.get(name),
                partial(self._answer, name),
            )
            parts.append(notice(f"Is {name} the same as {other}?", "warn", answer))
        if tickets := reading.contents.tickets:
            parts += [label(count(len(tickets), "ticket"), "heading"), self._night_choice()]
        if reading.problems:
            parts.append(label("Cannot be read, and will be left out", "warn"))
            parts.append(label("\n".join(map(self._brief, reading.problems)), wrap=True))
        new = [name for name in roster.new if name not in self._near]
        days = [local.short_date(day) for day, _ in sorted(reading.contents.nights)]
        for title, items in (
            (count(len(days), "night"), days),
            (count(len(new), "new person", "new people"), new),
            (f"{len(roster.known)} already in the club", roster.known),
        ):
            if items:
                parts += [
                    label(title, "heading"),
                    label(listed(items, most=_MOST_NAMES), wrap=True),
                ]
        parts += (label(self._brief(note), "quiet", wrap=True) for note in reading.notes)
        self._findings.hold(column(*parts, gap=8))
        self.confirm.set_label("Import the rest" if reading.problems else "Import")
        self.problem.say()

    def _night_choice(self) -> QWidget:
        found = [
            night
            for night in nights.all_nights(self._desk.club)
            if night.is_open or night.id == self._night
        ]
        options: list[tuple[int | None, str]] = [(None, "For which night?")]
        options += [(night.id, f"{local.short_date(night.date)} {night.title}") for night in found]
        return Choice("Tickets for", options, self._night, partial(setattr, self, "_night"))

    def _brief(self, message: str) -> str:
        for path in {plan.sheet.path for plan in self._plans}:
            message = message.replace(str(path), path.name)
        return message

    def _set_order(self, order: DateOrder | None) -> None:
        self._order = order
        self._read()

    def _answer(self, name: str, same: bool | None) -> None:
        self._answers[name] = same

    def _import(self) -> None:
        if self._reading.doubt:
            raise Refusal("Say whether these dates have the month or the day first.")
        for name, other in self._near.items():
            if self._answers.get(name) is None:
                raise Refusal(f"Say whether {name} and {other} are one person.")
        if not self._reading.contents.people:
            raise Refusal("There is nothing to import. Check what each column is.")
        if self._reading.contents.tickets and self._night is None:
            raise Refusal(
                "Choose the tickets' night. If it is not listed, make it first under Nights."
            )
        self._reading.contents.ticket_night = self._night
        self._go_ahead(
            self._reading,
            {name: other for name, other in self._near.items() if self._answers[name]},
        )
