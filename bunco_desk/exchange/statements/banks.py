"""The rows of any bank: a date, a description, and one amount or a debit and a credit."""

import re
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.reconciling.statements import StatementRow
from bunco_desk.exchange.sheets import dates, values
from bunco_desk.exchange.statements.lines import Line, Read, moving, with_status

# By meaning. Of several titles that fit, the one that fits the earlier pattern is the one meant.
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


def described(row: StatementRow, text: str) -> StatementRow:
    """Who and what it is, by the bank's description."""
    for pattern in _ZELLE:
        if match := pattern.search(text[:300]):
            note = re.sub(
                r"(?i)\b(conf|ref) ?# ?\S+|\bon \d\S*|\S*\d{6}\S*|\S*[a-z]{3}\S*\d\b",
                "",
                text[match.end() :],
            )
            return replace(
                row,
                who=match["who"].strip(" ,"),
                note=note.strip(' ;"').removeprefix("for ").strip('" '),
                method="zelle",
            )
    row = replace(row, note=text)
    seller = next((name for name, words in _SELLERS.items() if re.search(words, text, re.I)), "")
    if seller and (row.amount > 0 or re.search(r"(?i)transfer|add ?(funds|cash|money)", text)):
        return replace(row, sort="transfer", seller=seller)
    if (
        check := re.search(r"(?i)^(?:paid )?che(?:ck|que)(?: paid)? ?(?:#|no\.?)? ?(\d*)$", text)
    ) or (row.reference and row.amount < 0):
        return replace(
            row,
            sort="other",
            method="check",
            reference=row.reference or (check[1] if check else ""),
        )
    row = replace(row, reference="")
    if re.search(
        (
            r"(?i)^(?!.*direct)(.*\bdeposit\b|counter credit)|\batm\b(?!.*fee)|^(cash |"
            r"teller )?withdrawal$"
        ),
        text,
    ):
        return replace(row, sort="deposit")
    if re.search(r"(?i)\b(transfer|xfer)\b", text):
        return replace(row, sort="transfer")
    is_fee = row.amount < 0 and re.search(r"(?i)\bfee\b|service charge", text)
    return replace(row, sort="fee" if is_fee else "other", who=text * (not seller))


def bank(line: Line) -> Read | None:
    text, when = line.text("description"), line.text("date")
    if balance := BALANCE.match(text) or BALANCE.match(when):
        figure = line.money("balance", "amount", "credit")
        if not (balance["last"] or balance["end"]):
            return Read(opening=figure)
        return Read(closing=figure, until=line.day("date") if dates.has_date(when) else None)
    if not dates.has_date(when) and (
        values.is_summary(when or text) or not line.text("amount", "debit", "credit")
    ):
        return None
    if line.text("amount") or "amount" in line.cells:
        amount = line.amount("amount")
        said = line.text("direction").casefold()
        sign = next((n for words, n in DIRECTIONS.items() if re.fullmatch(words, said)), 0)
        if "direction" in line.cells and not sign:
            raise Refusal(f"“{said[:40]}” does not say whether the money came in or went out.")
        amount = abs(amount) * sign or amount
    else:
        line.amount("debit", "credit")
        amount = abs(line.money("credit") or 0) - abs(line.money("debit") or 0)
    row = StatementRow(
        line.number,
        line.day("date"),
        amount,
        id=line.id("order"),
        reference=line.text("reference").lstrip("0"),
    )
    row = described(row, text or line.text("note"))
    row = replace(row, note=row.note or line.text("note"))
    return moving(with_status(row, line.text("status")), line.money("balance"))
