"""The books say what the club holds and whose it is. They are derived from the ledger."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.basics.words import capitalised
from bunco_desk.domain.model.ledger import KINDS, Day, Entry


@dataclass(frozen=True, slots=True)
class NightHeading:
    """A heading is what is known of a night without reading its players and rounds."""

    id: int
    date: date
    title: str
    kind: str
    finished: bool
    host: PersonId | None = None
    in_standings: bool = False
    co_host: PersonId | None = None
    cancelled: bool = False
    starts: str = ""
    place: str = ""
    locked: Day | None = None
    reopened: bool = False
    note: str = ""

    @property
    def is_open(self) -> bool:
        """Return whether the night is still to be played or finished."""
        return not (self.finished or self.cancelled)


def open_nights(nights: Mapping[int, NightHeading]) -> set[int | None]:
    return {night.id for night in nights.values() if night.is_open}


@dataclass(frozen=True, slots=True)
class Carry:
    """A carry is an unwon prize's money, waiting for a later prize of the same name."""

    night: int  # the one that left it
    prize: str
    amount: Cents
    now_called: str = field(default="", compare=False)  # if its night has since renamed the prize


@dataclass(frozen=True, slots=True)
class Books:
    """The books always balance: what is held and owed equals the other five figures.

    `held + owed = kitty + carried + due_to_causes + unfinished + prizes_due`. Someone who has paid
    ahead, or is to be repaid, owes an amount below zero.
    """

    held: Cents
    owed: Mapping[PersonId, Cents]  # without those who are square
    kitty: Cents
    carried: Cents
    due_to_causes: Cents
    unfinished: Cents
    prizes_due: Cents

    @property
    def claims(self) -> dict[str, Cents]:
        """Say in words whose the money held is. The amounts add up to `held`."""
        return self.claims_naming("the kitty")

    def claims_naming(self, kitty: str) -> dict[str, Cents]:
        """Return the `claims`, with the club's own name for its kitty."""
        return {
            capitalised(kitty): self.kitty,
            "Carried to later prizes": self.carried,
            "Due to causes": self.due_to_causes,
            "In nights not finished": self.unfinished,
            "Prizes not handed over": self.prizes_due,
            "Paid ahead, or to be repaid": -sum(n for n in self.owed.values() if n < 0),
            "Less what is owed to the club": -sum(n for n in self.owed.values() if n > 0),
        }

    @property
    def imbalance(self) -> Cents:
        return self.held - sum(self.claims.values())


def carries(entries: Iterable[Entry]) -> list[Carry]:
    """Return what is left of each carry. Below zero, a later night paid what was taken back."""
    left: Counter[tuple[int, str]] = Counter()
    names = {}
    for entry in entries:
        kind = KINDS[entry.kind]
        if "carried" in (kind.debit, kind.credit):
            is_left_behind = kind.credit == "carried"
            from_night = entry.night if is_left_behind else entry.from_night
            key = (from_night or 0, name_key(entry.what))
            left[key] += entry.amount if is_left_behind else -entry.amount
            names[key] = entry.what
    return [Carry(key[0], names[key], amount) for key, amount in left.items() if amount]


def books(entries: Iterable[Entry], nights: Mapping[int, NightHeading]) -> Books:
    """Add the entries up into the club's books.

    An open night holds its own takings. Otherwise a fundraiser's are due to its cause, and all
    others are the kitty's. Whoever was handed more than a night awarded them owes the difference.
    The kitty bears a carry that was taken back after a later night had paid it.
    """
    entries = list(entries)
    credit: Counter[str] = Counter()
    owed: Counter[PersonId] = Counter()
    prizes: Counter[tuple[int | None, PersonId]] = Counter()
    for entry in entries:
        kind = KINDS[entry.kind]
        night = nights.get(entry.night or 0)
        for account, amount in ((kind.debit, -entry.amount), (kind.credit, entry.amount)):
            if account == "owed":
                owed[entry.person or 0] -= amount
            elif account in ("takings", "prizes") and night and night.is_open:
                credit["unfinished"] += amount
            elif account == "prizes":
                prizes[entry.night, entry.person or 0] += amount
            elif account == "takings":
                credit["causes" if night and night.kind == "fundraiser" else "kitty"] += amount
            else:
                credit[account] += amount
    for (_, person), amount in prizes.items():
        if amount < 0:  # the player was handed more than she turned out to have won
            owed[person] -= amount
    taken_back = sum(carry.amount for carry in carries(entries) if carry.amount < 0)
    return Books(
        held=-credit["held"],
        owed={person: amount for person, amount in owed.items() if amount},
        kitty=credit["kitty"] + taken_back,
        carried=credit["carried"] - taken_back,
        due_to_causes=credit["causes"],
        unfinished=credit["unfinished"],
        prizes_due=sum(amount for amount in prizes.values() if amount > 0),
    )


def cash_of(entries: Iterable[Entry]) -> Cents:
    """Return what these entries add to the money held."""
    return sum(KINDS[entry.kind].way * entry.amount for entry in entries)
