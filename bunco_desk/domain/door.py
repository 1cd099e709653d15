"""The door checks players in and out, and takes their pay-ins or takes them back."""

from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, checked_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.categories import DONATIONS
from bunco_desk.domain.bookkeeping.payments import latest_recorded
from bunco_desk.domain.bookkeeping.settling import (
    received_by_player,
)
from bunco_desk.domain.door_balances import Account
from bunco_desk.domain.game.pins import with_standing_pin
from bunco_desk.domain.game.reseating import refitted, with_arrival
from bunco_desk.domain.game.tables_ahead import fitted_in
from bunco_desk.domain.model.ledger import TICKS, Entry
from bunco_desk.domain.model.night import BLANK, FIGURES, Night, Player
from bunco_desk.domain.model.walk_ups import charged_at_the_door, without_door_ticket

CHANGE_LEFT = "Change left at the door"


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
