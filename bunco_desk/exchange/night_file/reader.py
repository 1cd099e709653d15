"""A night file's text becomes a night that can be imported here."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.errors import Refusal, at
from bunco_desk.domain.basics.people import PersonId, Role
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.bookkeeping import calling_off
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import check_terms
from bunco_desk.domain.model.table import MARKS
from bunco_desk.exchange.night_file import common
from bunco_desk.exchange.night_file.json_text import parse_json
from bunco_desk.exchange.night_file.people import FilePeople
from bunco_desk.exchange.night_file.pot_reader import build_pot
from bunco_desk.exchange.night_file.raffle import with_raffle
from bunco_desk.exchange.night_file.round_reader import RoundBuilder
from bunco_desk.exchange.night_file.tickets import with_tickets
from bunco_desk.services.imports.night_import import IncomingNight

if TYPE_CHECKING:
    from bunco_desk.exchange.night_file.schema import NightPart, PlayerPart


def read_night(text: str, source: str) -> IncomingNight:
    """Read a night, or refuse with the place and the cause. `source` names the file later on."""
    file = _checked_file(parse_json(text))
    finished = not file.cancelled if file.finished is None else file.finished
    if file.cancelled and finished:
        raise Refusal("cancelled: A finished night cannot be cancelled.")
    if finished and not file.players:
        raise Refusal('players: A finished night needs players. Add them, or "finished": false.')

    people = FilePeople()
    players = _numbered_players(file, people)
    rounds = RoundBuilder(people, file.rules, finished)
    night = _night_as_played(file, people, players, rounds)
    night = _with_players(night, players, people)
    night = replace(
        night,
        ledger=(*_income(file, people), *_ledger(file, players, night.pot)),
        entry=file.entry or common.implied_entry(bool(night.rounds), night.players),
    )
    night = with_raffle(with_tickets(night, file, people), file.baskets, people)
    _check_prize_winners(night, people)

    roles = _roles(night, players)
    warnings = rounds.warnings if file.entry else [*rounds.warnings, *_overruled(night, people)]
    if file.cancelled:
        night = calling_off.cancelled(night, (), file.date)
    return IncomingNight(source, night, people.names, roles, finished, tuple(warnings))


def _checked_file(document: object) -> "NightPart":
    from bunco_desk.exchange.night_file.checking import checked
    from bunco_desk.exchange.night_file.schema import Header, NightPart

    if not isinstance(document, dict) or document.get("format") != common.FORMAT:
        raise Refusal(f"format: This is not a night file, whose “format” is “{common.FORMAT}”.")
    header = checked(Header, {key: document.get(key) for key in Header.model_fields})
    if header.version > common.VERSION:
        raise Refusal(
            f"version: This file is version {header.version}, from a newer Bunco Desk. "
            "Update Bunco Desk to read it."
        )
    return checked(NightPart, document)


def _numbered_players(file: "NightPart", people: FilePeople) -> dict[PersonId, "PlayerPart"]:
    """Tell `people` who played, who was absent and who once played, and return the players."""
    players = {}
    for number, part in enumerate(file.players, 1):
        with at(f"players, number {number}"):
            with at("name"):
                person = people.anyone(part.name)
            if person in players:
                raise Refusal(f"{people.names[person]} is listed twice.")
        players[person] = part
    people.players = set(players)
    people.absent = {person for person, part in players.items() if part.absent}
    with at("former_players"):
        people.former = set(map(people.anyone, file.former_players))
    return players


def _night_as_played(
    file: "NightPart",
    people: FilePeople,
    players: dict[PersonId, "PlayerPart"],
    rounds: RoundBuilder,
) -> Night:
    """Build the night with its terms and its rounds. Its players have no details yet."""
    with at("pot"):
        pot = build_pot(file.pot, people) if file.pot else Pot()
    check_terms(file.rules, pot)
    night = Night(
        file.date,
        title=file.title,
        host=people.named_under("host", file.host or None),
        kind=file.kind,
        cause=file.cause,
        co_host=people.named_under("co_host", file.co_host),
        theme=file.theme,
        note=file.note,
        goal=file.goal,
        rules=file.rules,
        pot=pot,
        ghosts=tuple(name or "" for name in file.ghosts),
        players=tuple(Player(person, part.absent) for person, part in players.items()),
        rounds=rounds.build(file.rounds),
        partial=file.partial,
    )
    tables = (table for tables in night.rounds for table in tables)
    has_points = any(table.sides[0].points is not None and not table.rolls for table in tables)
    return replace(night, keeps_points=has_points)


def _with_players(night: Night, parts: dict[PersonId, "PlayerPart"], people: FilePeople) -> Night:
    stays = common.implied_stays(night)
    players = []
    for person, part in parts.items():
        with at(f"player {people.names[person]}"):
            players.append(_player(part, person, stays[person], night, people))
    return replace(night, players=tuple(players))


def _player(
    part: "PlayerPart",
    person: PersonId,
    stay: tuple[int, int | None],
    night: Night,
    people: FilePeople,
) -> Player:
    """Build one player. `stay` is when the player came and left, unless the file says so."""
    if len(part.card) > night.rules.round_count:
        raise Refusal(
            f"card: It has {len(part.card)} marks, and the rules allow "
            f"{night.rules.round_count} rounds."
        )
    arrives, leaves = stay
    player = Player(
        person,
        absent=part.absent,
        ticket=part.ticket,
        stands_in_for=people.named_under("for", part.stands_in_for),
        couple_with=people.named_under("couple_with", part.couple_with),
        pin=None if part.pin is None else part.pin - 1,
        pin_all_night=part.pin_all_night,
        won=part.won,
        arrives=arrives if part.first_round is None else part.first_round - 1,
        leaves=part.last_round if "last_round" in part.model_fields_set else leaves,
        card=part.card,
        wins=part.wins,
        losses=part.losses,
        buncos=part.buncos,
        babies=part.babies,
        points=part.points,
        table=None if part.table is None else part.table - 1,
    )
    if person in (player.stands_in_for, player.couple_with):
        raise Refusal("“for” and “couple_with” must name someone else.")
    if player.absent and any((player.card.strip("-?"), player.wins, player.losses, player.buncos)):
        raise Refusal("This player is marked absent, and has results.")
    if common.implies_no_marks(night, player):
        for mark in MARKS:
            if mark not in part.model_fields_set:
                player = player.with_typed(mark, 0)
    return player


def _income(file: "NightPart", people: FilePeople) -> Iterator[Entry]:
    """Yield the income. What someone owes is a charge, with any payment of it just after."""
    for number, line in enumerate(file.income, 1):
        entry = Entry("income", file.date, line.amount, what=line.what, category=line.category)
        with at(f"income, number {number}"):
            debtor = people.named_under("owed_by", line.owed_by)
            if line.paid is not None and (debtor is None or line.paid > line.amount):
                raise Refusal("paid: It goes with “owed_by”, and cannot be more than the amount.")
        yield replace(entry, kind="billed", person=debtor) if debtor else entry
        if line.paid:
            yield replace(entry, kind="on_account", person=debtor, amount=line.paid)


def _ledger(file: "NightPart", players: dict[PersonId, "PlayerPart"], pot: Pot) -> Iterator[Entry]:
    for line in file.expenses:
        yield Entry("expense", file.date, line.amount, what=line.what, category=line.category)
    for person, part in players.items():
        charge = pot.pay_in if part.pay_in is None else part.pay_in
        paid = charge if part.paid is None else part.paid
        yield Entry("pay_in", file.date, charge, person)
        if paid:
            yield Entry("payment", file.date, paid, person)


def _roles(night: Night, players: dict[PersonId, "PlayerPart"]) -> dict[PersonId, Role]:
    """Return each one's status, should they be new. Whoever only bought something is a guest."""
    roles = {person: part.role for person, part in players.items()}
    for ticket in night.event.tickets:
        if ticket.buyer:
            roles.setdefault(ticket.buyer, "guest")
    for entry in night.ledger:
        if entry.person:
            roles.setdefault(entry.person, "guest")
    return roles


def _overruled(night: Night, people: FilePeople) -> Iterator[str]:
    """Yield a warning for each player whose results are given in two ways."""
    for player in night.players:
        has_totals = (player.wins, player.losses) != (None, None)
        ways = [way for way in (night.rounds, player.card, has_totals) if way]
        if len(ways) > 1:
            used = "totals" if has_totals else "card"
            unused = "the rounds" if night.rounds else "the card"
            yield f"{people.names[player.person]}'s {used} will count instead of {unused}."


def _check_prize_winners(night: Night, people: FilePeople) -> None:
    for outcome in outcomes(night):
        strangers = [people.names[p] for p in outcome.prize.winners if p not in outcome.in_line]
        if strangers:
            in_line = listed((people.names[p] for p in outcome.in_line), most=8) or "nobody"
            raise Refusal(
                f"pot: prize “{outcome.prize.name}”: winners: {listed(strangers)} "
                f"{'is' if len(strangers) == 1 else 'are'} not in line for it. In line: {in_line}."
            )
