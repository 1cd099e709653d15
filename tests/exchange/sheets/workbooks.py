"""Workbooks are written here from text, with | between cells. Every name in them is invented."""

import re
from datetime import date

from openpyxl import Workbook

WHOLE_CLUB = {
    "Roster": """
        Elm Street Bunco
        Name|Phone|Email||SUBS (call in this order)|Phone
        Mae Sato|555-010-0101|mae@example.org||Kit Lund|555-010-0105
        Noor & Sam Haddad|555-010-0102|||Ines Duarte|555-010-0106
        Opal Finch|555-010-0103
        Lois Varga (moved away)|555-010-0104

        Please call the hostess by Monday
    """,
    "Jan": """
        January 15, 2026
        Hostess: Mae
        Name|Wins|Losses|Buncos|Paid|Prize
        Mae|14|10|2|5|10
        Noor|10|14|0|5
        Opal|13|11|1|5|10
        Sam|11|13|0|5
        Total|48|48|3|20|20
    """,
    "Feb": """
        February
        Hostess:|Opal
        Name|Wins|Losses|Buncos|Paid|Prize
        Mae|11|13|2|5|10
        Noor|13|11|0|5
        Opal|15|9|1|5|10
        Ines (sub for Sam)|9|15|0|5
        Total|48|48|3|20|20
    """,
    "Standings": """
        Player|Wins|Buncos
        Opal Finch|28|2
        Mae Sato|26|4
        Noor Haddad|23|0
    """,
    "Dues": """
        2026 dues - $5 a month
        Name|Jan|Feb|Mar|Owes
        Mae Sato|x|x|x|0
        Noor Haddad|x|||10
        Opal Finch|5|15||-5
    """,
    "Checkbook": """
        Date|Check #|Description|Payment|Deposit|Balance
        2026-01-01||Balance forward|||212.50
        2026-01-16||January dues||60|272.50
        2026-01-20|101|Prizes|40||232.50
    """,
}


def _value(text):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?", text) else text or None


def workbook(folder, tabs, name="our club.xlsx"):
    book = Workbook()
    book.remove(book.active)
    for title, text in (tabs if isinstance(tabs, dict) else {"Sheet1": tabs}).items():
        sheet = book.create_sheet(title)
        for line in text.strip().splitlines():
            sheet.append([_value(cell.strip()) for cell in line.split("|")])
    book.save(folder / name)
    return folder / name
