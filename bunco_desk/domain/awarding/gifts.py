"""In some clubs the prizes are gifts, and the pot goes to the host who buys them."""

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping.categories import PRIZES, category_of
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night


def pot_buys_gifts(night: Night) -> bool:
    """Return whether a club night's prizes are mostly gifts, and none takes a share of the pot."""
    prizes = night.pot.prizes
    are_mostly_gifts = 2 * sum(prize.gift is not None for prize in prizes) > len(prizes)
    return night.kind == "club" and are_mostly_gifts and not any(prize.share for prize in prizes)


def is_for_gifts(entry: Entry) -> bool:
    """Return whether this is spending or a purchase whose category or purpose says gifts."""
    says_gifts = category_of(entry) == PRIZES or "gifts" in name_key(entry.what).split()
    return entry.kind in ("expense", "bought") and says_gifts


def gift_entries(night: Night) -> list[Entry]:
    """Return what was spent on the gifts of a night whose pot buys them."""
    return list(filter(is_for_gifts, night.ledger)) if pot_buys_gifts(night) else []


def spent_on_gifts(night: Night) -> Cents:
    return sum(entry.amount for entry in gift_entries(night))


def gift_money_left(night: Night) -> Cents:
    """Return what the pot still has for gifts, once any cash prizes have come out."""
    if not pot_buys_gifts(night):
        return 0
    return max(0, night.pot_size - night.pot.fixed_total - spent_on_gifts(night))
