"""Any bank's rows are read here: a date, a description, and an amount or a debit and a credit."""

import re
from dataclasses import replace

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.statements.descriptions import described
from bunco_desk.exchange.statements.lines import (
    Line,
    Read,
    has_failed,
    is_pending,
    moving,
    with_status,
)

CURRENCY_TITLE = r"cad|usd"
# These are the titles of each meaning. Where several fit, the earlier pattern wins.
TITLES = {
    "date": (
        r"(post(ing|ed)?|booking|completed) (date|on)|date (posted|completed)",
        r"((trans(action)?|value|effective|process(ed)?) )?date( time)?",
    ),
    "description": (
        r"((transaction|original|full|extended|sub) )?desc(ription)?( \d)?",
        (
            r"payee( name)?|narrative|particulars|merchant|(transaction )?details|name|memo|"
            r"transaction"
        ),
    ),
    "amount": (
        r"((trans(action)?|net) )?(amount|amt)( (usd|cad|gbp|eur|aud))?|value",
        CURRENCY_TITLE,
    ),
    "debit": (
        r"(amount )?(debits?|withdrawals?)( amount| debits?)?|(money|paid|funds) out|out|payments?|"
        r"charges?|spent|outflow",
    ),
    "credit": (
        r"(amount )?(credits?|deposits?)( amount| credits?)?|(money|paid|funds) in|in|receipts|"
        r"received|inflow",
    ),
    "fee": (r"((total|transaction|bank|service|processing) )?fees?( amount)?",),
    "net": (r"net( amount| total)?",),
    "balance": (r"((running|ending|account|ledger|daily posted) )?bal(ance)?",),
    "reference": (r"che(ck|que)( or slip| serial)?( (number|no|num))?|serial (number|no)",),
    "order": (r"(transaction|trans|bank) (id|number)|fitid",),
    "status": (r"((transaction|posting) )?status",),
    "currency": (r"currency( code)?",),
    "note": (r"memo|notes?|message|comments?",),
    "corrects": (r"corrects",),
}
DIRECTIONS = {
    r"debits?|dr|d|db|dbit|withdrawals?|w/?d|(money |paid )?out|outgoing|sent|spent|-": -1,
    r"credits?|cr|c|crdt|deposits?|dep|dslip|(money |paid )?in|incoming|received|\+": 1,
}

BALANCE = re.compile(
    (
        r"(beginning|opening|starting|previous|(?P<last>ending|closing)) balance|"
        r"balance (brought|(?P<end>carried)) forward"
    ),
    re.I,
)


def is_row(line: Line) -> bool:
    """Say whether a line is meant as a row, and is no balance, total or line of notes."""
    text, when = line.text("description"), line.text("date")
    if BALANCE.match(text) or BALANCE.match(when):
        return False
    has_money = bool(line.text("amount", "debit", "credit"))
    return dates.has_date(when) or (has_money and not values.is_summary(when or text))


def is_unposted(line: Line) -> bool:
    """Say whether a line lacks its date because it is still pending, or never went through."""
    when, status = line.text("date"), line.text("status")
    if dates.has_date(when):
        return False
    return is_pending(when) or (not when and (is_pending(status) or has_failed(status)))


def bank(line: Line) -> Read | None:
    """Read one line as a balance or a row. A total or a line of notes gives `None`."""
    text, when = line.text("description"), line.text("date")
    if balance := BALANCE.match(text) or BALANCE.match(when):
        figure = line.money("balance", "amount", "credit")
        if not (balance["last"] or balance["end"]):
            return Read(opening=figure)
        return Read(closing=figure, until=line.day("date") if dates.has_date(when) else None)
    if not is_row(line):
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
    if memo and not row.note:
        row = replace(row, note=memo)
    row, is_fee_in_doubt = _with_its_fee(row, line)
    read = moving(with_status(row, line.text("status")), line.money("balance"))
    return replace(read, fee_in_doubt=True) if is_fee_in_doubt else read


def _with_its_fee(row: StatementRow, line: Line) -> tuple[StatementRow, bool]:
    """Give a row the fee in its own column, and say whether its amount may have that in it."""
    if not (fee := abs(line.money("fee") or 0)):
        return row, False
    if not row.amount:
        return replace(row, amount=-fee, sort="fee", who=row.who or row.note), False
    if (net := line.money("net")) is not None:
        kept = row.amount - (abs(net) if row.amount > 0 else -abs(net))
        if abs(kept) in (0, fee):
            return replace(row, fee=kept), False
    return replace(row, fee=fee), True


def _check_number(line: Line) -> str:
    """Return a check's number, which some banks write in the place of the row's type."""
    kind = line.text("type")
    number = line.text("reference") or (kind if kind.isdigit() else "")
    return number.removesuffix(".0").lstrip("0")


def written_amount(line: Line) -> Cents:
    """Return the line's amount with the sign that it has, or its credit less its debit."""
    if line.money("fee") and line.money("amount", "debit", "credit") is None:
        return 0  # the row is only a fee
    if "amount" in line.cells:
        return line.amount("amount")
    line.amount("debit", "credit")  # this refuses a line that has neither
    return abs(line.money("credit") or 0) - abs(line.money("debit") or 0)


def plain_mark(cell: str) -> int:
    """Return the direction of a cell that is nothing but a word like "Debit" or "CR", or else 0."""
    plain = cell.casefold().rstrip(".")
    if not plain:
        return 0
    return next((way for words, way in DIRECTIONS.items() if re.fullmatch(words, plain)), 0)


def _signed_amount(line: Line) -> Cents:
    """Return the line's amount, which is plus for money that came in."""
    amount = written_amount(line)
    direction = line.direction or plain_mark(line.text("direction"))
    return abs(amount) * direction if direction else amount
