"""The Print page: a sheet on the left, and what it will look like on the right."""

import sys
from dataclasses import replace

from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtGui import QColor, QPageSize, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.fundraiser.tickets import MOST_LANES
from bunco_desk.domain.model.night import MAX_PLAYERS
from bunco_desk.exchange.files import replacing
from bunco_desk.printing import output
from bunco_desk.printing.canvas import PAPER, Canvas
from bunco_desk.printing.catalogue import KINDS, PAPERS, SHEETS
from bunco_desk.printing.job import Job, make_job
from bunco_desk.printing.pages import Page as PrintedPage
from bunco_desk.printing.themes import CLASSIC, all_themes
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui import exporting
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import words
from bunco_desk.ui.kit.controls import Button, check_box, label, title_bar
from bunco_desk.ui.kit.fields import Choice, NumberField
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row, scrolled, sized
from bunco_desk.ui.kit.look import look
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.places import PrintPlace


class Preview(QWidget):
    """Painted by the same code as the paper."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[PrintedPage, Job] | None = None
        sized(self, least=(220, 260))
        self.setAccessibleName("Preview")

    def show_page(self, page: PrintedPage, job: Job) -> None:
        self._shown = page, job
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        page, job = self._shown
        wide, high = PAPERS[job.paper]
        scale = min((self.width() - 2) / wide, (self.height() - 2) / high)
        with QPainter(self) as painter:
            painter.translate((self.width() - wide * scale) // 2, 0)
            painter.setPen(QColor(look.colours.edge))
            painter.setBrush(QColor(PAPER))
            painter.drawRect(QRectF(0, 0, wide * scale, high * scale))
            page(Canvas(painter, scale, job.theme, job.saves_ink))


class PrintPage(Page):
    job: Job

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._pages: list[PrintedPage] = []
        self._at = 0
        self._sheets = Rows("Sheets", height=34)
        self._sheets.keeps_selection = True
        self._sheets.horizontalHeader().hide()
        self._offer_sheets(for_cause=False)
        sized(self._sheets, 204)
        self._sheets.moved.connect(self._choose_sheet)
        self._club_theme = CLASSIC
        self._night: Choice[int | None] = Choice("Night", chosen=lambda _: self.refresh())
        self._theme = Choice(
            "Theme",
            ((key, t.label) for key, t in all_themes().items()),
            CLASSIC,
            self._choose_theme,
        )
        paper = local.paper()
        self._paper = Choice("Paper", [("letter", "US Letter"), ("a4", "A4")], paper, self._lay_out)
        self._ink = check_box("Save ink", toggled=self._lay_out)
        self._named = check_box("Names on the cards", True, self._lay_out)
        self._photo = check_box("Cards to read from a photo", toggled=self._lay_out)
        self._private = check_box("With home addresses", toggled=self._lay_out)
        self._headcount = NumberField("Players", 2, MAX_PLAYERS, 12)
        self._headcount.valueChanged.connect(self._start_over)
        lanes = [(0, "As many as it needs"), *((n, str(n)) for n in range(1, MOST_LANES + 1))]
        self._lanes = Choice("Lanes", lanes, 0, lambda _: self._start_over())
        self._lane_field = panel(column(label("Lanes", "quiet"), self._lanes, gap=2))
        self._copies = NumberField("Copies", 1, MAX_PLAYERS, 1)
        self.preview, self._where = Preview(), label(kind="quiet")
        self._back = Button("Page before", lambda: self._turn(-1), "square", "chevron-left")
        self._on = Button("Next page", lambda: self._turn(1), "square", "chevron-right")
        named = (
            column(label(f.accessibleName(), "quiet"), f, gap=2)
            for f in (self._night, self._theme, self._paper, self._headcount, self._copies)
        )
        night, theme, size, players, copies = named
        self._players = panel(players)
        numbers = self._players, copies
        rarer = self._lane_field, self._named, self._photo, self._private, self._ink
        choices = panel(column(night, theme, size, row(*numbers), *rarer, STRETCH))
        sized(choices, least=(200, 0))  # whatever the longest night's name asks for
        options = scrolled(choices)
        sized(options, 250)
        middle = column(
            (self.preview, 1), row(STRETCH, self._back, self._where, self._on, STRETCH), gap=6
        )
        actions = [
            Button("Save as PDF", self._save, icon_name="download"),
            Button("Print…", self._print, "primary", "printer"),
        ]
        body = row(self._sheets, (middle, 1), options, gap=16)
        self.setLayout(column(title_bar("Print", [], actions), (body, 1), gap=12, margin=(24, 16)))

    def enter(self, showing: object = None) -> None:
        """`showing` may be a night's id or a `PrintPlace`. Otherwise it is the next night."""
        if isinstance(showing, PrintPlace):
            self.enter(showing.night)
            self._sheets.go_to(showing.sheet)
            return
        ahead = [night.id for night in planning.upcoming(self.desk.club)]
        chosen = showing if isinstance(showing, int) else next(iter(ahead), None)
        self._night.offer([(chosen, "")])
        self.refresh()

    def _offer_sheets(self, for_cause: bool) -> None:
        keys, chosen = [k for k in SHEETS if for_cause or not KINDS[k].for_cause], self._sheets.key
        with QSignalBlocker(self._sheets):
            self._sheets.fill([words("Sheet", 170)], keys, lambda key: [SHEETS[key]])
            self._sheets.go_to(chosen if chosen in keys else "kit")

    def take_focus(self) -> None:
        self._sheets.setFocus()

    def refresh(self) -> None:
        club = self.desk.club
        options: list[tuple[int | None, str]] = [(None, "No night: blank sheets")]
        options += [
            (n.id, f"{local.short_date(n.date)} {n.title}")
            for n in reversed(nights.all_nights(club))
        ]
        self._night.offer(options, self._night.value())
        night = self._night.value()
        self._base = make_job(
            club, nights.night_of(club, night) if night else None, with_report=False
        )
        self._offer_sheets(bool(self._base.night and self._base.night.kind == "fundraiser"))
        self._offer_theme()
        self._headcount.setValue(self._base.headcount)
        self._start_over()

    def _choose_sheet(self) -> None:
        self._private.setChecked(False)  # she asked for them on the other sheet
        self._offer_theme()
        self._start_over()

    def _offer_theme(self) -> None:
        is_nights = self._night.value() and not KINDS[self._sheets.key].of_club
        self._theme.select(self._base.theme.key if is_nights else self._club_theme)

    def _choose_theme(self, key: str) -> None:
        night = self._night.value()
        if not night or KINDS[self._sheets.key].of_club:
            self._club_theme = key
        else:
            self.desk.do(nights.set_theme, night, key)
        self._lay_out()

    def _start_over(self) -> None:
        self._at = 0
        self._lay_out()
        self._copies.setValue(output.copies_of(self._sheets.key, self.job))

    def _lay_out(self, _: object = None) -> None:
        if self._sheets.key == "treasurer" and not self._base.report.lines:
            self._base = make_job(self.desk.club, self._base.night)
        self.job = replace(
            self._base,
            theme=all_themes()[self._theme.value()],
            paper=self._paper.value(),
            saves_ink=self._ink.isChecked(),
            named_cards=self._named.isChecked(),
            headcount=self._headcount.value(),
            money=self.desk.money,
            spell=local.short_date,
            lanes=self._lanes.value(),
            private=self._private.isChecked(),
            photo_cards=self._photo.isChecked(),
        )
        options = KINDS[self._sheets.key].options
        self._private.setVisible("private" in options)
        self._private.setText("Addresses" + " and birthdays" * (self._sheets.key == "phone-list"))
        self._photo.setVisible("photo_cards" in options)
        self._players.setVisible(not KINDS[self._sheets.key].of_club)
        self._lane_field.setVisible("lanes" in options)
        self._named.setVisible(bool(self.job.players) and "named_cards" in options)
        self._pages = output.pages_of(self._sheets.key, self.job)
        self._turn(0)

    def _turn(self, by: int) -> None:
        self._at = max(0, min(self._at + by, len(self._pages) - 1))
        self.preview.show_page(self._pages[self._at], self.job)
        self._where.setText(f"Page {self._at + 1} of {len(self._pages)}")

    def _save(self) -> None:
        sheet, job, copies = self._sheets.key, self.job, self._copies.number()
        name = f"{job.night.date if job.night else ''} {sheet}" + " (private)" * job.private
        target = exporting.beside_club(self.desk, name, ".pdf")

        def write(_: ClubFile) -> None:
            with replacing(target) as draft:
                draft.write_bytes(output.pdf_of(sheet, job, copies))

        exporting.save(self.desk, target, write)

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        # Linux's dialog can print to a file. The others would silently not open.
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            self.desk.say("This computer has no printer set up. Save as PDF instead.", "warn")
            return
        printer.setPageSize(QPageSize(output.PAGE_SIZES[self.job.paper]))
        printer.setFullPage(True)
        printer.setDocName(SHEETS[self._sheets.key])
        pages, job = self._pages * self._copies.number(), self.job
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(pages))
        if dialog.exec():
            chosen = pages[max(0, printer.fromPage() - 1) : printer.toPage() or None]
            self.desk.work(
                "Printing…",
                lambda _: output.print_pages(printer, chosen, job),
                lambda _: self.desk.say("Sent to the printer."),
            )
