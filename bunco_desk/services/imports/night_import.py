"""This service brings whole nights into the club, from night files or a spreadsheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.awarding.payouts import awarded, pays_at_once, still_due, with_payouts
from bunco_desk.domain.awarding.prize_keys import identified, linked
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.near_names import NearNames
from bunco_desk.domain.basics.people import PersonId, Role
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.bookkeeping import acts, calling_off
from bunco_desk.domain.model.event import Event
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, Entry, total
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.portable import differences, file_purpose, portable, renumbered
from bunco_desk.services.bookkeeping.books import paid_of_pay_ins, waiting_for
from bunco_desk.services.bookkeeping.carries import reclaim_carries
from bunco_desk.services.club.members import add_person, edit_person, everyone, person_of, recognise
from bunco_desk.services.editing import store_night
from bunco_desk.services.imports.contents import RowOutcome
from bunco_desk.services.imports.statements import Settled
from bunco_desk.services.night.nights import same_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.night_store import load_night


class AlreadyThere(Refusal):
    """A night of that date and title is in the club, and the file says something else."""


@dataclass(frozen=True, slots=True)
class IncomingNight:
    """An incoming night is portable: its people are numbered within its own file."""

    source: str
    night: Night
    names: Mapping[PersonId, str]
    roles: Mapping[PersonId, Role] = field(default_factory=dict)
    finished: bool = True
    warnings: tuple[str, ...] = ()


@dataclass(slots=True)
class ImportReport:
    """A report tells the secretary what an import did, and what to look at."""

    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    nights: list[int] = field(default_factory=list)
    rows: list[RowOutcome] = field(default_factory=list)
    refunds_waiting: int = 0  # that a ticket list shows, and that were not recorded
    settled: list[Settled] = field(default_factory=list)  # statements

    def add(self, other: "ImportReport") -> None:
        self.lines += other.lines
        self.warnings += other.warnings
        self.nights += other.nights
        self.rows += other.rows
        self.refunds_waiting += other.refunds_waiting


def import_nights(
    club: ClubFile, incoming: Sequence[IncomingNight], *, correct: bool = False
) -> ImportReport:
    """Import all of these nights or none, in date order, as one undo step.

    A night that the club already has may be changed only with `correct`.
    """
    report = ImportReport()
    in_order = sorted(incoming, key=lambda item: item.night.date)
    # Someone first named as a host, say, gets the status of the first file that they play in.
    roles = {
        name_key(item.names[person]): role
        for item in reversed(in_order)
        for person, role in item.roles.items()
    }
    what = in_order[0].night.name if len(in_order) == 1 else count(len(in_order), "night")
    with club.change(f"Import {what}"):
        for item in in_order:
            with at(item.source):
                warnings = list(item.warnings)
                night = renumbered(item.night, _people(club, item, roles, warnings))
                stored, outcome = _store(club, night, item.finished, correct, warnings)
            report.nights.append(stored.id)
            report.lines.append(f"{stored.name}: {outcome}")
            report.warnings += (f"{item.source}: {warning}" for warning in warnings)
    return report


def _people(
    club: ClubFile, item: IncomingNight, roles: Mapping[str, Role], warnings: list[str]
) -> dict[PersonId, PersonId]:
    """Return the club's id for each of the file's, adding the people that the club lacks."""
    recognised = {local: recognise(club, name) for local, name in item.names.items()}
    ids = {local: person for local, person in recognised.items() if person is not None}
    times = Counter(ids.values())
    twice = [item.names[local] for local, person in ids.items() if times[person] > 1]
    if twice:
        raise Refusal(f"{listed(twice)} are one person in this club, and she is listed twice.")
    if len(ids) < len(recognised):
        named = set(ids.values())
        near = NearNames(p.name for p in everyone(club).values() if p.id not in named)
        for local, name in item.names.items():
            if local not in ids:
                if close := near.closest(name):
                    warnings.append(f"{name} was added as a new person; the club also has {close}.")
                ids[local] = add_person(club, name, roles.get(name_key(name), "member")).id
    for player in item.night.players:
        if player.couple_with is not None:
            first, second = (person_of(club, ids[p]) for p in (player.person, player.couple_with))
            either_is_new = (
                recognised[player.person] is None or recognised[player.couple_with] is None
            )
            if either_is_new and first.couple_with is None and second.couple_with is None:
                edit_person(club, replace(first, couple_with=second.id))
    return ids


def _store(
    club: ClubFile, night: Night, finished: bool, correct: bool, warnings: list[str]
) -> tuple[Night, str]:
    """Add or correct one night, and return it with a few words on what was done."""
    still_open = [outcome.prize.name for outcome in outcomes(night) if outcome.open]
    heading = same_night(club, night.date, night.title)
    as_in_file = night
    if heading is None:
        outcome = f"imported, with {count(len(night.players), 'player')}"
    else:
        old = load_night(club, heading.id)
        differing = _differences(old, night, finished, bool(still_open), paid_of_pay_ins(club, old))
        if not differing:
            return old, "already in the club"
        if not correct:
            raise AlreadyThere(
                f"The club already has the night of {old.name}, and this file differs in "
                f"{listed(differing)}."
            )
        night = _corrected(club, old, night, warnings)
        outcome = "corrected" if old.players else "filled in"
    night = store_night(club, night, acts.IMPORT)
    if finished and not night.finished:
        if still_open:
            warnings.append(f"The night is not finished: say who won {listed(still_open)}.")
        else:
            was_paid = pays_at_once(night)
            night = finishing.finished(night, waiting_for(club, night))
            night = _handed_over_as_said(night, as_in_file, warnings) if was_paid else night
            night = store_night(club, night, acts.IMPORT)
            reclaim_carries(club, night)
    if night.pot.fixed_total > night.pot_size:
        warnings.append(
            f"The fixed prizes ({plain_amount(night.pot.fixed_total)}) come to more than the pot "
            f"({plain_amount(night.pot_size)}). They are paid; prizes by share get nothing."
        )
    return night, outcome


def _differences(
    old: Night, new: Night, finished: bool, has_open_prize: bool, paid: Mapping[PersonId, Cents]
) -> list[str]:
    """Name the parts in which the file's night differs from the club's."""
    stored = portable(old)
    differing = differences(stored, new, paid)
    if differing and old.finished:
        # The file that corrected this night does not know which prizes were left standing.
        by_rules = (replace(p, paid_to=None) if p.stands else p for p in stored.pot.prizes)
        differing = differences(stored.with_prizes(by_rules), new, paid) and differing
    if old.finished != finished and not (finished and has_open_prize):
        differing.append("whether it is finished")
    return differing


def _corrected(club: ClubFile, old: Night, new: Night, warnings: list[str]) -> Night:
    """Return the file's version of the night, over the cash that has already moved."""
    if new.cancelled and old.finished:
        raise Refusal(f"The night of {old.name} is finished, so it cannot be cancelled.")
    old = linked(old)
    ledger = _restated_ledger(old, new) + _further_payments(club, old, new, warnings)
    night = replace(
        new,
        id=old.id,
        title=old.title,
        finished=old.finished,
        ledger=tuple(ledger),
        replies=old.replies,
        starts=old.starts,
        place=old.place,
        in_standings=old.in_standings,
        theme=new.theme or old.theme,
        reopened=old.reopened,
        event=_event_kept(old.event, new.event),
    )
    night = identified(old, night)
    if not old.finished:
        return calling_off.cancelled(night, (), new.date) if new.cancelled else night
    return _with_prizes_standing(night, old, new, warnings)


def _with_prizes_standing(night: Night, old: Night, new: Night, warnings: list[str]) -> Night:
    """Let the `old` night's paid prizes stand, and warn where the file's `new` one differs."""
    stated = {n: p.paid_to for n, p in enumerate(new.pot.prizes) if p.paid_to is not None}
    kept = (replace(prize, handed_over=True, held_for=()) for prize in night.pot.prizes)
    night = finishing.let_stand(old, night.with_prizes(kept))
    for index, outcome in enumerate(outcomes(night)):
        if index in stated and stated[index] != outcome.award:
            warnings.append(f"{outcome.prize.name} stands as it was paid, not as paid_to says.")
        elif outcome.prize.stands and index not in stated:
            warnings.append(f"{outcome.prize.name} would change, and stands as it was paid.")
    if new.kind != old.kind and total(old.ledger, "carry_in", "carry_out"):
        warnings.append("The night's carries stand as they were when it was finished.")
    return _handed_over_as_said(night, new, warnings)


def _restated_ledger(old: Night, new: Night) -> list[Entry]:
    """Return the club's entries, with the pay-ins, income and expenses as the file has them."""
    restated = ("pay_in", *INCOME, *EXPENSES)
    wanted = [entry for entry in new.ledger if entry.kind in restated]
    ledger = []
    for entry in old.ledger:
        same = next((other for other in wanted if _gist(other) == _gist(entry)), None)
        if same:
            wanted.remove(same)
        if same or entry.kind not in restated or entry.kind == "lot":
            ledger.append(entry)
    return ledger + wanted


def _further_payments(club: ClubFile, old: Night, new: Night, warnings: list[str]) -> list[Entry]:
    """Return the payments that the file has beyond the club's. None is ever taken back."""
    before, after = old.payments, new.payments
    settled = paid_of_pay_ins(club, old)
    payments = []
    for person in {**before, **after}:
        more = after.get(person, 0) - before.get(person, 0)
        from_credit = max(0, settled.get(person, 0) - before.get(person, 0))
        if more > from_credit:
            payments.append(Entry("payment", new.date, more - from_credit, person))
        elif more < 0:
            paid = plain_amount(before[person])
            warnings.append(f"{person_of(club, person).name}'s payment of {paid} stands.")
    return payments


def _event_kept(old: Event, new: Event) -> Event:
    """Keep the club's fuller event. A file can only add tickets to it, or withdraw them."""
    withdrawn = new.withdrawn
    known = {ticket.holder for ticket in old.tickets}
    tickets = [
        replace(t, status=withdrawn.get(t.holder, "valid")) if t.is_valid else t
        for t in old.tickets
    ]
    tickets += (ticket for ticket in new.tickets if ticket.holder not in known)
    return replace(old, types=old.types or new.types, tickets=tuple(tickets))


def _handed_over_as_said(night: Night, new: Night, warnings: list[str]) -> Night:
    """Pay out each prize that is still due, unless the file holds it back."""
    due = still_due(night)
    in_file = {prize.key: prize for prize in identified(night, new).pot.prizes}
    won = [(key, who) for (key, who), amount in awarded(night).items() if amount and key in in_file]
    held = {(key, who) for key, who in won if in_file[key].holds_back(who)}
    if held - due.keys():
        warnings.append(
            "A prize that the file holds back was already handed over, and that stands."
        )
    return with_payouts(
        night, {payout: due[payout] for payout in won if payout not in held}, new.date
    )


def _gist(entry: Entry) -> tuple[object, ...]:
    """Return as much of an entry as a night file can say."""
    if entry.kind == "pay_in":
        return entry.kind, entry.amount, entry.person
    if entry.kind in EXPENSES:
        return "expense", entry.amount, file_purpose(entry)
    return "income" if entry.kind in INCOME else entry.kind, entry.amount, file_purpose(entry)
