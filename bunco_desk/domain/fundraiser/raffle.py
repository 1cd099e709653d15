"""A raffle draws a winner for each basket, and draws again for one that nobody claims."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import checked_amount
from bunco_desk.domain.basics.name_search import find_name
from bunco_desk.domain.basics.names import (
    clean_label,
    clean_lines,
    clean_name,
    clean_text,
    name_key,
)
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.fundraiser.supporters import giving_again, supporter_named
from bunco_desk.domain.model.event import Basket, Draw
from bunco_desk.domain.model.night import MAX_COUNT, Night

MOST_BASKETS = 500
_LONGEST_DESCRIPTION = 500


@dataclass(frozen=True, slots=True)
class BasketLine:
    """A basket's line has all that was drawn for it. Only the last draw can be its winner."""

    basket: Basket
    draws: tuple[Draw, ...] = ()

    @property
    def winner(self) -> Draw | None:
        return next((draw for draw in self.draws if draw.claim != "passed"), None)

    @property
    def passed(self) -> tuple[Draw, ...]:
        return tuple(draw for draw in self.draws if draw.claim == "passed")

    @property
    def is_claimed(self) -> bool:
        return any(draw.claim == "claimed" for draw in self.draws)

    @property
    def state(self) -> str:
        if self.is_claimed:
            return "Claimed"
        return "Unclaimed" if self.draws else "Not drawn"


def basket_name(basket: Basket) -> str:
    return f"No. {basket.number}: {basket.title}"


def draw_words(draw: Draw, name: str) -> str:
    """Say what came up, as in `Ana Reyes, ticket 0412`. `name` is that of the draw's person."""
    who = name or draw.name
    if who and draw.ticket:
        return f"{who}, ticket {draw.ticket}"
    return who or f"Ticket {draw.ticket}"


def is_ticket_number(typed: str, names: Iterable[str]) -> bool:
    """Return whether this is a number, such as `0412` or `Blue 7`, and not `Mary Smith (2)`."""
    if not any(map(str.isdigit, typed)):
        return False
    return not (any(map(str.isalpha, typed)) and find_name(typed, {n: n for n in names}).matches)


def basket_lines(night: Night) -> list[BasketLine]:
    """Return a line for each basket, by number."""
    draws: dict[int, list[Draw]] = {}
    for draw in night.event.draws:
        draws.setdefault(draw.basket, []).append(draw)
    baskets = sorted(night.event.baskets, key=lambda basket: basket.number)
    return [BasketLine(basket, tuple(draws.get(basket.key, ()))) for basket in baskets]


def basket_line(night: Night, key: int) -> BasketLine:
    for line in basket_lines(night):
        if line.basket.key == key:
            return line
    raise Refusal("That basket is no longer in the raffle.")


def next_basket_number(night: Night) -> int:
    return max((basket.number for basket in night.event.baskets), default=0) + 1


def next_to_draw(night: Night, after: int = 0) -> int | None:
    """Return the key of the next basket without a winner, going on from the number `after`."""
    undrawn = [line.basket for line in basket_lines(night) if line.winner is None]
    return min(undrawn, key=lambda basket: basket.number <= after).key if undrawn else None


def with_basket(night: Night, basket: Basket) -> Night:
    """Change a basket, or add one whose key is 0. A number of 0 takes the next."""
    number = basket.number or next_basket_number(night)
    if not 1 <= number <= MAX_COUNT:
        raise Refusal(f"A basket's number must be from 1 to {MAX_COUNT:,}.")
    if not basket.key and len(night.event.baskets) >= MOST_BASKETS:
        raise Refusal(f"A raffle can have at most {MOST_BASKETS} baskets.")
    for other in night.event.baskets:
        if other.number == number and other.key != basket.key:
            raise Refusal(f"No. {number} is already {other.title}. Give this one another number.")
    donor_before = basket_line(night, basket.key).basket.donor if basket.key else ""
    donor = supporter_named(night, basket.donor).name if clean_text(basket.donor) else ""
    if donor and name_key(donor) != name_key(donor_before):
        night = giving_again(night, donor)
    new = checked_basket(
        replace(basket, key=basket.key or night.next_item, number=number, donor=donor)
    )
    baskets = {other.key: other for other in night.event.baskets} | {new.key: new}
    return night.with_event(baskets=tuple(baskets.values()))


def checked_basket(basket: Basket) -> Basket:
    return replace(
        basket,
        title=clean_name(basket.title, "A basket's title"),
        about=clean_lines(basket.about, "A description", _LONGEST_DESCRIPTION),
        value=checked_amount(basket.value),
    )


def without_basket(night: Night, key: int) -> Night:
    baskets = tuple(basket for basket in night.event.baskets if basket.key != key)
    return with_draws(night, key, ()).with_event(baskets=baskets)


def with_draws(night: Night, key: int, draws: Iterable[Draw]) -> Night:
    """Give a basket these draws, in place of those that it has."""
    others = (draw for draw in night.event.draws if draw.basket != key)
    return night.with_event(draws=(*others, *(replace(draw, basket=key) for draw in draws)))


def in_the_hat(night: Night, key: int) -> list[PersonId]:
    """Return those checked in who can be drawn for a basket.

    Whoever was passed over for it is out, and so is another's winner unless it is open to them.
    """
    line = basket_line(night, key)
    out = {draw.person for draw in line.draws}
    if not line.basket.is_open_to_winners:
        out |= {draw.person for draw in night.event.draws if draw.claim != "passed"}
    return [player.person for player in night.here if player.person not in out]


def checked_draw(draw: Draw) -> Draw:
    name = "" if draw.person else clean_label(draw.name, "A name")
    ticket = clean_label(draw.ticket, "A winning number")
    if not (draw.person or name or ticket):
        raise Refusal("Type the winning number or name.")
    return replace(draw, name=name, ticket=ticket)


def drawn_before(night: Night, ticket: str) -> Basket | None:
    """Return a basket for which this number has come up already, whatever zeros lead it."""

    def digits(number: str) -> str:
        return re.sub(r"\W+|(?<!\d)0+(?=\d)", "", name_key(number))

    for line in basket_lines(night):
        if any(draw.ticket and digits(draw.ticket) == digits(ticket) for draw in line.draws):
            return line.basket
    return None


def drawn(night: Night, draw: Draw) -> Night:
    """Give a winner to a basket that has none."""
    line = basket_line(night, draw.basket)
    if line.winner:
        raise Refusal(f"{line.basket.title} has a winner. Press Draw again first.")
    return with_draws(night, draw.basket, (*line.draws, checked_draw(draw)))


def winner_of(night: Night, key: int) -> Draw:
    line = basket_line(night, key)
    if line.winner is None:
        raise Refusal(f"{line.basket.title} has no winner yet.")
    return line.winner


def with_winner(night: Night, key: int, winner: Draw | None) -> Night:
    """Put this draw, or with `None` nothing, in the place of a basket's winner."""
    winner_of(night, key)
    last = () if winner is None else (checked_draw(winner),)
    return with_draws(night, key, (*basket_line(night, key).passed, *last))
