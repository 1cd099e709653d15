"""Stationery is the little that all sheets share, whatever they say."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial

from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.words import day_name
from bunco_desk.domain.model.night import Night
from bunco_desk.printing.themes import Theme, theme_of
from bunco_desk.services.club.clubs import Club, club_details
from bunco_desk.storage.club_file import ClubFile


@dataclass(frozen=True, slots=True)
class Stationery:
    """Stationery gives a sheet its letterhead, its look and its way of writing money and dates."""

    club: str
    theme: Theme
    money: Callable[..., str]  # takes cents, and `always_cents`
    spell: Callable[[date], str] = day_name
    paper: str = "letter"
    saves_ink: bool = False
    day: date | None = None  # this and `title` are the night's, for the letterhead
    title: str = ""

    @property
    def occasion(self) -> str:
        """Return a line such as `Thursday Bunco · 10 Sep 2026 · Holiday party`."""
        when = self.spell(self.day) if self.day else ""
        return " · ".join(filter(None, (self.club, when, self.title)))

    @property
    def prepared(self) -> str:
        return f"prepared on {self.spell(date.today())}"

    def exact(self, amount: Cents) -> str:
        """Write an amount to the cent, as a sheet for an auditor does."""
        return self.money(amount, always_cents=True)


def stationery_for(details: Club, night: Night | None = None) -> Stationery:
    """Return the club's stationery, in the night's theme, on US Letter."""
    return Stationery(
        club=details.name,
        theme=theme_of(night),
        money=partial(format_amount, sign=details.currency),
        day=night.date if night else None,
        title=night.title if night else "",
    )


def read_stationery(club: ClubFile, night: Night | None = None) -> Stationery:
    return stationery_for(club_details(club), night)
