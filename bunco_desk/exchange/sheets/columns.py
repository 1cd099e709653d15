"""What a column can mean, and the titles that people and programs give it."""

import re
from dataclasses import dataclass

from bunco_desk.domain.names import search_key


@dataclass(frozen=True, slots=True)
class Meaning:
    """`titles` is a pattern for a title in lower case, with only letters, digits and spaces."""

    key: str
    label: str
    kinds: tuple[str, ...]
    titles: str


_ALL = ("members", "results", "tickets")
_WHOSE = r"((your|player|member|attendee|guest|participant|contact|ticket holder)s? (s )?)?"
_BUYER = r"(buyer|purchaser|order|billing|donor|customer) "
_HOW_MANY = r"((total|number of|no of|num|of|most) )?"
_FIRST, _LAST = (
    r"(first|given|fore|christian) ?name|first|fname",
    r"(last|family|sur) ?name|last|lname",
)
_KIND_OF_PHONE = r"(mobile|cell|home|primary|business|work|day|other|contact|best|main)"

MEANINGS = {
    meaning.key: meaning
    for meaning in (
        Meaning("first", "First name", _ALL, rf"{_WHOSE}({_FIRST})"),
        Meaning("last", "Last name", _ALL, rf"{_WHOSE}({_LAST})"),
        Meaning(
            "name",
            "Name",
            _ALL,
            rf"{_WHOSE}((full|display) ?)?names?( (first (and )?last|last first)( name)?)?|who|person|"
            r"(player|member|attendee|guest|participant|ticket holder)s?|"
            r"(first (name )?(and )?last|last (name )?first)( name)?",
        ),
        Meaning("email", "Email", _ALL, rf"{_WHOSE}(primary )?e ?mail( ?\d)?( ?address| value)?( \d)?"),
        Meaning(
            "phone",
            "Phone",
            _ALL,
            rf"{_WHOSE}({_KIND_OF_PHONE} ?)?((tele)?phone|tel|cell|mobile)( \d)?( ?number| no| value)?( \d)?",
        ),
        Meaning("status", "Status", _ALL, r"((member(ship)?|attendee|order|payment|ticket) )?status|role|(member(ship)? )?type|(member|regular) (or )?(sub|guest)"),
        Meaning("sub", "Is a sub", ("members", "results"), r"(is )?(a )?(sub|substitute|subbing|subbed)( for)?"),
        Meaning("date", "Date", ("results",), r"((game|night|event|bunco|play) )?(date|night|day)( played| of (game|night|play))?|when|month|timestamp"),
        Meaning("title", "Night's title", ("results",), r"(night )?title|event|occasion"),
        Meaning("wins", "Wins", ("results",), rf"{_HOW_MANY}((games|rounds) )?(wins?|won)( total)?|w"),
        Meaning("losses", "Losses", ("results",), rf"{_HOW_MANY}((games|rounds) )?(loss(es)?|loses|lost)( total)?|l"),
        Meaning(
            "babies",
            "Baby buncos",
            ("results",),
            rf"{_HOW_MANY}((baby|mini|little|funny|junior|small) ?(bun[ck]oe?s?)?|babies|minis|funcos?)|bb|mb",
        ),
        Meaning("buncos", "Buncos", ("results",), rf"{_HOW_MANY}(big )?bun[ck]oe?( ?s)?( rolled| total)?|b"),
        Meaning("points", "Points", ("results",), rf"{_HOW_MANY}(points|pts|score)"),
        Meaning("record", "Wins-losses", ("results",), r"w l|wins? loss(es)?|record"),
        Meaning("night", "A night's results", ("results",), r"(?!)"),
        Meaning("buyer_first", "Buyer's first name", ("tickets",), rf"{_BUYER}({_FIRST})"),
        Meaning("buyer_last", "Buyer's last name", ("tickets",), rf"{_BUYER}({_LAST})"),
        Meaning("buyer", "Buyer's name", ("tickets",), rf"{_BUYER}(full )?name|buyer|purchaser"),
        Meaning("quantity", "Number of tickets", ("tickets",), rf"{_HOW_MANY}(tickets|seats|tix|spots)( bought| purchased| ordered| sold| needed)?|((ticket|item) )?(quantity|qty)"),
        Meaning("price", "Price of one ticket", ("tickets",), r"((ticket|unit|item) )?(price|cost)( each| per ticket)?"),
        Meaning("paid", "Paid", ("tickets",), r"((total|amount|amt|has) )?paid|payment( received)?"),
        Meaning("amount", "Amount in all", ("tickets",), r"((total|ticket|payment) )?amount( due)?|(order )?total( due)?"),
        Meaning("ticket_type", "Kind of ticket", ("tickets",), r"ticket (type|name|level)|item|sign up"),
        Meaning("refund", "Refunded", ("tickets",), r"refund(ed)?( amount| date| status)?|amount refunded|(ticket )?(cancell?ed|revoked|voided)"),
        Meaning("method", "How it was paid", ("tickets",), r"(payment )?method|payment type|paid (by|with|via)"),
        Meaning("order", "Order number", ("tickets",), r"(order|transaction|ticket)( (id|number|no))?"),
    )
}  # fmt: skip

NAME_KEYS = ("name", "first", "last", "buyer", "buyer_first", "buyer_last")
# Where a sheet has several of these, the first that is filled in counts.
REPEATABLE = ("email", "phone", "status", "refund", "paid", "order", "night")

_QUESTION = re.compile(
    r"^(what s|what is|please enter|enter|how many) | (did you \w+|optional|required|usd)$"
)


def meaning_of(title: str) -> str:
    """The key of the meaning that a title has, or "" for none."""
    # “Member #” and “Member?” say something about a person, and are not her name.
    is_aside = bool(re.search(r"[#?]", title)) and "name" not in title.casefold()
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:80])
    for spelling in (plain, re.sub(r"[(\[].*?[)\]]", "", plain)):
        words = _QUESTION.sub("", " ".join(re.findall(r"[a-z0-9]+", search_key(spelling))))
        for meaning in MEANINGS.values():
            if words and re.fullmatch(meaning.titles, words) and "%" not in title:
                return "" if is_aside and meaning.key in NAME_KEYS else meaning.key
    return ""
