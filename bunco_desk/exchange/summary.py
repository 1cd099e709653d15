"""What an import will do, in words."""

from collections import Counter

from bunco_desk.domain.money import Cents
from bunco_desk.domain.words import count
from bunco_desk.exchange.sheets.findings import Reading
from bunco_desk.services.listed import IN_DOUBT, LEFT_OUT, THERE
from bunco_desk.services.sheet_import import Foresight, Roster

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
