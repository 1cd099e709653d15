"""This gathers all that a bank's rows say about which way their money went.

A direction is 1 for money in, -1 for money out, and 0 where nothing is said.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.statements import banks, wording
from bunco_desk.exchange.statements.balances import Balances
from bunco_desk.exchange.statements.lines import Line, has_failed


@dataclass(frozen=True, slots=True)
class Evidence:
    """This is what one row says of its direction."""

    line: Line
    written: Cents
    balance: Cents | None
    marked: int  # by a cell that is just "Debit" or the like, or by CR or DR after the amount
    named: int  # by being from someone or to someone, or by paying a card's bill
    worded: int  # by any other words of its type or its description

    @property
    def sign(self) -> int:
        return 1 if self.written > 0 else -1

    @property
    def said(self) -> int:
        """Return the direction that the row's plainest words give."""
        return self.marked or self.named or self.worded

    @property
    def text(self) -> str:
        return self.line.text("description", "note", "type")

    @property
    def day(self) -> date | None:
        with suppress(Refusal):
            return self.line.day("date")
        return None


def gather(lines: Iterable[Line]) -> list[Evidence]:
    """Return the evidence of each line that moves money. One that cannot be read has none."""
    rows = []
    for line in lines:
        with suppress(Refusal):
            is_row = banks.is_row(line) and not has_failed(line.text("status"))
            is_row = is_row and not banks.is_unposted(line)
            if is_row and (written := banks.written_amount(line)):
                rows.append(_evidence(line, written))
    return _with_reversals(_with_reversals(rows, "debit"), "credit")


def _with_reversals(rows: list[Evidence], column: str) -> list[Evidence]:
    """Turn round a debit or a credit whose sign is not the usual one of its column."""
    figures = [row.line.money(column) or 0 for row in rows]
    is_usually_minus = sum(figure < 0 for figure in figures) > sum(figure > 0 for figure in figures)
    return [
        replace(row, written=-row.written) if figure and (figure < 0) != is_usually_minus else row
        for row, figure in zip(rows, figures, strict=True)
    ]


def _evidence(line: Line, written: Cents) -> Evidence:
    text, kind = line.text("description", "note"), line.text("type")
    suffix = re.search(r"\d ?([cd]r)\.?$", line.text("amount"), re.IGNORECASE)
    marks = (suffix[1] if suffix else "", line.text("direction"), kind.strip("-"))
    marked = next(filter(None, map(banks.plain_mark, marks)), 0)
    named = worded = 0
    if not (wording.undoes_something(text) or wording.undoes_something(kind)):
        named = 1 if wording.pays_a_card(text) else wording.from_or_to(text)
        by_type = wording.direction_in(kind or line.text("direction"))
        by_text = wording.direction_in(text)
        worded = 0 if by_type * by_text < 0 else by_type or by_text
    return Evidence(line, written, line.money("balance"), marked, named, worded)


def balance_votes(rows: Sequence[Evidence], stated: Balances) -> list[int]:
    """Say of each row whether the balance moves with its written amount, 1, or against it, -1.

    The oldest row may be first or last. Equal amounts can fit both orders, and then the dates
    decide, or else the rows' words. If nothing does, the balance proves nothing.
    """
    if not rows:
        return []
    forward = _votes_in_order(rows, stated)
    backward = _votes_in_order(rows[::-1], stated)[::-1]
    first, last = rows[0].day, rows[-1].day
    ascent = (last - first).days if first and last else 0
    is_signed = any(row.written < 0 for row in rows)

    def fit(votes: list[int], days_gained: int) -> tuple[int, int, int]:
        agreement = sum(
            vote * (row.sign * row.said or is_signed) for vote, row in zip(votes, rows, strict=True)
        )
        return sum(map(bool, votes)), days_gained, agreement

    fits = fit(forward, ascent), fit(backward, -ascent)
    if fits[0] == fits[1]:
        return [vote if vote == other else 0 for vote, other in zip(forward, backward, strict=True)]
    return forward if fits[0] > fits[1] else backward


def _votes_in_order(rows: Sequence[Evidence], stated: Balances) -> list[int]:
    """Follow the balance from the first of the rows. Those between two balances vote together."""
    votes = [0] * len(rows)
    held, start = stated.opening, 0
    if held is None and rows[0].balance == rows[0].written > 0:
        held = 0  # the account was empty until its first deposit
    for end, row in enumerate(rows, 1):
        balance = stated.closing if row.balance is None and end == len(rows) else row.balance
        if balance is None:
            continue
        moved = sum(each.written for each in rows[start:end])
        if held is not None and moved and abs(balance - held) == abs(moved):
            votes[start:end] = [(balance - held) // moved] * (end - start)
        held, start = balance, end
    return votes
