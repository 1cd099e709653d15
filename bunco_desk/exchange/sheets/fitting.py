"""A title is believed only if its column's values fit it."""

import re
from collections.abc import Callable, Mapping, Sequence

from bunco_desk.domain.model.night import FIGURES
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.columns import NAME_KEYS, SEVERAL, meanings_of, title_words
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.tickets import words

_SAMPLED, _WIDEST = 300, 2000
_RESULT = re.compile(r"w(in|on|inner)?|l(ose|oss|ost|oser)?|t(ied?)?|draw|y(es)?|no?|true|false")
_MONEY = (
    *("price", "amount", "owing", "subtotal", "discount", "tax", "fee", "fee_inside"),
    *("fee_on_top", "net", "gift", "extras"),
)
# Of several columns with one meaning, one whose title has these words is the one meant.
_PLAINEST = {"amount": "total|^amount", "net": "total|payout|earnings", "ordered": "order|date"}


def filled_cells(plan: Plan, column: int, most: int | None = None) -> list[str]:
    end = None if most is None else plan.start + most
    cells = (row[column] for row in plan.sheet.rows[plan.start : end])
    return [c for c in cells if c and c != plan.header[column] and not values.is_nothing(c)]


def _is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not values.is_yes_or_no(cell)


def _test(key: str) -> Callable[[str], object] | None:
    if key in NAME_KEYS:
        return _is_name
    if key in _MONEY:
        return words.is_amount
    if key in ("quantity", "more", "cancelled"):
        return words.is_number
    tests: dict[str, Callable[[str], object]] = {
        "result": lambda cell: _RESULT.fullmatch(cell.casefold()),
        "record": lambda cell: not _RESULT.fullmatch(cell.casefold()),
        "wins": lambda cell: not _RESULT.fullmatch(cell.casefold()),
        "ordered": dates.has_date,
        "coming": lambda cell: not words.is_number(cell) or cell in "01",
        "items": lambda cell: _is_name(cell) and "://" not in cell,
        "ticket_type": _is_name,
        "pays_as": _is_name,
        "address": lambda cell: "@" not in cell,
        "number": lambda cell: re.search(r"\d", cell) and " " not in cell,
        "currency": lambda cell: len(cell) <= 3,
    }
    return tests.get(key)


def _fits(key: str, title: str, cells: Sequence[str]) -> bool:
    """A few cells that do not fit are faults of their rows."""
    test = _test(key)
    judged = [cell for cell in cells if not values.is_error(cell) and not values.is_summary(cell)]
    if key == "status" and "status" not in title.casefold():  # “Type” may be a ticket's
        said = [words.status_of(cell) or values.read_role(cell) for cell in judged]
        return all(said) or bool({"refunded", "void"} & set(said))
    if key == "quantity" and title_words(title)[0] in ("attending", "ticket", "guest"):
        return bool(judged) and all(cell.isdigit() and int(cell[:4]) < 100 for cell in judged)
    return test is None or 2 * sum(bool(test(cell)) for cell in judged) >= len(judged)


def believed(plan: Plan, known: Mapping[str, str]) -> tuple[str, ...]:
    """Each column's likeliest meaning that fits. `known` has a seller's own titles."""
    found, sure, is_grid = list(plan.meanings), set(), "night" in plan.meanings
    filled: set[int] = set()
    for column, title in enumerate(plan.header[:_WIDEST]):
        if not title or found[column] == "night":
            continue
        cells = filled_cells(plan, column, _SAMPLED)
        filled |= {column} if cells else set()
        keys = [*filter(None, [found[column]]), *meanings_of(title, plan.kind)]
        if plan.kind == "tickets":
            keys = meanings_of(title, plan.kind)
            keys.sort(
                key=lambda key: key == "quantity" and "coming" in keys and {*cells} <= {*"01"}
            )
        if (spelled := title_words(title)[0]) in known:
            keys = [known[spelled]] * bool(known[spelled])
            sure.add(column)
        if is_grid:  # beside a grid, a column of wins is a total
            keys = [key for key in keys if key not in (*FIGURES, "result", "round")]
        is_taken = plan.kind != "tickets" and found[column] == "status"
        found[column] = next((key for key in keys if is_taken or _fits(key, title, cells)), "")
    for key in set(found) - {"", *SEVERAL}:
        plainest = _PLAINEST.get(key, key)
        best = min(
            (n for n, other in enumerate(found) if other == key),
            key=lambda n: (
                n not in filled and plan.kind == "tickets",
                n not in sure,
                plan.meanings[n] != key,
                not re.search(plainest, plan.header[n].casefold()),
            ),
        )
        found = ["" if other == key and n != best else other for n, other in enumerate(found)]
    fees = [n for n, key in enumerate(found) if key == "fee"]
    total = next((n for n in fees if "total" in plan.header[n].casefold()), None)
    return tuple("" if n in fees and total not in (None, n) else key for n, key in enumerate(found))
