"""The Print page lists the sheets, shows the chosen one as it will print, and has its options."""

import sys
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import Any

from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtGui import QColor, QPageSize, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from bunco_desk.domain.model.night import MAX_PLAYERS, Night
from bunco_desk.printing import output
from bunco_desk.printing.canvas import PAPER, Canvas
from bunco_desk.printing.catalogue import CATALOGUE, PAPERS, Sheet
from bunco_desk.printing.document import Document
from bunco_desk.printing.document import Page as PrintedPage
from bunco_desk.printing.gathering import Gathering, read_gathering
from bunco_desk.printing.sheets.letters import ThankYouLetters
from bunco_desk.printing.stationery import Stationery
from bunco_desk.printing.themes import CLASSIC, all_themes, theme_of
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import words
from bunco_desk.ui.kit.click_guard import counts_each_click
from bunco_desk.ui.kit.controls import Button, Line, check_box, label, title_bar
from bunco_desk.ui.kit.fields import Choice, NumberField
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row, scrolled, sized
from bunco_desk.ui.kit.look import look
from bunco_desk.ui.kit.paint import CENTRE
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.money.worth_form import worth_form
from bunco_desk.ui.places import PrintPlace
from bunco_desk.ui.print_options import OptionFields


class Preview(QWidget):
    """The preview is painted by the same code as the paper."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[PrintedPage, Stationery] | None = None
        sized(self, least=(110, 130))
        self.setAccessibleName("Preview")

    def show_page(self, page: PrintedPage, job: Stationery) -> None:
        """Show a page in the paper, theme and ink of `job`, which may also be a released `Job`."""
        self._shown = page, job
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        page, stationery = self._shown
        wide, high = PAPERS[stationery.paper]
        scale = min((self.width() - 2) / wide, (self.height() - 2) / high)
        with QPainter(self) as painter:
            painter.translate((self.width() - wide * scale) // 2, 0)
            painter.setPen(QColor(look.colours.edge))
            painter.setBrush(QColor(PAPER))
            painter.drawRect(QRectF(0, 0, wide * scale, high * scale))
            page(Canvas(painter, scale, stationery.theme, stationery.saves_ink))


def _labelled(field: QWidget) -> QBoxLayout:
    return column(label(field.accessibleName(), "quiet"), field, gap=2)


class PrintPage(Page):
    """The page reads a document when its sheet or an option changes. The rest only redraws it."""

    document: Document
    stationery: Stationery
    _gathering: Gathering

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._pages: list[PrintedPage] = []
        self._page_index = 0
        self._is_night_chosen = False  # until it is, the night follows the sheet
        self._club_theme = CLASSIC
        self._sheets = Rows("Sheets", height=34)
        self._sheets.keeps_selection = True
        self._sheets.horizontalHeader().hide()
        self._offer_sheets(None)
        sized(self._sheets, 196)
        self._sheets.moved.connect(self._choose_sheet)
        settings = self._build_settings()
        self.preview = Preview()
        self._page_number = sized(Line(kind="quiet"), least=(36, 0), most=(130, 0))
        self._page_number.setAlignment(CENTRE)
        before = Button("Page before", lambda: self._turn(-1), "square", "chevron-left")
        after = Button("Next page", lambda: self._turn(1), "square", "chevron-right")
        counts_each_click(before, after)
        turning = row(STRETCH, before, (self._page_number, 20), after, STRETCH, gap=4)
        middle = column((self.preview, 1), turning, gap=6)
        actions = [
            Button("Save as PDF", self._save, icon_name="download"),
            Button("Print…", self._print, "primary", "printer"),
        ]
        body = row(self._sheets, (middle, 1), settings, gap=8)
        self.setLayout(column(title_bar("Print", [], actions), (body, 1), gap=12, margin=(16, 16)))

    def _build_settings(self) -> QWidget:
        self._night: Choice[int | None] = Choice("Night", chosen=self._choose_night)
        themes = ((key, theme.label) for key, theme in all_themes().items())
        self._theme = Choice("Theme", themes, CLASSIC, self._choose_theme)
        papers = [("letter", "US Letter"), ("a4", "A4")]
        self._paper = Choice("Paper", papers, local.paper(), lambda _: self._lay_out())
        self._ink = check_box("Save ink", toggled=lambda _: self._lay_out())
        self._options = OptionFields(ticked=self._read_sheet, picked=self._start_over)
        self._headcount = NumberField("Players", 2, MAX_PLAYERS, 12)
        self._headcount.valueChanged.connect(self._start_over)
        self._headcount_panel = panel(_labelled(self._headcount))
        self._copies = NumberField("Copies", 1, MAX_PLAYERS, 1)
        self._night_panel = panel(column(_labelled(self._night), _labelled(self._theme)))
        leading = self._options.leading
        fields = column(
            *leading,
            self._night_panel,
            _labelled(self._paper),
            row(self._headcount_panel, _labelled(self._copies)),
            self._ink,
            *(widget for widget in self._options.widgets if widget not in leading),
            STRETCH,
        )
        narrow = sized(panel(fields), least=(200, 0))  # whatever the longest night's name asks for
        return sized(scrolled(narrow), 268)

    @property
    def _sheet(self) -> Sheet:
        return CATALOGUE[self._sheets.key]

    @property
    def job(self) -> Any:
        """Return what the page shows as a released `Job`. Only outside programs ask for this."""
        released = import_module("bunco_desk.printing.job")  # the table of old names finds it
        night, choices = self._gathering.night, self._choices()
        return released.job_as_shown(self.desk.club, night, self.document, self.stationery, choices)

    def enter(self, showing: object = None) -> None:
        """Show the night whose id is `showing`, or a `PrintPlace`, or else the next night."""
        if isinstance(showing, PrintPlace):
            self.enter(showing.night)
            self._sheets.go_to(showing.sheet)
            self._options.select(self._sheet.options, dict(showing.choices))
            self._start_over()
            return
        for sheet in CATALOGUE.values():
            if sheet.subjects:  # there may be a later one by now
                self._options.forget(sheet)
        self._is_night_chosen = isinstance(showing, int)
        self._night.offer([(showing if isinstance(showing, int) else self._usual_night(), "")])
        self.refresh()

    def _usual_night(self) -> int | None:
        """Return the next night or, for a sheet that looks back, the last that was played."""
        club = self.desk.club
        ahead = next((night.id for night in planning.upcoming(club)), None)
        if not self._sheet.looks_back or (ahead and nights.night_of(club, ahead).rounds):
            return ahead
        return next((n.id for n in reversed(nights.all_nights(club)) if n.finished), ahead)

    def _choose_night(self, _: object) -> None:
        self._is_night_chosen = True
        self.refresh()

    def take_focus(self) -> None:
        self._sheets.setFocus()

    def refresh(self) -> None:
        club = self.desk.club
        self._offer_nights()
        night_id = self._night.value()
        night = nights.night_of(club, night_id) if night_id else None
        self._gathering = read_gathering(club, night)
        self._offer_sheets(night)
        with QSignalBlocker(self._headcount):
            self._headcount.setValue(self._gathering.headcount)
        self._show_sheet()

    def _offer_nights(self) -> None:
        offered: list[tuple[int | None, str]] = [(None, "No night: blank sheets")]
        for night in reversed(nights.all_nights(self.desk.club)):
            offered.append((night.id, f"{local.short_date(night.date)} {night.title}"))
        self._night.offer(offered, self._night.value())

    def _offer_sheets(self, night: Night | None) -> None:
        keys = [key for key, sheet in CATALOGUE.items() if sheet.is_offered(self.desk.club, night)]
        chosen = self._sheets.key
        labels = {key: CATALOGUE[key].label for key in keys}
        if self.desk.details.drop_in:
            labels["hosts"] = "Schedule"
        with QSignalBlocker(self._sheets):
            self._sheets.fill([words("Sheet", 170)], keys, lambda key: [labels[key]])
            self._sheets.go_to(chosen if chosen in keys else "kit")

    def _choose_sheet(self) -> None:
        self._options.clear_private()  # addresses were asked for on the other sheet only
        shown = self._night.value()
        usual = shown if self._is_night_chosen or self._sheet.for_cause else self._usual_night()
        if usual == shown:
            self._show_sheet()
        else:
            self._night.select(usual)
            self.refresh()

    def _show_sheet(self) -> None:
        """Bring the settings into line with the chosen sheet, and show its first page."""
        sheet, night = self._sheet, self._gathering.night
        self._theme.select(theme_of(night).key if night and not sheet.of_club else self._club_theme)
        self._night_panel.setVisible(sheet.subjects is None)  # its own drop-down says which
        self._headcount_panel.setVisible(sheet.takes("headcount"))
        self._options.show_for(sheet, self.desk.club, has_players=bool(self._gathering.players))
        self._start_over()

    def _choose_theme(self, key: str) -> None:
        night_id = self._night.value()
        if night_id and not self._sheet.of_club:
            self.desk.do(nights.set_theme, night_id, key)
        else:
            self._club_theme = key
        self._lay_out()

    def _start_over(self) -> None:
        self._page_index = 0
        self._read_sheet()
        self._copies.setValue(self.document.usual_copies)

    def _choices(self) -> dict[str, object]:
        return {"headcount": self._headcount.value(), **self._options.choices(self._sheet.options)}

    def _read_sheet(self) -> None:
        self.document = self._sheet.read(self.desk.club, self._gathering.night, self._choices())
        self._lay_out()

    def _lay_out(self) -> None:
        self.stationery = replace(
            exporting.local_stationery(self.desk, self._gathering.night),
            theme=all_themes()[self._theme.value()],
            paper=self._paper.value(),
            saves_ink=self._ink.isChecked(),
        )
        self._pages = self.document.pages(self.stationery)
        self._turn(0)

    def _turn(self, by: int) -> None:
        self._page_index = max(0, min(self._page_index + by, len(self._pages) - 1))
        self.preview.show_page(self._pages[self._page_index], self.stationery)
        place, pages = self._page_index + 1, len(self._pages)
        self._page_number.show_longest(f"Page {place} of {pages}", f"{place}/{pages}")

    def _asks_for_worths(self, then: Callable[[], None]) -> bool:
        """Ask for any worth that the letters lack, and return whether `then` waits for that."""
        letters = self.document
        if not (isinstance(letters, ThankYouLetters) and letters.night and letters.unknown_worths):
            return False
        worth_form(self, self.desk, letters.night, letters.unknown_worths, then)
        return True

    def _save(self) -> None:
        if self._asks_for_worths(self._save):
            return
        copies = self._copies.number()
        name = f"{self.stationery.day or ''} {self._sheets.key}"
        if self.document.subject:
            name = f"{self._sheets.key} {self.document.subject}"
        if self._options.is_private:
            name += " (private)"
        exporting.save_pdf(self.desk, self.document, name, self.stationery, copies)

    def _print(self) -> None:
        if self._asks_for_worths(self._print):
            return
        self.document.check_complete()
        pages = self._pages * self._copies.number()
        print_pages(self, self.desk, pages, self._sheet.label, self.stationery)


def print_pages(
    parent: QWidget, desk: Desk, pages: list[PrintedPage], name: str, stationery: Stationery
) -> None:
    """Ask which printer to use, and send these pages to it."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # Linux's dialog can print to a file. The others would silently not open.
    if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
        desk.say("This computer has no printer set up. Save as PDF instead.", "warn")
        return
    printer.setPageSize(QPageSize(output.PAGE_SIZES[stationery.paper]))
    printer.setFullPage(True)
    printer.setDocName(name)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, len(pages))
    if dialog.exec():
        chosen = pages[max(0, printer.fromPage() - 1) : printer.toPage() or None]
        desk.work(
            "Printing…",
            lambda _: output.paint_pages(printer, chosen, stationery),
            lambda _: desk.say("Sent to the printer."),
        )
