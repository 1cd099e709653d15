"""This module shows one person's details, figures and nights."""

from functools import cached_property, partial
from textwrap import shorten

from PySide6.QtWidgets import QBoxLayout, QWidget

from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import ROLES, Person, birthday_words
from bunco_desk.domain.basics.words import count, listed, table_name
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from bunco_desk.services.season import planning, seasons
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.cells import Cells, Column, figure, words
from bunco_desk.ui.kit.charts import NightsChart
from bunco_desk.ui.kit.controls import Button, Handler, Line, MenuItem, label, menu_button
from bunco_desk.ui.kit.layout import STRETCH, card, column, row, sized
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.members.forms import archive, merge_form, person_form
from bunco_desk.ui.money.explanation import copy_statement, explain_balance
from bunco_desk.ui.places import NIGHT, NightPlace

RECENT = 12  # nights
_COLUMNS = (
    words("Night", 126, 0),
    Column("Wins", 60),
    Column("Losses", 74, spared=1),
    Column("Buncos", 78),
    Column("Won", 84),
    words("Prizes", 110, spared=2),
)


def stat(name: str, value: str) -> QWidget:
    """Return a card with one figure and its name, to stand in a row of such cards."""
    return card(
        column(
            label(value, "figure"), label(name, "quiet", wrap=True), STRETCH, gap=0, margin=(12, 8)
        )
    )


class Profile(QWidget):
    """A profile shows one person's details, totals, chart of wins and list of nights."""

    def __init__(
        self,
        page: QWidget,
        desk: Desk,
        person: Person,
        most: int | None = None,
        show_all: Handler | None = None,
    ) -> None:
        """Build the profile. With `most`, it covers only that many of the latest nights."""
        super().__init__()
        self._page, self._desk, self._person = page, desk, person
        played = seasons.nights_played(desk.club, person.id)
        self._is_cut = most is not None and len(played) > most
        self._nights = {
            night_id: seasons.appearance(nights.night_of(desk.club, night_id), person.id)
            for night_id in played[:most]
        }
        show_all_row = None
        if self._is_cut:
            show_all_row = row(Button(f"Show all {len(played)} nights", show_all, "link"), STRETCH)
        edit = Button(
            "Edit",
            lambda: person_form(page, desk, person, partial(desk.go, "Members")),
            icon_name="pencil",
        )
        top = row(
            (Line(person.name, "heading"), 1),
            edit,
            menu_button("More for this person", self._menu, "square"),
        )
        self.setLayout(
            column(
                top,
                label(self._details(), "quiet", wrap=True),
                self._figures(),
                self._of_fundraisers(),
                self._chart(),
                (self._history(), 1),
                show_all_row,
                gap=8,
            )
        )

    def _details(self) -> str:
        """Return a line each for the person's facts, next night as host and notes, if any."""
        desk, person = self._desk, self._person
        role = ROLES[person.role]
        facts = (
            f"{role}, archived" if person.archived else role,
            f"Formerly {person.former_surnames}" if person.former_surnames else "",
            person.email,
            person.phone,
            f"Couple with {desk.name(person.couple_with)}" if person.couple_with else "",
            ", ".join(person.address.splitlines()),
            f"Birthday {birthday_words(person.birthday)}" if person.birthday else "",
            f"Pays as {person.pays_as}" if person.pays_as else "",
            "" if person.stays_at is None else f"Always at {table_name(person.stays_at)}",
        )
        hosting = planning.hosting_ahead(desk.club, person.id)
        lines = (
            " · ".join(filter(None, facts)),
            f"Hosts next on {local.long_date(hosting[0].date)}" if hosting else "",
            shorten(person.notes, 200, placeholder="…"),
        )
        return "\n".join(filter(None, lines))

    def _figures(self) -> QBoxLayout:
        figures = (self._wins(), self._best_night(), self._winnings(), self._balance())
        return row(*((widget, 1) for widget in figures if widget), gap=8)

    def _wins(self) -> QWidget:
        wins = sum(played.tally.wins or 0 for played in self._nights.values())
        span = count(len(self._nights), "night")
        return stat(f"Wins in the last {span}" if self._is_cut else f"Wins in {span}", str(wins))

    def _best_night(self) -> QWidget | None:
        if not self._nights:
            return None
        best = max(
            self._nights.values(),
            key=lambda played: (played.tally.wins or 0, played.tally.buncos or 0),
        )
        day = local.short_date(best.night.date)
        return stat(f"Best, {day}", count(best.tally.wins or 0, "win"))

    @cached_property
    def _paid_in(self) -> dict[int | None, Cents]:
        """Return what is paid of each pay-in that the figures cover, by its night."""
        return {
            charge.entry.night: charge.paid
            for charge in books.settlement_of(self._desk.club, self._person.id).charges
            if charge.entry.kind == "pay_in"
            and (not self._is_cut or charge.entry.night in self._nights)
        }

    def _winnings(self) -> QWidget:
        money = self._desk.money
        won = sum(played.winnings for played in self._nights.values())
        return stat(f"Won; {money(sum(self._paid_in.values()))} paid in", money(won))

    def _of_fundraisers(self) -> QWidget | None:
        """Say how much of the figures' money is from fundraisers, if any is."""
        events = [night.id for night in nights.fundraisers(self._desk.club)]
        amounts = {
            "won": sum(self._nights[night].winnings for night in events if night in self._nights),
            "paid in": sum(self._paid_in.get(night, 0) for night in events),
        }
        parts = listed(f"{self._desk.money(n)} {how}" for how, n in amounts.items() if n)
        return (
            label(f"That includes {parts} at fundraisers.", "quiet", wrap=True) if parts else None
        )

    def _balance(self) -> QWidget:
        owes = books.balance_of(self._desk.club, self._person.id)
        if owes > 0:
            name = "Owes"
        elif owes < 0:
            name = "Is owed"
        else:
            name = "All square"
        return stat(name, self._desk.money(abs(owes)))

    def _chart(self) -> QWidget | None:
        bars = [
            (played.night.date, played.tally.wins, bool(played.prizes))
            for played in reversed(self._nights.values())
            if played.tally.wins is not None
        ]
        return NightsChart(bars) if len(bars) > 1 else None

    def _history(self) -> QWidget:
        if not self._nights:
            return empty_state(
                "dices", "No nights yet", "Results will show here after the first one."
            )
        rows = Rows("Nights played", height=36)
        sized(rows, least=(0, 150))
        rows.fill(_COLUMNS, list(self._nights), self._cells)
        rows.opened.connect(lambda night: self._desk.go(NIGHT, NightPlace(night)))
        return rows

    def _cells(self, night_id: int) -> Cells:
        played = self._nights[night_id]
        return (
            local.short_date(played.night.date),
            *map(figure, (played.tally.wins, played.tally.losses, played.tally.buncos)),
            self._desk.money(played.winnings) if played.winnings else "",
            ", ".join(name for name, _ in played.prizes),
        )

    def _menu(self) -> list[MenuItem]:
        desk, person = self._desk, self._person
        archiving: MenuItem
        if person.archived:
            archiving = ("Bring back", partial(desk.do, members.set_archived, person.id, False))
        else:
            archiving = ("Archive: left the club", partial(archive, self._page, desk, person))
        can_delete = members.can_delete(desk.club, person.id)
        return [
            ("Money, line by line…", partial(explain_balance, self._page, desk, person.id)),
            (
                "Merge with another record…",
                partial(merge_form, self._page, desk, person, partial(desk.go, "Members")),
            ),
            ("Copy a statement", partial(copy_statement, desk, person.id)),
            archiving,
            ("Delete", partial(desk.do, members.delete_person, person.id) if can_delete else None),
        ]
