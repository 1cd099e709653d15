"""Writing in the ledger by hand: payments, dues, spending, the cash count, and the cause."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import date

from bunco_desk.domain.books import Carry
from bunco_desk.domain.errors import Refusal
from bunco_desk.domain.ledger import KINDS, METHODS, Entry
from bunco_desk.domain.money import Cents, checked_amount
from bunco_desk.domain.movements import winners_half
from bunco_desk.domain.names import clean_label
from bunco_desk.domain.night import checked_date
from bunco_desk.domain.people import PersonId
from bunco_desk.domain.words import count
from bunco_desk.services.books import books_of, waiting_carries
from bunco_desk.services.editing import edit_night
from bunco_desk.services.members import person_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_store import read_entries, write_entries
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.schema import ledger


def record(club: ClubFile, entry: Entry) -> None:
    """Add an entry, to its night if it has one."""
    entry = _checked(club, replace(entry, id=None))
    about = person_of(club, entry.person).name if entry.person else entry.what
    with club.change(": ".join(filter(None, (KINDS[entry.kind].label, about)))):
        _rewrite(club, entry.night, lambda entries: (*entries, entry))


def amend(club: ClubFile, entry: Entry) -> None:
    """Correct a slip in the stored entry with this one's id. It stays with its night."""
    entry = _checked(club, entry)
    with club.change(f"Correct: {KINDS[entry.kind].label}"):
        _rewrite(
            club, entry.night, lambda entries: (entry if e.id == entry.id else e for e in entries)
        )


def remove(club: ClubFile, entry: Entry) -> None:
    _checked(club, entry)
    with club.change(f"Delete: {KINDS[entry.kind].label}"):
        _rewrite(club, entry.night, lambda entries: (e for e in entries if e.id != entry.id))


def charge_dues(
    club: ClubFile, people: Collection[PersonId], amount: Cents, what: str, day: date
) -> None:
    if not people:
        raise Refusal("Tick at least one person.")
    with club.change(f"Dues for {count(len(people), 'person', 'people')}"):
        for person in people:
            record(club, Entry("dues", day, amount, person, what))


def clear_debt(club: ClubFile, person: PersonId, forgive: bool) -> None:
    """All that she owes is paid in cash today, or forgiven."""
    owed = max(0, books_of(club, person).owed.get(person, 0))
    record(club, Entry("forgiven" if forgive else "on_account", date.today(), owed, person))


def record_fifty_fifty(
    club: ClubFile, night_id: int, taken: Cents, winner: str, day: date
) -> Cents:
    """All that it took is income, and the winner's half an expense. Gives that half."""
    half, whose = winners_half(taken), f"{winner}'s" if winner.strip() else "winner's"
    with club.change("Record a 50/50"):
        record(club, Entry("income", day, taken, what="50/50 draw", night=night_id))
        record(club, Entry("expense", day, half, what=f"50/50 draw: {whose} half", night=night_id))
    return half


def record_count(club: ClubFile, difference: Cents, day: date, night_id: int | None = None) -> None:
    """`difference` is what the cash box has over what it should."""
    if difference:
        record(
            club, Entry("over" if difference > 0 else "short", day, abs(difference), night=night_id)
        )


def move_carry_to_kitty(club: ClubFile, carry: Carry) -> None:
    with club.change(f"Move the {carry.prize} carry to the kitty"):
        if carry not in waiting_carries(club):
            raise Refusal("That carry is no longer waiting.")
        record(
            club,
            Entry(
                "carry_kept", date.today(), carry.amount, what=carry.prize, from_night=carry.night
            ),
        )


def _checked(club: ClubFile, entry: Entry) -> Entry:
    kind = KINDS[entry.kind]
    if kind.automatic:
        raise Refusal("This entry follows from its night. Change it there.")
    if checked_amount(entry.amount) == 0:
        raise Refusal("Type an amount above zero.")
    if kind.is_personal and entry.person is None:
        raise Refusal("Choose who this is about.")
    if entry.method not in METHODS:
        raise Refusal(f"“{entry.method}” is not a way of paying.")
    if entry.kind == "to_cause" and (
        not entry.night or load_night(club, entry.night).kind == "club"
    ):
        raise Refusal("Money for a cause belongs to a fundraiser.")
    checked_date(entry.date)
    return replace(entry, what=clean_label(entry.what, "A purpose"))


def _rewrite(
    club: ClubFile, night: int | None, edit: Callable[[Iterable[Entry]], Iterable[Entry]]
) -> None:
    if night is None:
        old = read_entries(club.connection, ledger.c.night_id.is_(None))
        write_entries(club, old, edit(old), None)
    else:
        edit_night(
            club, night, "", lambda stored: replace(stored, ledger=tuple(edit(stored.ledger)))
        )
