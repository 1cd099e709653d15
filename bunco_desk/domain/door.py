"""The door knows who is here, what each player is charged, and what each has paid."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.categories import DONATIONS
from bunco_desk.domain.bookkeeping.payments import latest_recorded
from bunco_desk.domain.bookkeeping.settling import (
    Charge,
    Settlement,
    by_owner,
    plainly_paid,
    received_by_player,
    settle,
)
from bunco_desk.domain.game.pins import with_standing_pin
from bunco_desk.domain.game.reseating import refitted, with_arrival
from bunco_desk.domain.game.tables_ahead import fitted_in
from bunco_desk.domain.model.ledger import BACKING, TICKS, Entry
from bunco_desk.domain.model.night import BLANK, FIGURES, Night, Player
from bunco_desk.domain.model.room import Room, room_for
from bunco_desk.domain.model.walk_ups import charged_at_the_door, door_price, without_door_ticket

CHANGE_LEFT = "Change left at the door"


@dataclass(frozen=True, slots=True)
class Account:
    """An account says where one person stands at the door."""

    charge: Cents
    unpaid: Cents  # of tonight's charge, once any credit is used
    before: Cents  # what else is owed; below zero, the credit that the player came with
    paid: Cents = 0  # of tonight's charge, by payments or from credit
    credit: Cents = 0  # what is left of the credit after tonight
    received: Cents = field(default=0, compare=False)  # handed over for tonight, by any path
    bill: Cents = field(default=0, compare=False)  # of `before`, tonight's lots, wares and the like

    @property
    def spared_credit(self) -> Cents:
        """Return how much of tonight's charge could be paid from credit that came after its day."""
        return min(self.unpaid, self.credit)

    def due(self, night: Night) -> Cents:
        """Return what one click takes: tonight's pay-in, the rest of the bill, any older debt.

        A finished night takes only its own pay-in.
        """
        return self.unpaid + self.beyond_pay_in(night)

    def beyond_pay_in(self, night: Night) -> Cents:
        """Return how much of what one click takes is not for tonight's pay-in."""
        return 0 if night.finished else max(0, self.before)

    def is_for_checkout(self, night: Night) -> bool:
        """Return whether more than a ticket is owed for tonight, and so one click will not do."""
        return bool(self.bill) and not night.finished

    def old_debt(self, night: Night) -> Cents:
        """Return how much of what one click takes is not for tonight at all."""
        return max(0, self.beyond_pay_in(night) - self.bill)


class PlayerBalances:
    """This works out each person's `Account` at one night's door.

    `elsewhere` is what each person owes apart from this night, and `history` the entries behind
    that.
    """

    def __init__(
        self,
        night: Night,
        elsewhere: Mapping[PersonId, Cents],
        history: Mapping[PersonId, Sequence[Entry]] | None = None,
    ) -> None:
        night = _without_withdrawn(night)
        self._night = night
        self._elsewhere = elsewhere
        self._history = history
        self._charges = night.pay_ins
        self._door_price = door_price(night)
        self._plainly_paid = plainly_paid(night.ledger)
        self._on_ledger = {entry.person for entry in night.ledger}
        self._settled: dict[PersonId, Settlement] = {}
        self._tonight: dict[PersonId, list[Entry]] | None = None

    def of(self, person: PersonId) -> Account:
        charge = self._charges.get(person, self._door_price)
        paid_here = self._plainly_paid.get(person) if person in self._on_ledger else 0
        past = self._past(person)
        is_all_paid_here = paid_here == charge and not any(map(_names_a_charge, past))
        if paid_here is not None and (is_all_paid_here or not past):
            paid = min(paid_here, charge)
            before = self._elsewhere.get(person, 0) + paid - paid_here
            return Account(charge, charge - paid, before, paid, max(0, -before), paid_here)
        settlement = self.settlement(person)
        tonight = self._pay_in(settlement)
        before = settlement.owed - tonight.left
        credit_used = tonight.paid - sum(part.amount for part in tonight.payments)
        bill = sum(c.left for c in settlement.unpaid if self._is_on_the_bill(c.entry))
        beyond = max(0, before, bill)  # no credit comes off wares unasked
        came_with, credit = beyond or before - credit_used, beyond - before
        return Account(
            charge, tonight.left, came_with, tonight.paid, credit, tonight.received, bill
        )

    def settled_and_paid(self) -> tuple[Cents, Cents]:
        """Add up what is settled of tonight's pay-ins, and what of that was paid, not forgiven."""
        settled = paid = 0
        for person, charge in self._charges.items():
            paid_here = self._plainly_paid.get(person)
            if paid_here is not None and not self._past(person):  # as `of` would find, but sooner
                settled += min(paid_here, charge)
                paid += min(paid_here, charge)
            elif charge:
                account = self.of(person)
                settled += account.charge - account.unpaid
                paid += account.paid
        return settled, paid

    def _is_on_the_bill(self, debt: Entry) -> bool:
        night = self._night
        is_tonights = night.kind == "fundraiser" and debt.night == night.id
        return is_tonights and debt.kind in ("lot", "billed", *BACKING)

    def charge(self, person: PersonId) -> Charge:
        """Return the person's pay-in for tonight, with whatever settles it."""
        return self._pay_in(self.settlement(person))

    def _pay_in(self, settlement: Settlement) -> Charge:
        tonight = settlement.of_night(self._night.id)
        assert tonight is not None  # `settlement` charges whoever is not checked in
        return tonight

    def settlement(self, person: PersonId) -> Settlement:
        """Settle the person's entries as if the person were checked in tonight."""
        if person not in self._settled:
            self._settled[person] = self._settle(person)
        return self._settled[person]

    def _settle(self, person: PersonId) -> Settlement:
        night = self._night
        tonight = [
            e if e.night == night.id else replace(e, night=night.id)
            for e in self._entries_tonight(person)
        ]
        if person not in self._charges:
            tonight.append(Entry("pay_in", night.date, self._door_price, person, night=night.id))
        return settle([*self._past(person), *tonight], [night.id] if night.is_open else [])

    def method(self, person: PersonId) -> str | None:
        """Return how the latest payment for tonight was made, wherever it was recorded."""
        if not self._past(person) and person in self._plainly_paid:
            lines = [entry for entry in self._entries_tonight(person) if entry.kind == "payment"]
            return lines[-1].method if lines else None
        payment = self.charge(person).last_payment
        return payment.method if payment else None

    def _entries_tonight(self, person: PersonId) -> list[Entry]:
        if self._tonight is None:
            self._tonight = by_owner(self._night.ledger)
        return self._tonight.get(person, [])

    def _past(self, person: PersonId) -> Sequence[Entry]:
        if self._history is not None:
            return self._history.get(person, ())
        owed = self._elsewhere.get(person, 0)
        if not owed:
            return []
        # Its id puts it before every stored entry, so that it is not taken for tonight's payment.
        return [Entry("dues" if owed > 0 else "on_account", date.min, abs(owed), id=-1)]


def _names_a_charge(entry: Entry) -> bool:
    """Return whether this is money from elsewhere that may be for tonight's pay-in."""
    return entry.kind == "on_account" and entry.charge is not None


def _without_withdrawn(night: Night) -> Night:
    """Let a refunded holder who has not come stand as anyone else who may walk in."""
    if not (withdrawn := night.event.withdrawn) or night.cancelled:
        return night
    out = {p.person for p in night.players if p.absent and p.person in withdrawn}
    return night.without_entries(lambda e: e.kind == "pay_in" and e.person in out and not e.amount)


@dataclass(frozen=True, slots=True)
class DoorCount:
    """The door's count sums up who has come and what they have paid."""

    here: int
    expected: int  # on the list, and not checked in
    room: Room
    charged: Cents
    paid: Cents  # toward tonight's charges; paying ahead is not counted
    pot: Cents
    forgiven: Cents = 0  # of `paid`, what no money has paid


def door_count(night: Night, accounts: PlayerBalances | None = None) -> DoorCount:
    accounts = accounts or PlayerBalances(night, {})
    charges = night.pay_ins
    here = night.here
    settled, paid = accounts.settled_and_paid()
    return DoorCount(
        here=len(here),
        expected=len(night.coming) - len(here),
        room=room_for(sum(player.leaves is None for player in here), night.rules),
        charged=sum(charges.values()),
        paid=settled,
        pot=night.pot_size,
        forgiven=settled - paid,
    )


def checked_in(night: Night, person: Person) -> Night:
    """Check a person in: charge the pay-in, and seat them from the first round not begun."""
    admitted = _admitted(night, person)
    if admitted is not night and not _has_a_round(admitted, person.id):
        raise Refusal(
            f"No round is left for {person.name} to join. "
            "For someone who took a ghost's seat, choose “Came late”."
        )
    return admitted


def arrived(night: Night, person: Person, round_index: int) -> Night:
    """Check a person in, to play from this round on, even a past one."""
    night = with_arrival(_admitted(night, person), person.id, round_index)
    if not _has_a_round(night, person.id):
        raise Refusal(
            f"No ghost's seat was free from round {round_index + 1} on, and no round is left for "
            f"{person.name} to join. If someone gave up a seat, first say who left early."
        )
    return night


def _has_a_round(night: Night, person: PersonId) -> bool:
    return night.player(person).arrives < night.rules.round_count


def _admitted(night: Night, person: Person) -> Night:
    player = night.find_player(person.id)
    if player is not None and not player.absent:
        return night
    has_no_ticket = player is None or person.id in night.event.withdrawn
    if player is None:
        member = next((reply.person for reply in night.replies if reply.sub == person.id), None)
        player = Player(person.id, stands_in_for=member, couple_with=person.couple_with)
    elif has_no_ticket:
        # A new charge, which nothing that a buyer paid for the old ticket is for.
        night = night.without_entries(lambda e: (e.kind, e.person) == ("pay_in", person.id))
    night = night.with_player(replace(player, absent=False))
    if has_no_ticket:
        night = charged_at_the_door(night, person)
    if not night.rounds:
        night = night if player.table is not None else fitted_in(night, [person.id])
        return with_standing_pin(night, person)
    night = with_standing_pin(night, person)
    return with_arrival(night, person.id, night.rounds_begun if night.entry == "tables" else 0)


def has_results(night: Night, person: PersonId) -> bool:
    """Return whether the player sat in a round that has begun, or has a card or a total."""
    player = night.player(person)
    played = any(person in t.seats for tables in night.rounds[: night.rounds_begun] for t in tables)
    typed = any(player.typed(figure) for figure in FIGURES)
    return played or typed or bool(player.card.strip(BLANK))


def play_has_begun(night: Night) -> bool:
    """Return whether the night has any result: at a table, on a card or as a total."""
    return night.finished or bool(night.rounds_begun) or any(map(_is_entered, night.players))


def _is_entered(player: Player) -> bool:
    totals = player.wins, player.losses, player.buncos, player.babies, player.points
    return totals.count(None) < len(totals) or bool(player.card.strip(BLANK))


def checked_out(night: Night, person: Person, keeps_door_ticket: bool = False) -> Night:
    """Record that a player was never here.

    A ticket holder keeps the ticket, unless it came with checking in. Cash ticked at the door of an
    unfinished night was part of the same slip, and goes too. Any other payment is a fact, and stays
    as the person's credit.
    """
    if has_results(night, person.id):
        raise Refusal(
            f"{person.name} has results tonight, and so stays checked in. "
            "For someone who has gone home, choose “Left early”."
        )
    night = night.with_prizes(
        replace(prize, winners=tuple(w for w in prize.winners if w != person.id))
        for prize in night.pot.prizes
    )
    if not keeps_door_ticket:
        night = without_door_ticket(night, person.id)
    player = night.player(person.id)
    is_withdrawn = person.id in night.event.withdrawn
    if player.ticket and not is_withdrawn:
        return refitted(night.with_player(replace(player, absent=True)))

    slips = [] if night.finished else _cash_ticked_tonight(night, person.id)
    if is_withdrawn:
        night = with_charge(night, person.id, 0).without_entries(lambda entry: entry in slips)
        return refitted(night.with_player(replace(player, absent=True, table=None)))
    night = night.without_entries(
        lambda e: e.person == person.id and (e.kind == "pay_in" or e in slips)
    )
    players = tuple(p for p in night.players if p.person != person.id)
    return refitted(replace(night, players=players))


def _cash_ticked_tonight(night: Night, person: PersonId) -> list[Entry]:
    """Return the person's plain cash ticks of the night's date, and any change left with them."""
    ticks = [
        entry
        for entry in _ticks(night, person)
        if entry.is_plain_tick and (entry.method, entry.date) == ("cash", night.date)
    ]
    return ticks + change_left(night, person) if ticks else []


def _ticks(night: Night, person: PersonId) -> list[Entry]:
    """Return what the person has paid at this door since their last refund or bounce."""
    ticks: list[Entry] = []
    for entry in night.ledger:
        if entry.person != person or entry.item:
            continue
        if entry.kind in TICKS:
            ticks.append(entry)
        elif entry.kind in ("refund", "bounced"):
            ticks.clear()
    return ticks


def _last_tick(night: Night, person: PersonId) -> list[Entry]:
    """Return the lines of the person's latest tick, with any change that was left with it."""
    return latest_recorded([*_ticks(night, person), *change_left(night, person)])


def change_as_gift(person: PersonId, amount: Cents, today: date) -> Entry:
    return Entry("income", today, amount, person, CHANGE_LEFT, category=DONATIONS)


def change_left(night: Night, person: PersonId) -> list[Entry]:
    """Return the change that the person left as a gift at a fundraiser's door."""
    return [
        e for e in night.ledger if (e.kind, e.person, e.what) == ("income", person, CHANGE_LEFT)
    ]


def ticked(night: Night, person: PersonId) -> Cents:
    """Return what the person's latest tick at this door took, and a click could take back."""
    return sum(entry.amount for entry in _last_tick(night, person) if entry.is_plain_tick)


def without_ticks(night: Night, person: PersonId) -> Night:
    """Take off the person's latest tick, if it is a plain one."""
    ticks = [entry for entry in _last_tick(night, person) if entry.is_plain_tick]
    return night.without_entries(lambda entry: entry in ticks)


def with_ticks_by(night: Night, person: PersonId, method: str) -> Night:
    """Correct the way that the person's latest tick was paid."""
    tick = _last_tick(night, person)
    ticks = [e for e in tick if e.method != method and (e.is_plain_tick or e.kind == "income")]
    ledger = (replace(e, method=method, account="") if e in ticks else e for e in night.ledger)
    return replace(night, ledger=tuple(ledger))


def with_charge(night: Night, person: PersonId, amount: Cents) -> Night:
    """Set one player's pay-in for the night. What was paid stays as it is."""
    night.player(person)  # refuses someone who is not on the list
    checked_amount(amount)
    ledger = (
        replace(entry, amount=amount)
        if entry.kind == "pay_in" and entry.person == person
        else entry
        for entry in night.ledger
    )
    return replace(night, ledger=tuple(ledger))


def with_payment(night: Night, payment: Entry) -> Night:
    """Add a payment. Until the night is finished, it is dated no later than the night."""
    day = payment.date if night.finished else min(payment.date, night.date)
    return night.with_entries(replace(payment, date=day)) if payment.amount else night


def with_paid(
    night: Night, payment: Entry, received: Cents | None = None, method: str | None = None
) -> Night:
    """Make `payment` all that its person has paid toward the night.

    More than is recorded adds a payment. Less corrects a slip, and comes off the night's latest
    payments first. `received` is what is recorded, and `method` how the latest of it was paid, if
    some of it may be outside the night.
    """
    if received is None:
        received = received_by_player(night.ledger).get(payment.person or 0, 0)
    more = checked_amount(payment.amount) - received
    if more > 0:
        return with_payment(night, replace(payment, amount=more))
    excess = -more
    bounced = {entry.reverses for entry in night.ledger if entry.reverses}
    earlier = [
        entry
        for entry in night.ledger
        if (entry.kind, entry.person) == ("payment", payment.person) and entry.id not in bounced
    ]
    corrected = {}
    if payment.amount or excess:
        for entry in reversed(earlier):
            less = min(excess, entry.amount)
            excess -= less
            new = replace(entry, amount=entry.amount - less)
            if payment.method != (method or earlier[-1].method):
                new = replace(new, method=payment.method, account="")
            if entry is earlier[-1]:
                new = replace(new, what=payment.what)
                if payment.payer:
                    new = replace(new, payer=payment.payer, party=payment.party)
            corrected[id(entry)] = new
    ledger = (corrected.get(id(entry), entry) for entry in night.ledger)
    return replace(night, ledger=tuple(e for e in ledger if e.amount or e.kind != "payment"))


def paid_up(
    night: Night, person: PersonId, account: Account, today: date, method: str = "cash"
) -> Night:
    """Record payment of tonight's pay-in, and of whatever else one click takes."""
    night = with_payment(night, Entry("payment", today, account.unpaid, person, method=method))
    rest = account.beyond_pay_in(night)
    return with_payment(night, Entry("on_account", today, rest, person, method=method))


def unpaid_again(night: Night, person: PersonId) -> Night:
    """Take back the person's latest tick as a slip. Refuse if it has details of its own."""
    tick = _last_tick(night, person)
    if not all(entry.is_plain_tick or entry.kind == "income" for entry in tick):
        raise Refusal(
            "That payment was recorded with its details. Change or refund it from the ··· menu."
        )
    return night.without_entries(lambda entry: entry in tick)


def with_any_credit(night: Night, person: PersonId, uses_it: bool) -> Night:
    """Say whether a past night's pay-in may be paid from credit that came after its day."""
    night.player(person)  # refuses someone who is not on the list
    ledger = (
        replace(e, uses_any_credit=uses_it) if (e.kind, e.person) == ("pay_in", person) else e
        for e in night.ledger
    )
    return replace(night, ledger=tuple(ledger))
