"""A sheet's pages, and putting them on a printer or in a PDF."""

import sys
from collections.abc import Sequence
from importlib import import_module

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from bunco_desk import APP_NAME
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.catalogue import KINDS, PAPERS, SHEETS
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import Page

_ADVICE = "Check the printer, or save a PDF instead."
PAGE_SIZES = {"letter": QPageSize.PageSizeId.Letter, "a4": QPageSize.PageSizeId.A4}


def pages_of(sheet: str, job: Job) -> list[Page]:
    module, function = KINDS[sheet].maker.split(".")
    pages: list[Page] = getattr(import_module(f"{__package__}.{module}"), function)(job)
    return pages


def copies_of(sheet: str, job: Job) -> int:
    """How many a night needs. Every other sheet already has a page for each table or player."""
    return job.tables if sheet == "rules" else 1


def print_pages(device: QPagedPaintDevice, pages: Sequence[Page], job: Job) -> None:
    """If the device's paper is not the job's, each page is scaled to fit it."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal(f"The printer did not answer. {_ADVICE}")
    try:
        wide, high = PAPERS[job.paper]
        canvas = Canvas(
            painter, min(device.width() / wide, device.height() / high), job.theme, job.saves_ink
        )
        for number, page in enumerate(pages):
            if number and not device.newPage():
                raise Refusal(f"Printing stopped at page {number + 1}. {_ADVICE}")
            page(canvas)
    finally:
        has_ended = painter.end()
    state = getattr(device, "printerState", None)  # a PDF has none
    if not has_ended or (state and state().name in ("Error", "Aborted")):
        raise Refusal(f"The printer did not take the pages. {_ADVICE}")


def pdf_of(sheet: str, job: Job, copies: int = 1) -> bytes:
    if QApplication.instance() is None:  # fonts need an application, though not a screen
        QApplication([APP_NAME, *["-platform", "offscreen"] * (sys.platform == "linux")])
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setPageSize(QPageSize(PAGE_SIZES[job.paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(f"{SHEETS[sheet]}: {job.occasion}")
    writer.setCreator(APP_NAME)
    print_pages(writer, pages_of(sheet, job) * copies, job)
    return bytes(content.data().data())
