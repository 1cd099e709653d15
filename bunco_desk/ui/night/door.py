"""The Door step: who's here, and who has paid."""

from functools import lru_cache, partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.door import door_count
from bunco_desk.domain.names import clean_text, match_quality, search_key
from bunco_desk.domain.night import Night, Player
from bunco_desk.domain.people import ROLES, Person, PersonId, Role
from bunco_desk.domain.words import count, table_name
from bunco_desk.services import door, members
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, Line, label, pop_up
from bunco_desk.ui.kit.fields import search_field
from bunco_desk.ui.kit.layout import card, column, panel, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.night.door_tiles import Arrival, DoorTiles
from bunco_desk.ui.night.player_forms import player_menu
from bunco_desk.ui.night.step import Step

_key = lru_cache(maxsize=4096)(search_key)
_NEWCOMERS: tuple[Role, ...] = ("guest", "sub", "member")


class DoorStep(Step):
    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self.search = search_field("Type a name. Enter checks in; Shift+Enter, paid too")
        self.search.textChanged.connect(self.refresh)
        self.search.installEventFilter(self)
        self.tiles = DoorTiles()
        self.tiles.toggled_here.connect(self._toggle_here)
        self.tiles.toggled_paid.connect(self._toggle_paid)
        self.tiles.wants_menu.connect(self._menu)
        self.tiles.typed.connect(self._start_search)
        self._all = Button("Everyone's here and paid", self._everyone, icon_name="check")
        self._offer = Line(kind="quiet")
        adders = (
            Button(f"Add as a {r}", partial(self._add, r), icon_name="plus") for r in _NEWCOMERS
        )
        self._newcomer = panel(row((self._offer, 1), *adders))
        self._empty = empty_state(
            "users", "Nobody on the list yet", "Type each name above as people arrive."
        )
        self.summary = Line(kind="strong")
        self._next = Button(
            "Seat them", lambda: self.wants_step.emit("Play"), "primary", "arrow-right"
        )
        top = row(label("Who's here?", "heading"), (self.search, 1), self._all, gap=14)
        foot = card(row((self.summary, 1), self._next, margin=(14, 8)))
        self.setLayout(column(top, self._newcomer, (self.tiles, 1), (self._empty, 1), foot))

    def take_focus(self) -> None:
        self.search.setFocus()

    def refresh(self) -> None:
        typed = clean_text(self.search.text())
        self._players = {player.person: player for player in self.night.players}
        self._charges, self._payments = self.night.pay_ins, self.night.payments
        self._covered = {p.stands_in_for: p.person for p in self.night.here if p.stands_in_for}
        shown = self._matches(search_key(typed)) if typed else self._expected()
        self.tiles.show_arrivals([self._arrival(person) for person in shown], bool(typed))
        is_new = bool(typed) and members.find_person(self.desk.club, typed) is None
        self._newcomer.setVisible(is_new)
        self._offer.setText(
            f"Is “{typed}” someone new?" if shown else f"Enter adds “{typed}” as a guest."
        )
        self._empty.setVisible(not shown and not typed)
        self.tiles.setVisible(bool(shown or typed))
        self.summary.setText(self._summary())
        self._next.set_label("Back to play" if self.night.rounds else "Seat them")
        self._next.setEnabled(len(self.night.here) >= 2)

    def _expected(self) -> list[Person]:
        """Members first. Past guests are found by typing, so that they do not crowd the door."""
        people = self.desk.active(*self._players)
        return sorted(people, key=lambda person: person.role != "member")

    def _matches(self, typed: str) -> list[Person]:
        def order(person: Person) -> tuple[bool, bool, int, bool]:
            quality, player = match_quality(typed, _key(person.name)), self._players.get(person.id)
            done = player is not None and not player.absent
            return (
                _key(person.name) != typed,
                quality < 2 or done,
                -quality,
                player is None and person.role == "guest",
            )

        found = (p for p in self.desk.people.values() if match_quality(typed, _key(p.name)))
        return sorted(found, key=order)

    def _arrival(self, person: Person) -> Arrival:
        player = self._players.get(person.id)
        due = self._due(person.id)
        charged = self._charges.get(person.id, self.night.pot.pay_in)
        here = player is not None and not player.absent
        amount = self.desk.money(due)
        money = (
            ""
            if not charged
            else "Paid"
            if due <= 0
            else f"Owes {amount}"
            if player
            else f"Pay {amount}"
        )
        return Arrival(person.id, person.name, self._note(person, player), here, due <= 0, money)

    def _due(self, person: PersonId) -> int:
        return self._charges.get(person, self.night.pot.pay_in) - self._payments.get(person, 0)

    def _note(self, person: Person, player: Player | None) -> str:
        def first_name(who: PersonId) -> str:
            return self.desk.name(who).split()[0]

        if player is None and person.id in self._covered:
            return f"Sub: {first_name(self._covered[person.id])}"
        if player and player.leaves is not None:
            return "Left early"
        if player and player.arrives:
            return f"From round {player.arrives + 1}"
        if player and player.stands_in_for:
            return f"For {first_name(player.stands_in_for)}"
        if player and player.pin is not None:
            return table_name(player.pin)
        if person.id == self.night.host:
            return "Host"
        return "" if person.role == "member" else ROLES[person.role]

    def _summary(self) -> str:
        tally, money = door_count(self.night), self.desk.money
        room = [count(len(tally.room.sizes), "table")] if tally.room.sizes else []
        room += [count(tally.room.ghosts, "ghost")] if tally.room.ghosts else []
        room += [f"{tally.room.resting} sitting out"] if tally.room.resting else []
        parts = [f"{tally.here} here", ", ".join(room)]
        if tally.charged:
            parts += [
                f"{money(tally.paid)} of {money(tally.charged)} paid",
                f"pot {money(tally.pot)}",
            ]
        return " · ".join(filter(None, parts))

    def _is_here(self, person: PersonId) -> bool:
        return person in self._players and not self._players[person].absent

    def _toggle_here(self, person: PersonId) -> None:
        self.desk.do(
            door.check_out if self._is_here(person) else door.check_in, self.night.id, person
        )

    def _toggle_paid(self, person: PersonId) -> None:
        self.desk.do(door.mark_paid, self.night.id, person, self._due(person) > 0)

    def _everyone(self) -> None:
        if self.desk.do(door.everyone_here_and_paid, self.night.id):
            self._next.setFocus()

    def _menu(self, person: PersonId, where: QPoint) -> None:
        pop_up(self, where, player_menu(self, self.desk, self.night, person))

    def _start_search(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def _add(self, role: Role, paid: bool = False) -> None:
        if self.desk.do(door.check_in_newcomer, self.night.id, self.search.text(), role, paid):
            self.search.clear()
        self.search.setFocus()

    def _enter(self, paid: bool) -> None:
        if not self.tiles.arrivals:
            self._add("guest", paid)
            return
        first = self.tiles.arrivals[0]
        if self.desk.do(door.mark_paid if paid else door.check_in, self.night.id, first.person):
            self.search.clear()
            self.tiles.go_to(
                next(n for n, a in enumerate(self.tiles.arrivals) if a.person == first.person)
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in ENTER_KEYS and self.search.text().strip():
            self._enter(paid=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() == Qt.Key.Key_Down:
            self.tiles.setFocus()
        else:
            return False
        return True
