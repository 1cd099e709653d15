"""The columns of a ticket list that could change the result, and are not understood."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import listed
from bunco_desk.exchange.sheets import values
from bunco_desk.exchange.sheets.columns import MEANINGS, meanings_of, title_words
from bunco_desk.exchange.sheets.findings import Question
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.exchange.tickets import words
from bunco_desk.exchange.tickets.figures import MONEY, Figures
from bunco_desk.exchange.tickets.sources import Source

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
_MOST_SEATS, _CLOSER = 40, 0.9


def column_doubts(plan: Plan, source: Source, rows: Sequence[Figures]) -> Iterator[Question]:
    has_money = any(key in one.money for one in rows for key in MONEY)
    for column, title in enumerate(plan.header):
        spelled = title_words(title)[0]
        if plan.meanings[column] or plan.answer(column) or spelled in source.titles:
            continue
        cells = {n: one.row.cells[column] for n, one in enumerate(rows)}
        cells = {n: cell for n, cell in cells.items() if not values.is_nothing(cell)}
        if not cells or _PROSE.search(spelled):
            continue
        look = _Look(plan, rows, column, cells, has_money)
        if (
            found := look.like_a_status()
            or look.like_a_count()
            or look.like_money()
            or look.like_guests()
        ):
            what, keys = found
            shown = listed(dict.fromkeys(cell[:24] for cell in list(cells.values())[:20]), most=3)
            text = f"“{plan.title(column)}” ({shown}) looks like {what}, and was not understood."
            yield Question(plan, column, text, _options(*keys))
    yield from _per_ticket_or_in_all(plan, rows)
    for column in plan.columns("owing") if not plan.columns("paid") else ():
        if title_words(plan.header[column])[0] == "balance" and not plan.answer(column):
            text = f"“{plan.title(column)}” could be what she has still to pay, or an account's."
            yield Question(plan, column, text, _options("owing"))


def remarks(plan: Plan, row: SheetRow) -> list[str]:
    """What her notes on a row say."""
    notes = (n for n, key in enumerate(plan.meanings) if not key and row.cells[n])
    return [row.cells[n] for n in notes if re.search("(?i)note|comment|memo", plan.header[n])]


def _options(*keys: str) -> dict[str, str]:
    return {key: MEANINGS[key].label for key in keys}


class _Look:
    """At one unread column. Each test gives what it looks like, and its likely meanings."""

    def __init__(
        self,
        plan: Plan,
        rows: Sequence[Figures],
        column: int,
        cells: dict[int, str],
        has_money: bool,
    ) -> None:
        self._plan, self._rows, self._cells, self._has_money = plan, rows, cells, has_money
        self._title, self._values = title_words(plan.header[column])[0], set(cells.values())
        self._is_harmless = bool(_HARMLESS.search(self._title))
        self._meant = set(meanings_of(plan.header[column], "tickets"))
        self._is_decided = bool({"paid", "status", "coming"} & set(plan.meanings))
        self._is_rival = bool(self._meant & set(plan.meanings))

    def like_a_status(self) -> tuple[str, tuple[str, ...]] | None:
        said = [words.status_of(value) for value in self._values]
        bad = sum(status in ("unpaid", "refunded", "void") for status in said)
        answers = {words.yes_or_no(value) for value in self._values}
        is_short = all(len(value.split()) <= 4 for value in self._values)
        if self._is_harmless and not re.search("cancel|refund|rsvp", self._title):
            return None
        if (bad and is_short and 3 * said.count(None) <= 2 * len(said)) or (
            "status" in self._title and None in said
        ):
            return "a status", ("status", "paid")
        if None in answers or self._values <= {"1"}:
            return None
        is_mixed = len(answers) > 1 or len(self._cells) < len(self._rows)
        is_against = re.search("cancel|refund|void", self._title)
        if (is_against and True in answers) or (
            is_mixed
            and not is_against
            and (_DECIDES.search(self._title) or not (self._has_money and self._is_decided))
        ):
            return "a status", ("coming", "paid", "refund")
        return None

    def like_a_count(self) -> tuple[str, tuple[str, ...]] | None:
        has_quantity = any(
            one.quantity is not None or (one.items and one.items[0].number) for one in self._rows
        )
        keys = ("more", "quantity") if has_quantity else ("quantity", "more")
        with suppress(Refusal):
            if not has_quantity and all(words.counted_items(v) for v in self._values):
                return "what was bought", ("items",)
        if (
            self._meant & {"quantity", "more"}
            and not has_quantity
            and not self._meant & {"name", "ticket_type"}
            and not all(map(values.is_yes_or_no, self._values))
        ):
            return "a count", keys
        if self._is_harmless or not all(map(words.is_number, self._values)):
            return None
        try:
            counts = {n: words.read_number(cell) or 0 for n, cell in self._cells.items()}
        except Refusal:
            return None
        if not 0 < max(counts.values()) <= _MOST_SEATS:
            return None
        is_numbering = list(counts.values()) == list(range(1, len(self._rows) + 1))
        paying = [
            (n, one) for n, one in enumerate(self._rows) if one.written_total and not one.is_minus
        ]
        if not paying:
            is_likely = _COUNTS.search(self._title) or (
                max(counts.values()) > 1 and not is_numbering
            )
            return ("a count", keys) if is_likely and not has_quantity else None
        totals = [(one.written_total or 0) - one.money.get("gift", 0) for _, one in paying]
        now = [max(1, one.count) for _, one in paying]
        beside = [max(1, one.count) + counts.get(n, 0) for n, one in paying]
        instead = now if has_quantity else [max(1, counts.get(n, 1)) for n, _ in paying]
        is_closer = any(
            _spread(totals, s) < _CLOSER * _spread(totals, now) for s in (beside, instead)
        )
        divides = instead != now and all(
            t % (50 * n) == 0 for t, n in zip(totals, instead, strict=True)
        )
        is_borne_out = is_closer or (divides and not is_numbering)
        return ("a count that the amounts bear out", keys) if is_borne_out else None

    def like_money(self) -> tuple[str, tuple[str, ...]] | None:
        priced = sum(bool(words.is_amount(v) or re.search(r"[$£€] ?\d", v)) for v in self._values)
        if not self._has_money and self._meant & set(MONEY):
            return "money", ("amount", "paid", "price")
        if 2 * priced < len(self._values) or not any(re.search("[1-9]", v) for v in self._values):
            return None
        for key, pattern in _CHANGES_MONEY.items():
            is_known = (
                self._is_rival
                or key in self._plan.meanings
                or (key == "fee" and "net" in self._plan.meanings)
            )
            if (
                self._has_money
                and re.search(pattern, self._title)
                and not is_known
                and "code" not in self._title
            ):
                return "money", (key, *["gift_on_top"] * (key == "gift"))
        written = any(re.search(r"[$£€]|\d[.,]\d\d$", value) for value in self._values)
        rounded = all(re.fullmatch(r"\d{0,3}[05]", value) for value in self._values)
        repeats = all(re.fullmatch(r"\d{2,3}", value) for value in self._values) and len(
            self._values
        ) < len(self._cells)
        is_money = (
            written
            or _MONEY_WORDS.search(self._title)
            or ((rounded or repeats) and not self._is_harmless)
        )
        return (
            ("money", ("amount", "paid", "price", "gift"))
            if is_money and not self._has_money
            else None
        )

    def like_guests(self) -> tuple[str, tuple[str, ...]] | None:
        names = re.search(r"\b(guests?|friends?|plus one)\b", self._title) and not self._is_harmless
        is_counted = any(one.quantity is not None for one in self._rows)
        are_names = all(re.search(r"[^\W\d]{2} [^\W\d]", value) for value in self._values)
        return (
            ("her guests' names", ("guests",))
            if names and are_names and not is_counted and not re.search(r"\bof$", self._title)
            else None
        )


def _spread(totals: Sequence[int], seats: Sequence[int]) -> float:
    each = [total / number for total, number in zip(totals, seats, strict=True) if total > 0]
    return max(each) / min(each) if each else 1


def _per_ticket_or_in_all(plan: Plan, rows: Sequence[Figures]) -> Iterator[Question]:
    """A price that grows with the count, or an amount that does not."""
    found = {key for one in rows for key in MONEY if key in one.money}
    for key, other in (("price", "amount"), ("amount", "price")):
        if found != {key} or not plan.columns(key) or plan.answer(column := plan.columns(key)[0]):
            continue
        pairs = [
            (one.money[key], one.count) for one in rows if one.money.get(key) and not one.is_minus
        ]
        singles = {amount for amount, number in pairs if number == 1}
        several = [(amount, number) for amount, number in pairs if number > 1]
        grows = all(amount / n in singles and amount not in singles for amount, n in several)
        stays = all(amount in singles and amount / n not in singles for amount, n in several)
        is_plain = re.search("each|unit|per|total|gross", plan.header[column].casefold())
        if several and not is_plain and (grows if key == "price" else stays):
            text = f"“{plan.title(column)}” could be the price of one ticket, or the amount in all."
            yield Question(plan, column, text, _options(other, key))
