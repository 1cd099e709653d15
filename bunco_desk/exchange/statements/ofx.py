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
HEADER = (
    *("Date", "Description", "Amount", "Transaction ID", "Check number", "Currency"),
    *("Memo", "Type", "Corrects"),
)


def is_ofx(text: str) -> bool:
    return bool(re.search(r"OFXHEADER|<OFX>", text[:2000], re.IGNORECASE))


def declared_encoding(content: bytes) -> str | None:
    """Return the encoding that an OFX file names in its header, if it names one."""
    header = content[:1000].decode("ascii", "replace").partition("<OFX>")[0]
    if not is_ofx(header):
        return None
    if re.search(r"ENCODING[:=]\s*[\"']?(UTF-?8|UNICODE)", header, re.IGNORECASE):
        return "utf-8"
    match = re.search(r"(?:CHARSET|ENCODING)[:=][\s\"']*([\w-]*\d[\w-]*)", header, re.IGNORECASE)
    if match is None:
        return None
    return f"cp{match[1]}" if match[1].isdigit() else re.sub(r"^8859", "iso-8859", match[1])


def _values(part: str) -> dict[str, str]:
    """Return the first value of each tag in this part of the file."""
    values: dict[str, str] = {}
    for tag, verbatim, escaped in _VALUE.findall(part):
        values.setdefault(tag.upper(), verbatim or html.unescape(escaped).strip())
    return values


def ofx_rows(text: str) -> list[list[str]]:
    """Return a header, a row for each transaction, and one for its end and closing balance."""
    if not re.search(r"</OFX>", text[-200:], re.IGNORECASE):
        raise Refusal("The statement is damaged or cut short. Download it again.")
    if len(re.findall(r"<(?:CC)?STMTRS>", text, re.IGNORECASE)) > 1:
        raise Refusal("The file has the statements of several accounts. Download one at a time.")
    head, *parts = re.split(r"<STMTTRN>", text, flags=re.IGNORECASE)
    currency = _values(head).get("CURDEF", "")
    rows = [list(HEADER)]
    for part in parts:
        transaction = re.split(r"</STMTTRN>|</BANKTRANLIST>", part, maxsplit=1, flags=re.I)[0]
        tags = _values(transaction)
        description, memo = _description_and_memo(tags)
        as_written = (tags.get(tag, "") for tag in ("TRNAMT", "FITID", "CHECKNUM"))
        kind, corrects = tags.get("TRNTYPE", ""), tags.get("CORRECTFITID", "")
        code = tags.get("CURSYM", currency) if "CURRENCY" in tags else currency
        day = tags.get("DTPOSTED", "")[:8]
        rows.append([day, description, *as_written, code, memo, kind, corrects])
    day, closing = _end(text, _values(head).get("DTEND", "")[:8], [row[0] for row in rows[1:]])
    if day or closing:
        rows.append([day, f"{CLOSING} {day}", closing, "", "", currency, "", "", ""])
    if re.search(r"<CCSTMTRS>", text, re.IGNORECASE):
        rows = [[*row, "" if number else "Credit card"] for number, row in enumerate(rows)]
    return rows


def _end(text: str, last_day: str, days: list[str]) -> tuple[str, str]:
    """Return the day on which the statement ends, and its balance then, if the file has that.

    Many banks give the balance on the day of the download, whatever days were asked for.
    """
    balance = re.search(r"<LEDGERBAL>", text, re.IGNORECASE)
    if balance is None:
        return last_day, ""
    tags = _values(text[balance.end() :])
    as_of = tags.get("DTASOF", "")[:8] or last_day
    is_too_late = last_day and as_of > max([last_day, *days])
    is_too_early = as_of and as_of < max(days, default="")
    return (last_day, "") if is_too_late or is_too_early else (as_of, tags.get("BALAMT", ""))


def _description_and_memo(tags: dict[str, str]) -> tuple[str, str]:
    name, memo = tags.get("NAME", ""), tags.get("MEMO", "")
    if memo.startswith(name):
        return memo, ""
    # A name that fills its field was cut there, and goes on in the memo.
    is_cut = len(name) == _LONGEST_NAME and memo not in name
    return (name + memo, "") if is_cut else (name, memo)
