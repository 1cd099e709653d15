"""These services give the ledger as the secretary reads it: in words, with voids, and filtered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.name_search import find_name
from bunco_desk.domain.basics.names import search_key
from bunco_desk.domain.bookkeeping.accounts import account_of, destination_of
from bunco_desk.domain.bookkeeping.categories import Share, category_of, shares
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.services.bookkeeping.accounts import account_names
from bunco_desk.services.bookkeeping.books import all_entries
from bunco_desk.services.club.members import everyone
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import read_voids
from bunco_desk.storage.night_store import deleted_nights, load_headings
from bunco_desk.storage.schema import ledger
from bunco_desk.storage.statement_store import load_ties


@dataclass(frozen=True, slots=True)
class LedgerLine:
    """A line is one entry with its names and categories looked up, ready to show."""

    entry: Entry
    amount: Cents  # plus is to the club. A transfer or a claim is plus.
    account: str  # these two are names, and empty where there is none
    to_account: str
    who: str
    categories: tuple[str, ...]  # the main one first
    night: date | None
    confirmed: bool = False  # a statement has shown it

    @property
    def what(self) -> str:
        purpose = self.entry.what
        label = "Fee" if self.entry.kind == "fee" and purpose else KINDS[self.entry.kind].label
        if self.to_account or purpose == label:
            return purpose or label
        return f"{label}: {purpose}" if purpose else label


@dataclass(frozen=True, slots=True)
class LedgerFilter:
    """A filter says which lines of the ledger to show. By default that is every movement."""

    period: Season = ALL_TIME
    night: int | None = None
    account: str = ""  # a name
    category: str = ""
    words: str = ""
    claims: bool = False  # also those that follow from a night
    by_hand: bool = False  # also dues, purchases and other claims that were written by hand


def ledger_lines(club: ClubFile, wanted: LedgerFilter | None = None) -> list[LedgerLine]:
    """Return the ledger's lines, oldest first. Claims are left out unless they are `wanted`."""
    return narrowed(all_lines(club), wanted or LedgerFilter())


def all_lines(club: ClubFile) -> list[LedgerLine]:
    """Return a line for every movement, claim and void, oldest first."""
    with club.reading() as connection:
        entries = all_entries(club)
        return lines_of(
            club, (*entries, *read_voids(connection)), shares(entries, load_headings(club))
        )


def night_voids(club: ClubFile, night: int) -> list[Entry]:
    """Return the entries of one night that were deleted or corrected."""
    with club.reading() as connection:
        return list(read_voids(connection, ledger.c.night_id == night))


def lines_of(
    club: ClubFile, entries: Iterable[Entry], spent_on: Mapping[Entry, list[Share]] | None = None
) -> list[LedgerLine]:
    """Return these entries as lines, oldest first.

    Without `spent_on`, a payment's category does not look at what it settled.
    """
    with club.reading():
        names = account_names(club)
        people = everyone(club)
        nights = load_headings(club)
        gone = deleted_nights(club)
        shown = {(tie.entry, tie.amount) for tie in load_ties(club)}

    def line(entry: Entry) -> LedgerLine:
        night = nights.get(entry.night or 0)
        kind = KINDS[entry.kind]
        parts = sorted(spent_on.get(entry, ()) if spent_on else (), key=lambda part: -part.amount)
        own = category_of(entry, night is not None and night.kind == "fundraiser")
        deleted = (
            gone.get(entry.from_night or 0) if entry.void and entry.kind != "carry_kept" else None
        )
        # Someone else bought the ticket, and is the one who paid.
        is_anothers = entry.party and entry.kind in ("payment", "bounced")
        return LedgerLine(
            entry=entry,
            amount=-entry.amount if kind.way < 0 else entry.amount,
            account=names[account_of(entry)] if kind.is_movement else "",
            to_account=names.get(destination_of(entry) or "", ""),
            who=entry.party if is_anothers or not entry.person else people[entry.person].name,
            categories=tuple(dict.fromkeys(part.category for part in parts)) or (own,),
            night=night.date if night else deleted,
            confirmed=not entry.void and (entry.id, entry.amount) in shown,
        )

    # A corrected movement's old version comes just before it.
    ordered = sorted(
        entries, key=lambda e: (e.date, e.replaced_by or e.id, not e.replaced_by, e.id)
    )
    return [line(entry) for entry in ordered if entry.amount]


def narrowed(lines: list[LedgerLine], wanted: LedgerFilter) -> list[LedgerLine]:
    """Return the lines that the filter lets through. Its words match a name, text or amount."""
    kept = [
        line
        for line in lines
        if wanted.period.includes(line.entry.date)
        and wanted.night in (None, line.entry.night)
        and wanted.account in ("", line.account, line.to_account)
        and wanted.category in ("", *line.categories)
        and (
            line.account
            or wanted.claims
            or (wanted.by_hand and not KINDS[line.entry.kind].automatic)
        )
    ]
    typed = search_key(wanted.words)
    if not typed:
        return kept
    names = set(find_name(typed, {line.who: line.who for line in kept if line.who}).matches)
    figure = wanted.words.strip().lstrip("$£€").replace(",", "")
    fitting = {text for text in set(map(_words, kept)) if typed in search_key(text)}
    return [
        line
        for line in kept
        if line.who in names
        or _words(line) in fitting
        or plain_amount(line.entry.amount) in (figure, f"{figure}0", f"{figure}.00")
    ]


def _words(line: LedgerLine) -> str:
    entry = line.entry
    how = (METHODS[entry.method], line.account, line.to_account) if line.account else ()
    return " ".join((line.what, entry.party, entry.reference, *line.categories, *how))


def totals(lines: list[LedgerLine], account: str = "") -> tuple[Cents, Cents]:
    """Return money in and money out, without the voids. For one account, transfers count too."""
    amounts = [seen_from(line, account) for line in lines if not line.entry.void]
    return sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0)


def seen_from(line: LedgerLine, account: str = "") -> Cents:
    """Return what a line adds to that account, or to the club. An opening balance adds nothing."""
    if line.to_account:
        came_in = line.amount if line.to_account == account else 0
        went_out = line.amount if line.account == account else 0
        return came_in - went_out
    return line.amount if line.account and line.entry.kind != "opening" else 0
