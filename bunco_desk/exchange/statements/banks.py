"""Any bank's rows are read here: a date, a description, and an amount or a debit and a credit."""

import re
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.statements.descriptions import described
from bunco_desk.exchange.statements.lines import Line, Read, moving, with_status

# These are the titles of each meaning. Where several fit, the earlier pattern wins.
TITLES = {
    "date": (
        r"(post(ing|ed)?|booking) (date|on)|date posted",
        r"((trans(action)?|value|effective|process(ed)?) )?date( time)?",
    ),
    "description": (
        r"((transaction|original) )?description",
        (
            r"payee( name)?|narrative|particulars|merchant|(transaction )?details|name|memo|"
            r"transaction"
        ),
    ),
    "amount": (r"((transaction|net) )?amount( (usd|cad|gbp|eur|aud))?|value",),
    "debit": (
        r"(amount )?(debits?|withdrawals?)( amount| debits?)?|(money|paid) out|out|payments?",
    ),
    "credit": (r"(amount )?(credits?|deposits?)( amount| credits?)?|(money|paid) in|in|receipts",),
    "balance": (r"((running|ending|account|ledger|daily posted) )?bal(ance)?",),
    "reference": (r"che(ck|que)( or slip)?( (number|no|num))?",),
    "order": (r"(transaction|trans|bank) (id|number)|fitid",),
    "status": (r"((transaction|posting) )?status",),
    "currency": (r"currency( code)?",),
    "note": (r"memo|notes?",),
}
DIRECTIONS = {r"debit|dr|d|withdrawal|db": -1, r"credit|cr|c|deposit": 1}

BALANCE = re.compile(
    (
        r"(beginning|opening|starting|previous|(?P<last>ending|closing)) balance|"
        r"balance (brought|(?P<end>carried)) forward"
    ),
    re.I,
)


def bank(line: Line) -> Read | None:
    """Read one line as a balance or a row. A total or a line of notes gives `None`."""
    text, when = line.text("description"), line.text("date")
    if balance := BALANCE.match(text) or BALANCE.match(when):
        figure = line.money("balance", "amount", "credit")
        if not (balance["last"] or balance["end"]):
            return Read(opening=figure)
        return Read(closing=figure, until=line.day("date") if dates.has_date(when) else None)
    has_money = line.text("amount", "debit", "credit")
    if not dates.has_date(when) and (values.is_summary(when or text) or not has_money):
        return None
    amount = _signed_amount(line)
    reference = line.text("reference").lstrip("0")
    row = StatementRow(
        line.number, line.day("date"), amount, id=line.id("order"), reference=reference
    )
    row = described(row, text, line.text("note"))
    row = replace(row, note=row.note or line.text("note"))
    return moving(with_status(row, line.text("status")), line.money("balance"))


def _signed_amount(line: Line) -> Cents:
    """Return the line's amount, which is plus for money that came in."""
    if "amount" not in line.cells:
        line.amount("debit", "credit")  # this refuses a line that has neither
        return abs(line.money("credit") or 0) - abs(line.money("debit") or 0)
    amount = line.amount("amount")
    if "direction" not in line.cells:
        return amount
    direction = line.text("direction").casefold()
    for words, sign in DIRECTIONS.items():
        if re.fullmatch(words, direction):
            return abs(amount) * sign
    raise Refusal(f"“{direction[:40]}” does not say whether the money came in or went out.")
