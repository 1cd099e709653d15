"""This module declares the sellers whose exports have titles, statuses or quirks of their own.

Any other list is read by its titles alone. To add a seller, add it here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bunco_desk.exchange.sheets.columns import title_words
from bunco_desk.exchange.tickets.words import Status


@dataclass(frozen=True, slots=True)
class Source:
    """A source is one seller's way of writing a ticket list.

    Titles are in lower case, without punctuation. A title that means "" is known, and is not read.
    """

    name: str = ""
    marks: tuple[str, ...] = ()  # an export has two of these titles at least
    titles: Mapping[str, str] = field(default_factory=dict)
    statuses: Mapping[str, Status] = field(default_factory=dict)
    nameless: bool = False  # it may have no column of names
    gift_inside: bool = False  # its amount includes its donation


def _unread(*titles: str) -> dict[str, str]:
    return dict.fromkeys(titles, "")


SOURCES = (
    Source(
        "Eventbrite",
        (
            *("attendee status", "order type", "fees paid", "eventbrite fees", "ticket revenue"),
            *("eventbrite service fee", "eventbrite payment processing fee", "add ons quantity"),
        ),
        {
            **dict.fromkeys(("eventbrite fees", "eventbrite payment processing", "royalty"), "fee"),
            **dict.fromkeys(("eventbrite service fee", "eventbrite payment processing fee"), "fee"),
            "eventbrite tax": "fee",
            "order type": "status",
            "attendee": "number",
            **_unread("guest", "ticket add ons revenue", "add ons quantity", "payment details"),
            **_unread("price tier", "ticket tier", "group"),
        },
        {"other": "fine", "manual": "fine", "pay by check": "unpaid", "pay by invoice": "unpaid"},
        gift_inside=True,
    ),
    Source(
        "Givebutter",
        ("status friendly", "fee covered", "campaign slug", "method subtype", "campaign code"),
        {
            "contact first name": "buyer_first",
            "contact last name": "buyer_last",
            **_unread("donated", "offline", "team member", "public name", "payment captured utc"),
        },
    ),
    Source(
        "Humanitix",
        ("valid tickets", "cancelled tickets", "your earnings", "humanitix passed on fees"),
        {"humanitix passed on fees": "fee_inside", "humanitix absorbed fees": "fee"},
        gift_inside=True,
    ),
    Source(
        "Square",
        (
            "pan suffix",
            "total collected",
            "net total",
            "price point name",
            "card entry methods",
            "itemization type",
            "dining option",
        ),
        {
            "event type": "status",
            "gross sales": "amount",
            **_unread("count", "details", "category", "card", "total collected", "payment id"),
            "tip": "gift_on_top",
            "service charges": "tax",  # like its tax, they are in the net and not in the gross
            "cash": "in_cash",
        },
        nameless=True,
    ),
    Source(
        "PayPal",
        ("from email address", "reference txn id", "balance impact", "item title", "receipt id"),
        {
            "item title": "ticket_type",
            "type": "items",
            "from email address": "email",
            "balance impact": "status",
            **_unread("balance", "address status", "receipt id", "invoice number"),
        },
        {"memo": "void", "credit": "fine", "debit": "fine"},
    ),
    Source(
        "Stripe",
        ("amount refunded", "captured", "seller message", "statement descriptor", "customer id"),
        {"id": "order", **_unread("captured", "converted amount", "converted amount refunded")},
        nameless=True,
    ),
    Source(
        "Zeffy", ("extra donation", "tax receipt", "refund amount", "payout date"), gift_inside=True
    ),
)


def source_of(header: Sequence[str]) -> Source:
    """Return the seller whose export has this header, or else a source with no name."""
    titles = {title_words(title)[0] for title in header[:200]}
    best = max(SOURCES, key=lambda source: len(titles.intersection(source.marks)))
    return best if len(titles.intersection(best.marks)) > 1 else Source()
