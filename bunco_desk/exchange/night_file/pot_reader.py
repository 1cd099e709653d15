"""The `pot` of a night file becomes the night's pot and prizes here."""

from typing import TYPE_CHECKING

from bunco_desk.domain.basics.errors import at
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.exchange.night_file.people import FilePeople

if TYPE_CHECKING:
    from bunco_desk.exchange.night_file.schema import PotPart, PrizePart


def build_pot(part: "PotPart", people: FilePeople) -> Pot:
    prizes = []
    for number, prize in enumerate(part.prizes or (), 1):
        with at(f"prize {number}"):
            prizes.append(_prize(prize, people))
    set_aside, set_aside_percent = part.set_aside
    return Pot(
        pay_in=part.pay_in,
        set_aside=set_aside,
        set_aside_percent=set_aside_percent,
        unit=part.unit,
        ties=part.ties,
        unwon=part.unwon,
        one_prize_each=part.one_prize_each,
        prizes=Pot().prizes if part.prizes is None else tuple(prizes),
        split_unit=part.split_unit,
    )


def _prize(part: "PrizePart", people: FilePeople) -> Prize:
    with at("winners"):
        winners = people.distinct_payees(part.winners)
    paid_to = None
    if part.paid_to is not None:
        with at("paid_to"):
            people.distinct_payees(part.paid_to)
        payments = ((people.payee(name), amount) for name, amount in part.paid_to.items())
        paid_to = tuple(sorted(payments))
    with at("not_handed_to"):
        held_for = people.distinct_payees(part.not_handed_to)
    return Prize(
        name=part.name,
        basis=part.basis,
        share=part.share,
        amount=part.amount,
        gift=part.gift,
        winners=winners,
        paid_to=paid_to,
        handed_over=part.handed_over,
        held_for=held_for,
    )
