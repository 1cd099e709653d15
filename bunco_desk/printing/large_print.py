"""A sheet in large print has no type under 16 points, and a layout that leaves room for that."""

from collections.abc import Sequence
from functools import partial

from bunco_desk.printing.canvas import LARGE_TYPE, Canvas
from bunco_desk.printing.document import Page


def in_large_print(pages: Sequence[Page]) -> list[Page]:
    """Return the pages with all of their small type raised, prompts and page numbers included."""
    return [partial(_draw, page) for page in pages]


def _draw(page: Page, canvas: Canvas) -> None:
    usual, canvas.least_size = canvas.least_size, LARGE_TYPE
    page(canvas)
    canvas.least_size = usual
