"""This table says what a column can mean, and which titles people and programs give it."""

import re
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.names import search_key


@dataclass(frozen=True, slots=True)
class Meaning:
    """A meaning is one thing that a column can hold, in the `kinds` of sheet that have it.

    `titles` is a pattern for a title in lower case, with only letters, digits and spaces. A title
    in `also` has the meaning once the sheet's kind is known, and says nothing of its kind.
    """

    key: str
    label: str
    kinds: tuple[str, ...]
    titles: str
    also: str = ""


_ALL = ("members", "results", "tickets")
_WHOSE = r"((your|player|member|attendee|guest|participant|contact|ticket holder)s? (s )?)?"
_BUYER = r"(buyer|purchaser|order|billing|donor|customer) "
_HOW_MANY = r"((total|number of|no of|num|of|most) )?"
_FIRST, _LAST = (
    r"(first|given|fore|christian) ?name|first|fname",
    r"(last|family|sur) ?name|last|lname",
)
_KIND_OF_PHONE = r"(mobile|cell|home|primary|business|work|day|other|contact|best|main)"
_SOLD, _ID = ("tickets",), r"(id|number|no|num|code)"


def _in_kind(key: str, label: str, kinds: tuple[str, ...], titles: str) -> Meaning:
    """Declare a meaning whose titles count only once the sheet's kind is known."""
    return Meaning(key, label, kinds, "(?!)", titles)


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
        Meaning("status", "Status", _ALL, r"((member(ship)?|attendee|order|payment|ticket) )?status|role|(member(ship)? )?type|(member|regular) (or )?(sub|guest)", r"(financial|transaction|registration|booking|approval|purchase) status|status friendly"),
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
        Meaning("buyer", "Buyer's name", ("tickets",), rf"{_BUYER}(full )?name|buyer|purchaser", r"customer|donor|payer( name)?|(card ?holder|card|registrant) name|(bought|purchased|ordered) by|registrant"),
        Meaning("quantity", "Number of tickets", ("tickets",), rf"{_HOW_MANY}(tickets|seats|tix|spots)( bought| purchased| ordered| sold| needed)?|((ticket|item) )?(quantity|qty)", rf"{_HOW_MANY}((valid|total) )?(tickets?|seats?|guests?|people|persons|players|attendees|attending|adults|admissions?|places|spots)( (quantity|qty|count|attending|coming|in (your |the )?(party|group)|(will be|are) (attending|coming)|(would|do) you [a-z ]+))?|(party|group) size|head ?count|count|how many|(number|no) in (party|group)|(lineitem )?quantity( purchased| sold| ordered)?"),
        Meaning("price", "Price of one ticket", ("tickets",), r"((ticket|unit|item) )?(price|cost)( each| per ticket)?", r"(entry|registration|admission) (fee|price)|(price|cost) per (person|seat|player)|lineitem price"),
        Meaning("paid", "Paid", ("tickets",), r"((total|amount|amt|has) )?paid|payment( received)?", r"paid (amount|in full|yet)|((amount|money) )?(received|collected)|have you paid( yet)?|pd|rec ?v?d"),
        Meaning("amount", "Amount in all", ("tickets",), r"((total|ticket|payment) )?amount( due)?|(order )?total( due)?", r"total (collected|price|cost|charged?|payment|sales?)|grand total|gross( (sales|amount|revenue|total))?|(order|purchase|transaction|sale) (amount|value)|amt|amount charged|sub ?total"),
        Meaning("ticket_type", "Kind of ticket", ("tickets",), r"ticket (type|name|level)|item|sign up", r"type|(ticket|admission|registration) (class|category|tier|option)|(admission|registration) type|type of ticket|ticket"),
        Meaning("refund", "Refunded", ("tickets",), r"refund(ed)?( amount| date| status)?|amount refunded|(ticket )?(cancell?ed|revoked|voided)", r"(total |partial )?refund(s|ed)( total)?|(order|is|booking) (cancell?ed|refunded|voided)|(cancell?ed|refunded|voided) (at|on|date)|cancell?ation date|void"),
        Meaning("method", "How it was paid", ("tickets",), r"(payment )?method|payment type|paid (by|with|via)", r"(method|form) of payment|how (paid|(will|did) you pay)|tender( type)?"),
        Meaning("order", "Order number", _SOLD, r"(order|transaction|ticket)( (id|number|no))?", rf"(order|booking|confirmation|reference|payment|submission|registration|receipt|invoice|response|purchase) {_ID}|confirmation|order ref(erence)?"),
        _in_kind("middle", "Middle name", _ALL, rf"{_WHOSE}((middle|additional) (name|initial)|middle|mi|m i)"),
        _in_kind("address", "Address, or a part of it", ("members",), r"((home|mailing|street|postal) )?(address( line)?( \d)?( (street|city|region|postal code))?|street( \d)?|city|town|state|province|zip( code)?|post(al)? ?code)|address 1 formatted"),
        _in_kind("birthday", "Birthday", ("members",), r"birth ?(day|date)|date of birth|dob|b ?day"),
        _in_kind("pays_as", "Payment name", ("members",), r"(venmo|paypal|zelle|cash app|payment)( (name|handle|user ?name))|venmo|pays as"),
        _in_kind("nickname", "Nickname", ("members",), r"nick ?name|goes by|known as|aka|called|preferred name"),
        _in_kind("active", "Still plays: yes or no", ("members",), r"(is |still )?(active|current|playing)( member)?"),
        _in_kind("notes", "Notes", ("members",), r"notes?|comments?"),
        _in_kind("suffix", "Suffix, like Jr.", _ALL, r"(name )?suffix"),
        _in_kind("round", "Round, set or game", ("results",), r"(round|rnd|rd|set|game|hand|match)( (number|no|num))?"),
        _in_kind("result", "Win or Lose", ("results",), r"result|outcome|w l|wins? (or )?(loss|lose)|won (or )?lost|won|win|winner"),
        _in_kind("number", "Ticket number", _SOLD, rf"(ticket|attendee) ({_ID}|serial)|barcode( number)?|ticket|attendee"),
        _in_kind("ordered", "Date of the order", _SOLD, r"((order|purchase|payment|transaction|submission|registration|booking|sale|sign up) )?(date( time)?|timestamp)|date (paid|ordered|purchased|booked|sold|created|of purchase)|(created|ordered|purchased|paid|submitted|registered|booked)( (at|on|date))?|completion time"),
        _in_kind("items", "What was bought", _SOLD, r"(order )?details|description|(line )?items|(my )?products?( products)?|(item|product|lineitem) name|tickets?|(order|purchase) summary"),
        _in_kind("more", "Seats besides the buyer's", _SOLD, rf"{_HOW_MANY}((additional|extra|other) (guests?|seats?|tickets?|people|players?)|plus (ones?|1 ?s?)|(guests|friends|people) (are )?you (are )?bringing|guests will you bring)"),
        _in_kind("guests", "Guests' names", _SOLD, "(?!)"),
        _in_kind("coming", "Is coming", _SOLD, r"rsvp( status| response)?|response|reply|((can|will|are) you( be)?( able to)? )?(attend(ing)?|com(e|ing)|going|join(ing)?|make it|play(ing)?)( [a-z0-9 ]*)?|attendance"),
        _in_kind("cancelled", "Tickets cancelled", _SOLD, r"(cancell?ed|refunded) (tickets|quantity|qty)|(tickets|quantity|qty) (cancell?ed|refunded)"),
        _in_kind("dispute", "Dispute", _SOLD, r"(dispute|chargeback)( status)?|disputed"),
        _in_kind("owing", "Still to pay", _SOLD, r"(balance|outstanding|remaining)( due| balance| amount| owed)?|((amount|still) )?(owe[sd]|owing|outstanding|unpaid)|(still )?to pay|due"),
        _in_kind("subtotal", "The tickets alone", _SOLD, r"ticket (revenue|sales|total|subtotal)|face value"),
        _in_kind("discount", "Discount", _SOLD, r"(total )?discounts?( amount| redeemed| total| value)?|(coupon|promo) (amount|discount)"),
        _in_kind("tax", "Tax", _SOLD, r"((total|sales|organi[sz]er) )?(tax(es)?|vat|gst|hst)( amount| paid| collected)?"),
        _in_kind("fee", "The seller's fee", _SOLD, r"((total|service|(payment )?processing|platform|transaction|card|credit card|stripe|paypal|square|venmo|merchant|site|ticketing) )?fees?( amount| total)?"),
        _in_kind("fee_inside", "Buyer's fee, in the amount", _SOLD, r"fees? paid( by (the )?(buyer|attendee|customer))?|(booking|convenience|buyer|passed on) fees?"),
        _in_kind("fee_on_top", "Buyer's fee, paid on top", _SOLD, r"fees? covered|(donor )?covered fees?"),
        _in_kind("net", "What the club gets", _SOLD, r"net( (total|amount|sales|revenue|proceeds|payout|received))?|payout( amount)?|(your )?earnings"),
        _in_kind("gift", "Donation, in the amount", _SOLD, r"((extra|additional|optional|add on|total) )?(donations?|gift|contribution)( amount| total)?|donated|tip|[a-z ]*(add|make) a donation"),
        _in_kind("gift_on_top", "Donation, on top", _SOLD, "(?!)"),
        _in_kind("extras", "Other sales, in the amount", _SOLD, r"(add ?ons?|merchandise|merch) (revenue|sales|total|amount)"),
        _in_kind("in_cash", "Of it, in cash", _SOLD, "(?!)"),
        _in_kind("currency", "Currency", _SOLD, r"currency( code)?"),
        _in_kind("reference", "Check number", _SOLD, r"che(ck|que)( (number|no))?"),
    )
}  # fmt: skip
# A bank's titles for these are in `exchange/statements/banks.py`.
for _key in ("date", "amount", "reference", "order", "status", "currency", "fee", "net"):
    MEANINGS[_key] = replace(MEANINGS[_key], kinds=(*MEANINGS[_key].kinds, "statement"))
MEANINGS |= {
    key: _in_kind(key, label, ("statement",), "")
    for key, label in {
        "description": "Description",
        "debit": "Money out",
        "credit": "Money in",
        "direction": "Debit or credit",
        "balance": "Balance",
        "note": "Note",
        "type": "Type of row",
        "party": "Payer or payee",
        "sender": "Who sent it",
        "recipient": "Who received it",
        "corrects": "Id of the row it corrects",
    }.items()
}

NAME_KEYS = ("name", "first", "last", "buyer", "buyer_first", "buyer_last")
# Where a sheet has several of these, the first that is filled in counts.
REPEATABLE = ("email", "phone", "status", "refund", "paid", "order", "night")
# A sheet can have several of these: those above, and the ones that add up.
SEVERAL = (
    *REPEATABLE,
    "address",
    "round",
    "more",
    "guests",
    "fee",
    "tax",
    "gift",
    "gift_on_top",
    "extras",
)

_QUESTION = re.compile(
    r"^(what s|what is|please enter|enter|how many) | (did you \w+|optional|required|usd)$"
)


def title_words(title: str) -> list[str]:
    """Return a title as the patterns see it: whole, and then without what stands in brackets."""
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title[:80])
    return [
        _QUESTION.sub("", " ".join(re.findall(r"[a-z0-9]+", search_key(spelling))))
        for spelling in (plain, re.sub(r"[(\[].*?[)\]]", "", plain))
    ]


def _is_aside(title: str) -> bool:
    """Say whether a title is like “Member #” or “Member?”, which heads no column of names."""
    return bool(re.search(r"[#?]", title)) and "name" not in title.casefold()


def meaning_of(title: str) -> str:
    """Return the key of the meaning that a title has, or "" for none."""
    for words in title_words(title):
        for meaning in MEANINGS.values():
            if words and re.fullmatch(meaning.titles, words) and "%" not in title:
                return "" if _is_aside(title) and meaning.key in NAME_KEYS else meaning.key
    return ""


def meanings_of(title: str, kind: str) -> list[str]:
    """Return all that a title can mean in a sheet of this kind, the likeliest first."""
    spellings = [words for words in title_words(title) if words and "%" not in title]
    for_known_kind = [
        meaning.key
        for words in spellings
        for meaning in MEANINGS.values()
        if meaning.also and re.fullmatch(meaning.also, words)
    ]
    likeliest = meaning_of(title)
    if likeliest == "order" and "number" in for_known_kind:  # “Ticket”, “Ticket #”, “Ticket number”
        likeliest = "number" if "#" in title or len(for_known_kind) == 1 else ""
    elif "#" in title and "number" in for_known_kind:
        likeliest = "number"
    elif "#" in title and spellings[:1] in (["booking"], ["reference"], ["receipt"], ["invoice"]):
        likeliest = "order"
    keys = dict.fromkeys(filter(None, (likeliest, *for_known_kind)))
    return [
        key
        for key in keys
        if kind in MEANINGS[key].kinds and not (key in NAME_KEYS and _is_aside(title))
    ]
