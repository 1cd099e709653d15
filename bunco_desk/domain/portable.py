"""A portable night stands apart from its club, so that it can travel in a file or be compared."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from bunco_desk.domain.awarding.finishing import reopened
from bunco_desk.domain.awarding.payouts import pays_at_once, with_holds
from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import MAX_NAME, name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.categories import purpose_of
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.bookkeeping.settling import received_by_player
from bunco_desk.domain.game.pairing import couples_of
from bunco_desk.domain.game.tally import cards, tally
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, Entry
from bunco_desk.domain.model.night import Night, Reply
from bunco_desk.domain.model.table import Table


def renumbered(night: Night, ids: Mapping[PersonId, PersonId]) -> Night:
    """Return the same night with other ids for these people."""

    def new_id(person: PersonId) -> PersonId:
        return ids.get(person, person)

    def new_id_if_any(person: PersonId | None) -> PersonId | None:
        return None if person is None else new_id(person)

    def renumbered_table(old: Table) -> Table:
        marked = replace(
            old, buncos=tuple(map(new_id, old.buncos)), babies=tuple(map(new_id, old.babies))
        )
        return marked.with_seats([new_id(seat) for seat in old.seats])

    def new_id_unless_self(person: PersonId, named: PersonId | None) -> PersonId | None:
        return None if new_id_if_any(named) == new_id(person) else new_id_if_any(named)

    players = (
        replace(
            p,
            person=new_id(p.person),
            stands_in_for=new_id_unless_self(p.person, p.stands_in_for),
            couple_with=new_id_unless_self(p.person, p.couple_with),
        )
        for p in night.players
    )
    prizes = (
        replace(
            prize,
            winners=_renumbered_set(new_id, prize.winners),
            held_for=_renumbered_set(new_id, prize.held_for),
            paid_to=prize.paid_to and tuple(sorted((new_id(p), n) for p, n in prize.paid_to)),
        )
        for prize in night.pot.prizes
    )
    replies = {
        new_id(r.person): Reply(new_id(r.person), r.coming, new_id_unless_self(r.person, r.sub))
        for r in night.replies
    }
    tickets = (
        replace(
            t,
            holder=new_id(t.holder),
            buyer=new_id_if_any(t.buyer),
            sits_with=new_id_if_any(t.sits_with),
        )
        for t in night.event.tickets
    )
    draws = (replace(draw, person=new_id_if_any(draw.person)) for draw in night.event.draws)
    return replace(
        night.with_prizes(prizes).with_event(tickets=tuple(tickets), draws=tuple(draws)),
        host=new_id_if_any(night.host),
        co_host=new_id_unless_self(night.host or 0, night.co_host),
        replies=tuple(replies[person] for person in sorted(replies)),
        players=tuple(players),
        rounds=tuple(tuple(map(renumbered_table, tables)) for tables in night.rounds),
        ledger=tuple(
            with_payer(replace(e, person=new_id_if_any(e.person)), new_id_if_any(e.payer))
            for e in night.ledger
        ),
    )


def _renumbered_set(
    new: Callable[[PersonId], PersonId], people: Iterable[PersonId]
) -> tuple[PersonId, ...]:
    return tuple(sorted(set(map(new, people))))


def named_in(night: Night) -> set[PersonId]:
    """Return everyone whom the night names in any way."""
    named = {night.host, night.co_host}
    for player in night.players:
        named |= {player.person, player.stands_in_for, player.couple_with}
    for prize in night.pot.prizes:
        named |= {*prize.winners, *prize.held_for, *dict(prize.paid_to or ())}
    for reply in night.replies:
        named |= {reply.person, reply.sub}
    for ticket in night.event.tickets:
        named |= {ticket.holder, ticket.buyer, ticket.sits_with}
    named |= {draw.person for draw in night.event.draws}
    for entry in night.ledger:
        named |= {entry.person, entry.payer}
    return {person for person in named if person is not None}


def portable(night: Night) -> Night:
    """Return the night as it was just before finishing, without its club's carries."""
    if not (night.reopened or pays_at_once(night)):
        return night
    night = reopened(night) if night.finished else with_holds(night)
    carries = ("carry_in", "carry_out")
    return replace(night.without_entries(lambda entry: entry.kind in carries), reopened=False)


def file_purpose(entry: Entry) -> str:
    """Return what a night file says that income or an expense is for, since it has no kinds."""
    return purpose_of(entry)[:MAX_NAME] if entry.kind == "bounced_income" else entry.what


def differences(
    one: Night,
    other: Night,
    paid: Mapping[PersonId, Cents] | None = None,
    also_paid: Iterable[Mapping[PersonId, Cents]] = (),
) -> list[str]:
    """Name the parts in which two portable nights differ, order and spelling aside.

    `paid` is what is paid of each pay-in of `one`, with credit. The other may count that credit or
    not. It may also have a player's payment as any of `also_paid` counts it.
    """
    first, second = _meaning(one), _meaning(other)
    other_payments = _paid(other)
    payments = _paid(one)
    with_credit = {who: amount for who, amount in (paid or {}).items() if amount}
    for counted in (with_credit, *also_paid):
        payments |= {who: n for who, n in counted.items() if other_payments.get(who, 0) == n}
    first["the pay-ins"] = (one.pay_ins, {who: n for who, n in payments.items() if n})
    first["the note"] = one.note if other.note else ""  # a file without one says nothing of it
    if not second["the past prizes"]:  # and the same goes for these
        first["the past prizes"] = {}
    return [part for part in first if first[part] != second[part]]


def _paid(night: Night) -> dict[PersonId, Cents]:
    return {who: amount for who, amount in received_by_player(night.ledger).items() if amount}


def _meaning(night: Night) -> dict[str, object]:
    results = outcomes(night)
    couples = couples_of(night)
    return {
        "the host": (night.host, night.co_host),
        "the kind of night": (night.kind, name_key(night.cause)),
        "whether it was cancelled": night.cancelled,
        "the note": night.note,
        "the rules": night.rules,
        "the players": {
            p.person: (p.absent, p.stands_in_for, couples.get(p.person)) for p in night.players
        },
        "the results": (
            tally(night),
            cards(night),
            [[_table_meaning(table) for table in tables] for tables in night.rounds],
        ),
        "the prizes": (
            night.pot.undecided(),
            [(sorted(o.winners), o.prize.paid_to) for o in results],
            [
                [who for who, _ in o.award if o.prize.gift is None and o.prize.holds_back(who)]
                for o in results
            ],
        ),
        "the past prizes": {player.person: player.won for player in night.players if player.won},
        "the pay-ins": (night.pay_ins, _paid(night)),
        "the income or expenses": Counter(
            (e.kind in INCOME, name_key(file_purpose(e)), e.amount)
            for e in night.ledger
            if e.kind in (*INCOME, *EXPENSES)
        ),
    }


def _table_meaning(table: Table) -> Table:
    tidy = replace(table, buncos=tuple(sorted(table.buncos)), babies=tuple(sorted(table.babies)))
    return tidy.with_seats([max(seat, -1) for seat in table.seats])
