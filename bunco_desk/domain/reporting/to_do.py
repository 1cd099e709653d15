"""What is left to do for a fundraiser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.fundraiser.auction import LotLine
from bunco_desk.domain.fundraiser.supporters import support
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
]


@dataclass(frozen=True, slots=True)
class LooseEnd:
    chore: Chore
    words: str


def loose_ends(
    night: Night,
    figures: NightFigures,
    lots: Sequence[LotLine],
    is_counted: bool,
    today: date,
    money: Callable[[Cents], str],
    checks: Cents = 0,
) -> list[LooseEnd]:
    """In the order that she would do them. What follows the event waits until it has begun."""
    backers, unpaid = support(night), [line.left for line in lots if line.left]
    has_begun = today >= night.date or bool(night.here) or not night.is_open
    is_ahead = night.is_open and not night.rounds
    to_ask = sum(not (s.has_given or s.pledges or s.supporter.asked) for s in backers)
    unsold = sum(line.winner is None for line in lots) * night.is_open
    pledged, letters = sum(s.pledged for s in backers), sum(s.needs_thanks for s in backers)
    tickets = figures.unpaid - sum(unpaid)
    ends: list[tuple[object, Chore, str]] = [
        (is_ahead and to_ask, "ask", f"Ask {count(to_ask, 'supporter')}"),
        (
            is_ahead and night.event.held and not (are_given_out(night) or night.here),
            "tables",
            "Give out the tables",
        ),
        (tickets, "tickets", f"Collect {money(tickets)} for tickets"),
        (has_begun and unsold, "lots", f"Enter who won {count(unsold, 'lot')}"),
        (unpaid, "lots", f"Collect {money(sum(unpaid))} for {count(len(unpaid), 'lot')}"),
        (pledged, "pledges", f"Collect {money(pledged)} that was pledged"),
        (has_begun and night.is_open, "finish", "Give the prizes, and finish the night"),
        (figures.prizes_waiting, "finish", f"Hand over {money(figures.prizes_waiting)} in prizes"),
        (figures.to_volunteers, "repay", f"Repay {money(figures.to_volunteers)} to volunteers"),
        (has_begun and not (is_counted or night.cancelled), "count", "Count the cash"),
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
    ]
    return [LooseEnd(chore, words) for applies, chore, words in ends if applies]
