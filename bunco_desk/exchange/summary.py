"""These functions put into words what an import will do, or has done."""

from collections import Counter
from collections.abc import Sequence

from bunco_desk.domain.basics.money import Cents, format_amount, plain_amount
from bunco_desk.domain.basics.words import count, day_name
from bunco_desk.domain.model.ledger import KINDS
from bunco_desk.domain.reconciling.agreeing import Comparison
from bunco_desk.domain.reconciling.verdicts import Verdict
from bunco_desk.exchange.sheets.drawn.page import ONLY_HEADINGS
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.services.imports import history
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, THERE
from bunco_desk.services.imports.sheet_import import Foresight, Roster
from bunco_desk.services.imports.statements import Settled

_ADDS_NO_MONEY = (
    "private",
    "same",
    "moved",
    "again",
    "transfer",
)  # ways to answer a statement's row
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
    left_out = outcomes[LEFT_OUT] - sum(row.reason == ONLY_HEADINGS for row in seen.rows)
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
        if contents.history.dues:
            owed = sum(max(0, n) for dues in contents.history.dues for n in dues.owed.values())
            parts.append(f"{format_amount(owed, currency)} of dues still owed")
        if book := contents.history.checkbook:
            ends_at = format_amount(
                book.opening + sum(line.amount for line in book.lines), currency
            )
            parts.append(f"a checkbook of {count(len(book.lines), 'line')} that ends at {ends_at}")
    if outcomes[THERE]:
        parts.append(f"{count(outcomes[THERE], 'row')} already there")
    if left_out > 0:
        parts.append(f"{count(left_out, 'row')} left out")
    if outcomes[IN_DOUBT]:
        parts.append(f"{count(outcomes[IN_DOUBT], 'row needs', 'rows need')} you")
    return "; ".join(filter(None, parts))


def comparison_words(found: history.Comparison) -> str:
    """Set one of a workbook's own totals beside the club's."""
    hers, ours = (
        plain_amount(n) if found.is_money else str(n) for n in (found.hers or 0, found.ours)
    )
    if found.hers is None:
        return f"{found.what}: {ours}"
    if found.differs:
        return f"{found.what}: {ours} here, but {hers} on the sheet. See {found.cells}."
    return f"{found.what}: {ours}, as in {found.cell}"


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
    if going_out := sum(amount for _, amount in found.waiting if amount < 0):
        lines.append(("Plus checks and payments that have yet to clear", -going_out))
    if coming_in := sum(amount for _, amount in found.waiting if amount > 0):
        lines.append(("Less deposits that are on their way", -coming_in))
    if found.waiting:
        lines.append(("What the statement should say", found.statement - found.difference))
    lines.append((f"The statement, on {day_name(found.day)}", found.statement))
    lines.append(("Difference", found.difference))
    return lines


def why_not_agreed(found: Comparison, currency: str, is_typed: bool = False) -> list[str]:
    """Say what keeps the books from agreeing with a statement, and what to do about it.

    A balance that `is_typed` by the secretary may itself be the slip.
    """
    reasons = list(found.warnings)
    if found.unanswered:
        rows = count(found.unanswered, "row has", "rows have")
        reasons.append(f"{rows} no answer yet. Drop the statement on the window to answer.")
    if found.doubled:
        row = found.doubled[0]
        reasons.append(
            f"What is outstanding adds up to the {format_amount(abs(row.amount), currency)} of "
            f"{day_name(row.day)} that was recorded from a statement, so the books may have it "
            "twice. If so, delete that line in the ledger, and drop its statement again."
        )
    if found.difference:
        reasons += (
            f"The bank has paid check {number}, so the one listed here is entered twice, or has "
            "the wrong number or amount."
            for number in found.paid_already
        )
    if found.difference and found.unexplained:
        reasons.append(
            "The books have money that no statement has shown, and that cannot be on its "
            "way. Correct it under Money > Ledger, or settle any earlier statement that is "
            "missing. Then drop this statement on the window again."
        )
    if not (reasons or found.agrees):
        reasons.append(
            "An earlier statement may be missing, or a row that you said was not the club's may "
            "be. Drop the statement again to check."
        )
    if is_typed and found.difference:
        reasons.insert(0, "First check the balance that you typed, and its day. If both are right:")
    return reasons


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
        lists = {"Not yet on a statement": comparison.waiting}
        if comparison.difference:
            lists["Missing from the statement"] = comparison.unexplained
        for heading, movements in lists.items():
            for entry, amount in movements:
                what = entry.what or KINDS[entry.kind].label
                lines.append(f"{heading}: {day_name(entry.date)}, {what}, {money(amount)}")
        lines += why_not_agreed(comparison, currency)
    return lines
