"""An OFX or QFX file as a sheet.

The one well-kept library is GPL. Both versions of the format are tags around plain values, closed
or not, and that is all that is read here.
"""

import html
import re

from bunco_desk.domain.basics.errors import Refusal

_VALUE = re.compile(r"<([A-Z0-9.]{1,30})>\s*(?:<!\[CDATA\[(.{0,1000}?)\]\]>|([^<]*))", re.I | re.S)
CLOSING = "Ending balance as of"


def is_ofx(text: str) -> bool:
    return bool(re.search(r"OFXHEADER|<OFX>", text[:2000], re.IGNORECASE))


def _values(part: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for tag, kept, plain in _VALUE.findall(part):
        found.setdefault(tag.upper(), kept or html.unescape(plain).strip())
    return found


def ofx_rows(text: str) -> list[list[str]]:
    if not re.search(r"</OFX>", text[-200:], re.IGNORECASE):
        raise Refusal("The statement is damaged or cut short. Download it again.")
    if len(re.findall(r"<(?:CC)?STMTRS>", text, re.IGNORECASE)) > 1:
        raise Refusal("The file has the statements of several accounts. Download one at a time.")
    head, *parts = re.split(r"<STMTTRN>", text, flags=re.IGNORECASE)
    currency = _values(head).get("CURDEF", "")
    rows = [["Date", "Description", "Amount", "Transaction ID", "Check number", "Currency"]]
    for part in parts:
        one = _values(re.split(r"</STMTTRN>|</BANKTRANLIST>", part, maxsplit=1, flags=re.I)[0])
        name, memo = one.get("NAME", ""), one.get("MEMO", "")
        words = memo if memo.startswith(name) else f"{name}{' ' * (len(name) < 32)}{memo}"
        facts = one.get("TRNAMT", ""), one.get("FITID", ""), one.get("CHECKNUM", "")
        rows.append(
            [one.get("DTPOSTED", "")[:8], words or one.get("TRNTYPE", ""), *facts, currency]
        )
    if len(ends := re.split(r"<LEDGERBAL>", text, maxsplit=1, flags=re.IGNORECASE)) > 1:
        last = _values(ends[1])
        day = last.get("DTASOF", "")[:8]
        rows.append([day, f"{CLOSING} {day}", last.get("BALAMT", ""), "", "", currency])
    return rows
