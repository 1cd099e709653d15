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
    """Return the cells of a column that say something, from at `most` that many rows."""
    end = None if most is None else plan.start + most
    cells = (row[column] for row in plan.sheet.rows[plan.start : end])
    return [c for c in cells if c and c != plan.header[column] and not values.is_nothing(c)]


def _is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not values.is_yes_or_no(cell)


def _cell_test(key: str) -> Callable[[str], object] | None:
    """Return the test that a cell passes if it fits this meaning, where there is one."""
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
    """Say whether half of the cells fit the meaning. The others are faults of their rows."""
    test = _cell_test(key)
    judged = [cell for cell in cells if not values.is_error(cell) and not values.is_summary(cell)]
    if key == "status" and "status" not in title.casefold():  # “Type” may be a ticket's
        statuses = [words.status_of(cell) or values.read_role(cell) for cell in judged]
        return all(statuses) or bool({"refunded", "void"} & set(statuses))
    if key == "quantity" and title_words(title)[0] in ("attending", "ticket", "guest"):
        return bool(judged) and all(cell.isdigit() and int(cell[:4]) < 100 for cell in judged)
    return test is None or 2 * sum(bool(test(cell)) for cell in judged) >= len(judged)


def believed(plan: Plan, known: Mapping[str, str]) -> tuple[str, ...]:
    """Return each column's likeliest meaning that fits. `known` has a seller's own titles."""
    meanings = list(plan.meanings)
    for column, title in enumerate(plan.header[:_WIDEST]):
        if title and meanings[column] != "night":
            meanings[column] = _fitting_meaning(plan, column, known)
    for key in set(meanings) - {"", *SEVERAL}:
        rivals = [column for column, meaning in enumerate(meanings) if meaning == key]
        rivals.remove(_best_column(plan, key, rivals, known))
        for column in rivals:
            meanings[column] = ""
    return _with_only_the_total_fee(plan.header, meanings)


def _fitting_meaning(plan: Plan, column: int, known: Mapping[str, str]) -> str:
    title = plan.header[column]
    cells = filled_cells(plan, column, _SAMPLED)
    candidates = _candidates(plan, column, cells, known)
    if "night" in plan.meanings:  # beside a grid, a column of wins is a total
        candidates = [key for key in candidates if key not in (*FIGURES, "result", "round")]
    needs_no_test = plan.kind != "tickets" and plan.meanings[column] == "status"
    return next((key for key in candidates if needs_no_test or _fits(key, title, cells)), "")


def _candidates(
    plan: Plan, column: int, cells: Sequence[str], known: Mapping[str, str]
) -> list[str]:
    """Return what a column could mean by its title, the likeliest first."""
    title = plan.header[column]
    plain_title = title_words(title)[0]
    if plain_title in known:
        return [known[plain_title]] if known[plain_title] else []
    keys = meanings_of(title, plan.kind)
    if plan.kind != "tickets":
        return [plan.meanings[column], *keys] if plan.meanings[column] else keys
    if "coming" in keys and set(cells) <= {"0", "1"}:  # these are yes and no, and no count
        keys.sort(key=lambda key: key == "quantity")
    return keys


def _best_column(plan: Plan, key: str, rivals: list[int], known: Mapping[str, str]) -> int:
    """Choose among the columns that have a meaning which only one can have."""

    def drawbacks(column: int) -> tuple[bool, ...]:
        title = plan.header[column]
        return (
            plan.kind == "tickets" and not filled_cells(plan, column, _SAMPLED),
            title_words(title)[0] not in known,
            plan.meanings[column] != key,
            not re.search(_PLAINEST.get(key, key), title.casefold()),
        )

    return min(rivals, key=drawbacks)


def _with_only_the_total_fee(header: Sequence[str], meanings: list[str]) -> tuple[str, ...]:
    """Leave the other columns of fees unread, if one of them is their total."""
    fees = [column for column, key in enumerate(meanings) if key == "fee"]
    total = next((column for column in fees if "total" in header[column].casefold()), None)
    parts = set() if total is None else set(fees) - {total}
    return tuple("" if column in parts else key for column, key in enumerate(meanings))
