"""A night is one frozen value: its rules, who came, the rounds played and its money."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Literal, TypeAlias

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import clean_lines, clean_text
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.model.event import Event
from bunco_desk.domain.model.ledger import EXPENSES, Day, Entry, by_person, total
from bunco_desk.domain.model.pot import Pot, Prize
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.model.table import Round, Seat

MAX_PLAYERS = 1000
MAX_COUNT = 10_000
MAX_NOTE = 300  # characters, which is what an invitation has room for
FIRST_DATE, LAST_DATE = date(1900, 1, 1), date(2999, 12, 31)

NightKind: TypeAlias = Literal["club", "fundraiser"]
EntryMode: TypeAlias = Literal["tables", "cards", "totals"]
Figure: TypeAlias = Literal["wins", "losses", "buncos", "babies", "points"]
FIGURES: tuple[Figure, ...] = ("wins", "losses", "buncos", "babies", "points")
# These were won before the club's books began, and touch no account. Each has a name and an amount.
PastPrizes: TypeAlias = tuple[tuple[str, Cents], ...]
UNNAMED_PRIZE = "Prizes"

# The marks on a card. A blank has not been entered; a missed round was not played.
WIN, LOSS, MISSED, BLANK = "W", "L", "-", "?"


@dataclass(frozen=True, slots=True)
class Player:
    """A player is a person on one night.

    A mark on the player's card stands in place of the table's, and a typed total in place of both.
    """

    person: PersonId
    absent: bool = False  # on the list, and not checked in
    ticket: str = ""  # which ticket of a list the player holds, so that no import adds it twice
    stands_in_for: PersonId | None = None
    couple_with: PersonId | None = None
    pin: int | None = None  # a table's index
    pin_all_night: bool = False
    arrives: int = 0  # the index of the player's first round
    leaves: int | None = None  # the index of the first round without the player
    card: str = ""
    wins: int | None = None
    losses: int | None = None
    buncos: int | None = None
    babies: int | None = None
    points: int | None = None
    prize_method: str = "cash"  # how the prize envelope is paid
    keep_back: bool = False  # what the player owes is kept out of the envelope
    table: int | None = None  # given out ahead of round 1
    won: PastPrizes = ()

    def plays(self, round_index: int) -> bool:
        gone = self.leaves is not None and round_index >= self.leaves
        return not self.absent and round_index >= self.arrives and not gone

    def typed(self, figure: Figure) -> int | None:
        """Return the total that was typed for this figure, if one was."""
        value: int | None = getattr(self, figure)
        return value

    def with_typed(self, figure: Figure, value: int | None) -> "Player":
        if value is not None and not 0 <= value <= MAX_COUNT:
            raise Refusal(f"A total must be from 0 to {MAX_COUNT:,}.")
        change: dict[str, Any] = {figure: value}
        return replace(self, **change)


@dataclass(frozen=True, slots=True)
class Reply:
    """A reply says ahead of the night whether a member is coming, and if not who stands in."""

    person: PersonId
    coming: bool
    sub: PersonId | None = None


@dataclass(frozen=True, slots=True)
class Night:
    """A night holds the facts of one evening. Tallies, prizes and balances are derived from it."""

    date: date
    id: int = 0
    title: str = ""
    host: PersonId | None = None
    co_host: PersonId | None = None
    theme: str = ""  # empty for the one that the date suggests
    kind: NightKind = "club"
    cause: str = ""
    goal: Cents = 0
    in_standings: bool = False  # a club night counts whatever this says
    finished: bool = False
    entry: EntryMode = "tables"
    partial: bool = False  # from a spreadsheet, which may not have everyone: sums are not checked
    keeps_points: bool = False
    rules: Rules = Rules()
    pot: Pot = Pot()
    ghosts: tuple[str, ...] = ()
    players: tuple[Player, ...] = ()
    replies: tuple[Reply, ...] = ()
    rounds: tuple[Round, ...] = ()
    ledger: tuple[Entry, ...] = ()
    accepted_rounds: frozenset[int] = frozenset()  # known to stray from the rotation
    cancelled: bool = False
    reopened: bool = False  # it was finished before, and keeps the carries that it took
    event: Event = Event()
    starts: str = ""  # like 19:00; empty for the club's usual time
    place: str = ""  # empty for its host's address
    locked: Day | None = None  # when the secretary locked it; a later change asks first
    note: str = ""  # for those who are invited, like "Gail brings dessert."

    @property
    def is_open(self) -> bool:
        return not (self.finished or self.cancelled)

    @property
    def state(self) -> str:
        if self.finished:
            return "finished"
        return "cancelled" if self.cancelled else "not finished"

    @property
    def name(self) -> str:
        return f"{day_name(self.date)} ({self.title})" if self.title else day_name(self.date)

    @property
    def here(self) -> list[Player]:
        return [player for player in self.players if not player.absent]

    @property
    def coming(self) -> list[Player]:
        """Return those here or still to come. A refunded or void ticket brings nobody."""
        withdrawn = self.event.withdrawn
        return [p for p in self.players if not (p.absent and p.person in withdrawn)]

    @property
    def next_item(self) -> int:
        """Return a key for a new gift, lot, basket or ware, which no entry can be pointing at."""
        event = self.event
        keys = [gift.key for gift in event.gifts]
        keys += (lot.key for lot in event.lots)
        keys += (basket.key for basket in event.baskets)
        keys += (ware.key for ware in event.wares)
        return max([0, *keys, *(entry.item or 0 for entry in self.ledger)]) + 1

    @property
    def pay_ins(self) -> dict[PersonId, Cents]:
        """Return what each player is charged for the night, paid or not."""
        return by_person(self.ledger, "pay_in")

    @property
    def payments(self) -> dict[PersonId, Cents]:
        """Return what each person paid toward this night's pay-in, less refunds and bounces.

        Credit from elsewhere is not in it.
        """
        paid = by_person(self.ledger, "payment")
        payment_ids = None  # gathered only if needed, since this is asked at every click
        for entry in self.ledger:
            if entry.kind in ("refund", "bounced") and entry.person is not None:
                payment_ids = payment_ids or {e.id for e in self.ledger if e.kind == "payment"}
                if entry.kind == "refund" or entry.reverses in payment_ids:
                    paid[entry.person] = max(0, paid.get(entry.person, 0) - entry.amount)
        return paid

    @property
    def winnings(self) -> dict[PersonId, Cents]:
        """Return each winner's prizes: those in the books, or else those that history brought."""
        awards = by_person(self.ledger, "award")
        return awards or {p.person: sum(n for _, n in p.won) for p in self.players if p.won}

    @property
    def awards_its_own_prizes(self) -> bool:
        """Say whether it has a prize list or awards, which stand in place of any past prizes."""
        return bool(self.pot.prizes) or any(entry.kind == "award" for entry in self.ledger)

    @property
    def expenses(self) -> Cents:
        return total(self.ledger, *EXPENSES)

    @property
    def pot_size(self) -> Cents:
        return self.pot.size(list(self.pay_ins.values()))

    @property
    def rounds_begun(self) -> int:
        """Count the rounds up to the last one with any result. Later ones are only a plan."""
        for index in reversed(range(len(self.rounds))):
            if any(table.has_results for table in self.rounds[index]):
                return index + 1
        return 0

    def playing(self, round_index: int) -> list[PersonId]:
        return [player.person for player in self.players if player.plays(round_index)]

    def find_player(self, person: PersonId) -> Player | None:
        return next((player for player in self.players if player.person == person), None)

    def player(self, person: PersonId) -> Player:
        player = self.find_player(person)
        if player is None:
            raise Refusal("That player is not checked in for this night.")
        return player

    def ghost_name(self, ghost: Seat) -> str:
        return (self.ghosts[-ghost - 1] if -ghost <= len(self.ghosts) else "") or "Ghost"

    def with_player(self, player: Player) -> "Night":
        """Add the player, or replace the night's earlier record of that person."""
        if self.find_player(player.person) is None:
            if len(self.players) >= MAX_PLAYERS:
                raise Refusal(f"A night can have at most {MAX_PLAYERS:,} players.")
            return replace(self, players=(*self.players, player))
        players = (player if p.person == player.person else p for p in self.players)
        return replace(self, players=tuple(players))

    def with_prizes(self, prizes: Iterable[Prize]) -> "Night":
        return replace(self, pot=replace(self.pot, prizes=tuple(prizes)))

    def with_prize(self, index: int, prize: Prize) -> "Night":
        return self.with_prizes(prize if n == index else p for n, p in enumerate(self.pot.prizes))

    def with_event(self, **parts: Any) -> "Night":
        return replace(self, event=replace(self.event, **parts))

    def with_entries(self, *entries: Entry) -> "Night":
        return replace(self, ledger=(*self.ledger, *entries))

    def without_entries(self, matches: Callable[[Entry], bool]) -> "Night":
        return replace(self, ledger=tuple(entry for entry in self.ledger if not matches(entry)))


def checked_note(text: str) -> str:
    """Return a night's note as one clean line, or refuse one that is too long."""
    return clean_lines(clean_text(text), "A note", MAX_NOTE)


def checked_date(day: date) -> date:
    """Return the date, or refuse it if its year is not from 1900 to 2999."""
    if not FIRST_DATE <= day <= LAST_DATE:
        raise Refusal(f"A year must be from {FIRST_DATE.year} to {LAST_DATE.year}.")
    return day


def added_up(prizes: Iterable[tuple[str, Cents]]) -> PastPrizes:
    """Return past prizes with each name once, in the order of the names, and none of no amount."""
    amounts: dict[str, Cents] = {}
    for name, amount in prizes:
        amounts[name] = amounts.get(name, 0) + amount
    return tuple(sorted((name, amount) for name, amount in amounts.items() if amount))
