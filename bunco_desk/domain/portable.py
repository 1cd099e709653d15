"""A night apart from its club: as it travels in a file, and as two copies are compared."""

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
from bunco_desk.domain.game.pairing import couples_of
from bunco_desk.domain.game.tally import cards, tally
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, Entry
from bunco_desk.domain.model.night import Night, Reply
from bunco_desk.domain.model.table import Table


def renumbered(night: Night, ids: Mapping[PersonId, PersonId]) -> Night:
    """The same night with other ids for these people."""

    def new(person: PersonId) -> PersonId:
        return ids.get(person, person)

    def maybe(person: PersonId | None) -> PersonId | None:
        return None if person is None else new(person)

    def table(old: Table) -> Table:
        marked = replace(
            old, buncos=tuple(map(new, old.buncos)), babies=tuple(map(new, old.babies))
        )
        return marked.with_seats([new(seat) for seat in old.seats])

    def other(person: PersonId, named: PersonId | None) -> PersonId | None:
        return None if maybe(named) == new(person) else maybe(named)

    players = (
        replace(
            p,
            person=new(p.person),
            stands_in_for=other(p.person, p.stands_in_for),
            couple_with=other(p.person, p.couple_with),
        )
        for p in night.players
    )
    prizes = (
        replace(
            prize,
            winners=_each(new, prize.winners),
            held_for=_each(new, prize.held_for),
            paid_to=prize.paid_to and tuple(sorted((new(p), n) for p, n in prize.paid_to)),
        )
        for prize in night.pot.prizes
    )
    replies = {
        new(r.person): Reply(new(r.person), r.coming, other(r.person, r.sub)) for r in night.replies
    }
    tickets = (
        replace(t, holder=new(t.holder), buyer=maybe(t.buyer), sits_with=maybe(t.sits_with))
        for t in night.event.tickets
    )
    return replace(
        night.with_prizes(prizes).with_event(tickets=tuple(tickets)),
        host=maybe(night.host),
        co_host=other(night.host or 0, night.co_host),
        replies=tuple(replies[person] for person in sorted(replies)),
        players=tuple(players),
        rounds=tuple(tuple(map(table, tables)) for tables in night.rounds),
        ledger=tuple(replace(entry, person=maybe(entry.person)) for entry in night.ledger),
    )


def _each(new: Callable[[PersonId], PersonId], people: Iterable[PersonId]) -> tuple[PersonId, ...]:
    return tuple(sorted(set(map(new, people))))


def portable(night: Night) -> Night:
    """The night as it was just before finishing, without its club's carries."""
    if not (night.reopened or pays_at_once(night)):
        return night
    night = reopened(night) if night.finished else with_holds(night)
    carries = ("carry_in", "carry_out")
    return replace(night.without_entries(lambda entry: entry.kind in carries), reopened=False)


def file_purpose(entry: Entry) -> str:
    """What a night file's line of income or expense is for. It has no kinds."""
    return purpose_of(entry)[:MAX_NAME] if entry.kind == "bounced_income" else entry.what


def differences(
    one: Night, other: Night, paid: Mapping[PersonId, Cents] | None = None
) -> list[str]:
    """The parts in which two portable nights do not mean the same. Order and spelling aside.

    `paid` is what is paid of each pay-in of `one`, with credit. The other may count that or not.
    """
    first, second, says = _meaning(one), _meaning(other), other.payments
    agreed = {who: n for who, n in (paid or {}).items() if n and says.get(who) == n}
    first["the pay-ins"] = (one.pay_ins, {w: n for w, n in one.payments.items() if n} | agreed)
    return [part for part in first if first[part] != second[part]]


def _meaning(night: Night) -> dict[str, object]:
    results = outcomes(night)
    couples = couples_of(night)
    return {
        "the host": (night.host, night.co_host),
        "the kind of night": (night.kind, name_key(night.cause)),
        "whether it was cancelled": night.cancelled,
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
        "the pay-ins": (night.pay_ins, {who: n for who, n in night.payments.items() if n}),
        "the income or expenses": Counter(
            (e.kind in INCOME, name_key(file_purpose(e)), e.amount)
            for e in night.ledger
            if e.kind in (*INCOME, *EXPENSES)
        ),
    }


def _table_meaning(table: Table) -> Table:
    tidy = replace(table, buncos=tuple(sorted(table.buncos)), babies=tuple(sorted(table.babies)))
    return tidy.with_seats([max(seat, -1) for seat in table.seats])
