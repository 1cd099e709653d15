"""These functions put into words what an import will do, or has done."""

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

_ADDS_NO_MONEY = ("private", "same", "moved", "transfer")  # ways to answer a statement's row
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
    """Sum up a preview, like “62 tickets, $1,775 paid; 2 refunded; 3 rows need you”."""
    contents = reading.contents
    outcomes = Counter(row.outcome for row in seen.rows)
    left_out = outcomes[LEFT_OUT]
    parts = []
    if seen.tickets:
        parts.append(seen.tickets.in_words(currency, contents.refunds, ""))
        # Those words already count the refunded rows.
        left_out -= sum(1 for sale in contents.sales if sale.refunded and not sale.seats)
    elif contents.sales:
        parts.append(count(len(contents.tickets), "ticket"))
    else:
        if contents.nights:
            parts.append(count(len(contents.nights), "night"))
        parts.append(count(len(roster.new), "new person", "new people"))
    if outcomes[THERE]:
        parts.append(f"{count(outcomes[THERE], 'row')} already there")
    if left_out > 0:
        parts.append(f"{count(left_out, 'row')} left out")
    if outcomes[IN_DOUBT]:
        parts.append(f"{count(outcomes[IN_DOUBT], 'row needs', 'rows need')} you")
    return "; ".join(filter(None, parts))


def money_lines(reading: Reading) -> list[tuple[str, Cents]]:
    """Return the parts of a ticket list's total, that total, and any fees that the club bears."""
    lines = [(words, reading.sums[key]) for key, words in _PARTS.items() if reading.sums[key]]
    if not lines:
        return []
    lines.append(("All the sales in the file", reading.sums["total"]))
    if fees := sum(sale.fee for sale in reading.contents.sales):
        lines.append(("Of that, the seller keeps", fees))
    return lines


def statement_counts(verdicts: Sequence[Verdict], currency: str) -> str:
    """Sum up a statement's rows, like “3 new payments, $15; 2 in the books; 1 unsure”."""
    counts = Counter("answered" if verdict.is_hers else verdict.outcome for verdict in verdicts)
    new = sum(verdict.row.amount for verdict in verdicts if verdict.outcome == "new")
    booked = sum(
        verdict.row.amount
        for verdict in verdicts
        if verdict.is_hers and verdict.answer and verdict.answer.way not in _ADDS_NO_MONEY
    )
    for_the_club = f", {format_amount(booked, currency)} for the club" if booked else ""
    parts = {
        "new": f"{count(counts['new'], 'new payment')}, {format_amount(new, currency)}",
        "matched": f"{counts['matched']} in the books",
        "answered": f"{counts['answered']} answered{for_the_club}",
        "unsure": f"{counts['unsure']} unsure",
        "already": f"{counts['already']} settled before",
        "left_out": f"{counts['left_out']} that moved no money",
    }
    return "; ".join(words for key, words in parts.items() if counts[key]) or "No rows"


def comparison_lines(found: Comparison) -> list[tuple[str, Cents]]:
    """Return the lines that lead from the books' balance to the statement's."""
    lines = [("The books", found.books)]
    if found.waiting:
        waiting = sum(amount for _, amount in found.waiting)
        lines.append(("Less what is not yet on a statement", -waiting))
    lines.append((f"The statement, on {day_name(found.day)}", found.statement))
    lines.append(("Difference", found.difference))
    return lines


def statement_lines(settled: Settled, currency: str) -> list[str]:
    """Return what the command line prints about a statement that it has settled."""

    def money(amount: Cents) -> str:
        return format_amount(amount, currency, always_cents=True)

    lines = [f"{settled.account.name}: {statement_counts(settled.verdicts, currency)}"]
    for verdict in settled.verdicts:
        if verdict.answer is None and verdict.outcome == "unsure":
            row = verdict.row
            lines.append(
                f"Unsure, row {row.row}: {day_name(row.day)}, {row.who or row.note or row.sort}, "
                f"{money(row.amount)}. {verdict.reason}"
            )
    if comparison := settled.comparison:
        lines += (f"{words}: {money(amount)}" for words, amount in comparison_lines(comparison))
        for entry, amount in comparison.waiting:
            what = entry.what or KINDS[entry.kind].label
            lines.append(f"Not yet on a statement: {day_name(entry.date)}, {what}, {money(amount)}")
    return lines
