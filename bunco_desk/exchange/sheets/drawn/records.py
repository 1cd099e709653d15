"""A record is several figures in one cell, like 14-10 or 14/10/2. A title may give their order."""

import re

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.exchange.sheets import dates, values

FIGURES_IN_A_CELL = re.compile(r"\d\d?(?: ?[-–/] ?\d\d?){1,3}")
USUAL_ORDER = ("wins", "losses", "buncos", "babies")
TIES = "ties"
_WORDS = {
    "babies": r"bb|bab(?:y|ies)(?: bun[ck]os?)?|minis?",
    "wins": r"w|wins?|won",
    "losses": r"l|loss(?:es)?|lost",
    "buncos": r"b|bun[ck]oe?s?",
    TIES: r"t|ties?",
}
_WORD = f"(?:{'|'.join(_WORDS.values())})"
_ORDER = re.compile(rf"(?i)\b{_WORD}(?: ?[-–/] ?{_WORD}){{1,3}}\b")
_SEPARATOR = re.compile(r" ?[-–/] ?")
_MADE_A_DATE = "If the spreadsheet made a date of it, type it again with an apostrophe first."


def order_in(title: str) -> tuple[str, ...]:
    """Return the figures that a title like “W/L/B” names, in its order."""
    match = _ORDER.search(title[:200])
    order = tuple(
        next(figure for figure, words in _WORDS.items() if re.fullmatch(words, word, re.I))
        for word in (_SEPARATOR.split(match[0]) if match else ())
    )
    return order if len(set(order)) == len(order) else ()


def is_only_an_order(title: str) -> bool:
    return bool(_ORDER.fullmatch(title) and order_in(title))


def figures_in(text: str) -> list[int | None]:
    if not FIGURES_IN_A_CELL.fullmatch(text):
        cause = f"“{text[:40]}” is not wins and losses, written like 14-10 or 14/10/2."
        raise Refusal(f"{cause} {_MADE_A_DATE}" if dates.has_date(text) else cause)
    return [values.read_count(part) for part in _SEPARATOR.split(text)]
