"""One person's page: her details, her figures and her nights."""

from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QBoxLayout, QWidget

from bunco_desk.domain.basics.people import ROLES, Person, birthday_words
from bunco_desk.domain.basics.words import count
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
    """A figure on a card, for a row of them."""
    return card(
        column(
            label(value, "figure"), label(name, "quiet", wrap=True), STRETCH, gap=0, margin=(12, 8)
        )
    )


class Profile(QWidget):
    def __init__(
        self,
        page: QWidget,
        desk: Desk,
        person: Person,
        most: int | None = None,
        show_all: Handler | None = None,
    ) -> None:
        """With `most`, it has only so many of her latest nights."""
        super().__init__()
        played = seasons.nights_played(desk.club, person.id)
        self._is_cut = most is not None and len(played) > most
        every = Button(f"Show all {len(played)} nights", show_all, "link") if self._is_cut else None
        self._page, self._desk, self._person = page, desk, person
        self._nights = {
            n: seasons.appearance(nights.night_of(desk.club, n), person.id) for n in played[:most]
        }
        edit = Button(
            "Edit", lambda: person_form(page, desk, person, lambda _: None), icon_name="pencil"
        )
        top = row(
            (Line(person.name, "heading"), 1),
            edit,
            menu_button("More for her", self._menu, "square"),
        )
        facts = (
            ROLES[person.role] + ", archived" * person.archived,
            person.email,
            person.phone,
            f"Couple with {desk.name(person.couple_with)}" if person.couple_with else None,
            ", ".join(person.address.splitlines()),
            f"Birthday {birthday_words(person.birthday)}" * bool(person.birthday),
            f"Pays as {person.pays_as}" * bool(person.pays_as),
        )
        hosts = (
            f"Hosts next on {local.long_date(n.date)}"
            for n in planning.hosting_ahead(desk.club, person.id)
        )
        lines = (
            " · ".join(filter(None, facts)),
            next(hosts, ""),
            shorten(person.notes, 200, placeholder="…"),
        )
        details = label("\n".join(filter(None, lines)), "quiet", wrap=True)
        self.setLayout(
            column(
                top,
                details,
                self._figures(),
                self._chart(),
                (self._history(), 1),
                every and row(every, STRETCH),
                gap=8,
            )
        )

    def _figures(self) -> QBoxLayout:
        money, played = self._desk.money, self._nights.values()
        owes = books.balance_of(self._desk.club, self._person.id)
        best = max(
            played, key=lambda her: (her.tally.wins or 0, her.tally.buncos or 0), default=None
        )
        charges = books.settlement_of(self._desk.club, self._person.id).charges
        paid_in = money(
            sum(
                charge.paid
                for charge in charges
                if charge.entry.kind == "pay_in"
                and (not self._is_cut or charge.entry.night in self._nights)
            )
        )
        figures = (
            stat(
                f"Wins in {'her last ' * self._is_cut}{count(len(played), 'night')}",
                str(sum(her.tally.wins or 0 for her in played)),
            ),
            stat(f"Best, {local.short_date(best.night.date)}", count(best.tally.wins or 0, "win"))
            if best
            else None,
            stat(f"Won; {paid_in} paid in", money(sum(her.winnings for her in played))),
            stat(
                "She owes" if owes > 0 else "Due to her" if owes else "All square", money(abs(owes))
            ),
        )
        return row(*((made, 1) for made in figures if made), gap=8)

    def _chart(self) -> QWidget | None:
        known = [her for her in reversed(self._nights.values()) if her.tally.wins is not None]
        bars = [(her.night.date, her.tally.wins or 0, bool(her.prizes)) for her in known]
        return NightsChart(bars) if len(bars) > 1 else None

    def _history(self) -> QWidget:
        if not self._nights:
            return empty_state(
                "dices", "No nights yet", "Her results will show here once she plays."
            )
        rows = Rows("Her nights", height=36)
        sized(rows, least=(0, 150))
        rows.fill(_COLUMNS, list(self._nights), self._cells)
        rows.opened.connect(lambda night: self._desk.go(NIGHT, NightPlace(night)))
        return rows

    def _cells(self, night_id: int) -> Cells:
        her = self._nights[night_id]
        return (
            local.short_date(her.night.date),
            *map(figure, (her.tally.wins, her.tally.losses, her.tally.buncos)),
            self._desk.money(her.winnings) if her.winnings else "",
            ", ".join(name for name, _ in her.prizes),
        )

    def _menu(self) -> list[MenuItem]:
        desk, person = self._desk, self._person
        back = partial(desk.do, members.set_archived, person.id, False)
        can_delete = members.can_delete(desk.club, person.id)
        return [
            ("Her money, line by line…", partial(explain_balance, self._page, desk, person.id)),
            (
                "Merge with another record…",
                partial(merge_form, self._page, desk, person, partial(desk.go, "Members")),
            ),
            ("Copy her statement", partial(copy_statement, desk, person.id)),
            ("Bring back", back)
            if person.archived
            else ("Archive: she has left", partial(archive, self._page, desk, person)),
            ("Delete", partial(desk.do, members.delete_person, person.id) if can_delete else None),
        ]
