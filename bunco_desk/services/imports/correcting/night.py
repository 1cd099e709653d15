"""This lays a file's night over the club's, one part after another."""

from dataclasses import replace

from bunco_desk.domain.awarding.payouts import pays_at_once, with_holds
from bunco_desk.domain.awarding.prize_keys import identified, linked
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.bookkeeping import calling_off
from bunco_desk.domain.model.night import MAX_PLAYERS, Night
from bunco_desk.services.imports.correcting.extras import with_extras
from bunco_desk.services.imports.correcting.notes import Notes
from bunco_desk.services.imports.correcting.past import NightPast
from bunco_desk.services.imports.correcting.pay_ins import with_pay_ins, with_payments
from bunco_desk.services.imports.correcting.players import with_players
from bunco_desk.services.imports.correcting.prizes import handed_over_as_said, with_prizes_standing
from bunco_desk.services.imports.correcting.raffle import with_raffle_of
from bunco_desk.services.imports.correcting.tickets import merged_tickets


def corrected(file: Night, is_finished: bool, past: NightPast, notes: Notes) -> Night:
    """Return the file's version of the club's night, over the money that has already moved.

    Only a file that `is_finished` says that any prize was handed over.
    """
    old = linked(past.night)
    if file.cancelled and old.finished:
        raise Refusal(f"The night of {old.name} is finished, so it cannot be cancelled.")
    tickets = merged_tickets(old.event, file.event)
    night = with_players(_as_played(old, file), old, file, tickets, notes)
    if len(night.players) > MAX_PLAYERS:
        raise Refusal(f"A night can have at most {MAX_PLAYERS:,} players.")
    night = with_raffle_of(replace(night, event=tickets.event), file)
    night = with_pay_ins(night, file, tickets, past, notes)
    night = with_payments(night, file, tickets, past, notes)
    night = identified(old, with_extras(night, file, past, notes))
    if file.cancelled:
        return calling_off.cancelled(night, (), file.date)
    if old.finished:
        if not is_finished:
            notes.warnings.append("The night stays finished, though the file's is not.")
        night = with_prizes_standing(night, old, file, notes)
        return handed_over_as_said(night, file, past.entries, notes) if is_finished else night
    return with_holds(night) if pays_at_once(old) else night


def _as_played(old: Night, file: Night) -> Night:
    """Give the club's night the file's terms and results. All else stays, unless a step says so."""
    is_seated_alike = [[table.seats for table in tables] for tables in old.rounds] == [
        [table.seats for table in tables] for tables in file.rounds
    ]
    return replace(
        old,
        host=file.host,
        co_host=file.co_host,
        theme=file.theme or old.theme,
        note=file.note or old.note,
        kind=file.kind,
        cause=file.cause,
        goal=file.goal,
        entry=file.entry,
        partial=file.partial,
        keeps_points=file.keeps_points if file.rounds_begun else old.keeps_points,
        rules=file.rules,
        pot=file.pot,
        ghosts=file.ghosts,
        rounds=file.rounds,
        accepted_rounds=old.accepted_rounds if is_seated_alike else frozenset(),
    )
