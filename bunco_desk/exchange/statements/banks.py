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
        r"((transaction|original|full|extended) )?desc(ription)?( \d)?",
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
    "note": (r"memo|notes?|message|comments?",),
    "corrects": (r"corrects",),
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
    row = StatementRow(
        line.number,
        line.day("date"),
        amount,
        id=line.id("order"),
        reference=_check_number(line),
        corrects=line.id("corrects"),
    )
    kind = line.text("type", "direction")
    payer = line.text("sender" if amount > 0 else "recipient", "party")
    text = text or line.text("note") or payer or kind
    memo = "" if line.text("note") == text else line.text("note")
    row = described(row, text, memo=memo, payer=payer, kind="CHECK" if kind.isdigit() else kind)
    row = replace(row, note=row.note or memo)
    return moving(with_status(row, line.text("status")), line.money("balance"))


def _check_number(line: Line) -> str:
    """Return a check's number, which some banks write in the place of the row's type."""
    kind = line.text("type")
    return (line.text("reference") or (kind if kind.isdigit() else "")).lstrip("0")


def _signed_amount(line: Line) -> Cents:
    """Return the line's amount, which is plus for money that came in."""
    if "amount" not in line.cells:
        line.amount("debit", "credit")  # this refuses a line that has neither
        return abs(line.money("credit") or 0) - abs(line.money("debit") or 0)
    amount = line.amount("amount")
    if "direction" not in line.cells or amount < 0:
        return amount
    direction = line.text("direction").casefold()
    for words, sign in DIRECTIONS.items():
        if re.fullmatch(words, direction):
            return abs(amount) * sign
    raise Refusal(f"“{direction[:40]}” does not say whether the money came in or went out.")
