"""A row's fee may be in the books already, from a ticket list or typed in as one sum."""

from collections.abc import Iterator

from bunco_desk.domain.bookkeeping.accounts import account_of
from bunco_desk.domain.bookkeeping.movements import BOUNCE_FEE
from bunco_desk.domain.reconciling.groups import Group, days_apart
from bunco_desk.domain.reconciling.matching import WITHIN, Review
from bunco_desk.domain.reconciling.verdicts import Verdict

_HAD_THE_PAYMENT = ("same", "moved")
_SUMMED_WITHIN = 60  # days between a sum of fees and the nearest of its rows


def fees_in_the_books(review: Review) -> dict[int, Group]:
    """Return the fee that the books have for each answered row, by the row's place.

    A fee is looked for beside its payment, then near its row, and then as a part of one sum.
    """
    lacking = {
        place: verdict
        for place, verdict in sorted(enumerate(review.verdicts), key=lambda pair: pair[1].row.day)
        if verdict.row.fee and verdict.answer and verdict.answer.way not in ("private", "again")
    }
    found: dict[int, Group] = {}
    taken: set[int | None] = set()

    def is_a_free_fee(group: Group) -> bool:
        fee = group.entries[0]
        is_shown = (fee.id, account_of(fee)) in review.tied
        is_a_fee = fee.kind == "fee" and fee.what != BOUNCE_FEE
        return is_a_fee and fee.id not in taken and not is_shown

    def give(group: Group, *places: int) -> None:
        taken.add(group.entries[0].id)
        for place in places:
            found[place] = group
            del lacking[place]

    for search in (_beside_its_payment, _near_its_row):
        for place, verdict in list(lacking.items()):
            if group := next(filter(is_a_free_fee, search(review, verdict)), None):
                give(group, place)
    for amount, group in review.movements.in_account if lacking else ():
        if is_a_free_fee(group):
            had = {n: v.row for n, v in lacking.items() if _had_it(v)}
            if all(days_apart(group, row.day) > _SUMMED_WITHIN for row in had.values()):
                continue
            by_then = [place for place, row in had.items() if row.day <= group.day]
            for places in (by_then, list(had)):
                if places and sum(had[place].fee for place in places) == -amount:
                    give(group, *places)
                    break
    return found


def _had_it(verdict: Verdict) -> bool:
    return verdict.answer is not None and verdict.answer.way in _HAD_THE_PAYMENT


def _beside_its_payment(review: Review, verdict: Verdict) -> Iterator[Group]:
    """Yield what has the fee's amount on the payment's day and account, which may be wrong ones."""
    if verdict.answer and verdict.answer.entries and _had_it(verdict):
        line = verdict.answer.entries[0]
        key = account_of(line) if verdict.answer.way == "moved" else review.state.account.key
        yield from review.movements.of_amount(key or "", -verdict.row.fee, line.date, 0)


def _near_its_row(review: Review, verdict: Verdict) -> Iterator[Group]:
    return review.near(review.state.account.key, -verdict.row.fee, verdict.row.day, WITHIN)
