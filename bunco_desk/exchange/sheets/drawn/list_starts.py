"""These rules say whether a cell is the first name of a list, and which way the list runs."""

from bunco_desk.exchange.sheets.drawn.canvas import (
    FIGURE_SORTS,
    HEADER_ROWS,
    SAMPLED,
    Canvas,
    any_figures,
    heads_names,
    is_header,
)
from bunco_desk.exchange.sheets.drawn.cell_sorts import (
    PRIZE_NAME,
    WHEN,
    could_be_a_name,
    sort_of,
    title_of,
)

_LONGEST_LOG = 300  # rows of hosts or winners


def is_a_surname(canvas: Canvas, row: int, column: int, header: int) -> bool:
    """Say whether a word like “Day” or “Low” is under “Last name”, and before a first name."""
    is_headed = title_of(canvas.text(header, column)) == "last"
    is_a_word = canvas.text(row, column).isalpha()
    return is_headed and is_a_word and could_be_a_name(canvas.text(row, column + 1))


def lists_no_players(canvas: Canvas, row: int, column: int) -> bool:
    """Say whether a name is in a column that is headed by Hostess, a prize or a word like Item."""
    above = (canvas.text(r, column) for r in range(row - 1, max(-1, row - _LONGEST_LOG), -1))
    heading = next((text for text in above if not could_be_a_name(text)), "")
    return title_of(heading) in ("hosts", "aside") or bool(PRIZE_NAME.match(heading))


def _next_filled(canvas: Canvas, row: int, column: int, reach: int) -> list[int]:
    """Return the filled columns to the right of a cell, within reach."""
    return canvas.filled(row, range(column + 1, column + 1 + reach))


def runs_across(canvas: Canvas, row: int, column: int) -> bool:
    """Say whether this is the first of a row of names that have figures under them."""
    beside = _next_filled(canvas, row, column, 6)
    if not beside or not could_be_a_name(canvas.text(row, beside[0])):
        return False
    texts = [canvas.text(row, c) for c in (column, *beside)]
    if sum(sort_of(text) == "name" for text in texts) <= sum(sort_of(t) in WHEN for t in texts):
        return False
    below = range(row + 1, row + 1 + SAMPLED)
    under = [r for r in below if canvas.sort(r, column) != "empty"]
    if under and not any(canvas.sort(r, column) in (*FIGURE_SORTS, "contact") for r in under[:2]):
        return False  # it is a list of its own, or the corner of a table
    margin = [canvas.sort(r, c) for r in below[:3] for c in range(max(0, column - 2), column)]
    is_labelled = any(sort in (*WHEN, "title") for sort in margin)
    listed = sum(canvas.sort(r, column - 1) == "name" for r in below)
    if len(set(texts)) == 1 or (not is_labelled and listed >= min(len(texts), 3)):
        return False  # these are the unknown titles of a list of names
    return any(any_figures(canvas, r, range(column, beside[-1] + 1)) for r in below[:4]) or (
        is_labelled and any(canvas.sort(r, column) == "contact" for r in below[:3])
    )


def _heading_over(canvas: Canvas, row: int, column: int, beside: range) -> str:
    """Return what stands over a cell, unless a header with an empty corner comes first."""
    for above in range(row - 1, row - 1 - HEADER_ROWS, -1):
        if canvas.sort(above, column) != "empty" or canvas.filled(above, beside):
            return canvas.text(above, column)
    return ""


def _beside(canvas: Canvas, row: int, column: int) -> range:
    """Return the few columns to the right of a cell, as far as an empty one."""
    stop = column + 2
    while stop < column + 8 and any(canvas.text(r, stop) for r in range(row - 1, row + 2)):
        stop += 1
    return range(column + 1, stop)


def starts_a_list(canvas: Canvas, row: int, column: int) -> bool:
    """Say whether a cell that reads like a name is a list's first, and no title or host."""
    beside = _beside(canvas, row, column)
    text, heading = canvas.text(row, column), _heading_over(canvas, row, column, beside)
    before = canvas.text(row, column - 1)
    if title_of(before) == "hosts" or PRIZE_NAME.match(before):
        return False
    if _is_in_a_header(canvas, row, column):
        return False
    if heading and not heads_names(heading) and _is_headed_elsewhere(canvas, row, beside):
        return False
    if canvas.sort(row + 1, column) == "number" or canvas.text(row + 1, column) == text:
        return heads_names(heading)
    if heads_names(heading):
        return not is_title_of_what_follows(canvas, row, column, beside)
    if title_of(heading) or PRIZE_NAME.match(heading) or sort_of(text) != "name":
        return False
    nearest = canvas.filled(row, beside)
    if _is_a_row_of_titles(canvas, row, beside):
        return False
    if nearest and canvas.sort(row, nearest[0]) in (*FIGURE_SORTS, "contact"):
        return True
    if is_title_of_what_follows(canvas, row, column, beside):
        return False
    if any_figures(canvas, row, beside) or is_header(canvas, row - 1, beside):
        return True
    if nearest and not any_figures(canvas, row, beside) and any_figures(canvas, row + 1, beside):
        return False  # these are titles that are not known
    return could_be_a_name(canvas.text(row + 1, column))


def _is_in_a_header(canvas: Canvas, row: int, column: int) -> bool:
    """Say whether “Name” stands earlier in a cell's row, with no empty column between."""
    for before in range(column - 1, -1, -1):
        if title_of(canvas.text(row, before)) == "names":
            return before < column - 1
        if not any(canvas.text(r, before) for r in range(row, row + HEADER_ROWS)):
            break
    return False


def _is_headed_elsewhere(canvas: Canvas, row: int, beside: range) -> bool:
    """Say whether the header over this row puts the names in a later column."""
    return any(title_of(canvas.text(row - 1, column)) in ("names", "last") for column in beside)


def _is_a_row_of_titles(canvas: Canvas, row: int, beside: range) -> bool:
    """Say whether a row has no figures, and a title or a date over a column that has some."""
    return (
        not any_figures(canvas, row, beside)
        and any(
            (canvas.sort(row, column) in (*WHEN, "part") or title_of(canvas.text(row, column)))
            and any(
                canvas.sort(r, column) in (*FIGURE_SORTS, "contact")
                for r in range(row + 1, row + 4)
            )
            and canvas.sort(row - 1, column) not in WHEN
            and title_of(canvas.text(row - 1, column)) not in ("birthday", "hosts", "status")
            for column in beside
        )
    ) or _has_several_titles(canvas, row, beside)


def _has_several_titles(canvas: Canvas, row: int, beside: range) -> bool:
    return sum(canvas.sort(row, column) == "title" for column in beside) > 1


def is_title_of_what_follows(canvas: Canvas, row: int, column: int, beside: range) -> bool:
    """Say whether a cell stands alone, with a header coming before any other name."""
    if canvas.filled(row, range(column + 1, column + 3)):
        return False
    for below in range(row + 1, row + 2 + HEADER_ROWS):
        text = canvas.text(below, column)
        if sort_of(text) == "section" or (could_be_a_name(text) and below > row + 1):
            return False
        if title_of(text) == "names" or is_header(canvas, below, beside[:3]):
            return not _continues_a_list(canvas, row, column)
        if canvas.filled(below, beside[:3]):
            return canvas.sort(below, beside[0]) == "name" and any_figures(
                canvas, below + 1, beside
            )
    return False


def _continues_a_list(canvas: Canvas, row: int, column: int) -> bool:
    above = canvas.text(row - 1, column)
    return heads_names(above) and title_of(above) == "names" and sort_of(above) != "section"
