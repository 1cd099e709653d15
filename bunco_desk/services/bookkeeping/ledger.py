"""The ledger as she reads it: in words, with its voids, and filtered."""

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
        label, purpose = KINDS[self.entry.kind].label, self.entry.what
        label = "Fee" if self.entry.kind == "fee" and purpose else label
        if self.to_account or purpose == label:
            return purpose or label
        return f"{label}: {purpose}" if purpose else label


@dataclass(frozen=True, slots=True)
class LedgerFilter:
    period: Season = ALL_TIME
    night: int | None = None
    account: str = ""  # a name
    category: str = ""
    words: str = ""
    claims: bool = False  # also those that follow from a night
    by_hand: bool = False  # also dues, purchases and other claims that she wrote


def ledger_lines(club: ClubFile, wanted: LedgerFilter | None = None) -> list[LedgerLine]:
    """Oldest first. Movements only, unless more is `wanted`."""
    return narrowed(all_lines(club), wanted or LedgerFilter())


def all_lines(club: ClubFile) -> list[LedgerLine]:
    """Every movement, claim and void, oldest first."""
    with club.reading() as connection:
        entries = all_entries(club)
        return lines_of(
            club, (*entries, *read_voids(connection)), shares(entries, load_headings(club))
        )


def night_voids(club: ClubFile, night: int) -> list[Entry]:
    with club.reading() as connection:
        return list(read_voids(connection, ledger.c.night_id == night))


def lines_of(
    club: ClubFile, entries: Iterable[Entry], spent_on: Mapping[Entry, list[Share]] | None = None
) -> list[LedgerLine]:
    """Oldest first. Without `spent_on`, a payment's category does not look at what it settled."""
    with club.reading():
        names, people = account_names(club), everyone(club)
        nights, gone = load_headings(club), deleted_nights(club)
        shown = {(tie.entry, tie.amount) for tie in load_ties(club)}

    def line(entry: Entry) -> LedgerLine:
        night, kind = nights.get(entry.night or 0), KINDS[entry.kind]
        parts = sorted(spent_on.get(entry, ()) if spent_on else (), key=lambda part: -part.amount)
        own = category_of(entry, night is not None and night.kind == "fundraiser")
        deleted = (
            gone.get(entry.from_night or 0) if entry.void and entry.kind != "carry_kept" else None
        )
        is_anothers = entry.party and entry.kind in ("payment", "bounced")  # she bought the ticket
        return LedgerLine(
            entry,
            entry.amount * (kind.way or 1),
            names[account_of(entry)] if kind.is_movement else "",
            names.get(destination_of(entry) or "", ""),
            entry.party if is_anothers or not entry.person else people[entry.person].name,
            tuple(dict.fromkeys(part.category for part in parts)) or (own,),
            night.date if night else deleted,
            not entry.void and (entry.id, entry.amount) in shown,
        )

    # A corrected movement's old version comes just before it.
    ordered = sorted(
        entries, key=lambda e: (e.date, e.replaced_by or e.id, not e.replaced_by, e.id)
    )
    return [line(entry) for entry in ordered if entry.amount]


def narrowed(lines: list[LedgerLine], wanted: LedgerFilter) -> list[LedgerLine]:
    found = [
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
        return found
    names = set(find_name(typed, {line.who: line.who for line in found if line.who}).matches)
    figure = wanted.words.strip().lstrip("$£€").replace(",", "")
    fitting = {text for text in set(map(_words, found)) if typed in search_key(text)}
    return [
        line
        for line in found
        if line.who in names
        or _words(line) in fitting
        or plain_amount(line.entry.amount) in (figure, f"{figure}0", f"{figure}.00")
    ]


def _words(line: LedgerLine) -> str:
    entry = line.entry
    how = (METHODS[entry.method], line.account, line.to_account) if line.account else ()
    return " ".join((line.what, entry.party, entry.reference, *line.categories, *how))


def totals(lines: list[LedgerLine], account: str = "") -> tuple[Cents, Cents]:
    """Money in and money out, without the voids. For one account, transfers count too."""
    amounts = [
        amount for line in lines if not line.entry.void and (amount := seen_from(line, account))
    ]
    return sum(n for n in amounts if n > 0), -sum(n for n in amounts if n < 0)


def seen_from(line: LedgerLine, account: str = "") -> Cents:
    """What it adds to that account, or to the whole club. An opening balance is not money in."""
    if line.to_account:
        return line.amount * ((line.to_account == account) - (line.account == account))
    return line.amount if line.account and line.entry.kind != "opening" else 0
