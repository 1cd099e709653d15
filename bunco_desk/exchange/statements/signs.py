"""This decides which way each of a bank's rows went, or asks the secretary once.

In a signed file, the one doubt is whether plus means received or spent. In an unsigned one, each
row needs evidence of its own. What she says now is followed. What she said of an earlier file with
the same titles is followed only where this file does not speak against it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.exchange.sheets.findings import Question
from bunco_desk.exchange.sheets.plan import DIRECTION_ANSWERS, Plan
from bunco_desk.exchange.statements import wording
from bunco_desk.exchange.statements.balances import Balances
from bunco_desk.exchange.statements.evidence import Evidence, balance_votes
from bunco_desk.exchange.statements.layouts import has_known_signs, plain_titles

_TITLE_OF_A_CARD = re.compile(
    r"(credit )?card( (no|number|member|holder))?|trans date|purchased by"
)
_LOWERS_A_BILL = re.compile(r"payment|pymt|autopay|refund|return|credit|cash ?back|reward", re.I)
_ONLY_AT_A_BANK = re.compile(r"zelle|deposit|che(ck|que)|returned item", re.IGNORECASE)

_A_CARD = "This looks like a credit card's statement, where the signs can be the other way round."
_WORDS_DISAGREE = "The signs of its amounts disagree with the words of its rows."
_BALANCE_DISAGREES = "Its balance does not move the way that its signs and words say."
_NO_SIGNS = "Its amounts have no signs, and nothing else says which way this row went."
_NO_TITLES = "Its two columns of amounts have no titles or signs to say which is which."
_WAS_OTHERWISE = "In an earlier file with these titles, the signs were the other way round."
_ROW_DISAGREES = "The file disagrees with itself on whether this came in or went out."
_ROW_IS_UNSAID = "The file does not say whether this came in or went out."


@dataclass(frozen=True, slots=True)
class Signs:
    """These are the rows' directions and the doubts about single rows, by row number."""

    directions: Mapping[int, int] = field(default_factory=dict)
    doubts: Mapping[int, str] = field(default_factory=dict)
    question: Question | None = None
    warnings: tuple[str, ...] = ()
    balance_is_owed: bool = False  # as on a card, where spending raises it


@dataclass(frozen=True, slots=True)
class _Answer:
    """The secretary said that plus amounts came in, 1, or went out, -1. With no answer it is 0."""

    plus: int = 0
    is_remembered: bool = False


def settle_signs(plan: Plan, rows: Sequence[Evidence], stated: Balances) -> Signs:
    """Weigh the evidence of a bank's rows, and give their directions or else a question."""
    if not rows:
        return Signs()
    rows = _with_marks_completed(rows)
    votes = balance_votes(rows, stated)
    weigh = _weigh_signed if _is_signed(plan, rows) else _weigh_unsigned
    signs = weigh(plan, rows, votes, _answer(plan))
    if signs.question:
        return signs
    ways = [signs.directions[row.line.number] for row in rows]
    moves = [vote * row.sign for vote, row in zip(votes, rows, strict=True)]
    is_owed = sum(way * move for way, move in zip(ways, moves, strict=True)) < 0
    doubts = dict(signs.doubts)
    for row, way, move in zip(rows, ways, moves, strict=True):
        if -way in (row.named, -move if is_owed else move, _firm_mark(row)):
            doubts[row.line.number] = _ROW_DISAGREES
    return replace(signs, doubts=doubts, balance_is_owed=is_owed)


def _with_marks_completed(rows: Sequence[Evidence]) -> Sequence[Evidence]:
    """Drop a mark that is on every row whatever its sign, and supply the one that is left unsaid.

    Where only some amounts have CR after them, the others are debits, and the other way round.
    """
    if len({row.marked for row in rows}) == 1 and len({row.sign for row in rows}) > 1:
        return [replace(row, marked=0) for row in rows]
    suffixes = {row.marked for row in rows if _has_suffix(row)}
    if len(suffixes) != 1 or any(row.written < 0 and not _has_suffix(row) for row in rows):
        return rows
    unsaid = -suffixes.pop()
    return [row if row.marked else replace(row, marked=unsaid) for row in rows]


def _has_suffix(row: Evidence) -> bool:
    return row.line.text("amount").casefold().rstrip(".").endswith(("cr", "dr"))


def _firm_mark(row: Evidence) -> int:
    """Return a row's mark, unless it is a refund, which may bear the mark of what it undoes."""
    return 0 if wording.undoes_something(row.text) else row.marked


def _is_signed(plan: Plan, rows: Sequence[Evidence]) -> bool:
    """Say whether the amounts as written tell money in from money out."""
    if not plan.columns("amount") or any(row.written < 0 for row in rows):
        return True
    if any(row.marked < 0 for row in rows):
        return False
    is_by_custom = has_known_signs(plan) and not _has_titles_of_a_card(plan)
    return is_by_custom or any("+" in row.line.text("amount") for row in rows)


def _answer(plan: Plan) -> _Answer:
    for meaning, factor in (("amount", 1), ("credit", 1), ("debit", -1)):
        for column in plan.columns(meaning):
            if plus := DIRECTION_ANSWERS.get(plan.answer(column)):
                return _Answer(plus * factor, plan.is_remembered(column))
    return _Answer()


def _has_titles_of_a_card(plan: Plan) -> bool:
    return any(map(_TITLE_OF_A_CARD.fullmatch, plain_titles(plan.header)))


# A file with signs, or with a column for each direction


def _weigh_signed(plan: Plan, rows: Sequence[Evidence], votes: list[int], answer: _Answer) -> Signs:
    def read_with(plus: int, warnings: tuple[str, ...] = ()) -> Signs:
        return Signs({row.line.number: row.sign * plus for row in rows}, warnings=warnings)

    if answer.plus and not answer.is_remembered:
        return read_with(answer.plus)
    agreeing = [row for row in rows if _said_of_sign(row) > 0]
    against = [row for row in rows if _said_of_sign(row) < 0]
    cause = _doubt_of_signs(plan, rows, agreeing, against, sum(votes))
    if not cause and answer.plus < 0 and not agreeing:
        cause = _WAS_OTHERWISE
    elif not cause:
        return read_with(1)
    elif answer.plus and answer.plus * (len(agreeing) - len(against)) >= 0:
        return read_with(answer.plus, (_as_said_before(answer),))
    shown = max([*against, *rows], key=lambda row: row.written > 0)
    return Signs(question=_question(plan, cause, shown))


def _said_of_sign(row: Evidence) -> int:
    return row.sign * (_firm_mark(row) or row.named or row.worded)


def _doubt_of_signs(
    plan: Plan,
    rows: Sequence[Evidence],
    agreeing: Sequence[Evidence],
    against: Sequence[Evidence],
    balance_vote: int,
) -> str:
    """Return the cause for doubting that plus is money in, or nothing if there is none."""
    is_card = _has_titles_of_a_card(plan) or any(wording.pays_a_card(row.text) for row in rows)
    disagreement = _A_CARD if is_card else _WORDS_DISAGREE
    is_pair = not plan.columns("amount")
    is_titled_pair = is_pair and not _is_a_guessed_pair(plan)
    if is_titled_pair or (has_known_signs(plan) and not is_card):
        firmly_against = [row for row in against if row.named or row.marked]
        may_lack_signs = not is_pair and len(against) > 1 and all(row.written > 0 for row in rows)
        counted = against if may_lack_signs else firmly_against
        return disagreement if len(counted) > len(agreeing) else ""
    weight_for, weight_against = sum(map(_weight, agreeing)), sum(map(_weight, against))
    is_all_minus = all(row.written < 0 for row in rows)
    if is_all_minus and not is_card and weight_against == len(against):
        is_outvoted = 2 * len(against) > len(rows)  # a shop's name may have a word like "credit"
    elif balance_vote > 0:
        is_outvoted = weight_against > weight_for + 1 or (is_card and weight_against > weight_for)
    else:
        is_outvoted = weight_against >= weight_for or any(map(_firm_mark, against))
    if against and is_outvoted:
        return disagreement
    if agreeing:
        return ""
    is_mostly_plus = sum(row.sign for row in rows) >= 0
    if is_mostly_plus and (is_card or _has_the_shape_of_a_card(rows)) and not is_pair:
        return _A_CARD
    if balance_vote < 0 and not is_card:
        return _BALANCE_DISAGREES
    # With nothing but purchases, a card's balance would prove that they were deposits.
    if is_pair and (balance_vote <= 0 or _has_only_its_first_column_as_credits(plan, rows)):
        return _NO_TITLES
    return ""


def _weight(row: Evidence) -> int:
    """Count a mark, or being from or to someone, for twice as much as looser words."""
    return 2 if _firm_mark(row) or row.named else 1


def _is_a_guessed_pair(plan: Plan) -> bool:
    pair = (*plan.columns("debit"), *plan.columns("credit"))
    return not any(plan.header[n] or plan.answer(n) in ("debit", "credit") for n in pair)


def _has_only_its_first_column_as_credits(plan: Plan, rows: Sequence[Evidence]) -> bool:
    return plan.columns("credit") < plan.columns("debit") and all(row.written > 0 for row in rows)


def _has_the_shape_of_a_card(rows: Sequence[Evidence]) -> bool:
    """Say whether all that is minus is payments and refunds, and no row is like a bank's."""
    minus = [f"{row.text} {row.line.text('type')}" for row in rows if row.written < 0]
    is_a_bank = any(_ONLY_AT_A_BANK.search(row.text) for row in rows)
    return bool(minus) and all(map(_LOWERS_A_BILL.search, minus)) and not is_a_bank


# A file whose amounts are all plus


def _weigh_unsigned(
    plan: Plan, rows: Sequence[Evidence], votes: list[int], answer: _Answer
) -> Signs:
    agreement = sum(vote * row.said for vote, row in zip(votes, rows, strict=True))
    is_card = _has_titles_of_a_card(plan) or any(wording.pays_a_card(row.text) for row in rows)
    is_marked = any(row.marked for row in rows)
    if agreement < 0 or (is_card and not agreement and any(votes)):  # the balance may be a debt
        is_surely_owed = agreement < 0 and (is_card or is_marked)
        if not (is_surely_owed or answer.plus):
            cause = _A_CARD if is_card else _BALANCE_DISAGREES
            shown = max(zip(votes, rows, strict=True), key=lambda voted: voted[0])[1]
            return Signs(question=_question(plan, cause, shown))
        if is_surely_owed or answer.plus < 0:
            votes = [-vote for vote in votes]
    ways = [vote or _undisputed(row) for vote, row in zip(votes, rows, strict=True)]
    is_only_worded = not (any(votes) or is_marked or plan.columns("type"))
    if is_only_worded and 1 not in ways and not any(row.worded and not row.named for row in rows):
        ways = [0] * len(rows)  # "to Elm Dice Club" can be how a bank words money that came in
    # An answer is about every row, unless the file shows that some of them went the other way.
    may_be_a_card = 1 in votes and -1 not in ways and not any(row.said > 0 for row in rows)
    if answer.plus and not answer.is_remembered and (len(set(ways)) == 1 or may_be_a_card):
        return Signs({row.line.number: answer.plus for row in rows})
    return _with_the_rest_answered(plan, rows, ways, answer, _A_CARD if is_card else _NO_SIGNS)


def _undisputed(row: Evidence) -> int:
    return 0 if row.marked * row.named < 0 else row.said


def _with_the_rest_answered(
    plan: Plan, rows: Sequence[Evidence], ways: list[int], answer: _Answer, cause: str
) -> Signs:
    """Give the secretary's answer to the rows that have no direction yet, or ask her for it."""
    unsaid = [row for row, way in zip(rows, ways, strict=True) if not way]
    is_disputed = answer.is_remembered and any(row.said == -answer.plus for row in unsaid)
    if unsaid and (not answer.plus or is_disputed):
        return Signs(question=_question(plan, cause, unsaid[0]))
    goes_both_ways = {*ways, answer.plus} >= {1, -1}
    is_unsure = goes_both_ways and (answer.is_remembered or len(unsaid) > 1)
    return Signs(
        {row.line.number: way or answer.plus for row, way in zip(rows, ways, strict=True)},
        {row.line.number: _ROW_IS_UNSAID for row in unsaid if is_unsure},
        warnings=(_as_said_before(answer),) if unsaid and answer.is_remembered else (),
    )


# Asking


def _question(plan: Plan, cause: str, row: Evidence) -> Question:
    """Ask about one row. The answer is about the plus amounts in that row's column."""
    if plan.columns("amount"):
        column, plus = plan.columns("amount")[0], row.sign
    else:
        column, plus = plan.columns("credit" if row.written > 0 else "debit")[0], 1
    labels = {1: "Money received", -1: "Money spent"}
    words = (
        f"{cause} Row {row.line.number} is “{row.text[:60]}”, for "
        f"{plain_amount(abs(row.written) * plus)}. Was that money spent, or received?"
    )
    options = {answer: labels[way * plus] for answer, way in DIRECTION_ANSWERS.items()}
    return Question(plan, column, words, options, is_either_or=True)


def _as_said_before(answer: _Answer) -> str:
    meaning = "received" if answer.plus > 0 else "spent"
    return f"Its plus amounts were read as money {meaning}, as you said of an earlier file."
