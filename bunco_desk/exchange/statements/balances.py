"""This checks that a statement's rows lead from its opening balance to its closing one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.exchange.statements.lines import Read, moving


@dataclass(frozen=True, slots=True)
class Balances:
    """These are the balances before and after the rows, where known, and any doubt about them."""

    opening: Cents | None = None
    closing: Cents | None = None
    warnings: tuple[str, ...] = ()


def checked_balances(reads: Sequence[Read], stated: Balances) -> Balances:
    """Fill in the balances that the statement does not state, and warn if its rows miss them."""
    running = _running_balances(reads)
    opening = running.opening if stated.opening is None else stated.opening
    closing = running.closing if stated.closing is None else stated.closing
    moved = sum(read.moves for read in reads)
    warnings = list(running.warnings)
    if closing is None:
        if opening is not None:
            warnings.append("It has an opening balance and no closing one, so it may be cut short.")
    elif opening is None:
        opening = closing - moved
    elif opening + moved != closing and not warnings:
        warnings.append(
            f"Its rows lead from {plain_amount(opening)} to {plain_amount(opening + moved)}, "
            f"but it ends at {plain_amount(closing)}. A row may be missing."
        )
    return Balances(opening, closing, tuple(warnings))


def with_fees_settled(reads: Sequence[Read], stated: Balances) -> list[Read]:
    """Let the balances decide whether the totals in doubt are before their fees or after them.

    Money in and money out are decided apart. If nothing decides, only money out is after its fee.
    """
    ways = [
        [_before_its_fee(read, in_is_net, out_is_net) for read in reads]
        for in_is_net in (False, True)
        for out_is_net in (True, False)
    ]
    if stated.opening is not None and stated.closing is not None:
        for way in ways:
            if stated.opening + sum(read.moves for read in way) == stated.closing:
                return way
    return ways[0]


def with_a_banks_fees(reads: Sequence[Read], stated: Balances) -> list[Read]:
    """Let the balances decide whether a bank's fees are in its amounts, or taken beside them.

    If nothing decides, they are taken beside them, and each such row is in doubt.
    """
    if not any(read.fee_in_doubt for read in reads):
        return list(reads)
    within = [_without_its_fee(read) for read in reads]
    ways = [way for way in (list(reads), within) if not checked_balances(way, stated).warnings]
    return ways[0] if len(ways) == 1 else [_with_a_doubt_of_its_fee(read) for read in reads]


def _without_its_fee(read: Read) -> Read:
    if read.row is None or not read.fee_in_doubt:
        return read
    return moving(replace(read.row, fee=0), read.balance)


def _with_a_doubt_of_its_fee(read: Read) -> Read:
    if read.row is None or not read.fee_in_doubt:
        return read
    doubt = (
        f"Its fee of {plain_amount(read.row.fee)} would be recorded too. If the amounts have the "
        "fees in them already, ignore the column of fees."
    )
    return replace(read, row=replace(read.row, doubt=read.row.doubt or doubt))


def _before_its_fee(read: Read, in_is_net: bool, out_is_net: bool) -> Read:
    row = read.row
    if row is None or not read.fee_in_doubt:
        return read
    is_net = out_is_net if row.amount < 0 else in_is_net
    if not is_net:
        return read
    return replace(read, row=replace(row, amount=row.amount + row.fee), moves=read.moves + row.fee)


@dataclass(frozen=True, slots=True)
class _Walk:
    """This is what following a column of balances in one direction finds."""

    opening: Cents
    closing: Cents
    broken_rows: list[int]
    goes_back_in_time: bool


def _running_balances(reads: Sequence[Read]) -> Balances:
    """Find the balances from a column of them, whether the oldest row is first or last."""
    if all(read.balance is None for read in reads):
        return Balances()
    walks = _walk(reads), _walk(reads[::-1])
    best = min(walks, key=lambda walk: (len(walk.broken_rows), walk.goes_back_in_time))
    warnings = tuple(
        f"Its balance does not follow from its rows at row {number}. A row may be missing."
        for number in best.broken_rows[:1]
    )
    return Balances(best.opening, best.closing, warnings)


def _walk(reads: Sequence[Read]) -> _Walk:
    first = next(index for index, read in enumerate(reads) if read.balance is not None)
    opening = (reads[first].balance or 0) - sum(read.moves for read in reads[: first + 1])
    held = opening
    broken_rows = []
    for read in reads:
        held += read.moves
        if read.row and read.balance is not None and read.balance != held:
            broken_rows.append(read.row.row)
            held = read.balance
    days = [read.row.day for read in reads if read.row and not read.row.left_out]
    return _Walk(opening, held, broken_rows, days[:1] > days[-1:])
