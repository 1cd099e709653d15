"""These functions put a document's pages on a printer or in a PDF."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from bunco_desk import APP_NAME
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.printing.canvas import Canvas, start_qt
from bunco_desk.printing.catalogue import PAPERS, sheet_of
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.stationery import Stationery

_ADVICE = "Check the printer, or save a PDF instead."
PAGE_SIZES = {"letter": QPageSize.PageSizeId.Letter, "a4": QPageSize.PageSizeId.A4}


def paint_pages(device: QPagedPaintDevice, pages: Sequence[Page], stationery: Stationery) -> None:
    """Paint pages on a printer or a PDF. If its paper is another size, they are scaled to fit."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal(f"The printer did not answer. {_ADVICE}")
    try:
        wide, high = PAPERS[stationery.paper]
        scale = min(device.width() / wide, device.height() / high)
        canvas = Canvas(painter, scale, stationery.theme, stationery.saves_ink)
        for number, page in enumerate(pages):
            if number and not device.newPage():
                raise Refusal(f"Printing stopped at page {number + 1}. {_ADVICE}")
            page(canvas)
    finally:
        has_ended = painter.end()
    state = getattr(device, "printerState", None)  # a PDF has none
    if not has_ended or (state and state().name in ("Error", "Aborted")):
        raise Refusal(f"The printer did not take the pages. {_ADVICE}")


def document_pdf(document: Document, stationery: Stationery, copies: int = 1) -> bytes:
    """Return a PDF of the document, titled with its label in the catalogue."""
    document.check_complete()
    return pages_pdf(document.pages(stationery) * copies, stationery, sheet_of(document).label)


def pages_pdf(pages: Sequence[Page], stationery: Stationery, label: str) -> bytes:
    """Return a PDF of any pages, titled with the label and the occasion."""
    start_qt()
    content = QBuffer()
    content.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setPageSize(QPageSize(PAGE_SIZES[stationery.paper]))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(f"{label}: {stationery.occasion}")
    writer.setCreator(APP_NAME)
    paint_pages(writer, pages, stationery)
    return bytes(content.data().data())
