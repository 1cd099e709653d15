"""A correction can add to the club's raffle or change it, but an older file undoes no draw."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.fundraiser import raffle
from bunco_desk.domain.model.event import Basket, Draw
from bunco_desk.domain.model.night import Night

# The surest sign comes first, since a basket may have been given another number or title.
_SIGNS: tuple[Callable[[Basket], Hashable], ...] = (
    lambda basket: (basket.number, name_key(basket.title)),
    lambda basket: name_key(basket.title),
    lambda basket: basket.number,
)


def with_raffle_of(night: Night, file: Night) -> Night:
    """Lay the file's baskets over the night's. Those that the file lacks stay."""
    known = _matches(file.event.baskets, night.event.baskets)
    for line in raffle.basket_lines(file):
        if old := known.get(line.basket.key):
            basket = replace(line.basket, key=old.key, number=old.number)
        else:
            is_taken = any(other.number == line.basket.number for other in night.event.baskets)
            basket = replace(line.basket, key=0, number=0 if is_taken else line.basket.number)
        key = basket.key or night.next_item
        if basket != old:
            night = raffle.with_basket(night, basket)
        if not _is_behind(line.draws, raffle.basket_line(night, key).draws):
            night = raffle.with_draws(night, key, line.draws)
    return night


def _matches(file: Sequence[Basket], club: Sequence[Basket]) -> dict[int, Basket]:
    """Return, by its key in the file, each basket as the club has it."""
    matches: dict[int, Basket] = {}
    free = list(club)
    for sign in _SIGNS:
        for basket in file:
            alike = (other for other in free if sign(other) == sign(basket))
            if basket.key not in matches and (match := next(alike, None)):
                matches[basket.key] = match
                free.remove(match)
    return matches


def _is_behind(file: Sequence[Draw], club: Sequence[Draw]) -> bool:
    """Return whether the club's draws are the file's, or have only gone on from them."""

    def leads_to(earlier: Draw, later: Draw) -> bool:
        who = (earlier.person, earlier.name)
        return (
            earlier.ticket == later.ticket
            and who in ((None, ""), (later.person, later.name))
            and earlier.claim in ("waiting", later.claim)
        )

    return len(file) <= len(club) and all(map(leads_to, file, club))
