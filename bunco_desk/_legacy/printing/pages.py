"""These are the headings and tables as they were released, taking a `Job` for the stationery."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from bunco_desk._legacy.printing.job import Job, stationery_of
from bunco_desk.printing import layout
from bunco_desk.printing import tables as present_tables
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.document import Page
from bunco_desk.printing.layout import FOOT as FOOT
from bunco_desk.printing.layout import HEADING as HEADING
from bunco_desk.printing.layout import MARGIN as MARGIN
from bunco_desk.printing.tables import TICK_BOX as TICK_BOX
from bunco_desk.printing.tables import TICKED as TICKED
from bunco_desk.printing.tables import Column as Column
from bunco_desk.printing.tables import Row as Row
from bunco_desk.printing.tables import Table
from bunco_desk.printing.tables import draw_table as draw_table
from bunco_desk.printing.tables import number as number


def body_of(job: Job) -> QRectF:
    return layout.body_of(stationery_of(job))


def page_edge(job: Job) -> QRectF:
    return layout.page_edge(stationery_of(job))


def heading(canvas: Canvas, job: Job, title: str, subtitle: str = "") -> QRectF:
    return layout.heading(canvas, stationery_of(job), title, subtitle)


def plain_heading(canvas: Canvas, job: Job, title: str, subtitle: str) -> None:
    layout.plain_heading(canvas, stationery_of(job), title, subtitle)


def table_pages(
    job: Job,
    title: str,
    tables: Sequence[Table],
    subtitle: str = "",
    signers: Sequence[tuple[str, str]] = (),
) -> list[Page]:
    return present_tables.table_pages(
        stationery_of(job), title, tables, subtitle, signers, squeezes=False
    )


def rows_that_fit(job: Job, height: float) -> int:
    return int((body_of(job).height() - FOOT) / height) - 1
