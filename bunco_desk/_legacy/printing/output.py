"""These functions print a released sheet, by its key, from a `Job`."""

from collections.abc import Sequence
from importlib import import_module

from PySide6.QtGui import QPagedPaintDevice

from bunco_desk._legacy.printing.catalogue import KINDS, SHEETS
from bunco_desk._legacy.printing.job import Job, stationery_of
from bunco_desk.printing.document import Page
from bunco_desk.printing.output import pages_pdf, paint_pages


def pages_of(sheet: str, job: Job) -> list[Page]:
    module, function = KINDS[sheet].maker.split(".")
    pages: list[Page] = getattr(import_module(f"bunco_desk.printing.{module}"), function)(job)
    return pages


def copies_of(sheet: str, job: Job) -> int:
    return job.tables if sheet == "rules" else 1


def print_pages(device: QPagedPaintDevice, pages: Sequence[Page], job: Job) -> None:
    paint_pages(device, pages, stationery_of(job))


def pdf_of(sheet: str, job: Job, copies: int = 1) -> bytes:
    return pages_pdf(pages_of(sheet, job) * copies, stationery_of(job), SHEETS[sheet])
