"""A correction takes the file's word for who was there, and the club's for who holds a ticket."""

from dataclasses import replace

from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.door import has_results
from bunco_desk.domain.game.tables_ahead import are_given_out, fitted_in
from bunco_desk.domain.model.event import TicketRecord
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.services.imports.correcting.notes import Notes
from bunco_desk.services.imports.correcting.tickets import MergedTickets


def took_part(night: Night, person: PersonId) -> bool:
    """Return whether a player has a seat, a result or a prize, and so cannot be left out."""
    if any(person in table.seats for tables in night.rounds for table in tables):
        return True
    for prize in night.pot.prizes:
        if person in (*prize.winners, *prize.held_for, *dict(prize.paid_to or ())):
            return not night.player(person).absent
    return has_results(night, person)


def with_players(
    night: Night, old: Night, file: Night, tickets: MergedTickets, notes: Notes
) -> Night:
    """Give the night the file's players, and everyone who has or had one of the club's tickets."""
    before = {player.person: player for player in old.players}
    on_clubs_terms = on_the_clubs_terms(tickets)
    withdrawn = tickets.event.withdrawn
    has_past_prizes = any(player.won for player in file.players)
    players = {}
    for player in file.players:
        person, was = player.person, before.get(player.person)
        if person in on_clubs_terms:
            is_out = was is None or (was.absent and person in withdrawn)
            if is_out and not took_part(file, person):
                continue
            player = replace(player, ticket=was.ticket if was else "")
        if was and not has_past_prizes:
            player = replace(player, won=was.won)
        players[person] = _with_clubs_choices(player, was, are_given_out(file)) if was else player
    holders = {ticket.holder for ticket in tickets.event.tickets}
    kept = [was for person, was in before.items() if person in holders and person not in players]
    players |= {was.person: _not_checked_in(was, are_given_out(file)) for was in kept}
    in_order = before if before.keys() == players.keys() else players
    night = replace(night, players=tuple(players[person] for person in in_order))

    names = notes.names
    notes.change("Added", (names[person] for person in players if person not in before))
    notes.change(
        "Taken off the night", (names[person] for person in before if person not in players)
    )
    notes.warnings += (_fate(person, ticket, notes) for person, ticket in tickets.lost.items())
    sold_since = [person for person in tickets.event.held if person not in tickets.agreed]
    passed_on = {ticket.holder for ticket in tickets.lost.values() if ticket.is_valid}
    notes.warn(
        "The file lacks the tickets of these, which stand",
        (names[person] for person in sold_since if person not in passed_on),
    )
    return fitted_in(night, sold_since) if are_given_out(file) else night


def on_the_clubs_terms(tickets: MergedTickets) -> set[PersonId]:
    """Return those whose ticket, or lack of one, the file does not know as the club does."""
    holders = {ticket.holder for ticket in tickets.event.tickets}
    return (holders - tickets.agreed) | tickets.lost.keys()


def _with_clubs_choices(player: Player, was: Player, file_has_tables: bool) -> Player:
    """Keep what a file does not say of a player."""
    table = player.table if file_has_tables else was.table
    return replace(player, table=table, prize_method=was.prize_method, keep_back=was.keep_back)


def _not_checked_in(was: Player, file_has_tables: bool) -> Player:
    """Return a holder whom the file does not have, without any results."""
    player = Player(was.person, True, was.ticket, was.stands_in_for, was.couple_with)
    player = replace(player, pin=was.pin, pin_all_night=was.pin_all_night)
    return _with_clubs_choices(player, was, file_has_tables)


def _fate(person: PersonId, ticket: TicketRecord, notes: Notes) -> str:
    name, holder = notes.names[person], notes.names[ticket.holder]
    if ticket.holder == person:
        return f"{name}'s ticket stays {ticket.status}."
    fate = "that stands" if ticket.is_valid else f"stays {ticket.status}"
    return f"{name}'s ticket is {holder}'s in the club, and {fate}."
