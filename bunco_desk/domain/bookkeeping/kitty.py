"""The kitty is the club's own money. It may have a name, and some of it may still be owed."""

from collections.abc import Mapping
from dataclasses import dataclass

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import PersonId
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.bookkeeping.settling import Settlement

_WORDS_FOR_MONEY = ("kitty", "fund", "funds", "jar", "pot", "money", "savings", "account")


def kitty_words(own_name: str) -> str:
    """Fit the club's name for its kitty into a sentence, as in `the Christmas party kitty`."""
    words = own_name.split()
    if words and words[0].casefold() in ("the", "our"):
        del words[0]
    if not words or words[-1].casefold() not in _WORDS_FOR_MONEY:
        words.append("kitty")
    return " ".join(["the", *words])


@dataclass(frozen=True, slots=True)
class Kitty:
    """The kitty's `total` counts what people still owe it, which is not there to spend."""

    total: Cents
    owed_by: Mapping[PersonId, Cents]

    @property
    def owed(self) -> Cents:
        return sum(self.owed_by.values())

    @property
    def to_spend(self) -> Cents:
        return max(0, self.total - self.owed)

    def equal_share(self, people: int) -> Cents:
        """Return what each of so many people could be handed, in whole units if that is any."""
        share = self.to_spend // max(1, people)
        return share - share % 100 or share


def owed_to_kitty(owed: Cents, settlement: Settlement, nights: Mapping[int, NightHeading]) -> Cents:
    """Return the part of a person's debt that the kitty counts.

    What is unpaid for an open night or a fundraiser is that night's or its cause's.
    """
    for charge in settlement.unpaid:
        night = nights.get(charge.entry.night or 0)
        is_takings = charge.entry.kind != "dues"
        if night and is_takings and (night.is_open or night.kind == "fundraiser"):
            owed -= charge.left
    return max(0, owed)
