"""An OFX or QFX file is read here as a sheet.

The one well-kept library is GPL. Both versions of the format are tags around plain values, closed
or not, and that is all that is read here.
"""

import html
import re

from bunco_desk.domain.basics.errors import Refusal

_VALUE = re.compile(r"<([A-Z0-9.]{1,30})>\s*(?:<!\[CDATA\[(.{0,1000}?)\]\]>|([^<]*))", re.I | re.S)
_LONGEST_NAME = 32
CLOSING = "Ending balance as of"


def is_ofx(text: str) -> bool:
    return bool(re.search(r"OFXHEADER|<OFX>", text[:2000], re.IGNORECASE))


def _values(part: str) -> dict[str, str]:
    """Return the first value of each tag in this part of the file."""
    values: dict[str, str] = {}
    for tag, verbatim, escaped in _VALUE.findall(part):
        values.setdefault(tag.upper(), verbatim or html.unescape(escaped).strip())
    return values


def ofx_rows(text: str) -> list[list[str]]:
    """Return a header, a row for each transaction, and a row for any closing balance."""
    if not re.search(r"</OFX>", text[-200:], re.IGNORECASE):
        raise Refusal("The statement is damaged or cut short. Download it again.")
    if len(re.findall(r"<(?:CC)?STMTRS>", text, re.IGNORECASE)) > 1:
        raise Refusal("The file has the statements of several accounts. Download one at a time.")
    head, *parts = re.split(r"<STMTTRN>", text, flags=re.IGNORECASE)
    currency = _values(head).get("CURDEF", "")
    rows = [["Date", "Description", "Amount", "Transaction ID", "Check number", "Currency"]]
    for part in parts:
        transaction = re.split(r"</STMTTRN>|</BANKTRANLIST>", part, maxsplit=1, flags=re.I)[0]
        tags = _values(transaction)
        day = tags.get("DTPOSTED", "")[:8]
        amount_and_ids = (tags.get(tag, "") for tag in ("TRNAMT", "FITID", "CHECKNUM"))
        rows.append([day, _description(tags), *amount_and_ids, currency])
    if balance := re.search(r"<LEDGERBAL>", text, re.IGNORECASE):
        tags = _values(text[balance.end() :])
        day = tags.get("DTASOF", "")[:8]
        rows.append([day, f"{CLOSING} {day}", tags.get("BALAMT", ""), "", "", currency])
    return rows


def _description(tags: dict[str, str]) -> str:
    name, memo = tags.get("NAME", ""), tags.get("MEMO", "")
    if memo.startswith(name):
        return memo or tags.get("TRNTYPE", "")
    # A name that fills its field was cut there, and goes on in the memo.
    return name + memo if len(name) >= _LONGEST_NAME else f"{name} {memo}"
