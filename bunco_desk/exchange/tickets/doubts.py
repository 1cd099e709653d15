"""This step asks about each column that could change the result, and is not understood."""

import re
from collections.abc import Iterator, Sequence

from bunco_desk.exchange.sheets.columns import MEANINGS, title_words
from bunco_desk.exchange.sheets.findings import Question
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.tickets.row import MONEY, TicketRow
from bunco_desk.exchange.tickets.sources import Source
from bunco_desk.exchange.tickets.unread_columns import resemblance_of, unread_columns
from bunco_desk.exchange.tickets.whole_list import ListFacts

_TITLE_SAYS_WHICH = re.compile("each|unit|per|total|gross")


def questions_about_list(rows: Sequence[TicketRow], facts: ListFacts) -> Iterator[Question]:
    """Yield every question that is about a whole column, and not about one of its values."""
    yield from questions_about_columns(facts.plan, facts.source, rows)
    yield from _gift_inside_or_on_top(facts)
    yield from _fee_as_the_only_money(rows, facts)


def questions_about_columns(
    plan: Plan, source: Source, rows: Sequence[TicketRow]
) -> Iterator[Question]:
    """Yield the questions about unread columns, and about titles that can mean two things."""
    for column in unread_columns(plan, source, rows):
        if resemblance := resemblance_of(column):
            doubt = f"({column.examples}) looks like {resemblance.what}, and was not understood."
            yield _question(plan, column.index, doubt, resemblance.meanings)
    yield from _price_or_amount(plan, rows)
    yield from _whose_balance(plan)


def _question(plan: Plan, column: int, doubt: str, meanings: Sequence[str]) -> Question:
    options = {meaning: MEANINGS[meaning].label for meaning in meanings}
    return Question(plan, column, f"“{plan.title(column)}” {doubt}", options)


def _price_or_amount(plan: Plan, rows: Sequence[TicketRow]) -> Iterator[Question]:
    """Ask about the only money on a list, if it behaves as its title says it should not."""
    meanings = {meaning for row in rows for meaning in MONEY if meaning in row.money}
    for meaning, other_meaning in (("price", "amount"), ("amount", "price")):
        if meanings != {meaning} or not plan.columns(meaning):
            continue
        column = plan.columns(meaning)[0]
        if plan.answer(column) or _TITLE_SAYS_WHICH.search(plan.header[column].casefold()):
            continue
        if _behaves_like(rows, meaning) == {other_meaning}:
            doubt = "could be the price of one ticket, or the amount in all."
            yield _question(plan, column, doubt, (other_meaning, meaning))


def _behaves_like(rows: Sequence[TicketRow], meaning: str) -> set[str]:
    """Return what the column behaves like in each row that has several tickets."""
    sold = [row for row in rows if row.cents(meaning) and not row.is_minus]
    for_one = {row.cents(meaning) for row in sold if row.count == 1}
    return {_behaviour(row.cents(meaning), row.count, for_one) for row in sold if row.count > 1}


def _behaviour(money: int, count: int, money_for_one: set[int]) -> str:
    """An amount grows with the count, and a price stays what it is for one ticket."""
    grows, stays = money / count in money_for_one, money in money_for_one
    if grows == stays:
        return "either"
    return "amount" if grows else "price"


def _whose_balance(plan: Plan) -> Iterator[Question]:
    if plan.columns("paid"):
        return
    for column in plan.columns("owing"):
        if title_words(plan.header[column])[0] == "balance" and not plan.answer(column):
            doubt = "could be what the buyer has still to pay, or an account's."
            yield _question(plan, column, doubt, ("owing",))


def _gift_inside_or_on_top(facts: ListFacts) -> Iterator[Question]:
    if facts.gift_is_in_doubt:
        doubt = "could be a part of the amount, or on top of it."
        yield _question(facts.plan, facts.plan.columns("gift")[0], doubt, ("gift", "gift_on_top"))


def _fee_as_the_only_money(rows: Sequence[TicketRow], facts: ListFacts) -> Iterator[Question]:
    """Ask about a "Fee" with no other money beside it, since that may be the fee to play."""
    columns = facts.plan.columns("fee")
    if not columns or facts.plan.answer(columns[0]) or facts.has_money:
        return
    if any(row.cents("fee") for row in rows):
        yield _question(
            facts.plan, columns[0], "is the only money on the list.", ("amount", "paid")
        )
