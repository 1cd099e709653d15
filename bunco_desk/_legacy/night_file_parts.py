"""These released readers take one part of a night file as parsed JSON. Each adapts the schema."""

from collections.abc import Callable
from datetime import date

from bunco_desk._legacy.json_fields import Fields, items, text
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import Round
from bunco_desk.exchange.night_file.checking import checked
from bunco_desk.exchange.night_file.people import FilePeople
from bunco_desk.exchange.night_file.pot_reader import build_pot
from bunco_desk.exchange.night_file.round_reader import RoundBuilder
from bunco_desk.exchange.night_file.schema import NightPart, PotPart, TicketKeys
from bunco_desk.exchange.night_file.tickets import with_tickets


class Cast(FilePeople):
    """A cast numbers the people in a file, and takes names that are not yet known to be text."""

    def anyone(self, value: object) -> PersonId:
        return super().anyone(text(value))

    def player(self, value: object) -> PersonId:
        return super().player(text(value))

    def payee(self, value: object) -> PersonId:
        return super().payee(text(value))

    def distinct_players(self, value: object) -> tuple[PersonId, ...]:
        return self.distinct_payees(items(value))


class RoundReader(RoundBuilder):
    """A round reader checks the `rounds` of a file, and builds them."""

    def __init__(self, cast: Cast, rules: Rules, finished: bool) -> None:
        super().__init__(cast, rules, finished)

    def read(self, rounds: list[object]) -> tuple[Round, ...]:
        required = {"format": "", "version": 1, "date": "2000-01-01", "players": []}
        return self.build(checked(NightPart, {**required, "rounds": rounds}).rounds)


def read_pot(value: object, cast: Cast) -> Pot:
    return build_pot(checked(PotPart, value), cast)


def ticket_key(value: object) -> str:
    return clean_text(text(value))[:200]


def with_tickets_read(
    night: Night, fields: Fields, cast: Cast, day: Callable[[object], date]
) -> Night:
    """Give the night the tickets in `fields`. `day` reads each ticket's date."""
    keys = {key: fields.values.get(key) for key in TicketKeys.model_fields}
    if isinstance(keys["tickets"], list):
        keys["tickets"] = [_with_date_read(ticket, day) for ticket in keys["tickets"]]
    return with_tickets(night, checked(TicketKeys, keys), cast)


def _with_date_read(ticket: object, day: Callable[[object], date]) -> object:
    if isinstance(ticket, dict) and ticket.get("date") is not None:
        return {**ticket, "date": day(ticket["date"]).isoformat()}
    return ticket
