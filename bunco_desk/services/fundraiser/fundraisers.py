"""These services start a fundraiser, set its cause, and deal with ticket holders at the door."""

import re
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount, format_amount
from bunco_desk.domain.basics.names import clean_label, clean_name
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.refunding import money_in
from bunco_desk.domain.door_balances import PlayerBalances
from bunco_desk.domain.fundraiser import fundraising
from bunco_desk.domain.fundraiser.supporters import support
from bunco_desk.domain.fundraiser.tickets import with_door_price
from bunco_desk.domain.model.event import Event
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.portable import renumbered
from bunco_desk.services.club import members
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night import door
from bunco_desk.services.night.calling_off import paid_for
from bunco_desk.services.night.nights import create_night, night_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place

_UNNAMED = re.compile(r"(.+'s|Unnamed) guest( \d+)?")


def set_cause(
    club: ClubFile, night_id: int, cause: str, goal: Cents, budget: Cents | None = None
) -> Night:
    """Set the cause and goal. With a `budget`, the prizes become fixed sums that add up to it."""

    def edit(night: Night) -> Night:
        pot = night.pot if budget is None else fundraising.with_budget(night.pot, budget)
        return replace(
            night, cause=clean_label(cause, "A cause"), goal=checked_amount(goal), pot=pot
        )

    return revise_night(club, night_id, "Change the cause, goal or prize budget", edit)


def start_fundraiser(
    club: ClubFile,
    day: date,
    host: PersonId | None,
    title: str,
    rules: Rules,
    pot: Pot,
    cause: str,
    goal: Cents,
    budget: Cents | None = None,
    door_price: Cents | None = None,
) -> Night:
    """Create a fundraiser with its cause and its price for walk-ups, as one undo step."""
    with club.change(f"New night on {day_name(day)}"):
        night = create_night(club, day, host, title, rules=rules, pot=pot, kind="fundraiser")
        if door_price is not None:
            set_door_price(club, night.id, door_price)
        return set_cause(club, night.id, cause, goal, budget)


def set_door_price(club: ClubFile, night_id: int, price: Cents) -> Night:
    """Set what walk-ups pay for their tickets. Those who have come keep their price."""
    return revise_night(
        club, night_id, "Set the price at the door", lambda night: with_door_price(night, price)
    )


def count_in_standings(club: ClubFile, night_id: int, counts: bool) -> Night:
    """Say whether the fundraiser's results count toward the season's standings."""
    label = (
        "Count the fundraiser in the standings"
        if counts
        else "Leave the fundraiser out of the standings"
    )
    return revise_night(club, night_id, label, lambda night: replace(night, in_standings=counts))


def is_unnamed(person: Person) -> bool:
    """Say whether the person stands in for a ticket's guest whom nobody has named yet."""
    return person.role == "guest" and bool(_UNNAMED.fullmatch(person.name))


def paid_in_money(accounts: PlayerBalances, night_id: int, person: PersonId) -> Cents:
    """Return what has been paid of a person's ticket, at any night's door.

    Credit for something that they bought for the club is not a payment for it.
    """
    charge = accounts.settlement(person).of_night(night_id)
    return sum(part.amount for part in money_in(charge)) if charge else 0


def name_guest(
    club: ClubFile, night_id: int, guest: PersonId, name: str, paid_by: str | None = None
) -> None:
    """Name the guest who has an unnamed ticket, and check her in. The club may know the name.

    With a method in `paid_by`, the guest also pays for tonight. Old debts stay.
    """
    with club.change(f"Check in {clean_name(name)}", Place(night_id)):
        known = members.recognise(club, name) or guest

        def hand_over(night: Night) -> Night:
            if night.find_player(known):
                raise Refusal(
                    f"{members.person_of(club, known).name} is already on tonight's list."
                )
            return renumbered(night, {guest: known})

        if known == guest:
            members.edit_person(club, replace(members.person_of(club, guest), name=name))
        else:
            revise_night(club, night_id, "", hand_over, acts.MERGE, moves_prizes=True)
            if members.can_delete(club, guest):
                members.delete_person(club, guest)
        door.check_in(club, night_id, known)
        if paid_by:
            door.pay_for_tonight(club, night_id, known, paid_by)


def refund(club: ClubFile, night_id: int, person: PersonId, method: str = "cash") -> Night:
    """Give back what was handed over for a player's pay-in. A ticket then admits nobody."""

    def edit(night: Night) -> Night:
        paid = paid_for(club, night).get(person, [])
        return fundraising.refunded(night, person, method, date.today(), paid=paid)

    label = f"Refund {members.person_of(club, person).name}"
    return revise_night(club, night_id, label, edit, acts.TICKETS)


def repeat_fundraiser(club: ClubFile, night_id: int, day: date, title: str) -> Night:
    """Start a new fundraiser with an earlier one's terms, ticket types, wares and letter.

    Its supporters are listed to be asked again. No money is copied.
    """
    last, currency = night_of(club, night_id), club_details(club).currency
    supporters = (
        replace(
            given.supporter,
            thanked=None,
            thanked_for=0,
            asked="",
            in_return="",
            return_value=0,
            last_time=given.in_words(lambda cents: format_amount(cents, currency)),
        )
        for given in support(last)
    )
    event = Event(
        types=last.event.types,
        supporters=tuple(supporters),
        wares=last.event.wares,
        letter=last.event.letter,
        worths=tuple(worth for worth in last.event.worths if worth.benefit == "seat"),
    )

    def edit(night: Night) -> Night:
        return replace(night, event=event, theme=last.theme, in_standings=last.in_standings)

    with club.change(f"New night on {day_name(day)}"):
        pot = (
            last.pot if last.pot.prizes else replace(last.pot, prizes=club_details(club).pot.prizes)
        )
        night = start_fundraiser(club, day, None, title, last.rules, pot, last.cause, last.goal)
        return revise_night(club, night.id, "", edit)
