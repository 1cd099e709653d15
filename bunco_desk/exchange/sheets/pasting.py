"""A block of totals that is pasted from a spreadsheet is read here."""

from collections.abc import Mapping, Sequence

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.names import name_key, short_names
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import FIGURES, Figure
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.columns import meaning_of
from bunco_desk.exchange.sheets.separated_text import split_text


def pasted_totals(
    text: str,
    players: Mapping[PersonId, str],
    rows_below: Sequence[PersonId],
    shown: Sequence[Figure],
    typed: Sequence[Figure],
) -> dict[tuple[PersonId, Figure], int | None]:
    """Return each pasted figure, by player and kind.

    Rows go by name if they start with one, and otherwise down from the current row. Columns go by
    their titles if the block has any. Otherwise they fill the columns `shown`, or those `typed`
    (which leave out the losses) if the block is exactly that wide.
    """
    rows = [[cell.strip() for cell in row] for row in split_text(text.rstrip("\r\n"))]
    titles = [meaning_of(cell) for cell in rows[0]] if rows else []
    has_header = any(title in FIGURES for title in titles)
    first_row = 1 if has_header else 0
    rows = [row for row in rows[first_row:] if not (row and values.is_summary(row[0]))]
    has_names = any(row and _is_a_name(row[0]) for row in rows)
    first_figure = 1 if has_names else 0
    width = max(map(len, rows), default=0) - first_figure
    columns: Sequence[str] = typed if width == len(typed) else shown
    if has_header:
        columns = titles[first_figure:]
    if width < 1:
        raise Refusal("There are no numbers to paste.")
    if width > len(columns) or (not has_names and len(rows) > len(rows_below)):
        raise Refusal(
            "The pasted block does not fit from this cell. Start further up or to the left."
        )
    by_name = {
        name_key(name): person
        for names in (short_names(players), players)
        for person, name in names.items()
    }
    totals: dict[tuple[PersonId, Figure], int | None] = {}
    for index, row in enumerate(rows):
        if not any(row):
            continue
        with at(f"Pasted row {first_row + index + 1}"):
            person = _player_named(row[0], by_name) if has_names else rows_below[index]
            cells = dict(zip(columns, row[first_figure:], strict=False))
            for figure in FIGURES:
                if cells.get(figure):
                    totals[person, figure] = values.read_count(cells[figure])
    return totals


def _is_a_name(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 1 and not values.is_nothing(cell)


def _player_named(cell: str, by_name: Mapping[str, PersonId]) -> PersonId:
    person = by_name.get(name_key(values.read_name(cell)))
    if person is None:
        raise Refusal(f"{cell} is not checked in tonight.")
    return person
