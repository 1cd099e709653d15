"""These services check people in, and take their pay-ins."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date

from sqlalchemy import exists, select

from bunco_desk.domain import door
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.names import clean_label, clean_name
from bunco_desk.domain.basics.people import Person, PersonId, Role
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.door_balances import PlayerBalances
from bunco_desk.domain.game import reseating, tables_ahead
from bunco_desk.domain.game.paper import with_losses_refilled
from bunco_desk.domain.model.ledger import METHODS, TICKS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import is_door_key
from bunco_desk.services.bookkeeping.books import standing_at
from bunco_desk.services.bookkeeping.money import check_not_bounced, check_not_refunded
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.members import add_person, edit_person, everyone, person_of
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import KEEPS_CHANGE, load_habits, save_habit
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.schema import ledger, players


def check_in(club: ClubFile, night_id: int, person: PersonId) -> Night:
    """Check a person in and charge the pay-in, without taking any money."""
    who = person_of(club, person)
    return revise_night(club, night_id, f"Check in {who.name}", lambda n: door.checked_in(n, who))


def is_drop_in(club: ClubFile, night: Night) -> bool:
    """Return whether this is a drop-in group's own night, at which nobody is expected."""
    return night.kind == "club" and club_details(club).drop_in


def newcomer_role(club: ClubFile, night: Night) -> Role:
    """Return the status of someone new at this night. A drop-in group keeps them as a member."""
    return "member" if is_drop_in(club, night) else "guest"


def check_in_newcomer(
    club: ClubFile,
    night_id: int,
    name: str,
    role: Role = "guest",
    paid: bool = False,
    method: str = "cash",
) -> PersonId:
    """Add someone new to the club and check them in, paid or not. Return their id."""
    with club.change(f"Check in {clean_name(name)}", Place(night_id)):
        person = add_person(club, name, role).id
        check_in(club, night_id, person)
        mark_paid(club, night_id, person, paid, method)
    return person


def check_out(club: ClubFile, night_id: int, person: PersonId) -> Night:
    """Record that a player was never here.

    Whoever bought a ticket ahead keeps it. Otherwise cash ticked at an unfinished night's door goes
    too, and any other payment stays as credit.
    """
    who = person_of(club, person)
    return revise_night(
        club,
        night_id,
        f"{who.name} is not here",
        lambda n: door.checked_out(n, who),
        acts.TICK_AND_CHANGE,
    )


def accounts(club: ClubFile, night: Night) -> PlayerBalances:
    """Return what each person is charged, has paid and still owes at this night's door."""
    return standing_at(club, night)


def mark_paid(
    club: ClubFile, night_id: int, person: PersonId, paid: bool = True, method: str = "cash"
) -> Night:
    """Tick a person as paid, or take the tick back.

    Paying checks the person in, uses any credit, and also takes what is owed from before.
    """
    who = person_of(club, person)

    def edit(night: Night) -> Night:
        if not paid:
            return door.unpaid_again(night, person)
        night = door.checked_in(night, who)
        return door.paid_up(night, person, accounts(club, night).of(person), date.today(), method)

    return revise_night(
        club,
        night_id,
        f"{who.name} {'paid' if paid else 'has not paid'}",
        edit,
        acts.TICK_AND_CHANGE,
    )


def pay_for_tonight(club: ClubFile, night_id: int, person: PersonId, method: str = "cash") -> Night:
    """Check a person in, and take what is unpaid of tonight's pay-in. Old debts stay."""
    who = person_of(club, person)

    def edit(night: Night) -> Night:
        return _with_pay_ins_paid(club, door.checked_in(night, who), [person], method)

    return revise_night(club, night_id, f"{who.name} paid", edit, acts.TICK)


def _with_pay_ins_paid(
    club: ClubFile, night: Night, people: Iterable[PersonId], method: str
) -> Night:
    owing = accounts(club, night)
    today = date.today()
    for person in people:
        payment = Entry("payment", today, owing.of(person).unpaid, person, method=method)
        night = door.with_payment(night, payment)
    return night


def pay_by(club: ClubFile, night_id: int, person: PersonId, method: str) -> Night:
    """Take what a person has to pay by this method, or correct the method of a paid tick."""
    who = person_of(club, person)

    def edit(night: Night) -> Night:
        night = door.checked_in(night, who)
        account = accounts(club, night).of(person)
        if account.due(night):
            return door.paid_up(night, person, account, date.today(), method)
        return door.with_ticks_by(night, person, method)

    label = f"{who.name} paid by {METHODS[method]}"
    return revise_night(club, night_id, label, edit, acts.TICK_AND_CHANGE)


def use_later_credit(
    club: ClubFile, night_id: int, person: PersonId, uses_it: bool = True
) -> Night:
    """Check a person in, and let credit that came after a past night's day pay its pay-in."""
    who = person_of(club, person)

    def edit(night: Night) -> Night:
        return door.with_any_credit(door.checked_in(night, who), person, uses_it)

    verb = "Use" if uses_it else "Keep"
    return revise_night(club, night_id, f"{verb} {who.name}'s credit", edit)


def due_unticked(club: ClubFile, night: Night, person: PersonId) -> Cents:
    """Return what one click would take from a person, had nothing been ticked."""
    return accounts(club, door.without_ticks(night, person)).of(person).due(night)


def ticks_again(club: ClubFile, night: Night, person: PersonId, method: str) -> bool:
    """Return whether a tick, once taken off, would come back just as it is with one click."""
    methods = {e.method for e in night.ledger if e.person == person and e.is_plain_tick}
    same = methods == {method} and door.ticked(night, person) == due_unticked(club, night, person)
    return same and night.is_open and not night.reopened


def keep_the_change(club: ClubFile, night_id: int, person: PersonId, given: Cents) -> Night:
    """Take this much cash in all. The change is the payer's credit, or at a fundraiser a gift."""
    who = person_of(club, person)

    def edit(night: Night) -> Night:
        night = door.without_ticks(door.checked_in(night, who), person)
        account = accounts(club, night).of(person)
        night = door.paid_up(night, person, account, date.today())
        change = checked_amount(given) - account.due(night)
        if change < 0:
            raise Refusal(f"That is less than {who.name} has to pay.")
        if night.kind == "fundraiser":
            before = door.change_left(night, person)
            night = night.without_entries(lambda entry: entry in before)
            return door.with_payment(night, door.change_as_gift(person, change, date.today()))
        return door.with_payment(night, Entry("on_account", date.today(), change, person))

    with club.change(f"{who.name} left the change", Place(night_id)):
        save_habit(club, KEEPS_CHANGE, "yes")  # the ledger cannot tell it from a debt that is paid
        return revise_night(club, night_id, "", edit, acts.TICK_AND_CHANGE)


def everyone_here_and_paid(
    club: ClubFile, night_id: int, people: Iterable[PersonId] | None = None, method: str = "cash"
) -> Night:
    """Check in `people`, and take tonight's pay-in from all who are here. Old debts stay.

    Without `people`, those who are `still_to_come` are checked in.
    """

    def edit(night: Night) -> Night:
        known = everyone(club)
        arriving = still_to_come(night, known) if people is None else people
        for person in arriving:
            night = door.checked_in(night, known[person])
        return _with_pay_ins_paid(club, night, (player.person for player in night.here), method)

    return revise_night(club, night_id, "Everyone's here and paid", edit, acts.TICK)


def those_here_paid(club: ClubFile, night_id: int, method: str = "cash") -> Night:
    """Take tonight's pay-in from all who are here, and add nobody. Old debts stay."""
    with club.change("Those here have paid", Place(night_id)):
        return everyone_here_and_paid(club, night_id, (), method)


def still_to_come(night: Night, people: Mapping[PersonId, Person]) -> list[PersonId]:
    """Return those who are expected and not yet here. Once play has begun, that is nobody."""
    if door.play_has_begun(night):
        return []
    here = {player.person for player in night.here}
    return [person for person in dict.fromkeys(expected(night, people)) if person not in here]


def expected(night: Night, people: Mapping[PersonId, Person]) -> list[PersonId]:
    """Return a fundraiser's ticket holders, or else the members who are not out and their subs."""
    if any(player.ticket and not is_door_key(player.ticket) for player in night.players):
        return [player.person for player in night.coming if player.ticket]
    out = {player.stands_in_for for player in night.players}
    out |= {reply.person for reply in night.replies if not reply.coming}
    members = [
        p.id for p in people.values() if p.role == "member" and not p.archived and p.id not in out
    ]
    return members + [reply.sub for reply in night.replies if reply.sub]


def used_at_the_door(club: ClubFile) -> set[str]:
    """Return what this club has used at a door: its methods, and "change", "refund" or "pin"."""
    c = ledger.c
    at_a_door = c.void.is_(None), c.night_id.is_not(None), c.kind.in_([*TICKS, "refund"])
    with club.reading() as connection:
        lines = connection.execute(select(c.kind, c.method).where(*at_a_door).distinct()).all()
        is_used = {
            "refund": any(kind == "refund" for kind, _ in lines),
            "change": KEEPS_CHANGE in load_habits(club),
            "pin": connection.scalar(select(exists().where(players.c.pin.is_not(None)))),
        }
    return {method for _, method in lines} | {thing for thing in is_used if is_used[thing]}


def set_pay_in(
    club: ClubFile,
    night_id: int,
    person: PersonId,
    charge: Cents,
    paid: Cents,
    method: str = "cash",
    note: str = "",
    payer: PersonId | None = None,
) -> Night:
    """Set one player's own charge for the night, and what has been paid toward it in all.

    A `payer` made the payment that this adds, or else the latest one. It stays that person's money.
    """
    payment = Entry("payment", date.today(), paid, person, clean_label(note, "A note"), method)
    if payer not in (None, person):
        payment = replace(payment, payer=payer, party=person_of(club, payer or 0).name)

    def edit(night: Night) -> Night:
        balances = accounts(club, night)
        recorded = balances.of(person).received, balances.method(person)
        last = balances.charge(person).last_payment
        if last and paid <= recorded[0] and payment.payer not in (None, last.paid_by):
            check_not_bounced(club, last)
            check_not_refunded(club, last)
        return door.with_paid(door.with_charge(night, person, charge), payment, *recorded)

    return revise_night(
        club, night_id, f"Change {person_of(club, person).name}'s pay-in", edit, acts.PAY_IN
    )


def set_stand_in(club: ClubFile, night_id: int, person: PersonId, member: PersonId | None) -> Night:
    """Record which member a player stands in for, or with `None` that there is none."""
    if member == person:
        raise Refusal("A player can only stand in for someone else.")
    return revise_night(
        club,
        night_id,
        f"Say who {person_of(club, person).name} stands in for",
        lambda night: night.with_player(replace(night.player(person), stands_in_for=member)),
    )


def take_place_of(
    club: ClubFile, night_id: int, person: PersonId, member: PersonId, makes_sub: bool = False
) -> Night:
    """Check a player in as a member's stand-in, and the member out if `gives_way`.

    `makes_sub` also changes the status of a player who `becomes_a_sub`.
    """
    label = f"{person_of(club, person).name} stands in for {person_of(club, member).name}"
    with club.change(label, Place(night_id)):
        night = check_in(club, night_id, person)
        if makes_sub and becomes_a_sub(club, night, person):
            edit_person(club, replace(person_of(club, person), role="sub"))
        if gives_way(night, member):
            check_out(club, night_id, member)
        return set_stand_in(club, night_id, person, member)


def becomes_a_sub(club: ClubFile, night: Night, person: PersonId) -> bool:
    """Return whether this is a guest who, by standing in at a club night, would be a sub."""
    is_guest = person_of(club, person).role == "guest"
    return is_guest and night.kind == "club" and not is_drop_in(club, night)


def gives_way(night: Night, member: PersonId) -> bool:
    """Return whether a member is checked in without having played, and so yields to a stand-in."""
    is_here = any(player.person == member for player in night.here)
    return is_here and not door.has_results(night, member)


def pin_player(
    club: ClubFile, night_id: int, person: PersonId, table: int | None, all_night: bool = False
) -> Night:
    """Start a player at a table, or keep them there. It shapes only seats yet to be chosen."""

    def edit(night: Night) -> Night:
        lasts = all_night and table is not None
        if table is not None and tables_ahead.are_given_out(night) and not night.rounds:
            night = tables_ahead.moved(night, [person], table)
        return night.with_player(replace(night.player(person), pin=table, pin_all_night=lasts))

    verb = "Unpin" if table is None else "Pin"
    return revise_night(club, night_id, f"{verb} {person_of(club, person).name}", edit)


def pin_at_every_night(club: ClubFile, night_id: int, person: PersonId, table: int | None) -> Night:
    """Keep a player at a table all night, now and at each night to come. `None` frees them."""
    who = person_of(club, person)
    with club.change(f"{'Unpin' if table is None else 'Pin'} {who.name}", Place(night_id)):
        edit_person(club, replace(who, stays_at=table))
        return pin_player(club, night_id, person, table, all_night=True)


def arrive(club: ClubFile, night_id: int, person: PersonId, round_index: int) -> Night:
    """Check a person in, to play from this round on, even a past one."""
    who = person_of(club, person)

    def edit(night: Night) -> Night:
        _check_round(round_index, night.rules.round_count - 1)
        return with_losses_refilled(night, door.arrived(night, who, round_index))

    return revise_night(club, night_id, f"{who.name} plays from round {round_index + 1}", edit)


def come_late(
    club: ClubFile, night_id: int, who: PersonId | str, round_index: int, paid_by: str | None = None
) -> PersonId:
    """Seat a latecomer, and return their id. `who` is a known person, or a newcomer's name.

    With a method in `paid_by`, the latecomer also pays for tonight.
    """
    name = clean_name(who) if isinstance(who, str) else person_of(club, who).name
    with club.change(f"{name} came late"):
        role = newcomer_role(club, load_night(club, night_id))
        person = add_person(club, who, role).id if isinstance(who, str) else who
        arrive(club, night_id, person, round_index)
        if paid_by:
            pay_for_tonight(club, night_id, person, paid_by)
    return person


def leave(
    club: ClubFile, night_id: int, person: PersonId, round_index: int, prizes_wait: bool = False
) -> Night:
    """Record that a player is gone from this round on. Earlier results stay.

    With `prizes_wait`, Finish does not count the player's envelope as handed over.
    """
    from bunco_desk.domain.awarding.finishing import with_prizes_waiting

    def edit(night: Night) -> Night:
        _check_round(round_index, night.rules.round_count)
        after = with_losses_refilled(night, reseating.with_departure(night, person, round_index))
        return with_prizes_waiting(after, person) if prizes_wait else after

    label = f"{person_of(club, person).name} leaves before round {round_index + 1}"
    return revise_night(club, night_id, label, edit)


def _check_round(round_index: int, last: int) -> None:
    if not 0 <= round_index <= last:
        raise Refusal(f"This night has no round {round_index + 1}.")
