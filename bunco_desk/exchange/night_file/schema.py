"""These pydantic models describe the night file: each key, its type, its limits and its default.

pydantic is slow to import, so only `read_night` imports this module, when it is first called.
"""

import difflib
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from bunco_desk.domain.basics.people import Role
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.fundraiser.raffle import MOST_BASKETS
from bunco_desk.domain.fundraiser.tickets import MOST_SEATS
from bunco_desk.domain.model.event import Claim, Status
from bunco_desk.domain.model.house_rules import MAX_ROUNDS
from bunco_desk.domain.model.night import MAX_COUNT, MAX_PLAYERS, EntryMode, NightKind
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import MAX_PRIZES
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import MAX_POINTS
from bunco_desk.exchange.night_file.json_text import shown
from bunco_desk.exchange.night_file.value_types import (
    Amount,
    Basis,
    Card,
    Count,
    Day,
    HouseRules,
    Items,
    Label,
    Names,
    Note,
    PrizeName,
    Rolls,
    SetAside,
    Share,
    TicketKey,
    Won,
    at_most,
    whole,
)

_STANDARD_POT = Pot()
_MOST_GHOSTS = 3
_TableNumber = Annotated[int, whole(1, MAX_PLAYERS)]


class _Part(BaseModel):
    """Every object in the file has only known keys, and a `null` is the same as a key left out."""

    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)
    # For these keys alone, `null` says something. `is_null` tells it from a key left out.
    meaningful_nulls: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _known_keys_without_nulls(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given:
            if key not in known:
                close = difflib.get_close_matches(key[:40], known, n=1)
                hint = (
                    f"Did you mean “{close[0]}”?" if close else f"It can be {listed(known, 'or')}."
                )
                raise ValueError(f"{shown(key)} is an unknown key. {hint}")
        return {
            key: value
            for key, value in given.items()
            if value is not None or key in cls.meaningful_nulls
        }

    def has(self, key: str) -> bool:
        """Say whether the file gives the key a value."""
        return key in self.model_fields_set and getattr(self, key) is not None

    def is_null(self, key: str) -> bool:
        return key in self.model_fields_set and getattr(self, key) is None


class Header(_Part):
    """The header is checked first, so that a later version is not refused for its new keys."""

    format: str
    version: Annotated[int, whole(1, 1_000_000)]


class PrizePart(_Part):
    """A prize has its terms, and whatever was decided about it on the night."""

    name: PrizeName
    basis: Basis
    share: Share | None = None
    amount: Amount | None = None
    gift: Label | None = None
    winners: Names = []
    paid_to: Annotated[dict[str, Amount], at_most(MAX_COUNT)] | None = None
    handed_over: bool = True
    not_handed_to: Names = []


class PotPart(_Part):
    """The pot says what is paid in, and how it is shared among the prizes."""

    pay_in: Amount = _STANDARD_POT.pay_in
    set_aside: SetAside = (0, None)
    unit: Amount = _STANDARD_POT.unit
    ties: Literal["split", "roll_off"] = _STANDARD_POT.ties
    unwon: Literal["keep", "carry"] = _STANDARD_POT.unwon
    one_prize_each: bool = _STANDARD_POT.one_prize_each
    prizes: Annotated[Items[PrizePart], at_most(MAX_PRIZES)] | None = None
    split_unit: Amount = _STANDARD_POT.split_unit


class MoneyLine(_Part):
    """A money line is one item of the night's income or expenses."""

    what: Label = ""
    amount: Amount
    category: Label = ""


class IncomeLine(MoneyLine):
    """Income that is `owed_by` someone is a lot or wares on a bill, of which so much is `paid`."""

    owed_by: str | None = None
    paid: Amount | None = None


class PlayerPart(_Part):
    """A player has a name, and may have a payment, a place and results. Rounds count from 1."""

    meaningful_nulls = ("buncos", "babies", "last_round")

    name: str
    role: Role = "member"
    stands_in_for: str | None = Field(default=None, alias="for")
    couple_with: str | None = None
    pay_in: Amount | None = None
    paid: Amount | None = None
    absent: bool = False
    ticket: TicketKey = ""
    card: Card = ""
    wins: Count | None = None
    losses: Count | None = None
    buncos: Count | None = None
    babies: Count | None = None
    points: Count | None = None
    pin: _TableNumber | None = None
    pin_all_night: bool = False
    first_round: Annotated[int, whole(1, MAX_ROUNDS + 1)] | None = None
    last_round: Annotated[int, whole(0, MAX_ROUNDS)] | None = None
    table: _TableNumber | None = None
    won: Won = ()


class TablePart(_Part):
    """A table has its seats in one round, and either its result or the rolls that give it."""

    meaningful_nulls = ("winners",)

    seats: Annotated[Items[str | None], at_most(MAX_COUNT)]
    winners: Names | None = None
    buncos: Names = []
    babies: Names = []
    points: Annotated[Items[Annotated[int, whole(0, MAX_POINTS)]], at_most(MAX_COUNT)] | None = None
    rolls: Rolls | None = None
    roll_off: Rolls = ()
    rolling: bool = False


class TicketTypePart(_Part):
    """A ticket type is one line of a fundraiser's price list."""

    name: Label
    price: Amount
    seats: Annotated[int, whole(1, MOST_SEATS)] = 1
    at_door: bool = False


class TicketPart(_Part):
    """A ticket is the record of one seat that was sold."""

    holder: str
    buyer: str | None = None
    price: Amount = 0
    type: Label = ""
    status: Status = "valid"
    key: TicketKey = ""
    date: Day | None = None
    order: Label = ""
    number: Label = ""
    fee: Amount = 0
    sits_with: str | None = None


class DrawPart(_Part):
    """A draw is one name or number that came up for a basket."""

    person: str = ""
    name: Label = ""  # of someone who is not on the club's list
    ticket: Label = ""
    claim: Claim = "waiting"


class BasketPart(_Part):
    """A basket, or a door prize, lists its draws in the order that they came up."""

    title: str
    number: Annotated[int, whole(1, MAX_COUNT)] | None = None
    about: str = ""
    donor: Label = ""
    value: Amount = 0
    open_to_winners: bool = False
    draws: Annotated[Items[DrawPart], at_most(MAX_PLAYERS)] = []


RoundPart = Annotated[Items[TablePart], at_most(MAX_PLAYERS // 2)]


class TicketKeys(_Part):
    """These are the keys of a night that only a fundraiser uses."""

    ticket_types: Annotated[Items[TicketTypePart], at_most(MAX_COUNT)] = []
    tickets: Annotated[Items[TicketPart], at_most(MAX_COUNT)] | None = None
    baskets: Annotated[Items[BasketPart], at_most(MOST_BASKETS)] = []


class NightPart(TicketKeys, Header):
    """This is the whole file."""

    date: Day
    title: Label = ""
    host: str = ""
    kind: NightKind = "club"
    cause: Label = ""
    finished: bool | None = None
    rules: HouseRules = Rules()
    pot: PotPart | None = None
    income: Annotated[Items[IncomeLine], at_most(MAX_COUNT)] = []
    expenses: Annotated[Items[MoneyLine], at_most(MAX_COUNT)] = []
    ghosts: Annotated[Items[Label | None], at_most(_MOST_GHOSTS)] = []
    players: Annotated[Items[PlayerPart], at_most(MAX_PLAYERS)]
    rounds: Annotated[Items[RoundPart], at_most(MAX_COUNT)] = []
    entry: EntryMode | None = None
    partial: bool = False
    goal: Amount = 0
    co_host: str | None = None
    theme: Label = ""
    former_players: Names = []
    cancelled: bool = False
    note: Note = ""
