"""A prize's cell may hold words and other figures beside its amount, like “2 buncos $10”."""

import re

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.exchange.tickets.words import is_amount, signed_amount

_DIGITS = r"(?:\d+(?:[,.]\d+)*|\.\d+)"
# A figure that touches a letter or a slash is part of a name, like “1st” or “50/50”.
FIGURE = re.compile(rf"[$£€] ?{_DIGITS}|(?<![\w/.,]){_DIGITS}(?![\w/]|[,.]\d)(?: ?[$£€¢](?! ?\d))?")
_COUNT = re.compile(r"(?i)(?<![$£€\d.,])\d+ (wins?|loss(es)?|bun[ck]o\w*|bab(y|ies)|points|pts)\b")
_END_OF_A_NAME = re.compile(r"(?<=[^\W\d][ #])\d(?=[ (:–-]+[$£€])")  # as in “Door prize 2 $10”
_TIMES = re.compile(r"(?i)(?<![^\W\d])[x×*] ?[$£€]?\d|\d ?[x×*](?!\w)")


def amount_in(text: str) -> Cents | None:
    """Return the money in a cell, or `None` if it has none. Refuse one that is unclear."""
    if is_amount(text):
        return signed_amount(text)
    figures = FIGURE.findall(_END_OF_A_NAME.sub("", _COUNT.sub("", text)))
    has_bare_figures = any(figure.isdigit() for figure in figures)
    may_not_be_a_sum = len(figures) > 1 and has_bare_figures and "+" not in text
    if "¢" in text or (figures and _TIMES.search(text)) or may_not_be_a_sum:
        raise Refusal("It is not clear how much this prize was. Write its amount like $20.")
    return sum(map(signed_amount, figures)) if figures else None
