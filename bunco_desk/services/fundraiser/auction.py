"""These services run a fundraiser's auction, and sell its wares."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_label, clean_name
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.movements import blank_entry
from bunco_desk.domain.bookkeeping.payments import latest_recorded
from bunco_desk.domain.door import with_payment
from bunco_desk.domain.fundraiser import auction, wares
from bunco_desk.domain.fundraiser.auction import LotLine
from bunco_desk.domain.fundraiser.supporters import introduced
from bunco_desk.domain.model.event import Lot, Ware
from bunco_desk.domain.model.ledger import METHODS, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.books import bounces_owed, settlement_of
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night.nights import night_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place


def lots_of(club: ClubFile, night: Night) -> list[LotLine]:
    """Return each lot in order of number, with its winner and what is left to pay."""
    with club.reading():
        winners = {sale.person or 0 for sale in auction.sales(night).values()}
        settlements = {who: settlement_of(club, who) for who in winners}
        return auction.lot_lines(night, settlements, bounces_owed(club) if winners else {})


def keep_lot(club: ClubFile, night_id: int, lot: Lot, sponsor: bool = False) -> Night:
    """Change a lot, or add one whose key is 0. Its donor may be a new `sponsor`."""

    def edit(night: Night) -> Night:
        return auction.with_lot(introduced(night, lot.donor, sponsor), lot)

    return revise_night(club, night_id, f"{'Change' if lot.key else 'Add'} a lot", edit)


def remove_lot(club: ClubFile, night_id: int, key: int) -> Night:
    """Delete a lot and its sale. One that has been paid for is refused."""
    return revise_night(club, night_id, "Delete a lot", lambda n: auction.without_lot(n, key))


def sell_lot(
    club: ClubFile,
    night_id: int,
    key: int,
    winner: PersonId | str | None,
    price: Cents,
    paid_by: str | None = None,
    reference: str = "",
    uses_credit: bool = False,
) -> Night:
    """Record who won a lot, or with no `winner` that it is unsold.

    `winner` may be the name of someone new. With a method in `paid_by`, the lot is paid for now.
    More of the winner's credit makes that payment smaller only with `uses_credit`.
    """
    number = auction.lot_of(night_of(club, night_id), key).number
    with club.change(f"Lot {number} {'not sold' if winner is None else 'sold'}", Place(night_id)):
        who = members.known_or_guest(club, winner) if isinstance(winner, str) else winner
        had = _credit_in(club, night_of(club, night_id), key, who)
        night = revise_night(club, night_id, "", lambda n: auction.sold(n, key, who, price))
        if not paid_by:
            return night
        taken = 0 if uses_credit else max(0, _credit_in(club, night, key, who) - had)
        return pay_lots(club, night_id, [key], paid_by, reference, taken)


def _credit_in(club: ClubFile, night: Night, key: int, winner: PersonId | None) -> Cents:
    """Return how much of this winner's credit pays for a lot."""
    lines = lots_of(club, night)
    return sum(line.from_credit for line in lines if (line.lot.key, line.winner) == (key, winner))


def pay_lots(
    club: ClubFile,
    night_id: int,
    keys: Collection[int],
    method: str,
    reference: str = "",
    credit_kept: Cents = 0,
) -> Night:
    """Record payment of what is left of each lot, and of `credit_kept` in place of credit."""
    if method not in METHODS:
        raise Refusal(f"“{method}” is not a way of paying.")

    def edit(night: Night) -> Night:
        number = clean_label(reference, "A reference")
        for line in lots_of(club, night):
            if line.lot.key in keys:
                what = auction.lot_name(line.lot)
                amount = line.left + credit_kept
                paid = Entry("on_account", date.today(), amount, line.winner, what, method)
                night = with_payment(night, replace(paid, reference=number, item=line.lot.key))
        return night

    return revise_night(club, night_id, f"{count(len(keys), 'lot')} paid", edit, acts.LOT_PAID)


def unpay_lot(club: ClubFile, night_id: int, key: int) -> Night:
    """Strike out a lot's latest payment, which was entered by mistake. It stays as a void."""

    def edit(night: Night) -> Night:
        if not (payments := latest_recorded(auction.payments_for(night, key))):
            raise Refusal(
                "No payment was entered for this lot. Look at what the winner paid, on Money."
            )
        return night.without_entries(lambda entry: entry in payments)

    return revise_night(club, night_id, "A lot is not paid", edit, acts.LOT_PAID)


def keep_ware(club: ClubFile, night_id: int, ware: Ware) -> Night:
    """Change a ware, or put on sale one whose key is 0."""
    label = f"{'Change' if ware.key else 'Sell'} {clean_name(ware.name, 'Its name')}"
    return revise_night(
        club, night_id, label, lambda night: wares.with_ware(night, ware), acts.RECATEGORISE
    )


def remove_ware(club: ClubFile, night_id: int, ware: Ware) -> Night:
    """Stop selling a ware. What it took stays in the ledger."""
    label = f"Stop selling {ware.name}"
    return revise_night(club, night_id, label, lambda night: wares.without_ware(night, ware.key))


def ring_up(
    club: ClubFile,
    night_id: int,
    key: int,
    number: int,
    method: str = "cash",
    amount: Cents | None = None,
) -> Entry:
    """Sell so many of a ware at their best price.

    With an `amount`, the sale is that one sum, and `number` may be 0.
    """
    night = night_of(club, night_id)
    ware = wares.ware_of(night, key)
    cost = wares.price_of(ware, number) if amount is None else amount
    sale = replace(blank_entry("income", date.today(), night, None, cost), what=ware.name)
    with club.change(f"{ware.name}: {number or 'a sum'}", Place(night_id)):
        return money.record(
            club, replace(sale, method=method, category=ware.category, item=key, quantity=number)
        )
