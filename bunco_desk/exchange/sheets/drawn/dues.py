"""A grid of dues gives what each person still owes, or has paid ahead. Its payments are history."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.fundraiser.tickets import shared
from bunco_desk.exchange.sheets.drawn.cell_sorts import NO_TICK, TICK, is_a_year, sort_of
from bunco_desk.exchange.sheets.drawn.dating import Dater, Heading, season_start, years_in
from bunco_desk.exchange.sheets.drawn.facts import Facts, Gap
from bunco_desk.exchange.sheets.drawn.marks import Cell
from bunco_desk.exchange.sheets.drawn.page import Page, ask
from bunco_desk.exchange.sheets.drawn.people import People
from bunco_desk.exchange.sheets.drawn.placing import Undated
from bunco_desk.exchange.sheets.drawn.result_cells import Placed
from bunco_desk.exchange.sheets.drawn.selections import HEADING
from bunco_desk.exchange.tickets.words import method_in, signed_amount
from bunco_desk.services.imports.history import Dues, HerTotal

_NOT_DUE = re.compile(r"n/?a|exempt|free|waived|host(ess)?|not due", re.IGNORECASE)
_DASH = re.compile(r"[-–—]+")
_EACH_OF_A_COUPLE = "Each of a couple was charged the dues, and given half of what the two paid."
_ONCE_FOR_A_COUPLE = "A couple was charged the dues once, under the first of the two names."
_MORE_THAN_A_PAYMENT = re.compile(
    r"\b(not|will|owes?|pending|bounced|returned|nsf|promised|later|half|part\w*|year|yr|season|"
    r"full|all|ahead|advance|thru|through|until|months|refund\w*)\b|\?",
    re.IGNORECASE,
)
_PRICE = re.compile(r"[$£€] ?(\d+(?:\.\d\d)?)")


def placed_dues(page: Page) -> Iterator[Placed]:
    """Yield each cell of dues that is in someone's line. An empty one is not paid."""
    for cell in page.marked.marked("dues"):
        if owner := page.placer.owner(cell):
            when = page.placer.when(cell, owner)
            if when is not Undated.A_TOTAL and (page.text(cell) or when is not Undated.UNHEADED):
                yield Placed(page, cell, owner, when)


def read_dues(
    page: Page, cells: Sequence[Placed], people: People, dater: Dater, facts: Facts
) -> None:
    """Add what one sheet's people owe, and the secretary's own figures for that."""
    history = page.reading.contents.history
    for cell in page.marked.filled("owes"):
        owner = page.placer.owner(cell)
        payers = people.at(page, owner.cell) if owner else []
        for person in payers if len(payers) == 1 else ():
            if sort_of(page.text(cell)) == "number":
                with page.noting(cell):
                    amount = signed_amount(page.text(cell))
                    history.owes.append(
                        HerTotal(name_key(person.name), amount, page.place_of(cell))
                    )
    if not cells:
        return
    if all(_is_dated_in_its_line(one) and page.text(one.cell) for one in cells):
        with page.noting(cells[0].cell):
            raise Refusal(
                "This is a list of payments, which does not show who still owes. Dues need a grid "
                "of names and months. To leave these out, say that they are nothing."
            )
        return
    starts = _starts(page, cells, dater)
    if facts.dues is None:
        words = "These are dues. How much is due from each person, for one column?"
        ask(
            page.reading,
            Gap("dues", words, options=_likely_dues(page, cells), source=page.sheet.source),
        )
        return
    owed: Counter[str] = Counter()
    seen: dict[tuple[str, date], Cell] = {}
    has_paid: set[str] = set()
    is_for_each = _do_couples_pay_twice(cells, people, facts.dues)
    for one in sorted(cells, key=lambda one: starts.get(one.when) or date.max):
        start = starts.get(one.when)
        payers = people.at(page, one.owner.cell) if one.owner else []
        if not (start and payers):
            continue
        if len(payers) > 1:
            page.note(_EACH_OF_A_COUPLE if is_for_each else _ONCE_FOR_A_COUPLE)
        keys = [name_key(payer.name) for payer in (payers if is_for_each else payers[:1])]
        with page.noting(one.cell):
            if (first := seen.setdefault((keys[0], start), one.cell)) != one.cell:
                raise Refusal(
                    f"{payers[0].name} has dues for that date in {page.place_of(first)} too."
                )
            text = page.checked(one.cell)
            paid = _paid(text, facts.dues * len(keys))
            if (payers[0].is_former or payers[0].role != "member") and sort_of(text) == "empty":
                who = "Former members" if payers[0].is_former else "Subs and guests"
                page.note(f"{who} are not charged for the dues that are left empty.")
            elif _DASH.fullmatch(text) and keys[0] not in has_paid and _pays_later(one, cells):
                page.note("A dash before someone's first payment was read as not yet a member.")
            elif paid is not None:
                has_paid.add(keys[0])
                for key, share in zip(keys, shared(paid, len(keys)), strict=True):
                    owed[key] += (facts.dues if start <= date.today() else 0) - share
            page.take(one.cell, "It has dues.")
    if seen:
        days = [start for _, start in seen]
        history.dues.append(Dues(min(days), dict(owed), max(days)))
        everyone = page.reading.contents.people
        owing = [f"{everyone[key].name} {plain_amount(n)}" for key, n in owed.items() if n > 0]
        if owing:
            page.note(f"Still owing: {listed(owing, most=40)}.")


def _is_dated_in_its_line(one: Placed) -> bool:
    """Say whether dues have a date beside the name, as a list of payments does."""
    if one.owner is None or isinstance(one.when, Undated):
        return False
    along = 1 if one.owner.is_across else 0
    return one.when[along] == one.owner.cell[along]


def _do_couples_pay_twice(cells: Sequence[Placed], people: People, dues: Cents) -> bool:
    """Go by what couples have paid. With only ticks, they do if others are listed singly."""
    sizes = {one: len(people.at(one.page, one.owner.cell)) for one in cells if one.owner}
    texts = (one.page.text(one.cell) for one, size in sizes.items() if size > 1)
    amounts: Counter[Cents] = Counter()
    for text in texts:
        with suppress(Refusal):
            amounts[signed_amount(text)] += 1
    if amounts[dues] != amounts[2 * dues]:
        return amounts[2 * dues] > amounts[dues]
    return 1 in sizes.values()


def _pays_later(dash: Placed, cells: Sequence[Placed]) -> bool:
    texts = (one.page.text(one.cell) for one in cells if one.owner == dash.owner)
    return any(sort_of(text) != "empty" for text in texts)


def _starts(page: Page, cells: Sequence[Placed], dater: Dater) -> dict[Cell | Undated, date | None]:
    """Return the day from which each column is due. One column with no heading is due now."""
    starts: dict[Cell | Undated, date | None] = {}
    for one in cells:
        if one.when not in starts:
            starts[one.when] = None
            with page.noting(one.cell if isinstance(one.when, Undated) else one.when):
                starts[one.when] = _start(one.when, one.heading, dater)
    return starts


def _start(when: Cell | Undated, heading: Heading, dater: Dater) -> date | None:
    if when is Undated.UNHEADED:
        raise Refusal("These dues have no month or date of their own over them.")
    if is_a_year(heading.text) and not dater.is_given(heading):
        first, *second = years_in(heading.text)
        return season_start(first) if second else date(first, 1, 1)
    if when is Undated.BY_THE_TAB and sort_of(heading.text) not in ("date", "month"):
        return date(min(heading.years, default=date.today().year), 1, 1)
    return dater.start_of(heading)


def _paid(text: str, dues: Cents) -> Cents | None:
    """Return what a cell says was paid, or `None` if nothing is due for it."""
    sort = sort_of(text)
    if _NOT_DUE.fullmatch(text):
        return None
    if sort == "empty" or (NO_TICK.fullmatch(text) and text != "?"):
        return 0
    if sort == "number":
        return signed_amount(text)
    is_payment = re.match(r"(?i)(paid|pd|ck|chk|#)(\b| ?\d)", text) or method_in(text)
    if is_payment and _MORE_THAN_A_PAYMENT.search(text):
        raise Refusal(f"“{text[:40]}” does not say how much was paid. Type the amount, or 0.")
    if is_payment and (price := _PRICE.search(text)):
        return signed_amount(price[1])
    if TICK.fullmatch(text) or sort == "date" or is_payment:
        return dues
    raise Refusal(
        f"“{text[:40]}” is neither an amount nor a mark like x. For nothing due, type n/a."
    )


def _likely_dues(page: Page, cells: Sequence[Placed]) -> tuple[str, ...]:
    """Return the amount that a title names, or else the commonest one in the grid."""
    titles = (page.text(cell) for cell in page.marked.filled(HEADING))
    named = [
        price for title in titles if sort_of(title) != "number" for price in _PRICE.findall(title)
    ]
    amounts = Counter(text for one in cells if sort_of(text := one.page.text(one.cell)) == "number")
    return tuple(named[:1] or [text for text, _ in amounts.most_common(1)])
