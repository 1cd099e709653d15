"""These services keep a guest's bill at a fundraiser, take its payment, and give the receipt."""

from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount, format_amount
from bunco_desk.domain.basics.names import clean_label, surname_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.attribution import Attribution
from bunco_desk.domain.bookkeeping.books import open_nights
from bunco_desk.domain.bookkeeping.movements import PASSED_ON_FEE
from bunco_desk.domain.bookkeeping.payments import together
from bunco_desk.domain.bookkeeping.settling import Charge, settle_all
from bunco_desk.domain.door import with_payment
from bunco_desk.domain.fundraiser import bills, supporters
from bunco_desk.domain.fundraiser.bills import Bill, Bills, Tender
from bunco_desk.domain.fundraiser.receipts import Receipt, receipts
from bunco_desk.domain.model.ledger import METHODS, NIGHT_CHARGES, Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping.books import all_entries, settlement_of, standing_at
from bunco_desk.services.bookkeeping.payments import bounces_by_payer
from bunco_desk.services.club.clubs import club_details
from bunco_desk.services.club.members import everyone, person_of
from bunco_desk.services.editing import revise_night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.schema import ledger


def bills_of(club: ClubFile, night: Night) -> Bills:
    """Return a fundraiser's bills, as they stand."""
    with club.reading():
        debts = {e.id: e.person for e in night.ledger if e.kind in (*NIGHT_CHARGES, "credit_out")}
        bounces = [(b, payer) for payer, own in bounces_by_payer(club).items() for b in own]
        bounced_for: dict[int | None, PersonId | None] = {}
        payers = set()
        for bounce, payer in sorted(bounces, key=lambda pair: pair[0].id):
            if bounce.charge in debts:  # which may be an earlier bounce that was being made good
                debts[bounce.id] = bounced_for[bounce.id] = debts[bounce.charge]
                payers.add(payer)
        fees = _fees_for(club, bounced_for) if payers else ()
        return Bills(night, standing_at(club, night), everyone(club), bounced_for, payers, fees)


def _fees_for(club: ClubFile, bounces: Container[int | None]) -> set[int | None]:
    """Return the ids of the fees passed on for these bounces. A fee is for its payer's latest."""
    c = ledger.c
    is_fee = (c.kind == "dues") & (c.what == PASSED_ON_FEE)
    with club.reading() as connection:
        entries = read_entries(connection, (c.kind == "bounced") | is_fee)
    latest: dict[PersonId | None, set[int | None]] = {}  # the lines of each payer's latest bounce
    fees = set()
    for entry in sorted(entries, key=lambda entry: entry.id or 0):
        if entry.kind == "dues":
            if any(line in bounces for line in latest.get(entry.person, ())):
                fees.add(entry.id)
        elif entry.payment in latest.get(entry.person, ()):
            latest[entry.person].add(entry.id)
        else:
            latest[entry.person] = {entry.id}
    return fees


def billed_wares(club: ClubFile, night: Night) -> list[Charge]:
    """Return the charges on guests' bills for the wares that are on sale."""
    on_sale = {ware.key for ware in night.event.wares}
    billed = {e.id: e.person or 0 for e in night.ledger if e.kind == "billed" and e.item in on_sale}
    with club.reading():
        settled = (settlement_of(club, guest) for guest in set(billed.values()))
        return [charge for own in settled for charge in own.charges if charge.entry.id in billed]


def put_on_bill(club: ClubFile, night_id: int, guest: PersonId, key: int, number: int) -> Night:
    """Charge a guest for so many of a ware, to be paid at checkout."""
    label = f"Add to {person_of(club, guest).name}'s bill"
    return revise_night(club, night_id, label, lambda n: bills.with_wares(n, guest, key, number))


def take_off_bill(club: ClubFile, night_id: int, charge_id: int) -> Night:
    """Take wares off the bill that they were put on. Those that have been paid for are refused."""
    label = "Take wares off a bill"
    return revise_night(club, night_id, label, lambda n: bills.without_wares(n, charge_id))


def use_credit(club: ClubFile, night_id: int, guest: PersonId, uses_it: bool = True) -> Night:
    """Let a guest's credit pay for the wares on the bill, or keep that credit after all."""
    label = f"{'Use' if uses_it else 'Keep'} {person_of(club, guest).name}'s credit"
    return revise_night(club, night_id, label, lambda n: bills.with_credit_used(n, guest, uses_it))


def pay_bill(
    club: ClubFile, night_id: int, guest: PersonId, tenders: Sequence[Tender], donation: Cents = 0
) -> Night:
    """Record what a guest hands over, as one payment for each tender. Nobody is checked in.

    Less than the bill leaves the rest on it. A `donation` is paid on top of the whole bill.
    """
    checked = [_checked(tender) for tender in tenders]

    def edit(night: Night) -> Night:
        if night.kind != "fundraiser":
            raise Refusal("Only a fundraiser has bills to check out.")
        bill, today = bills_of(club, night).of(guest), date.today()
        _check_total(club, bill, sum(tender.amount for tender in checked), checked_amount(donation))
        gift = Entry("income", today, donation, guest, bills.DONATION, party=bill.guest.name)
        if donation:
            night = supporters.giving_again(night, gift.party)
            gift = supporters.as_gift(night, gift, pays_pledge=False)
        first = len(club.under_way.entries) + 1  # no earlier payment of this change has it
        for number, lines in enumerate(bills.lines_paying(bill, checked, gift, today), first):
            for line in together(lines, number):
                night = with_payment(night, line)
        return night

    label = f"{person_of(club, guest).name} paid at checkout"
    return revise_night(club, night_id, label, edit, acts.CHECKOUT)


def _checked(tender: Tender) -> Tender:
    if tender.method not in METHODS:
        raise Refusal(f"“{tender.method}” is not a way of paying.")
    checked_amount(tender.amount)
    return replace(tender, reference=clean_label(tender.reference, "A reference"))


def _check_total(club: ClubFile, bill: Bill, given: Cents, donation: Cents) -> None:
    def money(amount: Cents) -> str:
        return format_amount(amount, club_details(club).currency)

    over = given - bill.left - donation
    if not given:
        raise Refusal("Type an amount above zero.")
    if over > 0:
        raise Refusal(
            f"That is {money(over)} more than the {money(bill.left + donation)} to pay. "
            "Leave the change out of the amount, or add it to the donation."
        )
    if over and donation:
        raise Refusal(
            f"That is {money(-over)} less than the bill and the donation. "
            "Say how the rest is paid, or lower the donation."
        )


def receipts_of(club: ClubFile, night: Night) -> list[Receipt]:
    """Return the receipt of everyone who has paid anything for a fundraiser, by last name."""
    with club.reading():
        entries = all_entries(club)
        attribution = Attribution(settle_all(entries, open_nights(load_headings(club))))
        found = receipts(night.id, entries, attribution, bills_of(club, night))
    return sorted(found, key=lambda receipt: surname_key(receipt.name))


def receipt_of(club: ClubFile, night: Night, guest: PersonId) -> Receipt:
    """Return one guest's receipt, or refuse if the guest has paid nothing."""
    for receipt in receipts_of(club, night):
        if receipt.guest == guest:
            return receipt
    raise Refusal(f"{person_of(club, guest).name} has paid nothing yet, so there is no receipt.")
