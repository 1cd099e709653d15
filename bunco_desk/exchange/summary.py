"""What an import will do, in words."""

from collections import Counter
from collections.abc import Sequence

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.domain.model.ledger import KINDS
from bunco_desk.domain.reconciling.matching import Verdict
from bunco_desk.domain.reconciling.statements import Comparison
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, THERE
from bunco_desk.services.imports.sheet_import import Foresight, Roster
from bunco_desk.services.imports.statements import Settled

_PARTS = {
    "paid": "Tickets, paid",
    "unpaid": "Not paid yet",
    "beside": "Gifts and other sales",
    "on_top": "Fees and tax that buyers paid on top",
    "refunded": "Refunded",
    "failed": "Never went through",
    "repeated": "In repeated rows",
    "doubt": "In rows that need you",
}


def headline(reading: Reading, seen: Foresight, roster: Roster, currency: str) -> str:
    """Like “62 tickets, $1,775 paid; 2 refunded; 3 rows need you”."""
    contents, rows = reading.contents, Counter(row.outcome for row in seen.rows)
    if seen.tickets:
        parts = [seen.tickets.in_words(currency, contents.refunds, "")]
    elif contents.sales:
        parts = [count(len(contents.tickets), "ticket")]
    else:
        parts = [count(len(contents.nights), "night") * bool(contents.nights)]
        parts.append(count(len(roster.new), "new person", "new people"))
    refunded = sum(bool(sale.refunded) and not sale.seats for sale in contents.sales)
    left, doubts = rows[LEFT_OUT] - refunded * bool(seen.tickets), rows[IN_DOUBT]
    parts += [
        f"{count(rows[THERE], 'row')} already there" * bool(rows[THERE]),
        f"{count(left, 'row')} left out" * (left > 0),
        f"{count(doubts, 'row needs', 'rows need')} you" * bool(doubts),
    ]
    return "; ".join(filter(None, parts))


def money_lines(reading: Reading) -> list[tuple[str, Cents]]:
    """The parts of a ticket list's own total, that total, and any fees that the club bears."""
    sums, fees = reading.sums, sum(sale.fee for sale in reading.contents.sales)
    parts = [(words, sums[key]) for key, words in _PARTS.items() if sums[key]]
    if not parts:
        return []
    return [
        *parts,
        ("All the sales in the file", sums["total"]),
        *[("Of that, the seller keeps", fees)] * bool(fees),
    ]


def statement_counts(verdicts: Sequence[Verdict], currency: str) -> str:
    counts = Counter("answered" if one.is_hers else one.outcome for one in verdicts)
    new = sum(one.row.amount for one in verdicts if one.outcome == "new")
    booked = (
        v
        for v in verdicts
        if v.is_hers and v.answer and v.answer.way not in ("private", "same", "moved", "transfer")
    )
    hers = sum(verdict.row.amount for verdict in booked)
    parts = {
        "new": f"{count(counts['new'], 'new payment')}, {format_amount(new, currency)}",
        "matched": f"{counts['matched']} in the books",
        "answered": f"{counts['answered']} answered"
        + f", {format_amount(hers, currency)} for the club" * bool(hers),
        "unsure": f"{counts['unsure']} unsure",
        "already": f"{counts['already']} settled before",
        "left_out": f"{counts['left_out']} that moved no money",
    }
    return "; ".join(words for key, words in parts.items() if counts[key]) or "No rows"


def comparison_lines(found: Comparison) -> list[tuple[str, Cents]]:
    waiting = sum(amount for _, amount in found.waiting)
    return [
        ("The books", found.books),
        *[("Less what is not yet on a statement", -waiting)] * bool(found.waiting),
        (f"The statement, on {day_name(found.day)}", found.statement),
        ("Difference", found.difference),
    ]


def statement_lines(settled: Settled, currency: str) -> list[str]:
    def money(amount: Cents) -> str:
        return format_amount(amount, currency, always_cents=True)

    lines = [f"{settled.account.name}: {statement_counts(settled.verdicts, currency)}"]
    lines += (
        (
            f"Unsure, row {row.row}: {day_name(row.day)}, {row.who or row.note or row.sort}, "
            f"{money(row.amount)}. {one.reason}"
        )
        for one in settled.verdicts
        if one.answer is None and one.outcome == "unsure"
        for row in (one.row,)
    )
    if found := settled.comparison:
        lines += (f"{words}: {money(amount)}" for words, amount in comparison_lines(found))
        lines += (
            (
                f"Not yet on a statement: {day_name(entry.date)}, "
                f"{entry.what or KINDS[entry.kind].label}, {money(amount)}"
            )
            for entry, amount in found.waiting
        )
    return lines
