"""This service brings whole nights into the club, from night files or a spreadsheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bunco_desk.domain.awarding import finishing
from bunco_desk.domain.awarding.payouts import pays_at_once
from bunco_desk.domain.awarding.prize_keys import linked
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId, Role
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.portable import differences, named_in, portable, renumbered
from bunco_desk.services.bookkeeping.books import waiting_for
from bunco_desk.services.bookkeeping.carries import reclaim_carries
from bunco_desk.services.club.members import everyone
from bunco_desk.services.editing import store_night
from bunco_desk.services.imports.contents import RowOutcome
from bunco_desk.services.imports.correcting.night import corrected
from bunco_desk.services.imports.correcting.notes import Notes
from bunco_desk.services.imports.correcting.past import NightPast
from bunco_desk.services.imports.correcting.prizes import handed_over_as_said
from bunco_desk.services.imports.history import Comparison
from bunco_desk.services.imports.moved_nights import Twins, as_moved, moved_night
from bunco_desk.services.imports.night_export import differences_from_file, owing_otherwise
from bunco_desk.services.imports.night_people import add_newcomers, identify_people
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
    comparisons: list[Comparison] = field(default_factory=list)  # with a workbook's own totals
    differences_waiting: int = 0  # between a list and the club, which were not taken

    def add(self, other: "ImportReport") -> None:
        self.lines += other.lines
        self.warnings += other.warnings
        self.nights += other.nights
        self.rows += other.rows
        self.refunds_waiting += other.refunds_waiting
        self.comparisons += other.comparisons
        self.differences_waiting += other.differences_waiting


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
    twins = Twins(club)
    with club.change(f"Import {what}"):
        for item in in_order:
            with at(item.source):
                warnings, past = list(item.warnings), None
                if heading := same_night(club, item.night.date, item.night.title):
                    past = NightPast(club, load_night(club, heading.id))
                    stored, outcome = _correct(past, item, roles, correct, warnings)
                elif moved := moved_night(club, item.night, item.names):
                    past = NightPast(club, moved)
                    stored, outcome = _correct_moved(past, item, roles, correct, warnings)
                else:
                    stored, outcome = _add(club, item, roles, warnings)
            if twin := twins.of(stored, past.night if past else None):
                warnings.append(
                    f"The night of {twin.name} is much like it. If this file is of that night, "
                    "under another date or title, undo the import: its money is in the books twice."
                )
            report.nights.append(stored.id)
            report.lines.append(f"{stored.name}: {outcome}")
            report.warnings += (f"{item.source}: {warning}" for warning in warnings)
    return report


def _add(
    club: ClubFile, item: IncomingNight, roles: Mapping[str, Role], warnings: list[str]
) -> tuple[Night, str]:
    """Add a night that the club lacks, and return it with a few words on what was done."""
    file = identify_people(club, item.night, item.names, None, warnings)
    everybody = named_in(file.night) | file.newcomers.keys()
    night = renumbered(file.night, add_newcomers(club, file, everybody, roles, warnings))
    night = _store(club, night)
    if item.finished and _can_finish(night, warnings):
        night = _store_finished(club, finishing.finished(night, waiting_for(club, night)))
    _check_fixed_prizes(night, warnings)
    return night, f"imported, with {count(len(night.players), 'player')}"


def _correct(
    past: NightPast,
    item: IncomingNight,
    roles: Mapping[str, Role],
    is_allowed: bool,
    warnings: list[str],
) -> tuple[Night, str]:
    """Correct the club's night if the file differs, and return it with what was done."""
    club, old = past.club, past.night
    file = identify_people(club, item.night, item.names, past, warnings)
    differing = differences_from_file(club, old, file.night, item.finished)
    if not differing:
        _check_bills(club, old, file.night, file.newcomers, warnings)
        return old, "already in the club"
    if not is_allowed:
        raise AlreadyThere(
            f"The club already has the night of {old.name}, and this file differs in "
            f"{listed(differing)}."
        )
    if old.cancelled and not file.night.cancelled:
        warnings.append("The night stays cancelled. To bring this file in, delete the night first.")
        return old, "left as it is"

    notes = Notes({**_names(club), **file.newcomers}, warnings)
    night = corrected(file.night, item.finished, past, notes)
    ids = add_newcomers(club, file, named_in(night), roles, warnings)
    if night != linked(old):
        night = _store(club, renumbered(night, ids) if ids else night)
    if item.finished and not night.finished and _can_finish(night, warnings):
        notes.names = _names(club)
        night = _finish_corrected(night, renumbered(file.night, ids), past, notes)
    _check_fixed_prizes(night, warnings)
    _check_bills(club, night, renumbered(file.night, ids), file.newcomers, warnings)
    return night, _what_was_done(linked(old), night, notes)


def _correct_moved(
    past: NightPast,
    item: IncomingNight,
    roles: Mapping[str, Role],
    is_allowed: bool,
    warnings: list[str],
) -> tuple[Night, str]:
    """Correct a night from a file that has its former date or title. The present ones stand."""
    moved = f"The night of {item.night.name} is now that of {past.night.name}."
    warnings.append(moved)
    item = replace(item, night=as_moved(item.night, past.night))
    try:
        return _correct(past, item, roles, is_allowed, warnings)
    except AlreadyThere as refusal:
        raise AlreadyThere(f"{moved} {refusal}") from None


def _store(club: ClubFile, night: Night) -> Night:
    """Save a night, and have each payment of a file's bill name the charge that is before it."""
    had = {entry.id for entry in night.ledger}
    night = store_night(club, night, acts.IMPORT)
    named = {
        line.id: replace(line, charge=bill.id)
        for bill, line in pairwise(entry for entry in night.ledger if entry.id not in had)
        if (bill.kind, line.kind) == ("billed", "on_account")
    }
    ledger = tuple(named.get(entry.id, entry) for entry in night.ledger)
    return store_night(club, replace(night, ledger=ledger)) if named else night


def _check_bills(
    club: ClubFile,
    night: Night,
    file: Night,
    strangers: Mapping[PersonId, str],
    warnings: list[str],
) -> None:
    """Warn of bills that the file has otherwise, since it records no payment of the club's."""
    if people := owing_otherwise(club, night, file):
        names = {**strangers, **_names(club)}
        who = listed((names[person] for person in people), most=6)
        warnings.append(
            f"The file differs in what is owed for lots or wares by {who}. The club's bills stand."
        )


def _names(club: ClubFile) -> dict[PersonId, str]:
    return {person.id: person.name for person in everyone(club).values()}


def _can_finish(night: Night, warnings: list[str]) -> bool:
    still_open = [outcome.prize.name for outcome in outcomes(night) if outcome.open]
    if still_open:
        warnings.append(f"The night is not finished: say who won {listed(still_open)}.")
    return not still_open


def _finish_corrected(night: Night, file: Night, past: NightPast, notes: Notes) -> Night:
    """Finish with every prize held back, and then hand over what the file says and the club may."""
    if not pays_at_once(night):
        night = night.with_prizes(replace(prize, handed_over=False) for prize in night.pot.prizes)
    night = finishing.finished(night, waiting_for(past.club, night))
    return _store_finished(past.club, handed_over_as_said(night, file, past.entries, notes))


def _store_finished(club: ClubFile, night: Night) -> Night:
    night = store_night(club, night, acts.IMPORT)
    reclaim_carries(club, night)
    return night


def _check_fixed_prizes(night: Night, warnings: list[str]) -> None:
    if night.pot.fixed_total > night.pot_size:
        warnings.append(
            f"The fixed prizes ({plain_amount(night.pot.fixed_total)}) come to more than the pot "
            f"({plain_amount(night.pot_size)}). They are paid; prizes by share get nothing."
        )


def _what_was_done(old: Night, new: Night, notes: Notes) -> str:
    """Name the parts that were corrected, and then each change to the people and the money."""
    if new == old:
        return "left as it is"
    if not old.players:
        return "filled in"
    parts = differences(portable(old), portable(new))
    if (old.event.baskets, old.event.draws) != (new.event.baskets, new.event.draws):
        parts.append("the raffle")
    if old.finished != new.finished:
        parts.append("whether it is finished")
    return " ".join([f"corrected {listed(parts) or 'its details'}.", *notes.changes])
