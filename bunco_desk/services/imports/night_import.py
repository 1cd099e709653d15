"""Bringing whole nights into the club."""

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
    """A portable night whose people are numbered within its file."""

    source: str
    night: Night
    names: Mapping[PersonId, str]
    roles: Mapping[PersonId, Role] = field(default_factory=dict)
    finished: bool = True
    warnings: tuple[str, ...] = ()


@dataclass(slots=True)
class ImportReport:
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
    """All or none, in date order, as one undo step. With `correct`, a file may change a night."""
    report = ImportReport()
    in_order = sorted(incoming, key=lambda item: item.night.date)
    # Someone first named as a host, say, gets the status of the first file that she plays in.
    roles = {name_key(i.names[p]): role for i in reversed(in_order) for p, role in i.roles.items()}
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
    found = {local: recognise(club, name) for local, name in item.names.items()}
    if len(set(filter(None, found.values()))) < len(list(filter(None, found.values()))):
        twice = [item.names[n] for n, p in found.items() if p and [*found.values()].count(p) > 1]
        raise Refusal(f"{listed(twice)} are one person in this club, and she is listed twice.")
    ids = {local: person for local, person in found.items() if person is not None}
    if len(ids) < len(found):
        named = set(ids.values())
        near = NearNames(p.name for p in everyone(club).values() if p.id not in named)
        for local, name in item.names.items():
            if local not in ids:
                if close := near.closest(name):
                    warnings.append(f"{name} was added as a new person; the club also has {close}.")
                ids[local] = add_person(club, name, roles.get(name_key(name), "member")).id
    for player in item.night.players:
        if player.couple_with is not None:
            one, other = (person_of(club, ids[p]) for p in (player.person, player.couple_with))
            fresh = found[player.person] is None or found[player.couple_with] is None
            if fresh and one.couple_with is None and other.couple_with is None:
                edit_person(club, replace(one, couple_with=other.id))
    return ids


def _store(
    club: ClubFile, night: Night, finished: bool, correct: bool, warnings: list[str]
) -> tuple[Night, str]:
    still_open = [outcome.prize.name for outcome in outcomes(night) if outcome.open]
    heading = same_night(club, night.date, night.title)
    as_said = night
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
        night, outcome = (
            _corrected(club, old, night, warnings),
            "corrected" if old.players else "filled in",
        )
    night = store_night(club, night, acts.IMPORT)
    if finished and not night.finished:
        if still_open:
            warnings.append(f"The night is not finished: say who won {listed(still_open)}.")
        else:
            was_paid = pays_at_once(night)
            night = finishing.finished(night, waiting_for(club, night))
            night = _handed_over_as_said(night, as_said, warnings) if was_paid else night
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
    """The file's version of the night, over the cash that has already moved."""
    if new.cancelled and old.finished:
        raise Refusal(f"The night of {old.name} is finished, so it cannot be cancelled.")
    old = linked(old)
    restated = ("pay_in", *INCOME, *EXPENSES)
    wanted = [entry for entry in new.ledger if entry.kind in restated]
    ledger = []
    for entry in old.ledger:
        same = [e for e in wanted if _gist(e) == _gist(entry)][:1]
        if same:
            wanted.remove(same[0])
        if same or entry.kind not in restated or entry.kind == "lot":
            ledger.append(entry)
    ledger += wanted
    before, after, settled = old.payments, new.payments, paid_of_pay_ins(club, old)
    for person in {**before, **after}:
        more = after.get(person, 0) - before.get(person, 0)
        from_credit = max(0, settled.get(person, 0) - before.get(person, 0))
        if more > from_credit:
            ledger.append(Entry("payment", new.date, more - from_credit, person))
        elif more < 0:
            paid = plain_amount(before[person])
            warnings.append(f"{person_of(club, person).name}'s payment of {paid} stands.")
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


def _event_kept(old: Event, new: Event) -> Event:
    """A file has less of it than the club, and can only add tickets or withdraw them."""
    withdrawn, known = new.withdrawn, {ticket.holder for ticket in old.tickets}
    tickets = [
        replace(t, status=withdrawn.get(t.holder, "valid")) if t.is_valid else t
        for t in old.tickets
    ]
    tickets += (ticket for ticket in new.tickets if ticket.holder not in known)
    return replace(old, types=old.types or new.types, tickets=tuple(tickets))


def _handed_over_as_said(night: Night, new: Night, warnings: list[str]) -> Night:
    due = still_due(night)
    said = {prize.key: prize for prize in identified(night, new).pot.prizes}
    won = [(key, who) for (key, who), amount in awarded(night).items() if amount and key in said]
    held = {(key, who) for key, who in won if said[key].holds_back(who)}
    if held - due.keys():
        warnings.append(
            "A prize that the file holds back was already handed over, and that stands."
        )
    return with_payouts(night, {one: due[one] for one in won if one not in held}, new.date)


def _gist(entry: Entry) -> tuple[object, ...]:
    is_charge = entry.kind == "pay_in"
    return (
        "expense" if entry.kind in EXPENSES else "income" if entry.kind in INCOME else entry.kind,
        entry.amount,
        entry.person if is_charge else file_purpose(entry),
    )
