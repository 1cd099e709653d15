"""These functions give what `show --json` prints. Keys may be added; those here stay."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from bunco_desk.domain.awarding.past_prizes import past_outcomes
from bunco_desk.domain.awarding.prizes import Outcome, night_money, outcomes
from bunco_desk.domain.basics.money import Cents, plain_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.bookkeeping.accounts import MoneyAccount
from bunco_desk.domain.bookkeeping.books import Books, NightHeading
from bunco_desk.domain.bookkeeping.categories import Share
from bunco_desk.domain.bookkeeping.kitty import Kitty
from bunco_desk.domain.game.seating import next_round
from bunco_desk.domain.game.tally import Tally, tally
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.reporting.reports import NightFigures, PeriodFigures
from bunco_desk.domain.season.attendance import Attendance
from bunco_desk.domain.season.standings import Standing
from bunco_desk.exchange.night_file.writer import seat_name, table_results
from bunco_desk.services.bookkeeping.ledger import LedgerLine
from bunco_desk.services.fundraiser.tickets import TicketLine
from bunco_desk.services.reporting.checking import Checkup, Concern

People = Mapping[PersonId, Person]
Report = dict[str, Any]


def members_report(people: People) -> list[Report]:
    return [
        {"name": p.name, "role": p.role, "email": p.email, "phone": p.phone, "archived": p.archived}
        for p in people.values()
    ]


def nights_report(nights: Iterable[NightHeading]) -> list[Report]:
    return [
        {
            "date": night.date.isoformat(),
            "title": night.title,
            "kind": night.kind,
            "finished": night.finished,
            "cancelled": night.cancelled,
        }
        for night in nights
    ]


def tickets_report(lines: Sequence[TicketLine]) -> list[Report]:
    return [
        {
            "holder": line.holder,
            "buyer": line.buyer or line.holder,
            "type": line.ticket.type or None,
            "price": plain_amount(line.ticket.price),
            "paid": plain_amount(line.paid),
            "status": line.ticket.status,
            "order": line.ticket.order or None,
            "table": None if line.table is None else line.table + 1,
        }
        for line in lines
    ]


def night_report(night: Night, people: People) -> Report:
    tallies = tally(night)
    results = outcomes(night)
    money = night_money(night, results)
    figures = {person: asdict(totals) for person, totals in tallies.items()}
    # Until the night is over, a ticket holder is one of its players, still to be checked in.
    for player in night.coming:
        if player.absent and player.ticket and not night.finished:
            figures[player.person] = asdict(Tally(0, 0, 0, 0)) | {"checked_in": False}
    proposed = [[seat_name(seat, people) for seat in table.seats] for table in next_round(night)]
    return {
        "date": night.date.isoformat(),
        "title": night.title,
        "kind": night.kind,
        "host": night.host and people[night.host].name,
        "finished": night.finished,
        "cancelled": night.cancelled,
        "players": [{"name": people[p].name, **figures[p]} for p in people if p in figures],
        "rounds": [[table_results(table, people) for table in tables] for tables in night.rounds],
        "next_round": proposed or None,
        "prizes": [_prize(outcome, people) for outcome in results or past_outcomes(night)],
        "money": {k: plain_amount(n) for k, n in (asdict(money) | {"net": money.net}).items()},
    }


def _prize(outcome: Outcome, people: People) -> Report:
    award = dict(outcome.award)
    in_line = set(outcome.in_line)
    paid_to = {people[person].name: plain_amount(amount) for person, amount in award.items()}
    return {
        "name": outcome.prize.name,
        "amount": plain_amount(outcome.amount),
        "in_line": [people[person].name for person in people if person in in_line],
        "winners": [people[person].name for person in people if person in award],
        "each": plain_amount(min(award.values(), default=0)),
        "open": outcome.open,
        **({} if outcome.prize.gift is None else {"gift": outcome.prize.gift}),
        **({} if outcome.prize.paid_to is None else {"paid_to": paid_to}),
    }


def standings_report(rows: Iterable[Standing]) -> list[Report]:
    return [
        {
            "rank": row.rank,
            "name": row.person.name,
            "nights": row.nights,
            "wins": row.wins,
            "losses": row.losses,
            "buncos": row.buncos,
            "babies": row.babies,
            "winnings": plain_amount(row.winnings),
        }
        for row in rows
    ]


def attendance_report(months: Iterable[Attendance]) -> list[Report]:
    keys = "nights", "visits", "people", "newcomers"
    return [
        {"month": f"{month.month:%Y-%m}", **dict(zip(keys, month.figures, strict=True))}
        for month in months
    ]


def check_report(checkup: Checkup) -> Report:
    def described(concern: Concern) -> Report:
        return {
            "night": concern.night and concern.night.date.isoformat(),
            "round": None if concern.round is None else concern.round + 1,
            "suspects": list(concern.suspects),
            "message": concern.message,
        }

    return {
        "problems": [*map(described, checkup.problems)],
        "hints": [*map(described, checkup.hints)],
    }


def money_report(
    books: Books, people: People, accounts: Mapping[MoneyAccount, Cents] | None = None
) -> Report:
    figures = {key: plain_amount(n) for key, n in asdict(books).items() if key != "owed"}
    owed = {people[p].name: plain_amount(books.owed[p]) for p in people if p in books.owed}
    held = {account.name: plain_amount(amount) for account, amount in (accounts or {}).items()}
    return figures | {"owed": owed} | ({} if accounts is None else {"accounts": held})


def kitty_report(kitty: Kitty, own_name: str) -> Report:
    return ({"kitty_name": own_name} if own_name else {}) | {
        "kitty_owed": plain_amount(kitty.owed),
        "kitty_to_spend": plain_amount(kitty.to_spend),
    }


def ledger_report(lines: Iterable[LedgerLine]) -> list[Report]:
    return [
        {
            "id": line.entry.id,
            "date": line.entry.date.isoformat(),
            "amount": plain_amount(line.amount),
            "account": line.account,
            "to_account": line.to_account or None,
            "who": line.who or None,
            "category": line.categories[0],
            "what": line.entry.what or line.what,
            "reference": line.entry.reference or None,
            "night": line.night and line.night.isoformat(),
            "void": line.entry.void is not None,
            "voided_on": line.entry.void and line.entry.void.isoformat(),
            "replaced_by": line.entry.replaced_by,
            "confirmed": line.confirmed,
            "method": line.entry.method,
            "payment": line.entry.payment_id,
            "for": line.for_whom or None,
        }
        for line in lines
    ]


def figures_report(figures: NightFigures | PeriodFigures) -> Report:
    def lines(shares: Iterable[Share]) -> list[Report]:
        return [asdict(share) | {"amount": plain_amount(share.amount)} for share in shares]

    report: Report = {
        "income": lines(figures.income),
        "spending": lines(figures.spending),
        "result": plain_amount(figures.result),
    }
    if isinstance(figures, PeriodFigures):
        keys = ("opening", "in", "out", "closing")
        report["accounts"] = [
            {"name": account.name}
            | dict(zip(keys, map(plain_amount, account.amounts), strict=True))
            for account in figures.accounts
        ]
        return report
    report["handed_over"] = [
        {
            "date": entry.date.isoformat(),
            "amount": plain_amount(entry.amount),
            "reference": entry.reference or None,
        }
        for entry in figures.handovers
    ]
    amount_keys = ("still_due", "raised", "unpaid", "to_volunteers", "prizes_waiting")
    return report | {key: plain_amount(getattr(figures, key)) for key in amount_keys}
