"""These services give the ledger as the secretary reads it: in words, with voids, and filtered."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.name_search import find_name, findable_name
from bunco_desk.domain.basics.names import search_key
from bunco_desk.domain.bookkeeping.accounts import account_of, destination_of
from bunco_desk.domain.bookkeeping.attribution import Attribution, NightShares, in_night_ledgers
from bunco_desk.domain.bookkeeping.books import open_nights
from bunco_desk.domain.bookkeeping.categories import Share, Use, category_of, kind_words, uses
from bunco_desk.domain.bookkeeping.movements import is_bounce
from bunco_desk.domain.bookkeeping.payments import Payment
from bunco_desk.domain.bookkeeping.settling import settle_all
from bunco_desk.domain.model.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.services.bookkeeping.accounts import account_names
from bunco_desk.services.bookkeeping.books import all_entries, prizes_paid_back
from bunco_desk.services.club.members import everyone
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.connection import run
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import newest_payments, read_entries, read_voids
from bunco_desk.storage.night_store import deleted_nights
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
    # How much of it stands in each night's ledger, by the night's id. `None` is just its own.
    nights: Mapping[int | None, Cents] | None = field(default=None, compare=False)
    for_whom: str = ""  # the person whose charge it pays, if that is not `who`
    whole: Cents = field(default=0, compare=False)  # the total of its payment, unless it is void
    # If it has several categories, how much of it is for each, by category and night's id.
    split: Mapping[tuple[str, int | None], Cents] | None = field(default=None, compare=False)
    bounced: date | None = field(default=None, compare=False)  # when it came back unpaid
    prize_back: Cents = field(default=0, compare=False)  # how much of it gives back a prize

    @property
    def what(self) -> str:
        purpose = self.entry.what
        label = kind_words(self.entry)
        if self.prize_back:
            is_all = self.prize_back == self.entry.amount
            label = "Prize paid back" if is_all else f"{label}, with a prize paid back"
        if self.to_account or purpose == label:
            return purpose or label
        return f"{label}: {purpose}" if purpose else label

    @property
    def marked_what(self) -> str:
        """Return `what` for a file or the command line, with the day of any bounce."""
        return f"{self.what} (bounced {self.bounced})" if self.bounced else self.what


@dataclass(frozen=True, slots=True)
class LedgerRow:
    """A row is one payment, with the lines that it opens to. A claim is a row of one line."""

    lines: tuple[LedgerLine, ...]

    @property
    def first(self) -> LedgerLine:
        return self.lines[0]

    @property
    def amount(self) -> Cents:
        return sum(line.amount for line in self.lines)

    @property
    def what(self) -> str:
        """Return what its lines were for, with a count where several say the same."""
        counts = Counter(line.what for line in self.lines)
        return ", ".join(what if n == 1 else f"{what} ×{n}" for what, n in counts.items())

    @property
    def is_part(self) -> bool:
        """Return whether a filter has left out some of its payment."""
        return abs(self.amount) < self.first.whole

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for line in self.lines for name in line.categories))

    @property
    def bounced(self) -> date | None:
        return next((line.bounced for line in self.lines if line.bounced), None)

    @property
    def confirmed(self) -> bool:
        return all(line.confirmed for line in self.lines)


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
        nights = load_headings(club)
        settlements = settle_all(entries, open_nights(nights))
        fundraisers = {night.id for night in nights.values() if night.kind == "fundraiser"}
        attribution = Attribution(settlements)
        used = uses(entries, nights, settlements)
        lines = lines_of(
            club,
            (*entries, *read_voids(connection)),
            {movement: [use.share for use in own] for movement, own in used.items()},
            in_night_ledgers(entries, attribution, fundraisers),
        )
    return [
        _with_split(line, used[line.entry], attribution) if len(line.categories) > 1 else line
        for line in lines
    ]


def _with_split(line: LedgerLine, used: Iterable[Use], attribution: Attribution) -> LedgerLine:
    split: Counter[tuple[str, int | None]] = Counter()
    for share, about in used:
        split[share.category, attribution.night_of(about)] += share.amount
    return replace(line, split=split)


def latest_lines(club: ClubFile, most: int) -> list[LedgerLine]:
    """Return the `most` movements with the latest dates, and the rest of their payments."""
    with club.reading() as connection:
        return lines_of(club, newest_payments(connection, most))


def as_rows(lines: Iterable[LedgerLine]) -> list[LedgerRow]:
    """Gather lines into a row for each payment. Its voids of one day are a row of their own."""
    rows: dict[tuple[object, ...], list[LedgerLine]] = {}
    versions: Counter[tuple[object, ...]] = Counter()
    for line in lines:
        entry = line.entry
        key = (entry.payment_id, entry.void, bool(entry.replaced_by))
        same_line = (*key, entry.replaced_by or entry.id)  # one that was corrected twice in a day
        versions[same_line] += 1
        rows.setdefault((*key, versions[same_line]), []).append(line)
    return [LedgerRow(tuple(own)) for own in rows.values()]


def night_voids(club: ClubFile, night: int) -> list[Entry]:
    """Return the entries of one night that were deleted or corrected."""
    with club.reading() as connection:
        return list(read_voids(connection, ledger.c.night_id == night))


def lines_of(
    club: ClubFile,
    entries: Iterable[Entry],
    spent_on: Mapping[Entry, list[Share]] | None = None,
    in_nights: Mapping[int | None, NightShares] | None = None,
) -> list[LedgerLine]:
    """Return these entries as lines, oldest first.

    Without `spent_on`, a payment's category does not look at what it settled. Without
    `in_nights`, a line stands only in the ledger of the night that it was written on.
    """
    entries = list(entries)
    with club.reading() as connection:
        names = account_names(club)
        people = everyone(club)
        nights = load_headings(club)
        gone = deleted_nights(club)
        shown = {(tie.entry, tie.amount) for tie in load_ties(club)}
        reversals = read_entries(connection, ledger.c.kind.in_(("bounced", "bounced_income")))
        prizes_back = prizes_paid_back(club)
    bounces = {entry.reverses: entry.date for entry in reversals if is_bounce(entry)}
    totals_by_payment: Counter[int | None] = Counter()
    for entry in entries:
        if entry.is_movement and not entry.void:
            totals_by_payment[entry.payment_id] += entry.amount

    def line(entry: Entry) -> LedgerLine:
        standing = in_nights.get(entry.id) if in_nights else None
        is_its_nights = standing is None or entry.night in standing
        night = nights.get(entry.night or 0) if is_its_nights else None
        kind = KINDS[entry.kind]
        parts = sorted(spent_on.get(entry, ()) if spent_on else (), key=lambda part: -part.amount)
        own = category_of(entry, night is not None and night.kind == "fundraiser")
        deleted = (
            gone.get(entry.from_night or 0) if entry.void and entry.kind != "carry_kept" else None
        )
        payer = Payment((entry,)).payer
        who = findable_name(people[payer]) if payer else entry.party
        is_for_another = entry.person is not None and entry.person != payer
        return LedgerLine(
            entry=entry,
            amount=-entry.amount if kind.way < 0 else entry.amount,
            account=names[account_of(entry)] if kind.is_movement else "",
            to_account=names.get(destination_of(entry) or "", ""),
            who=who,
            categories=tuple(dict.fromkeys(part.category for part in parts)) or (own,),
            night=night.date if night else deleted,
            confirmed=not entry.void and (entry.id, entry.amount) in shown,
            nights=standing,
            for_whom=findable_name(people[entry.person or 0]) if is_for_another else "",
            whole=0 if entry.void else totals_by_payment[entry.payment_id],
            bounced=None if entry.void else bounces.get(entry.id),
            prize_back=0 if entry.void else prizes_back[entry.id],
        )

    # A corrected movement's old version comes just before it.
    ordered = sorted(
        entries, key=lambda e: (e.date, e.replaced_by or e.id, not e.replaced_by, e.id)
    )
    return [line(entry) for entry in ordered if entry.amount]


def narrowed(lines: list[LedgerLine], wanted: LedgerFilter) -> list[LedgerLine]:
    """Return the lines that the filter lets through. Its words match a name, text or amount."""
    if wanted.night is not None:
        lines = [share for line in lines if (share := _share_of(line, wanted.night))]
    if wanted.category:
        lines = [share for line in lines if (share := _share_in_category(line, wanted))]
    kept = [
        line
        for line in lines
        if wanted.period.includes(line.entry.date)
        and wanted.account in ("", line.account, line.to_account)
        and (line.account or wanted.claims or (wanted.by_hand and _is_by_hand(line.entry)))
    ]
    typed = search_key(wanted.words)
    if not typed:
        return kept
    named = {name: name for line in kept for name in (line.who, line.for_whom) if name}
    names = set(find_name(typed, named).matches)
    figure = wanted.words.strip().lstrip("$£€").replace(",", "")
    fitting = {text for text in set(map(_words, kept)) if typed in search_key(text)}
    amounts = (figure, f"{figure}0", f"{figure}.00")
    of_that_total = {
        line.entry.id
        for row in as_rows(kept)
        if plain_amount(abs(row.amount)) in amounts
        for line in row.lines
    }
    return [
        line
        for line in kept
        if line.who in names
        or line.for_whom in names
        or _words(line) in fitting
        or plain_amount(line.entry.amount) in amounts
        or line.entry.id in of_that_total
    ]


def _is_by_hand(claim: Entry) -> bool:
    """A charge that was changed after Finish counts too, though its night wrote it."""
    return not KINDS[claim.kind].automatic or claim.void is not None


def _share_of(line: LedgerLine, night: int) -> LedgerLine | None:
    """Return as much of a line as stands in a night's ledger."""
    if line.nights is None:
        return line if line.entry.night == night else None
    if not (share := line.nights.get(night, 0)):
        return None
    return replace(line, amount=share if line.amount > 0 else -share)


def _share_in_category(line: LedgerLine, wanted: LedgerFilter) -> LedgerLine | None:
    """Return as much of a line as is for the category. It may be cut to a night's share already."""
    if not line.split:
        return line if wanted.category in line.categories else None
    is_whole = abs(line.amount) == line.entry.amount
    share = sum(
        amount
        for (category, night), amount in line.split.items()
        if category == wanted.category and (is_whole or night == wanted.night)
    )
    if not share:
        return None
    return replace(line, amount=share if line.amount > 0 else -share, categories=(wanted.category,))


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


def kinds_used(club: ClubFile) -> set[str]:
    """Return each kind of entry that the club has ever recorded."""
    with club.reading() as connection:
        return {kind for (kind,) in run(connection, "SELECT DISTINCT kind FROM ledger")}
