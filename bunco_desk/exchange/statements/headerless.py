"""The columns of a bank's file that has no header are worked out here, from what is in them.

Where several columns hold figures, only a running balance can prove which is which. A meaning that
is in doubt is given to no column, and the secretary is then asked for it.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations
from typing import TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.sheets.loading import RawSheet
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.statements import banks, wording
from bunco_desk.exchange.statements.lines import money_in
from bunco_desk.exchange.statements.titled import words_said

_SAMPLED = 200  # rows
_WIDEST = 16  # columns
_LONGEST_DATE = 25
_FIGURE = re.compile(r"[-−–+($£€ ]*[.,]?\d[\d.,' ]*[-)$£€ ]*([cd]r\.?)?", re.IGNORECASE)
_HAS_CENTS_OR_A_SIGN = re.compile(r"[.,]\d\d?\b|[-−–+($£€]")
_AN_ID = re.compile(r"\d{7,}")
_A_CHECK = re.compile(r"che(ck|que)|\bch[kq]|draft", re.IGNORECASE)

_Rows: TypeAlias = Sequence[Sequence[str]]
_Figures: TypeAlias = dict[int, list[Cents | None]]  # by column


def headerless_plan(sheet: RawSheet) -> Plan:
    """Plan a sheet as a bank's, from its first row that has both a date and a figure."""
    width = len(sheet.rows[0])
    dated = [n for n, row in enumerate(sheet.rows[:_SAMPLED]) if _is_a_dated_row(row[:_WIDEST])]
    rows = [sheet.rows[n][:_WIDEST] for n in dated]
    rows = [row for row in rows if not any(map(banks.BALANCE.match, row))]
    by_column = _meanings(rows) if rows else {}
    meanings = tuple(by_column.get(column, "") for column in range(width))
    return Plan(sheet, "statement", dated[0] if dated else 0, [""] * width, meanings)


def is_plainly_a_statement(plan: Plan) -> bool:
    """Say whether a plan with no header has what no list of people or results would have."""
    meanings = set(plan.meanings)
    if not meanings >= {"date", "description"} or any(map(any, plan.sheet.rows[: plan.start])):
        return False
    rows = plan.sheet.rows[:_SAMPLED]
    figures = " ".join(
        cell for row in rows for cell in row if _FIGURE.fullmatch(cell) and not _is_a_date(cell)
    )
    has_minus = re.search(r"(^| )[$£€]?[-−(][$£€]?[\d,]+\.\d\d\b", figures)
    has_both_ways = has_minus or meanings & {"balance", "debit", "direction"}
    return bool(has_both_ways and re.search(r"[.,]\d\d\b", figures))


def _is_a_date(cell: str) -> bool:
    is_amount = re.fullmatch(r"\d+[.,]\d+|\d{1,7}", cell)
    return len(cell) <= _LONGEST_DATE and not is_amount and dates.has_date(cell)


def _is_a_dated_row(row: Sequence[str]) -> bool:
    has_figure = any(_FIGURE.fullmatch(cell) and not _is_a_date(cell) for cell in row)
    return has_figure and any(map(_is_a_date, row))


def _meanings(rows: _Rows) -> dict[int, str]:
    cells = {n: [row[n] for row in rows] for n in range(len(rows[0]))}
    dated = [column for column in cells if all(map(_is_a_date, cells[column]))]
    dated = [column for column in dated if not _has_other_words(cells[column])]
    others = {column: texts for column, texts in cells.items() if column not in dated}
    figures = {n: read for n, texts in others.items() if (read := _figures(texts)) is not None}
    worded = {column: texts for column, texts in others.items() if column not in figures}
    meanings = _words(worded) | dict.fromkeys(dated[:1], "date")
    texts = [" ".join(filter(None, (row[column] for column in worded))) for row in rows]
    money = _proven_by_a_balance(figures) or _without_a_balance(figures, cells)
    meanings |= _as_the_words_say(money, figures, texts)
    for column in figures.keys() - meanings.keys():
        numbered = [text for text, number in zip(texts, figures[column], strict=True) if number]
        is_whole = all(cell.removesuffix(".0").isdigit() for cell in cells[column] if cell)
        if is_whole and numbered and all(map(_A_CHECK.search, numbered)):
            return meanings | {column: "reference"}
    return meanings


def _has_other_words(cells: Sequence[str]) -> bool:
    """Say whether cells that have dates in them are descriptions, like "ATM 03/16/26"."""
    words = {word for cell in cells for word in re.findall(r"[^\W\d]{3,}", cell)}
    return not all(map(dates.is_month, words))


def _figures(cells: Sequence[str]) -> list[Cents | None] | None:
    """Read a column as amounts, if most of its cells are that, or if it is blank."""
    filled = [cell for cell in cells if not values.is_nothing(cell)]
    if 2 * sum(bool(_FIGURE.fullmatch(cell)) for cell in filled) < len(filled):
        return None
    return [_figure(cell) for cell in cells]


def _figure(cell: str) -> Cents | None:
    try:
        return money_in(cell)
    except Refusal:
        return None  # the row is refused when it is read


def _words(columns: dict[int, list[str]]) -> dict[int, str]:
    """Find the description, and any note, type or mark of debit or credit beside it."""
    by_words = sorted(columns, key=lambda column: -words_said(columns[column]))
    by_words = [column for column in by_words if words_said(columns[column])]
    types = [n for n in by_words if all(map(wording.is_type, filter(None, columns[n])))]
    telling = [column for column in by_words if column not in types]
    meanings = dict(zip(telling or types[:1], ("description", "note"), strict=False))
    for column in columns.keys() - meanings.keys():
        if all(map(banks.plain_mark, columns[column])) and "direction" not in meanings.values():
            meanings[column] = "direction"
        elif column in types and "type" not in meanings.values():
            meanings[column] = "type"
    return meanings


def _are_a_pair(first: Sequence[Cents | None], second: Sequence[Cents | None]) -> bool:
    """Say whether no row has an amount in both of two columns, and nearly every row has one."""
    filled = [bool(one) + bool(other) for one, other in zip(first, second, strict=True)]
    return 2 not in filled and 5 * filled.count(0) <= len(filled)


def _readings(figures: _Figures) -> Iterator[tuple[dict[int, str], list[Cents]]]:
    """Yield each way to take the amounts from these columns, with the amounts that it gives."""
    for debit, credit in permutations(figures, 2):
        debits, credits = figures[debit], figures[credit]
        if any(debits) and any(credits) and _are_a_pair(debits, credits):
            both = zip(debits, credits, strict=True)
            amounts = [abs(into or 0) - abs(out or 0) for out, into in both]
            yield {debit: "debit", credit: "credit"}, amounts
    for column, written in figures.items():
        if _is_filled(written):
            yield {column: "amount"}, [amount or 0 for amount in written]


def _is_filled(column: Sequence[Cents | None]) -> bool:
    return _are_a_pair(column, [None] * len(column))


def _proven_by_a_balance(figures: _Figures) -> dict[int, str]:
    """Return the columns of the reading that a balance bears out best, if there is one."""
    best: dict[int, str] = {}
    most_steps = 0
    for meanings, amounts in _readings(figures):
        for column in figures.keys() - meanings.keys():
            steps = max(
                _steps_that_hold(
                    amounts[::way], figures[column][::way], "amount" in meanings.values()
                )
                for way in (1, -1)
            )
            if steps > most_steps:
                best, most_steps = meanings | {column: "balance"}, steps
    return best


def _steps_that_hold(
    amounts: Sequence[Cents], balances: Sequence[Cents | None], may_be_unsigned: bool
) -> int:
    """Count the steps from one balance to the next that the amounts explain, if most are."""
    known = [(place, balance) for place, balance in enumerate(balances) if balance is not None]
    holding = 0
    for (start, before), (end, after) in pairwise(known):
        moved = sum(amounts[start + 1 : end + 1])
        is_explained = after - before == moved or (may_be_unsigned and before - after == moved)
        holding += bool(moved) and is_explained
    return holding if 2 * holding > len(known) - 1 else 0


def _without_a_balance(figures: _Figures, cells: dict[int, list[str]]) -> dict[int, str]:
    """Take one column of amounts, or a debit and then a credit, if no other could be money."""
    used = [n for n in figures if any(figures[n]) and not all(map(_AN_ID.fullmatch, cells[n]))]
    money = [column for column in used if _HAS_CENTS_OR_A_SIGN.search(" ".join(cells[column]))]
    if money:
        used = [column for column in used if not _is_an_account_number(cells[column])]
    filled = [column for column in used if _is_filled(figures[column])]
    pairs = [
        (debit, credit)
        for debit, credit in combinations(used, 2)
        if _are_a_pair(figures[debit], figures[credit]) and {*money, *filled} <= {debit, credit}
    ]
    pairs = [pair for pair in pairs if set(pair) == set(money)] or pairs
    if len(pairs) == 1:
        return dict(zip(pairs[0], ("debit", "credit"), strict=True))
    if len(filled) == 1 and set(money) <= set(filled):
        return {filled[0]: "amount"}
    return {}


def _is_an_account_number(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and len(set(cells)) == 1 and cells[0].isdigit()


def _as_the_words_say(
    money: dict[int, str], figures: _Figures, texts: Sequence[str]
) -> dict[int, str]:
    """Swap the debits and the credits if the rows' words say so, and no bank's balance proves them.

    A card's balance proves the opposite, since it is what is owed.
    """
    if "balance" in money.values() and not any(map(wording.pays_a_card, texts)):
        return money
    ways = {"debit": -1, "credit": 1}
    agreement = sum(
        ways.get(key, 0) * wording.direction_in(text)
        for column, key in money.items()
        for text, amount in zip(texts, figures[column], strict=True)
        if amount
    )
    swapped = {"debit": "credit", "credit": "debit"} if agreement < 0 else {}
    return {column: swapped.get(key, key) for column, key in money.items()}
