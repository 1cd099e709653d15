"""The Door step: who's here, and who has paid."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.name_search import Found, find_name, with_namesakes_asked
from bunco_desk.domain.basics.names import clean_text, plain_name
from bunco_desk.domain.basics.people import ROLES, Person, PersonId, Role
from bunco_desk.domain.basics.words import count, table_name
from bunco_desk.domain.door import door_count
from bunco_desk.domain.game.tables_ahead import are_given_out, starting_tables, table_of
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.night import door
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit.controls import (
    ENTER_KEYS,
    Button,
    Line,
    MenuItem,
    label,
    menu_button,
    pop_up,
)
from bunco_desk.ui.kit.fields import Choice, search_field
from bunco_desk.ui.kit.layout import card, column, panel, row
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.night.door_tiles import Arrival, DoorTiles
from bunco_desk.ui.night.event.greeting import Greeting
from bunco_desk.ui.night.fundraiser_forms import name_guest, sell_tickets
from bunco_desk.ui.night.player_forms import payment_menu, player_menu, take_back
from bunco_desk.ui.night.step import Step

_NEWCOMERS: tuple[Role, ...] = ("guest", "sub", "member")


class DoorStep(Step):
    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self._listed = {player.person for player in night.players}
        self.search = search_field("Type a name. Enter checks in; Shift+Enter, paid too")
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.tiles = DoorTiles(self._arrival)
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
        self._method = Choice(
            "Payments are by", METHODS.items(), desk.door_methods.get(night.id), self._take_by
        )
        by = label("Paying by")
        tickets = menu_button("Tickets", self._ticket_menu, icon_name="ticket")
        top = row(
            label("Who's here?", "heading"),
            (self.search, 1),
            self._all,
            by,
            self._method,
            tickets,
            gap=12,
        )
        self._greeting, self._greeted = Greeting(), 0
        lines = column(self._greeting, self.summary, gap=0)
        foot = card(row((lines, 1), self._next, gap=18, margin=(14, 8)))
        self.setLayout(column(top, self._newcomer, (self.tiles, 1), (self._empty, 1), foot))
        for part in (self._all,) if night.kind == "fundraiser" else (by, self._method, tickets):
            part.hide()

    def take_focus(self) -> None:
        self.search.setFocus()

    def _take_by(self, method: str) -> None:
        self.desk.door_methods[self.night.id] = method
        self.search.setFocus()  # or the next name would choose another: Pat, PayPal

    def refresh(self) -> None:
        self._players = {player.person: player for player in self.night.players}
        self._withdrawn = self.night.event.withdrawn
        self._tables = starting_tables(self.night) if are_given_out(self.night) else {}
        self._accounts = door.accounts(self.desk.club, self.night)
        self._covered = {p.stands_in_for: p.person for p in self.night.here if p.stands_in_for}
        self._names = self.desk.names(self.desk.people)
        self._everyone_expected = [person.id for person in self._expected()]
        self.tiles.make_room([self._names[person] for person in self._everyone_expected])
        self.summary.setText(self._summary())
        self._next.set_label("Back to play" if self.night.rounds else "Seat them")
        self._next.setEnabled(len(self.night.here) >= 2)
        self._greet(self._greeted)
        self._filter()

    def _greet(self, person: PersonId) -> None:
        self._greeted = person
        self._greeting.setVisible(bool(self._tables) and self.night.is_open)
        if not (self._tables and self._is_here(person)):
            self._greeting.greet("", None, "")
            return
        due = self._accounts.of(person).due(self.night)
        owes = f"{self.desk.money(due)} to pay" * bool(due)
        self._greeting.greet(self._names[person], table_of(self.night, person), owes)

    def _filter(self) -> None:
        typed = clean_text(self.search.text())
        self._found = self._find(typed) if typed else Found()
        shown = list(self._found.matches) if typed else self._everyone_expected
        self.tiles.show_arrivals(shown, self._found.sure is not None)
        is_new = bool(typed) and members.find_person(self.desk.club, typed) is None
        self._newcomer.setVisible(is_new)
        if typed and len(shown) > 1 and self._found.sure is None:
            several = f"{len(shown)} match. Type more, or click her."
            self._offer.show_longest(
                f"{self._found.question(typed, self._names)} Type more, or click her.", several
            )
        elif shown:
            self._offer.show_longest(f"Is “{typed}” someone new?", "Someone new?")
        else:
            self._offer.show_longest(f"Enter adds “{typed}” as a guest.", "Enter adds a guest.")
        self._empty.setVisible(not shown and not typed)
        self.tiles.setVisible(bool(shown or typed))

    def _expected(self) -> list[Person]:
        """Past guests are found by typing, so that they do not crowd the door.

        Members come first, or at a fundraiser those on its list. No tick moves a tile.
        """
        coming = (player.person for player in self.night.coming)
        people = self.desk.active(*coming, *(reply.sub for reply in self.night.replies))
        if self.night.kind != "fundraiser":
            return sorted(people, key=lambda person: person.role != "member")
        first = (self._listed - set(self._withdrawn)) | set(self.night.event.held)
        return sorted(people, key=lambda p: 0 if p.id in first else 1 + (p.role == "guest"))

    def _find(self, typed: str) -> Found[PersonId]:
        """She is least likely to mean someone who is here already, or another night's guest."""
        expected = set(self._everyone_expected)
        unlikely = {who for who in self._names if who not in expected or self._is_here(who)}
        found = find_name(typed, self._names, unlikely)
        if found.sure is None:  # a ticket's holder comes before her guests, who bear her name
            unnamed = {who for who in found.matches if is_unnamed(self.desk.people[who])}
            found = find_name(typed, self._names, unlikely | unnamed) if unnamed else found
        return with_namesakes_asked(found, typed, self._names, expected - unlikely)

    def _arrival(self, person: PersonId) -> Arrival:
        who, player, account = (
            self.desk.people[person],
            self._players.get(person),
            self._accounts.of(person),
        )
        due, money = account.due(self.night), self.desk.money
        status = self._withdrawn.get(person, "") if player and player.absent else ""
        player = None if status else player
        if due:
            pill = f"{'Owes' if player else 'Pay'} {money(due)}"
        else:
            pill = "" if not account.charge else "Paid" if player else "Prepaid"
        note = status.capitalize() or self._note(who, player)
        if pill == "Prepaid" and self.night.kind == "fundraiser":  # as a helper who is owed
            pill, due = "Use credit", account.charge
        credit = account.credit if player else -account.before
        if account.before > 0 and not self.night.finished:
            note = f"{money(account.before)} old debt"
        elif credit > 0 and not self.night.finished:
            note = f"{money(credit)} credit"
        how = ""
        if pill == "Paid":
            method = self._accounts.method(person)
            how = METHODS[method] if method else "Credit" if account.paid else "Let off"
        return Arrival(person, who.name, note, self._is_here(person), not due, pill, how)

    def _note(self, person: Person, player: Player | None) -> str:
        def first_name(who: PersonId) -> str:
            return self.desk.name(who).split()[0]

        if player is None and person.id in self._covered:
            return f"Sub: {first_name(self._covered[person.id])}"
        if player is None and any(
            r.person == person.id and not r.coming for r in self.night.replies
        ):
            return "Said she's out"
        if player and player.leaves is not None:
            return "Left early"
        if player and player.arrives:
            return f"From round {player.arrives + 1}"
        if player and player.stands_in_for:
            return f"For {first_name(player.stands_in_for)}"
        if player and person.id in self._tables and not self.night.finished:
            return table_name(self._tables[person.id])
        if player and player.pin is not None:
            return table_name(player.pin)
        if player and player.absent:
            return "No-show" if self.night.finished else "Ticket"
        if person.id in (self.night.host, self.night.co_host):
            return "Host"
        return "" if person.role == "member" else ROLES[person.role]

    def _summary(self) -> str:
        tally, money = door_count(self.night, self._accounts), self.desk.money
        room = [count(len(tally.room.sizes), "table")] if tally.room.sizes else []
        room += [count(tally.room.ghosts, "ghost")] if tally.room.ghosts else []
        room += [f"{tally.room.resting} sitting out"] if tally.room.resting else []
        parts = [
            f"{tally.here} here",
            f"{tally.expected} {'did not come' if self.night.finished else 'to come'}"
            * bool(tally.expected),
            ", ".join(room),
        ]
        if tally.charged:
            parts += [
                f"{money(tally.paid)} of {money(tally.charged)} paid",
                f"pot {money(tally.pot)}" * (self.night.kind == "club"),
            ]
        return " · ".join(filter(None, parts))

    def _is_here(self, person: PersonId) -> bool:
        return person in self._players and not self._players[person].absent

    def _toggle_here(self, person: PersonId) -> None:
        if self._is_here(person):
            self.desk.do(door.check_out, self.night.id, person)
        else:
            self._check_in(person, paid=False)

    def _check_in(self, person: PersonId, paid: bool) -> bool:
        self._greeted = person
        if self._is_here(person) and not (paid and self._accounts.of(person).due(self.night)):
            self._say_here(person, paid)
            return True
        if (
            person in self._players
            and is_unnamed(self.desk.people[person])
            and not self._is_here(person)
        ):
            method = self._method.value() if paid else None
            name_guest(self, self.desk, self.night, person, method, self._greet)
            return True
        if paid:
            return self.desk.do(door.mark_paid, self.night.id, person, True, self._method.value())
        return self.desk.do(door.check_in, self.night.id, person)

    def _say_here(self, person: PersonId, paid: bool) -> None:
        name, role = plain_name(self._names[person]), _NEWCOMERS[0]
        another = partial(self._admit, members.namesake(self.desk.club, name), role, paid)
        self._greet(person)
        text = f"{self._names[person]} is already checked in."
        self.desk.say(text, "warn", [(f"This is another {name}", another)])

    def _ticket_menu(self) -> list[MenuItem]:
        from bunco_desk.ui.imports.importing import import_files

        return [
            (
                "Sell tickets ahead…",
                partial(
                    sell_tickets,
                    self,
                    self.desk,
                    self.night,
                    self.search.text(),
                    self._method.value(),
                ),
            ),
            (
                "Import a ticket list…",
                partial(import_files, self, self.desk, tickets_for=self.night.id, step="Door"),
            ),
            ("Everyone's here and paid", self._everyone),
        ]

    def _toggle_paid(self, person: PersonId) -> None:
        owes = self._accounts.of(person).due(self.night) > 0 or person not in self._players
        if owes:
            self._greeted = person
            self.desk.do(door.mark_paid, self.night.id, person, True, self._method.value())
        else:
            take_back(self, self.desk, self.night, person, self._method.value())

    def _everyone(self) -> None:
        if self.desk.do(door.everyone_here_and_paid, self.night.id, method=self._method.value()):
            self._next.setFocus()

    def _menu(self, person: PersonId, where: QPoint) -> None:
        rarer = player_menu(self, self.desk, self.night, person, self._method.value())
        pop_up(self, where, [*payment_menu(self.desk, self.night, person), *rarer])

    def _start_search(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def _add(self, role: Role, paid: bool = False) -> None:
        self._admit(self.search.text(), role, paid)

    def _admit(self, name: str, role: Role, paid: bool) -> None:
        method = self._method.value()
        if self.desk.do(door.check_in_newcomer, self.night.id, name, role, paid, method):
            self._greet(members.find_person(self.desk.club, name) or 0)
            self.search.clear()
        self.search.setFocus()

    def _enter(self, paid: bool) -> None:
        if not self.tiles.people:
            self._add("guest", paid)
            return
        if (person := self._found.sure) is None:
            question = self._found.question(self.search.text(), self._names)
            self.desk.say(f"{question} Type more of her name, or click her.", "warn")
        elif self._check_in(person, paid):
            self.search.clear()
            if person in self.tiles.people:
                self.tiles.go_to(self.tiles.people.index(person))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in ENTER_KEYS and self.search.text().strip():
            self._enter(paid=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() == Qt.Key.Key_Down:
            if self.search.text():
                self.tiles.go_to(0)
            self.tiles.setFocus()
        else:
            return False
        return True
