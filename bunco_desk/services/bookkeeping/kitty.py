"""These services say what of the kitty is there to spend, and share it out."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import Books, open_nights
from bunco_desk.domain.bookkeeping.kitty import Kitty, owed_to_kitty
from bunco_desk.domain.bookkeeping.settling import by_owner, settle_named
from bunco_desk.domain.model.ledger import BACKING, RETURNS, Entry
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.books import club_books, settlement_of
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.kitty import kitty_name
from bunco_desk.services.club.members import person_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger

_SHARED_OUT = "Shared out"
_TAKING_BACK = ("refund", *BACKING, *RETURNS)  # wherever they are written, these can undo a payment


def kitty_of(club: ClubFile, books: Books | None = None) -> Kitty:
    """Return the kitty, with who still owes it what. `books` saves adding them up again."""
    with club.reading():
        books, nights = books or club_books(club), load_headings(club)
        parts = {person: owed for person, owed in books.owed.items() if owed > 0}
        for person in _may_owe_elsewhere(club, parts):
            parts[person] = owed_to_kitty(parts[person], settlement_of(club, person), nights)
    return Kitty(books.kitty, {person: part for person, part in parts.items() if part})


def _may_owe_elsewhere(club: ClubFile, debts: Mapping[PersonId, Cents]) -> list[PersonId]:
    """Return the debtors who have not plainly paid all that open nights and fundraisers charged.

    Only their whole history has to be read, to tell how much of the debt is the kitty's.
    """
    c, nights = ledger.c, load_headings(club)
    still_open = open_nights(nights)
    apart = [night.id for night in nights.values() if night.is_open or night.kind == "fundraiser"]
    bears_on_them = c.night_id.in_(apart) | c.kind.in_(_TAKING_BACK)
    entries = read_entries(club.connection, bears_on_them) if debts else ()
    return [
        person
        for person, own in by_owner(e for e in entries if e.person in debts).items()
        if owed_to_kitty(debts[person], settle_named(own, still_open), nights) < debts[person]
    ]


def share_out(
    club: ClubFile, people: Collection[PersonId], each: Cents, method: str = "cash"
) -> None:
    """Hand each of these people the same amount, out of what the kitty has to spend."""
    if not people:
        raise Refusal("Tick at least one person.")
    with club.change(f"Share out {kitty_name(club)}"):
        total, there = each * len(people), kitty_of(club).to_spend
        if total > there:
            sign = club_details(club).currency
            raise Refusal(
                f"That comes to {format_amount(total, sign)}, and only "
                f"{format_amount(there, sign)} is there to spend."
            )
        share = Entry("expense", date.today(), each, what="Share of the kitty", method=method)
        for person in people:
            name = person_of(club, person).name
            money.record(club, replace(share, party=name, category=_SHARED_OUT))
