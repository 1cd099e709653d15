"""This module lists what is left to do for a fundraiser."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.fundraiser.auction import LotLine
from bunco_desk.domain.fundraiser.raffle import basket_lines
from bunco_desk.domain.fundraiser.supporters import Support, support
from bunco_desk.domain.game.tables_ahead import are_given_out
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.reports import NightFigures

Chore = Literal[
    "ask",
    "tables",
    "tickets",
    "lots",
    "pledges",
    "finish",
    "repay",
    "count",
    "letters",
    "deposit",
    "handover",
    "pay back",
    "too much",
    "bills",
    "draw",
    "float",
]
_End = tuple[object, Chore, str, *tuple[PersonId, ...]]  # whether it applies, and its fields


@dataclass(frozen=True, slots=True)
class LooseEnd:
    """A loose end is one thing left to do, in words, with the chore that deals with it."""

    chore: Chore
    words: str
    people: tuple[PersonId, ...] = ()  # whom the club is to pay

    @property
    def can_stay(self) -> bool:
        """Return whether the event may be locked without it. A payer may prefer her credit."""
        return self.chore in ("pay back", "too much", "draw", "float")


def loose_ends(
    night: Night,
    figures: NightFigures,
    lots: Sequence[LotLine],
    is_counted: bool,
    today: date,
    money: Callable[[Cents], str],
    checks: Cents = 0,
    people: Mapping[PersonId, Person] | None = None,
    givers: Sequence[Support] | None = None,
    float_out: Cents = 0,
    loans: Mapping[PersonId, Cents] | None = None,
) -> list[LooseEnd]:
    """List what is left, in the order that the secretary would do it.

    What follows the event is left out until the event has begun. `givers` are the supporters
    together with the guests who are due a statement. `float_out` is the bank's, and `loans` are
    what people lent for the night.
    """
    backers = support(night) if givers is None else givers
    left_on_lots = [line.to_pay for line in lots if line.to_pay]
    has_begun = today >= night.date or bool(night.here) or not night.is_open
    is_ahead = night.is_open and not night.rounds
    to_ask = sum(not (s.gets_letter or s.pledges or s.supporter.asked) for s in backers)
    unsold = sum(line.winner is None for line in lots) if night.is_open else 0
    baskets = [] if night.cancelled else basket_lines(night)
    undrawn = sum(line.winner is None for line in baskets)
    pledged = sum(backer.pledged for backer in backers)
    letters = sum(backer.needs_thanks for backer in backers)
    left_on_tickets = figures.unpaid - sum(left_on_lots) - figures.unpaid_wares
    too_much = figures.handed_too_much
    to_pay_back: list[_End] = [
        (True, "pay back", f"Pay back the {money(amount)} that {people[who].name} overpaid", who)
        for who, amount in figures.overpaid
        if people
    ]
    to_give_back: list[_End] = [
        (has_begun, "pay back", f"Give back the {money(amount)} that {people[who].name} lent", who)
        for who, amount in (loans or {}).items()
        if people
    ]
    ends: list[_End] = [
        (is_ahead and to_ask, "ask", f"Ask {count(to_ask, 'supporter')}"),
        (
            is_ahead and night.event.held and not (are_given_out(night) or night.here),
            "tables",
            "Give out the tables",
        ),
        (left_on_tickets, "tickets", f"Collect {money(left_on_tickets)} for tickets"),
        (has_begun and unsold, "lots", f"Enter who won {count(unsold, 'lot')}"),
        (
            left_on_lots,
            "lots",
            f"Collect {money(sum(left_on_lots))} for {count(len(left_on_lots), 'lot')}",
        ),
        (has_begun and undrawn, "draw", f"Draw {count(undrawn, 'basket')}"),
        (figures.unpaid_wares, "bills", f"Collect {money(figures.unpaid_wares)} put on bills"),
        (pledged, "pledges", f"Collect {money(pledged)} that was pledged"),
        (has_begun and night.is_open, "finish", "Give the prizes, and finish the night"),
        (figures.prizes_waiting, "finish", f"Hand over {money(figures.prizes_waiting)} in prizes"),
        (
            figures.to_volunteers,
            "repay",
            f"Repay {money(figures.to_volunteers)} to volunteers",
            *figures.volunteers,
        ),
        *to_pay_back,
        (has_begun and not (is_counted or night.cancelled), "count", "Count the cash"),
        (has_begun and float_out, "float", f"Put the {money(float_out)} float back in the bank"),
        *to_give_back,
        (has_begun and letters, "letters", f"Send {count(letters, 'thank-you letter')}"),
        (
            has_begun and figures.still_due > 0 and checks,
            "deposit",
            f"Deposit {money(checks)} in checks",
        ),
        (
            has_begun and figures.still_due > 0,
            "handover",
            f"Hand {money(figures.still_due)} to {night.cause or 'the cause'}",
        ),
        (
            too_much and not night.is_open,
            "too much",
            f"{night.cause or 'The cause'} has had {money(too_much)} more than was raised",
        ),
    ]
    return [LooseEnd(end[1], end[2], end[3:]) for end in ends if end[0]]
