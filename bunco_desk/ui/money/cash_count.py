"""Counting the cash box."""

from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.cash import COINS, NOTES, Count, worth
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import counting
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import check_box, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, DateField, MoneyField, figure_field, text_field
from bunco_desk.ui.kit.fold import labelled
from bunco_desk.ui.kit.layout import row, sized
from bunco_desk.ui.kit.paint import RIGHT

_IN_THE_BOOKS, _FROM_BEFORE = -1, 0  # where a float came from, if nobody lent it
_MOST_DIGITS, _ACROSS = 5, 5


def verdict(desk: Desk, over: Cents) -> str:
    return (
        f"{desk.money(abs(over))} {'over' if over > 0 else 'short'}"
        if over
        else "Right to the cent"
    )


def save_sheet(desk: Desk, count: Count) -> None:
    from bunco_desk.printing.sheets.money import CashCountSheet

    night = nights.night_of(desk.club, count.night) if count.night else None
    name = f"cash count {count.id} of {count.date}"
    exporting.save_pdf(desk, CashCountSheet(count), name, exporting.local_stationery(desk, night))


class CashCount(Form):
    """All that is in the box. With `night`, a fundraiser bears any difference."""

    def __init__(self, parent: QWidget, desk: Desk, night: Night | None = None) -> None:
        super().__init__(
            parent, "Count the cash box", "Count every note and coin, with any float.", 640
        )
        self._desk, sign = desk, desk.details.currency
        self._is_warned = False
        self._blank = Count(date.today(), 0, night=night.id if night else None)
        self._counted, self._float = (
            MoneyField("In the box now", sign),
            MoneyField("The float", sign),
        )
        self._checks = MoneyField("Checks", sign)
        self._should, self._verdict = label(kind="strong"), label(kind="heading", wrap=True)
        in_envelopes = counting.envelopes_not_booked(desk.club)
        self._handed = check_box(
            f"The envelopes, {desk.money(in_envelopes)}, are out of the box already",
            toggled=self._follow,
        )
        sources: list[tuple[PersonId, str]] = [
            (_IN_THE_BOOKS, "It is in the books already"),
            (_FROM_BEFORE, "The club had it before Bunco Desk"),
            *((person.id, f"{person.name} lent it") for person in desk.active()),
        ]
        self._lender = Choice("It came from", sources, chosen=self._follow)
        self._counters = [text_field(name, hint="Optional") for name in ("Counted by", "And by")]
        self.add("There should be", self._should)
        if in_envelopes:
            self.add("", self._handed)
        self.add("In the box now", row(self._counted, (self._verdict, 1), gap=16))
        self.add_fold("Count it by notes and coins", self._by_pieces())
        checks = counting.checks_expected(desk.club)
        self._day = DateField("Counted on", date.today())
        more = labelled(self._float, self._lender, *self._counters, self._day)
        self._about_checks = label(kind="quiet")
        more.insertRow(2, label("Checks"), row(self._checks, (self._about_checks, 1)))
        is_event = night is not None and night.kind == "fundraiser"
        self.add_fold("Float, checks, counters and date", more, is_event or bool(checks))
        for field in (self._float, self._counted, self._checks, self._day):
            field.textChanged.connect(self._follow)
        self.run("Keep the count", self._record, self._counted)
        self._follow()

    def _by_pieces(self) -> QGridLayout:
        grid, self._pieces = QGridLayout(), {}
        for place, value in enumerate((*NOTES, *COINS)):
            name = self._desk.money(value)
            field = self._pieces[value] = sized(figure_field(f"How many {name}", "0"), 56)
            field.textChanged.connect(self._add_up)
            line, at = divmod(place, _ACROSS)
            grid.addWidget(label(name), line, 2 * at, RIGHT)
            grid.addWidget(field, line, 2 * at + 1)
        return grid

    def _typed_pieces(self) -> dict[Cents, int]:
        pieces = {}
        for value, field in self._pieces.items():
            text = field.text().strip() or "0"
            if not (text.isdecimal() and len(text) <= _MOST_DIGITS):
                raise Refusal(f"{field.accessibleName()}: “{text[:20]}” is not a number of them.")
            pieces[value] = int(text)
        return {value: number for value, number in pieces.items() if number}

    def _add_up(self) -> None:
        try:
            pieces = self._typed_pieces()
        except Refusal as refusal:
            self.problem.say(str(refusal))
            return
        self.problem.say()
        self._counted.setReadOnly(bool(pieces))
        self._counted.set_cents(worth(pieces)) if pieces else self._counted.clear()

    def _count(self) -> Count:
        return replace(
            self._blank,
            date=self._day.day(),
            counted=self._counted.cents(),
            pieces=tuple(self._typed_pieces().items()),
            kept_as_float=self._float.cents(),
            checks=self._checks.cents() if self._checks.text().strip() else None,
            counters=tuple(field.text() for field in self._counters),
        )

    def _unbooked(self) -> Entry | None:
        amount, lender = self._float.cents(), self._lender.value()
        if not amount or lender == _IN_THE_BOOKS:
            return None
        return counting.float_from(lender or None, amount, self._day.day())

    def _follow(self, _: object = None) -> None:
        desk = self._desk
        try:
            count = counting.as_expected(
                desk.club, self._count(), self._handed.isChecked(), self._unbooked()
            )
        except Refusal:
            self._verdict.clear()
            return
        is_typed = bool(self._counted.text().strip())
        self._should.setText(desk.money(count.expected))
        self._verdict.setText(f"{verdict(desk, count.over)}." * is_typed)
        self._lender.setEnabled(bool(count.kept_as_float))
        checks = f"The books have {desk.money(count.checks_expected)} to deposit."
        self._about_checks.setText(
            checks
            if count.checks is None
            else f"{checks} {verdict(desk, count.checks - count.checks_expected)}."
        )
        self.confirm.set_label(
            "Record the difference" if count.over and is_typed else "Keep the count"
        )

    def _record(self) -> None:
        if not self._counted.text().strip():
            raise Refusal("Type what is in the box, or 0 if it is empty.")
        desk, facts = self._desk, (self._handed.isChecked(), self._unbooked())
        expected = counting.as_expected(desk.club, self._count(), *facts).expected
        if expected < 0 and not self._is_warned:
            self._is_warned = True
            raise Refusal(
                f"The books are {desk.money(-expected)} below zero, so someone may have paid that "
                "herself. To have it owed to her, cancel and press “Someone's pocket” under Money. "
                "To give it to the club, press the button again."
            )
        count = desk.attempt(counting.keep_count, self._count(), *facts)
        offer = ("Save a sheet to sign", partial(save_sheet, desk, count))
        desk.say(
            f"The count is kept: {verdict(desk, count.over).lower()}.",
            "info" if count.over else "good",
            [offer],
        )
