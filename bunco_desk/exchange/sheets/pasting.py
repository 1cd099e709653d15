"""A block of totals pasted from a spreadsheet."""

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
    """Rows go by name if they start with one, and otherwise down from the current row.

    Columns go by their titles if the block has any. Otherwise they fill the columns `shown`, or
    those `typed` (which leave out the losses) if the block is exactly that wide.
    """
    rows = [[cell.strip() for cell in row] for row in split_text(text.rstrip("\r\n"))]
    titles = [meaning_of(cell) for cell in rows[0]] if rows else []
    has_header = any(title in FIGURES for title in titles)
    rows = [row for row in rows[has_header:] if not (row and values.is_summary(row[0]))]
    named = any(
        row and sum(map(str.isalpha, row[0])) > 1 and not values.is_nothing(row[0]) for row in rows
    )
    width = max(map(len, rows), default=0) - named
    columns: Sequence[str] = (
        titles[named:] if has_header else typed if width == len(typed) else shown
    )
    if width < 1:
        raise Refusal("There are no numbers to paste.")
    if width > len(columns) or (not named and len(rows) > len(rows_below)):
        raise Refusal(
            "The pasted block does not fit from this cell. Start further up or to the left."
        )
    by_name = {
        name_key(n): p for names in (short_names(players), players) for p, n in names.items()
    }
    totals: dict[tuple[PersonId, Figure], int | None] = {}
    for number, row in enumerate(rows):
        if any(row):
            with at(f"Pasted row {number + 1 + has_header}"):
                person = (
                    by_name.get(name_key(values.read_name(row[0]))) if named else rows_below[number]
                )
                if person is None:
                    raise Refusal(f"{row[0]} is not checked in tonight.")
                cells = dict(zip(columns, row[named:], strict=False))
                totals |= {
                    (person, f): values.read_count(cells[f]) for f in FIGURES if cells.get(f)
                }
    return totals
