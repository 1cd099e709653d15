"""A night file's baskets are written and read here, each with what was drawn for it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.fundraiser import raffle
from bunco_desk.domain.model.event import Basket, Draw
from bunco_desk.domain.model.night import Night
from bunco_desk.exchange.night_file.people import FilePeople

if TYPE_CHECKING:
    from bunco_desk.exchange.night_file.schema import BasketPart


def raffle_document(night: Night, people: Mapping[PersonId, Person]) -> dict[str, Any]:
    """Return the key `baskets`, if the night has any."""
    return _used(baskets=[_written(line, people) for line in raffle.basket_lines(night)])


def _written(line: raffle.BasketLine, people: Mapping[PersonId, Person]) -> dict[str, Any]:
    basket = line.basket
    draws = [
        _used(
            person=draw.person and people[draw.person].name,
            name=draw.name,
            ticket=draw.ticket,
            claim=draw.claim,
        )
        for draw in line.draws
    ]
    return _used(
        number=basket.number,
        title=basket.title,
        about=basket.about,
        donor=basket.donor,
        value=basket.value and plain_amount(basket.value),
        open_to_winners=basket.is_open_to_winners,
        draws=draws,
    )


def _used(**values: object) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def with_raffle(night: Night, parts: "list[BasketPart]", people: FilePeople) -> Night:
    """Give the night the file's baskets and their draws."""
    baskets: dict[int, Basket] = {}
    draws: list[Draw] = []
    for key, part in enumerate(parts, night.next_item):
        with at(f"baskets, number {len(baskets) + 1}"):
            number = part.number or len(baskets) + 1
            if number in baskets:
                raise Refusal(f"No. {number} is already {baskets[number].title}.")
            basket = Basket(key, number, part.title, part.about, part.donor, part.value)
            basket = replace(basket, is_open_to_winners=part.open_to_winners)
            baskets[number] = raffle.checked_basket(basket)
            with at("draws"):
                draws += _draws(key, part, people)
    return night.with_event(baskets=tuple(baskets.values()), draws=tuple(draws))


def _draws(key: int, basket: "BasketPart", people: FilePeople) -> list[Draw]:
    if any(part.claim != "passed" for part in basket.draws[:-1]):
        raise Refusal("A basket has one winner. Every draw before the last must be “passed”.")
    draws = []
    for part in basket.draws:
        if bool(part.person) + bool(part.name) != 1 and (part.person or not part.ticket):
            raise Refusal("A draw needs either a “person” or a “name”, or else a “ticket”.")
        person = people.named_under("person", part.person or None)
        draws.append(Draw(key, person, part.name, part.ticket, part.claim))
    return draws
