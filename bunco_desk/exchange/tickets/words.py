"""This module reads one cell of a ticket list: an amount, a count, a status, what was bought."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, read_amount
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.exchange.sheets import values

# "fine" says nothing against a sale, and nothing about its payment. "void" is one that never stood.
Status: TypeAlias = Literal["fine", "paid", "unpaid", "refunded", "void"]
# They run from the one that says least to the one that overrules all the others.
STATUSES: tuple[Status, ...] = ("fine", "paid", "unpaid", "void", "refunded")
Goods: TypeAlias = Literal["ticket", "gift", "sponsor", "raffle", "sale"]

_METHOD = (
    r"((by|via|with|in) )?(cash ?app|cash|che(ck|que)( ?(#|no\.?)? ?\d+)?|venmo|paypal|zelle|"
    r"((credit|debit) )?card|online|stripe|square|e-?transfer)"
)
_STATUS_WORDS: dict[Status, str] = {
    "void": r"(order |payment |ticket )?(failed|declined|denied|rejected|abandoned|expired|deleted|"
    r"incomplete|error|duplicate|test|draft|not (attending|coming|going|approved)|regrets|"
    r"wait ?list(ed)?|invited|transferred)\b.*",
    "refunded": r"(?!not |non|partial|part |no ).*(?<!partially )(?<!partial )(refund(ed)?|"
    r"cancell?ed|"
    r"cancellation|void(ed)?|revoked|charged? ?back|reversed|dispute lost|lost dispute)"
    r"(?!.*(request|pending|partial|denied))\b.*",
    "unpaid": r".*\b(unpaid|not (yet )?(paid|received)|bounced|pending|owes|due|(pay|paying|"
    r"pays) (at|on|"
    r"later)|will pay|"
    r"awaiting (payment|check))\b.*|(at (the )?)?door|reserved|invoiced|processing|"
    r"authori[sz]ed|to pay",
    "paid": r"(fully |pre-?)?(paid|pd)( in full| up|"
    rf" at (the )?door)?([ ,:(-]+{_METHOD}\)?)?( [\d/.-]+)?|"
    rf"{_METHOD}|succeeded|successful|success|captured|settled|(payment )?received|cleared",
    "fine": r"(\w+ )?completed?|attending|attended|(not )?checked[ -]?in|no[ -]?show|"
    r"confirmed|valid|"
    r"approved|active|going|coming|ok|registered|payment|charge|sale|purchased?|free( order|"
    r" ticket)?|"
    r"comp(ed|limentary)?|accepted|issued|processed|booked|(un)?fulfilled|scanned|(un)?used|sold|"
    r"not refunded|no cost|new|open|sent|delivered",
}
_YES = re.compile(
    r"(y|yes|yep|x|true|1|✓|✔️?|✅|☑|sure|of course|absolutely|count me in|i'?ll be there)(?!\w).*"
)
_NO = re.compile(
    r"(n|no|nope|false|0|sorry|regret\w*|(i )?can'?t|(i )?cannot|"
    r"unable)(?![\w-])(?! (response|reply|answer)).*"
)
_FREE = re.compile(r"free|comp(ed|limentary)?|no (cost|charge)")
_NOT_THE_AMOUNT = re.compile(
    rf"\b(usd|cad|aud|nzd|eur|gbp|dollars|paid)\b|\b(us|ca|c|a)(?=\$)|\(?\b{_METHOD}\)?"
)
_EXPONENT = re.compile(r"-?\d(\.\d{1,12})?e[-+]?0?\d")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = rf"\d{{1,4}}|{'|'.join(_NUMBERS)}"
_A_COUNT = re.compile(
    rf"({_NUMBER})( ?x| (tickets?|seats?|people|persons?|guests?|players?)\b.*| ?[(-] ?\D.*)?"
)
_GOODS: dict[Goods, str] = {
    "gift": r"donat|\b(contribution|gift|tip)s?\b(?! (basket|card|bag))",
    "raffle": r"raffle|50 ?[/-] ?50|drawing",
    "sale": (
        r"shirt|\b(drinks?|tokens?|mulligans?|baskets?|merch\w*|totes?|mugs?|wine|beer|snacks?|"
        r"add-?ons?)\b"
    ),
    "ticket": r"ticket|seat|admission|player|entry|regist|early|general|vip|table|bun[ck]o|"
    r"adult|member|"
    r"guest|pass\b|\bcomp|door|regular|standard|single|couple|senior|student|individual|spot|rsvp",
}
_PRICED = re.compile(
    r"\s*([^()]{1,100}?)\s*\(Amount: ?([^()]*?)(?:, Quantity: ?(\d{1,4}))?(?:, [^()]*)?\)"
)
_TIMES = re.compile(r"(?:^|[,;+]? )(\d{1,4}) ?[x×] ", re.IGNORECASE)
_COUNTED_TICKETS = re.compile(r"(\d{1,3}) ((?:[^\W\d]+ ){0,2}(?:ticket|seat))s?", re.IGNORECASE)
_TIMES_AFTER = re.compile(
    r"\s*([^,;]{1,100}?)(?: [x×] ?| ?\(?(?:qty|quantity):? ?)(\d{1,4})\)?(?:[,;]|$)", re.I
)
_SEATS = re.compile(
    rf"(?:table|team|group|party) (?:of|for) ({_NUMBER})\b|\b({_NUMBER}) (?:seats|players|"
    r"people|tickets)"
)


@dataclass(frozen=True, slots=True)
class Item:
    """An item is one kind of thing that a row bought, with its count and price if the cell says."""

    name: str
    number: int | None = None
    price: Cents | None = None  # of one


def _plain(text: str) -> str:
    return text[:200].casefold().replace("’", "'").replace("_", " ").strip(" .!")


def status_of(text: str) -> Status | None:
    """Return the status that the words mean, or `None` if they are not known."""
    plain = _plain(text)
    return next((key for key, words in _STATUS_WORDS.items() if re.fullmatch(words, plain)), None)


def is_partly_refunded(text: str) -> bool:
    return bool(re.search(r"part(ial(ly)?|ly)? refund", _plain(text)))


def yes_or_no(text: str) -> bool | None:
    """Read an answer like "Count me in" or "Sorry". A maybe, or anything else, gives `None`."""
    plain = _plain(text)
    if re.search(r"maybe|not sure|if i can", plain) or re.match(r"[01]\W*\d", plain):
        return None
    if _YES.fullmatch(plain):
        return True
    return False if _NO.fullmatch(plain) else None


def signed_amount(text: str) -> Cents:
    """Read an amount like `-$25.00`, `$-25`, `(25.00)`, `USD 25`, `$20 cash` or `Free`."""
    bare = _NOT_THE_AMOUNT.sub("", text[:100].casefold()).strip(" ,'+")
    if _FREE.fullmatch(bare) or re.fullmatch(r"[$£€] ?-|no( thanks)?", bare):
        return 0
    if _EXPONENT.fullmatch(bare):
        bare = f"{Decimal(bare).normalize():f}"
    is_minus = re.fullmatch(r"[$£€]? ?(\(.*\)|[-−–].*\d.*)|.*\d-", bare)
    try:
        return -read_amount(re.sub(r"[-−–()]", "", bare)) if is_minus else read_amount(bare)
    except Refusal:
        if not re.search(r"\d", bare):
            raise Refusal(f"“{text[:40]}” is not an amount. Type it like 5 or 5.50.") from None
        raise


def is_amount(text: str) -> bool:
    """Say whether the text is meant as an amount, even if it is mistyped."""
    bare = _NOT_THE_AMOUNT.sub("", text[:100].casefold()).strip()
    return bool(
        re.fullmatch(r"[-−–+($£€ ']*(\d[\d.,' ]*[-)$£€ ]*|-)", bare)
        or _FREE.fullmatch(bare)
        or _EXPONENT.fullmatch(bare)
    )


def is_number(text: str) -> bool:
    """Say whether the text is meant as a count, in figures or in words."""
    in_figures = re.fullmatch(r"[-+']?\d{1,9}([.,]\d+)?([eE]\+?0?\d)?", text)
    return bool(in_figures or _A_COUNT.fullmatch(_plain(text)))


def read_number(text: str) -> int | None:
    """Read a count like `2`, `2.0`, `two` or `2 tickets ($50)`, without a refund's minus sign."""
    match = _A_COUNT.fullmatch(_plain(text))
    return _number(match[1]) if match else values.read_count(text.removeprefix("-"))


def _number(word: str) -> int:
    return _NUMBERS.index(word) if word in _NUMBERS else int(word)


def method_in(text: str) -> str | None:
    """Return the method of payment that the text mentions, if any."""
    plain = text.casefold().replace("cheque", "check").replace("cash app", "cashapp")
    plain = re.sub(r"credit|debit|stripe|visa|master|amex|apple ?pay|google ?pay", "card", plain)
    plain = re.sub(r"check(ed|out| ?-?in)", "", plain)
    return next((key for key in ("cashapp", *METHODS) if key in plain), None)


def check_number(text: str) -> str:
    match = re.search(r"che(?:ck|que) ?(?:#|no\.?)? ?(\d{1,12})", text, re.IGNORECASE)
    return match[1] if match else ""


def counted_items(text: str) -> list[Item]:
    """Read a cell that lists things with their counts. A bare name, like `Seat`, gives none."""
    text = text[:2000]
    if "(Amount:" in text:
        return _priced_items(text)
    return _items_after_counts(text) or _items_before_counts(text) or _items_of_several_kinds(text)


def _priced_items(text: str) -> list[Item]:
    """Read `Seat (Amount: 25.00 USD, Quantity: 2)`."""
    return [
        Item(name, int(number or 1), signed_amount(price))
        for name, price, number in _PRICED.findall(text)
    ]


def _items_after_counts(text: str) -> list[Item]:
    """Read `2x Seat, 1x Raffle` or `2 early bird tickets`."""
    uncounted, *parts = _TIMES.split(text)
    if not parts:
        match = _COUNTED_TICKETS.fullmatch(text)
        return [Item(match[2], int(match[1]))] if match else []
    items = [Item(name, 1) for name in uncounted.split(", ") if name]
    for number, names in zip(parts[::2], parts[1::2], strict=True):
        name, *followers = names.strip(" ,;").split(", ")
        items.append(Item(name, int(number)))
        # What follows a comma only describes the item, unless it is plainly something else.
        items += [Item(other, 1) for other in followers if goods_of(other) not in (None, "ticket")]
    return items


def _items_before_counts(text: str) -> list[Item]:
    """Read `Seat x 2` or `Seat (Qty: 2)`."""
    return [Item(name, int(number)) for name, number in _TIMES_AFTER.findall(text)]


def _items_of_several_kinds(text: str) -> list[Item]:
    """Read `Seat, Donation` as one of each, if all are known and they are not of one kind."""
    names = text.split(", ")
    if len(names) == 1:
        return []
    kinds = set(map(goods_of, names))
    return [Item(name, 1) for name in names] if len(kinds) > 1 and None not in kinds else []


def total_in(text: str) -> Cents | None:
    """Return the amount after "Total:" in a cell that sums up an order."""
    match = re.search(r"(?<!sub)total: ?([$£€]? ?\d[\d.,]*)", text[:2000], re.IGNORECASE)
    return signed_amount(match[1]) if match else None


def price_in(name: str) -> Cents | None:
    """Return the price in a type's name, like `Early bird ($20)`, if it has just one."""
    prices = re.findall(r"[$£€] ?\d{1,4}(?:\.\d\d)?(?![\d,])", name)
    return signed_amount(prices[0]) if len(prices) == 1 else None


def goods_of(name: str) -> Goods | None:
    """Return the kind of thing named, or `None`. A sponsorship is `None`, as it may have seats."""
    plain = _plain(name)
    main = re.split(r" (?:with|w/|includes?|incl\.?|plus|and|[+&]) |\(", plain)[0]
    if "sponsor" in plain:
        return None
    for text in (main, plain):  # "Seat with raffle ticket" is a seat
        for kind, pattern in _GOODS.items():
            if re.search(pattern, text):
                return kind
    return None


def seats_in(name: str) -> int:
    """Return how many seats a type's name speaks of, such as 4 for `Table of four`."""
    match = _SEATS.search(_plain(name))
    if match:
        return max(1, _number(match[1] or match[2]))
    return 2 if re.search(r"\b(couple|pair)s?\b", _plain(name)) else 1
