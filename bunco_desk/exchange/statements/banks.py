"""Any bank's rows are read here: a date, a description, and an amount or a debit and a credit."""

import re
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.exchange.sheets import dates, values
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

_NAME = r"(?P<who>[^\W\d][^\d;#:]{1,60}?)"
_ENDS = r"(?= on \d| for |[ ;]+conf(irmation)? ?#| ref ?#|;| \S*\d|\s*$)"
_ZELLE = (
    re.compile(rf"(?:zelle|quickpay).{{0,30}}?\b(?:from|to):? {_NAME}{_ENDS}", re.IGNORECASE),
    re.compile(rf"zelle.{{0,60}}; ?{_NAME}{_ENDS}", re.IGNORECASE),
    re.compile(
        (
            r"(?:zelle|zel\b)[ *:-]*(?:(?:payment|transfer|credit|debit|received|sent|"
            rf"p2p)[ :-]*)*{_NAME}{_ENDS}"
        ),
        re.I,
    ),
)
_SELLERS = {
    "Venmo": "venmo",
    "PayPal": "paypal",
    "Cash App": r"cash ?app",
    "Square": r"square inc|squareup|^square\b",
    **{
        name: name.replace(" ", " ?")
        for name in (
            "Eventbrite",
            "Zeffy",
            "Givebutter",
            "Humanitix",
            "Stripe",
            "Ticket Tailor",
            "Cheddar Up",
        )
    },
}
BALANCE = re.compile(
    (
        r"(beginning|opening|starting|previous|(?P<last>ending|closing)) balance|"
        r"balance (brought|(?P<end>carried)) forward"
    ),
    re.I,
)
_ZELLE_CODES = re.compile(
    r"\b(conf|ref) ?# ?\S+|\bon \d\S*|\S*\d{6}\S*|\S*[a-z]{3}\S*\d\b", re.IGNORECASE
)
_TO_AN_APP = re.compile(r"transfer|add ?(funds|cash|money)", re.IGNORECASE)
_CHECK = re.compile(r"^(?:paid )?che(?:ck|que)(?: paid)? ?(?:#|no\.?)? ?(\d*)$", re.IGNORECASE)
_AT_THE_COUNTER = re.compile(
    r"^(?!.*direct)(.*\bdeposit\b|counter credit)|\batm\b(?!.*fee)|^(cash |teller )?withdrawal$",
    re.IGNORECASE,
)
_TRANSFER = re.compile(r"\b(transfer|xfer)\b", re.IGNORECASE)
_FEE = re.compile(r"\bfee\b|service charge", re.IGNORECASE)


def described(row: StatementRow, text: str) -> StatementRow:
    """Fill in who and what a row is, from the bank's description."""
    if zelle_row := _as_zelle(row, text):
        return zelle_row
    row = replace(row, note=text)
    seller = next((name for name, words in _SELLERS.items() if re.search(words, text, re.I)), "")
    if seller and (row.amount > 0 or _TO_AN_APP.search(text)):
        return replace(row, sort="transfer", seller=seller)
    if check := _CHECK.search(text):
        return replace(row, sort="other", method="check", reference=row.reference or check[1])
    if row.reference and row.amount < 0:
        return replace(row, sort="other", method="check")
    row = replace(row, reference="")
    if _AT_THE_COUNTER.search(text):
        return replace(row, sort="deposit")
    if _TRANSFER.search(text):
        return replace(row, sort="transfer")
    is_fee = row.amount < 0 and _FEE.search(text)
    return replace(row, sort="fee" if is_fee else "other", who="" if seller else text)


def _as_zelle(row: StatementRow, text: str) -> StatementRow | None:
    for pattern in _ZELLE:
        if match := pattern.search(text[:300]):
            rest = _ZELLE_CODES.sub("", text[match.end() :])
            note = rest.strip(' ;"').removeprefix("for ").strip('" ')
            return replace(row, who=match["who"].strip(" ,"), note=note, method="zelle")
    return None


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
    row = described(row, text or line.text("note"))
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
