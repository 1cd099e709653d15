"""A night in the club becomes a night file here."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from bunco_desk.domain.awarding.prizes import Outcome, outcomes
from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.categories import category_for, category_of
from bunco_desk.domain.bookkeeping.settling import received_by_player
from bunco_desk.domain.game.rolls import format_rolls
from bunco_desk.domain.model.house_rules import rules_as_dict
from bunco_desk.domain.model.later_keys import later_keys
from bunco_desk.domain.model.ledger import EXPENSES, INCOME, Entry
from bunco_desk.domain.model.night import FIGURES, UNNAMED_PRIZE, Night, PastPrizes, Player
from bunco_desk.domain.model.table import EMPTY, MARKS, Seat, Table, is_ghost
from bunco_desk.domain.portable import file_purpose, portable
from bunco_desk.exchange.files import replacing
from bunco_desk.exchange.night_file import common
from bunco_desk.exchange.night_file.raffle import raffle_document
from bunco_desk.exchange.night_file.tickets import tickets_document

People = Mapping[PersonId, Person]
Document = dict[str, Any]
Paid = Mapping[PersonId, Cents]
Unpaid = Mapping[int | None, Cents]
_AMOUNTS = ("split_unit",)


def write_night(
    night: Night, people: People, path: Path, paid: Paid | None = None, unpaid: Unpaid | None = None
) -> None:
    """Write the file with a player or a table to a line, so that a person can read and mend it."""
    with replacing(path) as draft:
        draft.write_text(
            _laid_out(night_document(night, people, paid, unpaid), "") + "\n", encoding="utf-8"
        )


def night_document(
    night: Night, people: People, paid: Paid | None = None, unpaid: Unpaid | None = None
) -> Document:
    """Return the night as JSON values.

    `paid` is what is paid of each pay-in, by any path: see `night_export.paid_for_file`.
    `unpaid` is what is left of each lot and of wares on a bill: see `unpaid_for_file` there.
    """
    finished = night.finished
    night = portable(night)
    night = replace(night, players=tuple(map(_without_unused_results, night.players)))
    payees = {person for prize in night.pot.prizes for person, _ in prize.paid_to or ()}
    document: Document = {
        "format": common.FORMAT,
        "version": common.VERSION,
        "date": night.date.isoformat(),
        **_given(title=night.title, host=night.host and people[night.host].name),
        **_given(co_host=night.co_host and people[night.co_host].name, theme=night.theme),
        **_given(note=night.note),
        "kind": night.kind,
        **_given(cause=night.cause, goal=night.goal and plain_amount(night.goal)),
        "finished": finished,
        **_given(cancelled=night.cancelled),
        "rules": rules_as_dict(night.rules),
        "ghosts": list(night.ghosts),
        "pot": _pot(night, people),
        **_given(
            income=_income(night, people, unpaid or {}),
            expenses=[_extra(entry) for entry in night.ledger if entry.kind in EXPENSES],
        ),
        "players": _players(night, people, paid or {}),
        **tickets_document(night, people),
        **raffle_document(night, people),
        **_given(
            former_players=[people[person].name for person in sorted(payees - set(night.pay_ins))]
        ),
        **_given(rounds=[[_table(table, people) for table in tables] for tables in night.rounds]),
    }
    if night.entry != common.implied_entry(bool(night.rounds), night.players):
        document["entry"] = night.entry
    return document | _given(partial=night.partial)


def _without_unused_results(player: Player) -> Player:
    """Leave out what was typed for someone absent. It counts for nothing, and would be refused."""
    if not player.absent:
        return player
    return replace(player, card="", wins=None, losses=None, buncos=None, babies=None, points=None)


def _pot(night: Night, people: People) -> Document:
    pot = night.pot
    percent = pot.set_aside_percent
    return {
        "pay_in": plain_amount(pot.pay_in),
        "set_aside": plain_amount(pot.set_aside) if percent is None else f"{percent:f}%",
        "unit": plain_amount(pot.unit),
        "ties": pot.ties,
        "unwon": pot.unwon,
        "one_prize_each": pot.one_prize_each,
        **{key: plain_amount(n) if key in _AMOUNTS else n for key, n in later_keys(pot).items()},
        "prizes": [_prize(outcome, people) for outcome in outcomes(night)],
    }


def seat_name(seat: Seat, people: People) -> str | None:
    """Return a seat's name, which is `None` for a ghost and empty if it is not entered yet."""
    if is_ghost(seat):
        return None
    return "" if seat == EMPTY else people[seat].name


def table_results(table: Table, people: People) -> Document:
    """Return a table with its results spelled out, whether or not they come from rolls."""
    points = [side.points for side in table.sides]
    return {
        "seats": [seat_name(seat, people) for seat in table.seats],
        "winners": [people[person].name for person in table.winners],
        **{mark: [people[person].name for person in table.marks(mark)] for mark in MARKS},
        **({} if points[0] is None else {"points": points}),
        **_given(rolls=format_rolls(table.rolls), roll_off=format_rolls(table.roll_off)),
    }


def _table(table: Table, people: People) -> Document:
    results = table_results(table, people)
    kept = ("seats", "rolls", "roll_off") if table.rolls else results
    document = {
        key: value for key, value in results.items() if key in kept and (value or key == "winners")
    }
    document |= _given(rolling=table.rolling)
    if not table.decided:
        document["winners"] = None
    return document


def _players(night: Night, people: People, settled: Paid) -> list[Document]:
    charges = night.pay_ins
    # A caller that does not say what is settled gets only the money, as in every release.
    payments = received_by_player(night.ledger) if settled else night.payments
    stays = common.implied_stays(night)
    documents = []
    for player in night.players:
        person = people[player.person]
        charge = charges.get(person.id, 0)
        paid = payments.get(person.id, 0)
        if person.id in settled:  # which may stop at the charge, though more was handed over
            paid = max(paid, settled[person.id]) if paid > charge else settled[person.id]
        document: Document = {"name": person.name} | _given(
            role=person.role != "member" and person.role,
            **{"for": player.stands_in_for and people[player.stands_in_for].name},
            couple_with=player.couple_with and people[player.couple_with].name,
            pay_in=charge != night.pot.pay_in and plain_amount(charge),
            paid=paid != charge and plain_amount(paid),
            absent=player.absent,
            ticket=player.ticket,
            pin=player.pin is not None and player.pin + 1,
            table=player.table is not None and player.table + 1,
            pin_all_night=player.pin_all_night,
            first_round=player.arrives != stays[person.id][0] and player.arrives + 1,
            card=player.card,
            won=bool(player.won) and _past_prizes(player.won),
        )
        if player.leaves != stays[person.id][1]:
            document["last_round"] = player.leaves
        for figure in FIGURES:
            needs_null = figure in MARKS and common.implies_no_marks(night, player)
            if player.typed(figure) is not None or needs_null:
                document[figure] = player.typed(figure)
        documents.append(document)
    return documents


def _prize(outcome: Outcome, people: People) -> Document:
    prize = outcome.prize
    document: Document = {"name": prize.name, "basis": prize.basis}
    if prize.share is not None:
        document["share"] = int(prize.share) if prize.share % 1 == 0 else float(prize.share)
    elif prize.amount is not None:
        document["amount"] = plain_amount(prize.amount)
    else:
        document["gift"] = prize.gift
    document |= _given(winners=[people[p].name for p in prize.winners if p in outcome.in_line])
    if prize.paid_to is not None:
        document["paid_to"] = {people[p].name: plain_amount(n) for p, n in prize.paid_to}
    held = [people[person].name for person, _ in outcome.award if prize.holds_back(person)]
    if not prize.handed_over or (held and len(held) == len(outcome.award)):
        document["handed_over"] = False
    elif held:
        document["not_handed_to"] = held
    return document


def _income(night: Night, people: People, unpaid: Unpaid) -> list[Document]:
    lines = []
    for entry in (entry for entry in night.ledger if entry.kind in INCOME):
        if left := unpaid.get(entry.id):
            paid = entry.amount - left
            debt = _given(owed_by=people[entry.person or 0].name, paid=paid and plain_amount(paid))
            lines.append(_extra(replace(entry, category=category_of(entry))) | debt)
        else:
            lines.append(_extra(entry))
    return lines


def _extra(entry: Entry) -> Document:
    what = file_purpose(entry)
    category = entry.category if entry.category != category_for(what) else ""
    return {"what": what, "amount": plain_amount(entry.amount), **_given(category=category)}


def _given(**values: object) -> Document:
    """Keep only the keys whose values say something."""
    return {key: value for key, value in values.items() if value}


def _laid_out(value: object, indent: str) -> str:
    """Write the night and its pot with a key to a line, and lists of objects with one to a line."""
    inner = indent + "  "
    if isinstance(value, dict) and ("format" in value or "prizes" in value) and len(indent) < 4:
        lines = [f"{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
        opener, closer = "{", "}"
    elif isinstance(value, list) and value and isinstance(value[0], dict | list):
        lines = [_laid_out(item, inner) for item in value]
        opener, closer = "[", "]"
    else:
        return json.dumps(value, ensure_ascii=False)
    return f"{opener}\n" + ",\n".join(inner + line for line in lines) + f"\n{indent}{closer}"


def _past_prizes(won: PastPrizes) -> str | dict[str, str]:
    amounts = {name: plain_amount(amount) for name, amount in won}
    return amounts[UNNAMED_PRIZE] if list(amounts) == [UNNAMED_PRIZE] else amounts
