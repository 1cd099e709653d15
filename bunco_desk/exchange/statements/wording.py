"""A bank's words for a row may say which way its money went: 1 is in, -1 is out, 0 is unsaid.

They are only evidence. `signs` weighs them against the amounts and the balances.
"""

import re

from bunco_desk.exchange.statements.banks import plain_mark

_TYPE_WORDS = re.compile(
    r"(?:\b(?:debit|credit|dr|cr|deposit|dep|withdrawal|che(?:ck|que)|draft|pos|atm|ach|eft|fee|"
    r"card|purchase|sale|payment|pmt|bill|transfer|xfer|interest|int|dividend|refund|return|other|"
    r"direct|external|electronic|online|mobile|misc|cash|share|paid|in|out|\d+)\b[ /-]*)+"
)
_UNDOES = re.compile(r"refund|return|revers|correct|adjust|rebate|waive|charge ?back|cancel")
_WHERE_A_NOTE_BEGINS = re.compile(r' for |[";]| memo\b| on \d| ref\b| conf')
_AN_ACCOUNT = (
    r"(?:(?:my|your) )?(?:checking|chequing|savings?|share|acc(?:oun)?t|chk|sav|dda|x+\d|\d)"
)
_PASSING = r"(?:^|\b(?:zelle|zel|quickpay|venmo|payment|pmt|transfer|xfer|money|paid)\W+)"
_FROM_OR_TO = re.compile(rf"{_PASSING}(?:(?P<came_in>from)|to)\b:? (?!{_AN_ACCOUNT}\b)")
_PAYS_A_CARD = r"\b(?:payment|pymt|pmt|autopay)\b.{0,20}thank"
_CAME_IN = (
    rf"{_PAYS_A_CARD}|\b(?:received(?! by)|sent you|incoming|cr|credit(?! (?:ca?rd|union))|"
    r"dividend|cash ?out|payout|interest(?! charge)|(?:transfer|xfer) from(?!.* to ))\b|"
    r"(?:^|\b(?:mobile|atm|che(?:ck|que)|cash|direct|remote|branch|"
    r"teller|counter|ach|\d+|external|electronic|online) )e?dep(?:osit)?\b|^(?:int|div|directdep)$"
)
_WENT_OUT = (
    r"\b(?:sent(?! by| from)|outgoing|dr|db|debit|withdrawal|purchase|pos|fee|"
    r"(?:service|interest) charge|bill ?pay(?:ment)?)\b|"
    r"^(?:che(?:ck|que)|(?:share )?draft)(?: paid)?[ #\d]*$|^srvchg$"
)
_IN_OR_OUT = re.compile(rf"(?P<came_in>{_CAME_IN})|{_WENT_OUT}")


def is_type(cell: str) -> bool:
    """Say whether a cell only says what type of row this is, and names nobody."""
    return bool(plain_mark(cell) or _TYPE_WORDS.fullmatch(_own_words(cell)))


def undoes_something(text: str) -> bool:
    """Say whether this is a refund or the like, whose other words are about the first payment."""
    return bool(_UNDOES.search(_own_words(text)))


def from_or_to(text: str) -> int:
    """Return the direction of a text that says it is from someone, or to someone."""
    words = _own_words(text)
    match = _FROM_OR_TO.search(words)
    if match is None or re.search(r"\b(from|to)\b", words[match.end() :]):
        return 0
    return 1 if match["came_in"] else -1


def direction_in(text: str) -> int:
    """Return the direction that a description or a type suggests. Its first such word counts."""
    if way := plain_mark(text) or from_or_to(text):
        return way
    words = _own_words(text)
    if words.endswith(" fee"):  # whatever it is a fee for
        return -1
    if match := _IN_OR_OUT.search(words):
        return 1 if match["came_in"] else -1
    return 0


def pays_a_card(text: str) -> bool:
    """Say whether these are the words with which a card's statement shows its bill being paid."""
    return bool(re.search(_PAYS_A_CARD, _own_words(text)))


def _own_words(text: str) -> str:
    """Return the bank's own words, without any note that the payer added after them."""
    return _WHERE_A_NOTE_BEGINS.split(text[:200].casefold().replace("_", " "), maxsplit=1)[0]
