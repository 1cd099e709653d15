"""A bank's words about a row say what sort of row it is, and whom it names."""

import re
from dataclasses import replace

from bunco_desk.domain.reconciling.statements import StatementRow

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


def described(
    row: StatementRow, text: str, memo: str = "", payer: str = "", kind: str = ""
) -> StatementRow:
    """Fill in who and what a row is, from the bank's description and its other columns of words."""
    text = text or memo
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
