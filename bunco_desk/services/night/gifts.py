"""These services hand a night's pot to whoever buys its gifts, or repay whoever bought them."""

from datetime import date

from bunco_desk.domain.awarding.gifts import gift_entries, is_for_gifts
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.categories import PRIZES
from bunco_desk.domain.bookkeeping.settling import Part
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import settlement_of
from bunco_desk.services.bookkeeping.payments import record_payment
from bunco_desk.services.club.members import person_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place
from bunco_desk.storage.night_store import load_night

_GIFTS = "Gifts"


def _unrepaid(club: ClubFile, person: PersonId) -> list[Part]:
    return [part for part in settlement_of(club, person).credits if is_for_gifts(part.entry)]


def to_repay(club: ClubFile, night: Night) -> dict[PersonId, Cents]:
    """Return what the club owes for gifts to each person who is still owed for this night's.

    That includes other nights' gifts, because a repayment cannot say which purchase it is for.
    """
    buyers = (e.person for e in gift_entries(night) if e.kind == "bought" and e.person)
    unrepaid = {buyer: _unrepaid(club, buyer) for buyer in buyers}
    return {
        buyer: sum(part.amount for part in parts)
        for buyer, parts in unrepaid.items()
        if any(part.entry.night == night.id for part in parts)
    }


def bought_elsewhere(club: ClubFile, night: Night, person: PersonId) -> Cents:
    """Return what the club owes a person for gifts that were not recorded with this night."""
    return sum(part.amount for part in _unrepaid(club, person) if part.entry.night != night.id)


def pay_for_gifts(
    club: ClubFile, night_id: int, person: PersonId, amount: Cents, day: date, method: str = "cash"
) -> None:
    """Give a person money for a night's gifts.

    It first repays gifts that the person is recorded as having bought for the night, so that they
    are not counted twice. The rest is the night's spending on prizes.
    """
    if not checked_amount(amount):
        raise Refusal("Type an amount above zero.")
    label = f"Pay {person_of(club, person).name} for the gifts"
    with club.change(label, Place(night_id)):
        repaid = min(amount, to_repay(club, load_night(club, night_id)).get(person, 0))
        lines = (
            # A repayment names no night: one that does gives back that night's pay-in.
            Entry("refund", day, repaid, person, _GIFTS, method),
            Entry(
                "expense", day, amount - repaid, person, _GIFTS, method, night_id, category=PRIZES
            ),
        )
        record_payment(club, [line for line in lines if line.amount], label)
