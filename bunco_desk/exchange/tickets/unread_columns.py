"""This module says what an unread column looks like: a status, a count, money or guests' names.

A column that looks like none of them cannot change the result, so `doubts` does not ask about it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import listed
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.columns import meanings_of, title_words
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.row import MONEY, TicketRow
from bunco_desk.exchange.tickets.sources import Source

# These patterns are for a title, as `title_words` spells it.
_PROSE = re.compile(
    r"\b(notes?|comments?|memo|message|address|street|city|zip|post ?code|postal)\b"
)
_HARMLESS = re.compile(
    r"^guest$|\b(bring\w*|need\w*|want\w*|interest\w*|photos?|parking|table|row|age|year|phone|id|code|state|country|size|diet\w*|allerg\w*|veg\w*|gluten|meal|dinner|"
    r"newsletter|subscri\w*|marketing|opt|consent|agree|waiver|e ?mail\w*|first time|before|"
    r"new|member\w*|"
    r"volunteer\w*|help|check(ed)? ?in|attended|arrived|wheelchair|access\w*|marital|raffle|"
    r"drinks?|shirts?|"
    r"fulfill?ment|delivery|receipt|anonymous|payout|deposit|policy|time|date)\b"
)
_MONEY_WORDS = re.compile(
    r"paid|pay|amount|price|cost|total|fee|sum|due|charge|sales|revenue|money|dollars"
)
_CHANGES_MONEY = {
    "refund": "refund|returned|charge ?back",
    "fee": "fee|commission",
    "gift": "donat|gift",
    "discount": "discount|coupon",
}
_DECIDES = re.compile(
    r"attend|coming|come|rsvp|going|join|paid|pay|cancel|refund|void|valid|confirm|approv|active|status"
)
_COUNTS = re.compile(r"how many|number of|qty|quantity|count\b|tickets|seats|guests|people|party")

_MOST_SEATS = 40  # a larger number is no count of one row's seats
_CLEARLY_CLOSER = 0.9  # the prices of a seat must spread a tenth less, to bear a count out
_ROUND_PRICE = 50  # cents


@dataclass(frozen=True, slots=True)
class Resemblance:
    """An unread column looks like `what`, and probably has one of these meanings."""

    what: str
    meanings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class UnreadColumn:
    """An unread column has values, and neither a meaning nor an answer."""

    plan: Plan
    rows: Sequence[TicketRow]
    index: int
    title: str  # as `title_words` spells it
    cells: Mapping[int, str]  # those that are filled, by their place in `rows`

    @property
    def texts(self) -> set[str]:
        return set(self.cells.values())

    @property
    def examples(self) -> str:
        first_cells = list(self.cells.values())[:20]
        return listed(dict.fromkeys(cell[:24] for cell in first_cells), most=3)

    @property
    def is_harmless(self) -> bool:
        """Say whether the title is about something like a meal or a shirt size."""
        return bool(_HARMLESS.search(self.title))

    @property
    def title_meanings(self) -> set[str]:
        """Return what the title alone could mean. Another column or these values ruled that out."""
        return set(meanings_of(self.plan.header[self.index], "tickets"))

    @property
    def list_has_money(self) -> bool:
        return any(row.has_money for row in self.rows)

    @property
    def list_has_counts(self) -> bool:
        return any(
            row.quantity is not None or (row.items and row.items[0].number) for row in self.rows
        )


def unread_columns(plan: Plan, source: Source, rows: Sequence[TicketRow]) -> Iterator[UnreadColumn]:
    """Yield the unread columns, apart from notes, addresses and those that the seller declares."""
    for index, written_title in enumerate(plan.header):
        title = title_words(written_title)[0]
        if plan.meanings[index] or plan.answer(index) or title in source.titles:
            continue
        cells = _filled_cells(rows, index)
        if cells and not _PROSE.search(title):
            yield UnreadColumn(plan, rows, index, title, cells)


def resemblance_of(column: UnreadColumn) -> Resemblance | None:
    """Return the first thing that the column looks like, if any."""
    return (
        _like_a_status(column)
        or _like_items(column)
        or _like_a_count(column)
        or _like_money(column)
        or _like_guests(column)
    )


def _filled_cells(rows: Sequence[TicketRow], index: int) -> dict[int, str]:
    cells = (row.sheet_row.cells[index] for row in rows)
    return {place: cell for place, cell in enumerate(cells) if not values.is_nothing(cell)}


# A status


def _like_a_status(column: UnreadColumn) -> Resemblance | None:
    if column.is_harmless and not re.search("cancel|refund|rsvp", column.title):
        return None
    if _has_status_words(column):
        return Resemblance("a status", ("status", "paid"))
    if _has_deciding_answers(column):
        return Resemblance("a status", ("coming", "paid", "refund"))
    return None


def _has_status_words(column: UnreadColumn) -> bool:
    """Look for a word like "Declined" among short values, or for unknown words under "Status"."""
    statuses = [words.status_of(value) for value in column.texts]
    if "status" in column.title and None in statuses:
        return True
    speaks_against_a_sale = not {"unpaid", "refunded", "void"}.isdisjoint(statuses)
    are_short = all(len(value.split()) <= 4 for value in column.texts)
    a_third_are_known = 3 * statuses.count(None) <= 2 * len(statuses)
    return speaks_against_a_sale and are_short and a_third_are_known


def _has_deciding_answers(column: UnreadColumn) -> bool:
    """Look for yeses and noes that could say who is coming, has paid or was refunded."""
    answers = {words.yes_or_no(value) for value in column.texts}
    if None in answers or column.texts <= {"1"}:
        return False
    if re.search("cancel|refund|void", column.title):
        return True in answers
    differs_by_row = len(answers) > 1 or len(column.cells) < len(column.rows)
    has_other_status = not {"paid", "status", "coming"}.isdisjoint(column.plan.meanings)
    is_settled_elsewhere = has_other_status and column.list_has_money
    return differs_by_row and (bool(_DECIDES.search(column.title)) or not is_settled_elsewhere)


# A count


def _like_items(column: UnreadColumn) -> Resemblance | None:
    try:
        are_items = not column.list_has_counts and all(map(words.counted_items, column.texts))
    except Refusal:
        return None
    return Resemblance("what was bought", ("items",)) if are_items else None


def _like_a_count(column: UnreadColumn) -> Resemblance | None:
    meanings = ("more", "quantity") if column.list_has_counts else ("quantity", "more")
    if _is_titled_as_count(column):
        return Resemblance("a count", meanings)
    counts = _small_counts(column)
    if not counts:
        return None
    if not _paying_rows(column):
        return Resemblance("a count", meanings) if _could_count_seats(column, counts) else None
    if _amounts_bear_out(column, counts):
        return Resemblance("a count that the amounts bear out", meanings)
    return None


def _is_titled_as_count(column: UnreadColumn) -> bool:
    meanings = column.title_meanings
    if meanings.isdisjoint({"quantity", "more"}) or meanings & {"name", "ticket_type"}:
        return False
    return not column.list_has_counts and not all(map(values.is_yes_or_no, column.texts))


def _small_counts(column: UnreadColumn) -> dict[int, int]:
    """Return the cells as numbers, by their place, if all could count seats. Else return none."""
    if column.is_harmless or not all(map(words.is_number, column.texts)):
        return {}
    try:
        counts = {place: words.read_number(cell) or 0 for place, cell in column.cells.items()}
    except Refusal:
        return {}
    return counts if 0 < max(counts.values()) <= _MOST_SEATS else {}


def _only_numbers_the_rows(column: UnreadColumn, counts: Mapping[int, int]) -> bool:
    return list(counts.values()) == list(range(1, len(column.rows) + 1))


def _paying_rows(column: UnreadColumn) -> dict[int, TicketRow]:
    rows = enumerate(column.rows)
    return {place: row for place, row in rows if row.written_total and not row.is_minus}


def _could_count_seats(column: UnreadColumn, counts: Mapping[int, int]) -> bool:
    """Judge by the title and the numbers alone, on a list that has no amounts to check them by."""
    if column.list_has_counts:
        return False
    if _COUNTS.search(column.title):
        return True
    return max(counts.values()) > 1 and not _only_numbers_the_rows(column, counts)


def _amounts_bear_out(column: UnreadColumn, counts: Mapping[int, int]) -> bool:
    """Say whether these counts would make the price of a seat more even, or a round sum."""
    rows = _paying_rows(column)
    totals = [(row.written_total or 0) - row.cents("gift") for row in rows.values()]
    seats_now = [max(1, row.count) for row in rows.values()]
    seats_if_extra = [max(1, row.count) + counts.get(place, 0) for place, row in rows.items()]
    if _evens_the_price(totals, seats_now, seats_if_extra):
        return True
    seats_if_quantity = [max(1, counts.get(place, 1)) for place in rows]
    if column.list_has_counts or seats_if_quantity == seats_now:
        return False
    return _evens_the_price(totals, seats_now, seats_if_quantity) or (
        _gives_round_prices(totals, seats_if_quantity)
        and not _only_numbers_the_rows(column, counts)
    )


def _evens_the_price(totals: Sequence[Cents], before: Sequence[int], after: Sequence[int]) -> bool:
    return _price_spread(totals, after) < _CLEARLY_CLOSER * _price_spread(totals, before)


def _price_spread(totals: Sequence[Cents], seats: Sequence[int]) -> float:
    """Return the dearest seat's price as a multiple of the cheapest one's."""
    prices = [total / count for total, count in zip(totals, seats, strict=True) if total > 0]
    return max(prices) / min(prices) if prices else 1


def _gives_round_prices(totals: Sequence[Cents], seats: Sequence[int]) -> bool:
    pairs = zip(totals, seats, strict=True)
    return all(total % (_ROUND_PRICE * count) == 0 for total, count in pairs)


# Money


def _like_money(column: UnreadColumn) -> Resemblance | None:
    if column.list_has_money:
        return _like_an_adjustment(column) if _has_amounts(column) else None
    if column.title_meanings & set(MONEY):
        return Resemblance("money", ("amount", "paid", "price"))
    if _has_amounts(column) and _could_be_the_price(column):
        return Resemblance("money", ("amount", "paid", "price", "gift"))
    return None


def _has_amounts(column: UnreadColumn) -> bool:
    """Say whether half of the values or more are amounts, and they are not all zero."""
    texts = column.texts
    amounts = [text for text in texts if words.is_amount(text) or re.search(r"[$£€] ?\d", text)]
    return 2 * len(amounts) >= len(texts) and any(re.search("[1-9]", text) for text in texts)


def _like_an_adjustment(column: UnreadColumn) -> Resemblance | None:
    """Look for a refund, a fee, a gift or a discount that no other column gives."""
    known = set(column.plan.meanings)
    if column.title_meanings & known or "code" in column.title:
        return None
    if "net" in known:  # a net shows the fee
        known.add("fee")
    for meaning, pattern in _CHANGES_MONEY.items():
        if meaning not in known and re.search(pattern, column.title):
            meanings = ("gift", "gift_on_top") if meaning == "gift" else (meaning,)
            return Resemblance("money", meanings)
    return None


def _could_be_the_price(column: UnreadColumn) -> bool:
    """Look for a currency sign, cents or a title about money, and else for round or equal sums."""
    texts = column.texts
    is_written_as_money = any(re.search(r"[$£€]|\d[.,]\d\d$", text) for text in texts)
    if is_written_as_money or _MONEY_WORDS.search(column.title):
        return True
    are_round = all(re.fullmatch(r"\d{0,3}[05]", text) for text in texts)
    are_price_sized = all(re.fullmatch(r"\d{2,3}", text) for text in texts)
    some_repeat = len(texts) < len(column.cells)
    return not column.is_harmless and (are_round or (are_price_sized and some_repeat))


# Guests


def _like_guests(column: UnreadColumn) -> Resemblance | None:
    """Look for full names under a title like "Guests", on a list that has no count."""
    if not re.search(r"\b(guests?|friends?|plus one)\b", column.title):
        return None
    names_the_host = re.search(r"\bof$", column.title)  # as "Guest of" does
    is_counted = any(row.quantity is not None for row in column.rows)
    if column.is_harmless or names_the_host or is_counted:
        return None
    are_names = all(re.search(r"[^\W\d]{2} [^\W\d]", value) for value in column.texts)
    return Resemblance("guests' names", ("guests",)) if are_names else None
