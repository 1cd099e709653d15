"""The secretary counts the cash box here, and sees how it compares with the books."""

from dataclasses import replace
from datetime import date
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.cash import COINS, NOTES, Count, worth
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import accounts
from bunco_desk.services.bookkeeping.count_offers import explained_part
from bunco_desk.services.night import nights
from bunco_desk.services.reporting import counting
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, check_box, label
from bunco_desk.ui.kit.date_field import DateField
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.fields import Choice, MoneyField, figure_field, text_field
from bunco_desk.ui.kit.fold import labelled
from bunco_desk.ui.kit.layout import STRETCH, row, sized
from bunco_desk.ui.kit.notices import Offer
from bunco_desk.ui.kit.paint import RIGHT
from bunco_desk.ui.money.floats import put_float_back
from bunco_desk.ui.money.forms import MovementForm

# Where a float came from, if nobody lent it. A lender is known by a person's id, which is above 0.
_FROM_THE_BANK = -2
_IN_THE_BOOKS = -1
_FROM_BEFORE = 0
_MOST_DIGITS = 5
_PIECES_ACROSS = 5


def verdict(desk: Desk, over: Cents) -> str:
    """Say how a count came out. `over` is below zero when it is short."""
    if not over:
        return "Right to the cent"
    return f"{desk.money(abs(over))} {'over' if over > 0 else 'short'}"


def save_sheet(desk: Desk, count: Count) -> None:
    """Save the sheet that the counters of the cash box sign."""
    from bunco_desk.printing.sheets.money import CashCountSheet

    night = nights.night_of(desk.club, count.night) if count.night else None
    name = f"cash count {count.id} of {count.date}"
    sheet = CashCountSheet(count, explained_part(desk.club, count))
    exporting.save_pdf(desk, sheet, name, exporting.local_stationery(desk, night))


class CashCount(Form):
    """This form counts all that is in the cash box.

    If `night` is a fundraiser, it bears any difference from the books.
    """

    def __init__(self, parent: QWidget, desk: Desk, night: Night | None = None) -> None:
        is_fundraiser = night is not None and night.kind == "fundraiser"
        is_plain = not (is_fundraiser or accounts.uses_accounts(desk.club))
        intro = "Count every note and coin" + ("." if is_plain else ", with any float.")
        super().__init__(parent, "Count the cash box", intro, 640)
        self._desk = desk
        currency = desk.details.currency
        self._below_zero: Cents = 0
        self._blank_count = Count(date.today(), 0, night=night.id if night else None)
        self._counted = MoneyField("In the box now", currency)
        self._drawn = counting.float_in_box(desk.club)
        self._float = MoneyField("The float", currency, self._drawn or None)
        self._checks = MoneyField("Checks", currency)
        self._expected = label(kind="strong")
        self._verdict = label(kind="heading", wrap=True)
        in_envelopes = counting.envelopes_not_booked(desk.club)
        self._envelopes_out = check_box(
            f"The envelopes, {desk.money(in_envelopes)}, are out of the box already",
            toggled=self._show_verdict,
        )
        sources: list[tuple[PersonId, str]] = [
            (_IN_THE_BOOKS, "It is in the books already"),
            (_FROM_THE_BANK, "It was taken out of the bank"),
            (_FROM_BEFORE, "The club had it before Bunco Desk"),
            *((person.id, f"{person.name} lent it") for person in desk.active()),
        ]
        self._lender = Choice("It came from", sources, chosen=self._show_verdict)
        self._counters = [text_field(name, hint="Optional") for name in ("Counted by", "And by")]
        self._pocket = Button("Someone's pocket…", self._record_loan, "link")
        self.add("There should be", row(self._expected, self._pocket, STRETCH))
        if (
            night
            and night.kind == "fundraiser"
            and (was := counting.cash_from_before(desk.club, night))
        ):
            earlier = f"Before the day of the event, the box had {desk.money(was)} already."
            self.add("", label(earlier, "quiet", wrap=True))
        if in_envelopes:
            self.add("", self._envelopes_out)
        self.add("In the box now", row(self._counted, (self._verdict, 1), gap=16))
        self.add_fold("Count it by notes and coins", self._pieces_grid())
        checks_expected = counting.checks_expected(desk.club)
        self._day = DateField("Counted on", date.today())
        self._about_checks = label(kind="quiet", wrap=True)
        folded_lines = labelled()
        for name, line in (
            ("The float", row(self._float, (self._lender, 1))),
            ("Checks", row(self._checks, (self._about_checks, 1))),
            ("Counted by", row(self._counters[0], label("and"), self._counters[1])),
            ("Counted on", row(self._day)),
        ):
            folded_lines.addRow(label(name), line)
        rarer = self.add_fold(
            "Float, checks, counters and date", folded_lines, is_fundraiser or bool(checks_expected)
        )
        if is_plain:
            rarer.shorten_title("More")
        for field in (self._float, self._counted, self._checks, self._day):
            field.textChanged.connect(self._show_verdict)
        self._show_verdict()
        self.run("Keep the count", self._record, self._counted)

    def _pieces_grid(self) -> QGridLayout:
        grid = QGridLayout()
        self._piece_fields = {}
        for place, value in enumerate((*NOTES, *COINS)):
            name = self._desk.money(value)
            field = self._piece_fields[value] = sized(figure_field(f"How many {name}", "0"), 56)
            field.textChanged.connect(self._add_up)
            line, across = divmod(place, _PIECES_ACROSS)
            grid.addWidget(label(name), line, 2 * across, RIGHT)
            grid.addWidget(field, line, 2 * across + 1)
        return grid

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Among the notes and coins, Enter goes on to the next, so half a count is not kept."""
        stops: list[QWidget] = [*self._piece_fields.values(), self.confirm]
        following = next((after for field, after in pairwise(stops) if field.hasFocus()), None)
        if following and event.key() in ENTER_KEYS:
            following.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def _typed_pieces(self) -> dict[Cents, int]:
        """Return how many were typed of each note and coin, by its value."""
        pieces = {}
        for value, field in self._piece_fields.items():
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
        if pieces:
            self._counted.set_cents(worth(pieces))
        else:
            self._counted.clear()

    def _typed_count(self) -> Count:
        return replace(
            self._blank_count,
            date=self._day.day(),
            counted=self._counted.cents(),
            pieces=tuple(self._typed_pieces().items()),
            kept_as_float=self._float.cents(),
            checks=self._checks.cents() if self._checks.text().strip() else None,
            counters=tuple(field.text() for field in self._counters),
        )

    def _unbooked_float(self) -> Entry | None:
        """Return the entry that would record the float, if the books do not have it yet."""
        amount = self._float.cents()
        lender = self._lender.value()
        if not amount or lender == _IN_THE_BOOKS:
            return None
        if lender == _FROM_THE_BANK:
            return counting.float_from_bank(amount, self._day.day())
        return counting.float_from(lender or None, amount, self._day.day())

    def _show_verdict(self, _: object = None) -> None:
        desk = self._desk
        try:
            count = counting.as_expected(
                desk.club,
                self._typed_count(),
                self._envelopes_out.isChecked(),
                self._unbooked_float(),
            )
        except Refusal:
            self._verdict.clear()
            return
        is_typed = bool(self._counted.text().strip())
        self._below_zero = max(0, -count.expected)
        self._pocket.setVisible(bool(self._below_zero))
        self._expected.setText(desk.money(count.expected))
        self._verdict.setText(f"{verdict(desk, count.over)}." if is_typed else "")
        self._lender.setEnabled(bool(count.kept_as_float))
        about_checks = f"The books have {desk.money(count.checks_expected)} to deposit."
        if count.checks is not None:
            about_checks += f" {verdict(desk, count.checks - count.checks_expected)}."
        self._about_checks.setText(about_checks)
        self.confirm.set_label(
            "Record the difference" if count.over and is_typed else "Keep the count"
        )

    def _record_loan(self) -> None:
        """Ask who paid what the box is below zero by, and then compare the count again."""
        loan = Entry("lent", self._day.day(), self._below_zero)
        MovementForm(self, self._desk, loan).accepted.connect(self._show_verdict)

    def _doubt_about_second_float(self, unbooked: Entry | None) -> str:
        if not (unbooked and self._drawn):
            return ""
        return f"The books already have a {self._desk.money(self._drawn)} float from the bank."

    def _record(self) -> None:
        if not self._counted.text().strip():
            raise Refusal("Type what is in the box, or 0 if it is empty.")
        desk = self._desk
        envelopes_out = self._envelopes_out.isChecked()
        unbooked = self._unbooked_float()
        typed = self._typed_count()
        expected = counting.as_expected(desk.club, typed, envelopes_out, unbooked).expected
        doubt = (
            f"The books are {desk.money(-expected)} below zero, so someone may have paid that "
            "personally. To have the club owe it back, cancel and press “Someone's pocket”."
        )
        verb = "Give it to the club"
        if expected >= 0:
            doubt, verb = self._doubt_about_second_float(unbooked), "It is another float"
        with desk.doubting(doubt, verb=verb):
            count = desk.attempt(counting.keep_count, typed, envelopes_out, unbooked)
        offers: list[Offer] = [("Save a sheet to sign", partial(save_sheet, desk, count))]
        if count.kept_as_float and (drawn := counting.float_in_box(desk.club)):
            put_back = partial(put_float_back, self.parentWidget() or self, desk, drawn)
            offers.append(("Put the float back in the bank", put_back))
        desk.say(
            f"The count is kept: {verdict(desk, count.over).lower()}.",
            "info" if count.over else "good",
            offers,
        )
