"""The Door step keeps track of who is here, and who has paid."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent

from bunco_desk.domain.basics.name_search import Found
from bunco_desk.domain.basics.names import clean_text, plain_name
from bunco_desk.domain.basics.people import Person, PersonId, Role
from bunco_desk.domain.basics.words import listed
from bunco_desk.domain.fundraiser.namesakes import with_detail
from bunco_desk.domain.game.tables_ahead import are_given_out, starting_tables, table_of
from bunco_desk.domain.model.ledger import METHODS
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.walk_ups import door_price
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser.fundraisers import is_unnamed
from bunco_desk.services.night import door
from bunco_desk.services.season.attendance import lately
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
from bunco_desk.ui.kit.layout import Filled, card, column, giving_way, panel, row, tightening
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.kit.notices import Offer, empty_state
from bunco_desk.ui.kit.paint import text_width
from bunco_desk.ui.night.door_arrivals import Arrivals
from bunco_desk.ui.night.door_everyone import EveryoneButtons
from bunco_desk.ui.night.door_menu import go_to_checkout, tile_menu
from bunco_desk.ui.night.door_search import DoorSearch
from bunco_desk.ui.night.door_tiles import DoorTiles
from bunco_desk.ui.night.event.greeting import Greeting
from bunco_desk.ui.night.fundraiser_forms import change_door_price, name_guest, sell_tickets
from bunco_desk.ui.night.paper.last_way import go_to_play, paper_words
from bunco_desk.ui.night.player_forms import debt_left_words, take_back
from bunco_desk.ui.night.step import Step

_NEWCOMERS: tuple[Role, ...] = ("guest", "sub", "member")
_HINT = "Type a name. Enter checks in; Shift+Enter, paid too"
_SHORT_HINT = "Type a name. Shift+Enter: paid"
_BESIDE_HINT = 60  # the field's icon and margins


class DoorStep(Step):
    """This step has a tile for each person expected, and a search that checks anyone in."""

    def __init__(self, desk: Desk, night: Night) -> None:
        super().__init__(desk, night)
        self._listed_at_start = {player.person for player in night.players}
        self._known_at_start = set(desk.people)
        self.search = search_field(_HINT)
        self._finder = DoorSearch(desk.people)
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.tiles = DoorTiles(lambda person: self._arrivals.of(person))
        self.tiles.toggled_here.connect(self._toggle_here)
        self.tiles.toggled_paid.connect(self._toggle_paid)
        self.tiles.wants_menu.connect(self._menu)
        self.tiles.typed.connect(self._start_search)
        self._everyone = EveryoneButtons(
            self, lambda: self._method.value(), lambda: self._next.setFocus()
        )
        self._search_hint = Line(kind="quiet")
        self._adders = {
            role: Button(f"Add as a {role}", partial(self._add, role), icon_name="plus")
            for role in _NEWCOMERS
        }
        self._newcomer = panel(row((self._search_hint, 1), *self._adders.values()))
        self._empty = empty_state(
            "users", "Nobody on the list yet", "Type each name above as people arrive."
        )
        self.summary = Line(kind="strong")
        self._next = Button("Seat them", partial(go_to_play, self), "primary", "arrow-right")
        self._method = Choice(
            "Payments are by", METHODS.items(), desk.door_methods.get(night.id), self._set_method
        )
        method_label = label("Paying by")
        tickets = menu_button("Tickets", self._ticket_menu, icon_name="ticket")
        asking = panel(row(giving_way(label("Who's here?", "heading")), (self.search, 1), gap=12))
        for_tickets = panel(row(method_label, self._method, tickets, gap=12))
        top = panel(Filled(asking, self._everyone, for_tickets))
        self._greeting = Greeting()
        self._greeted = 0
        lines = column(self._greeting, self.summary, gap=0)
        foot = card(tightening(row((lines, 1), self._next, gap=18, margin=(14, 8))))
        parts = (top, self._newcomer, (self.tiles, 1), (self._empty, 1), foot)
        self.setLayout(tightening(column(*parts)))
        (self._everyone if night.kind == "fundraiser" else for_tickets).hide()

    def take_focus(self) -> None:
        self.search.setFocus()

    def _set_method(self, method: str) -> None:
        self.desk.door_methods[self.night.id] = method
        self.search.setFocus()  # or the next name would choose another: Pat, PayPal

    def refresh(self) -> None:
        self._players = {player.person: player for player in self.night.players}

        self._tables = starting_tables(self.night) if are_given_out(self.night) else {}
        self._balances = door.accounts(self.desk.club, self.night)
        is_drop_in = door.is_drop_in(self.desk.club, self.night)
        self._lately = lately(self.desk.club, self.night.date) if is_drop_in else None
        self._newcomer_role = door.newcomer_role(self.desk.club, self.night)
        self._adders["sub"].setVisible(not is_drop_in)
        away_since = self._lately.away_since if self._lately else {}
        self._arrivals = Arrivals(self.desk, self.night, self._balances, self._tables, away_since)
        if self._finder.people != self.desk.people:
            self._finder = DoorSearch(self.desk.people)
        self._names = self._finder.names
        self._everyone_expected = [person.id for person in self._expected()]
        self._awaited = {who for who in self._everyone_expected if not self._is_here(who)}
        if self.night.kind != "fundraiser":
            self._everyone.refresh()
        self.tiles.make_room([self._names[person] for person in self._everyone_expected])
        self.summary.setText(self._arrivals.summary())
        live_words = "Back to play" if self.night.rounds else "Seat them"
        self._next.set_label(paper_words(self.desk, self.night) or live_words)
        self._next.setEnabled(len(self.night.here) >= 2)
        self._greet(self._greeted)
        self._filter()

    def _greet(self, person: PersonId) -> None:
        """Show this person's table in large type, if tables were given out ahead."""
        self._greeted = person
        self._greeting.setVisible(bool(self._tables) and self.night.is_open)
        if not (self._tables and self._is_here(person)):
            self._greeting.greet("", None, "")
            return
        due = self._balances.of(person).due(self.night)
        owes = f"{self.desk.money(due)} to pay" if due else ""
        name = with_detail(self._names[person], self._arrivals.details.get(person))
        self._greeting.greet(name, table_of(self.night, person), owes)

    def _filter(self) -> None:
        typed = clean_text(self.search.text())
        self._found = self._finder.find(typed, self._awaited) if typed else Found()
        self._near = self._near_people(typed) if typed and not self._found.matches else []
        shown = [*self._found.matches, *self._near] if typed else self._everyone_expected
        self.tiles.show_arrivals(shown, self._found.sure is not None)
        is_new = bool(typed) and members.find_person(self.desk.club, typed) is None
        self._newcomer.setVisible(is_new)
        self._show_search_hint(typed, len(shown))
        self._empty.setVisible(not shown and not typed)
        self.tiles.setVisible(bool(shown or typed))

    def _near_people(self, typed: str) -> list[PersonId]:
        """Return whoever once had this name, or else those whose names are near it."""
        known = members.recognise(self.desk.club, typed)
        return [known] if known else self._finder.near(typed)

    def _show_search_hint(self, typed: str, matches: int) -> None:
        if self._near:
            self._search_hint.show_longest(self._near_question(), "Is it one of these?")
        elif typed and matches > 1 and self._found.sure is None:
            question = self._found.question(typed, self._names)
            self._search_hint.show_longest(
                f"{question} Type more, or click one.", f"{matches} match. Type more, or click one."
            )
        elif matches:
            self._search_hint.show_longest(f"Is “{typed}” someone new?", "Someone new?")
        elif self.night.kind == "fundraiser":
            price = self.desk.money(door_price(self.night))
            self._search_hint.show_longest(
                f"Enter adds “{typed}” as a walk-up, for {price}.", f"A walk-up, for {price}."
            )
        elif self._lately:
            self._search_hint.show_longest(
                f"Enter adds “{typed}”, who stays on the list for next time.",
                "Enter adds a member.",
            )
        else:
            self._search_hint.show_longest(
                f"Enter adds “{typed}” as a guest.", "Enter adds a guest."
            )

    def _expected(self) -> list[Person]:
        """Return the people who have a tile, in an order that no tick changes.

        Members come first, or in a drop-in group the recent faces, or at a fundraiser those on its
        list. Past guests are found by typing, so that they do not crowd the door.
        """
        coming = (player.person for player in self.night.coming)
        if self._lately:
            recent = {who for who in self._lately.faces if not self.desk.people[who].archived}
            later = self._known_at_start - recent - self._listed_at_start
            return sorted(self.desk.active(*coming, *recent), key=lambda p: p.id in later)
        people = self.desk.active(*coming, *(reply.sub for reply in self.night.replies))
        if self.night.kind != "fundraiser":
            return sorted(people, key=lambda person: person.role != "member")
        event = self.night.event
        on_the_list = (self._listed_at_start - set(event.withdrawn)) | set(event.held)

        def rank(person: Person) -> int:
            if person.id in on_the_list:
                return 0
            return 2 if person.role == "guest" else 1

        return sorted(people, key=rank)

    def _is_here(self, person: PersonId) -> bool:
        return person in self._players and not self._players[person].absent

    def _toggle_here(self, person: PersonId) -> None:
        if self._is_here(person):
            self.desk.do(door.check_out, self.night.id, person)
        else:
            self._check_in(person, paid=False)

    def _check_in(
        self, person: PersonId, paid: bool, then: Callable[[], object] = lambda: None
    ) -> None:
        """Check someone in, asking an unnamed guest's name. Unless it is refused, call `then`.

        With `paid` it takes tonight's pay-in, and only offers to take a bill or an old debt.
        """
        self._greeted = person
        is_here = self._is_here(person)
        method = self._method.value()

        def welcome(player: PersonId) -> None:
            self._greet(player)
            if paid and player == person and account.is_for_checkout(self.night):
                bill = self.desk.money(account.bill)
                text = f"{self._names[player]}'s ticket is paid. {bill} is still on the bill."
                go = partial(go_to_checkout, self.desk, self.night, player)
                self._say_in_passing(text, "info", ("Go to Checkout", go))
            elif paid and (debt := debt_left_words(self.desk, self.night.id, player)):
                take = partial(self.desk.do, door.mark_paid, self.night.id, player, True, method)
                text = f"{self._names[player]} has paid for tonight. {debt}"
                self._say_in_passing(text, "info", ("That is paid too", take))

        def after_paying(_: Night) -> None:
            then()
            welcome(person)

        account = self._balances.of(person)
        if is_here and not (paid and account.due(self.night)):
            self._say_already_here(person, paid)
            then()
        elif not is_here and person in self._players and is_unnamed(self.desk.people[person]):
            name_guest(self, self.desk, self.night, person, method if paid else None, welcome)
            then()
        elif paid:
            self.desk.do_then(after_paying, door.pay_for_tonight, self.night.id, person, method)
        else:
            self.desk.do_then(lambda _: then(), door.check_in, self.night.id, person)

    def _say_already_here(self, person: PersonId, paid: bool) -> None:
        name = plain_name(self._names[person])
        role = self._newcomer_role
        another = partial(self._admit_namesake, name, role, paid)
        self._greet(person)
        text = f"{self._names[person]} is already checked in."
        self._say_in_passing(text, "warn", (f"This is another {name}", another))

    def _say_in_passing(self, text: str, tone: str, offer: Offer) -> None:
        """Make an offer without giving it the keyboard, or the next name typed would accept it."""
        self.desk.say(text, tone, [offer])
        self.search.setFocus()

    def _ticket_menu(self) -> list[MenuItem]:
        from bunco_desk.ui.imports.importing import import_files

        name = self.search.text()
        sell = partial(sell_tickets, self, self.desk, self.night, name, self._method.value())
        import_list = partial(import_files, self, self.desk, tickets_for=self.night.id, step="Door")
        return [
            ("Sell tickets ahead…", sell),
            ("Import a ticket list…", import_list),
            (
                "Change the price at the door…",
                partial(change_door_price, self, self.desk, self.night),
            ),
            *self._everyone.menu_items(),
        ]

    def _toggle_paid(self, person: PersonId) -> None:
        account = self._balances.of(person)
        if account.is_for_checkout(self.night):
            go_to_checkout(self.desk, self.night, person)
        elif account.due(self.night) > 0 or person not in self._players:
            self._greeted = person
            self.desk.do(door.mark_paid, self.night.id, person, True, self._method.value())
        else:
            take_back(self, self.desk, self.night, person, self._method.value())

    def _menu(self, person: PersonId, where: QPoint) -> None:
        pop_up(self, where, tile_menu(self, self.desk, self.night, person, self._method.value()))

    def _start_search(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def _add(self, role: Role, paid: bool = False) -> None:
        """Add the typed name as someone new, asking first if it is near a known one."""
        add = partial(self._admit, self.search.text(), role, paid)
        if not self._near:
            add()
            return
        offers: list[Offer] = [(f"No, add a new {role}", add)]
        if len(self._near) == 1:
            meant = self._near[0]
            end_search = partial(self._end_search, meant)
            offers.insert(0, ("Yes", partial(self._check_in, meant, paid, end_search)))
        was_typing = self.search.hasFocus()
        self.desk.say(self._near_question(), "warn", offers)
        if was_typing:  # the next name must neither answer the question nor join on to this one
            self.search.setFocus()
            self.search.selectAll()

    def _near_question(self) -> str:
        return f"Did you mean {listed((self._names[who] for who in self._near), 'or', most=3)}?"

    def _admit(self, name: str, role: Role, paid: bool) -> None:
        def welcome(person: PersonId) -> None:
            self._greet(person)
            self.search.clear()
            if self._lately:  # among so many tiles, the new one may be out of view
                self._end_search(person)

        method = self._method.value()
        self.desk.do_then(welcome, door.check_in_newcomer, self.night.id, name, role, paid, method)
        self.search.setFocus()

    def _admit_namesake(self, name: str, role: Role, paid: bool) -> None:
        from bunco_desk.ui.night.event.telling_apart import ask_what_tells_apart

        self._admit(members.namesake(self.desk.club, name), role, paid)
        ask_what_tells_apart(self, self.desk, self.night.id, name)

    def _take_typed_name(self, paid: bool) -> None:
        if not self._found.matches:
            self._add(self._newcomer_role, paid)
            return
        if (person := self._found.sure) is None:
            question = self._found.question(self.search.text(), self._names)
            self.desk.say(f"{question} Type more of the name, or click one.", "warn")
        else:
            self._check_in(person, paid, partial(self._end_search, person))

    def _end_search(self, person: PersonId) -> None:
        self.search.clear()
        if person in self.tiles.people:
            self.tiles.go_to(self.tiles.people.index(person))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            has_room = text_width(_HINT) + px(_BESIDE_HINT) <= self.search.width()
            self.search.setPlaceholderText(_HINT if has_room else _SHORT_HINT)
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in ENTER_KEYS and self.search.text().strip():
            self._take_typed_name(paid=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() == Qt.Key.Key_Down:
            if self.search.text():
                self.tiles.go_to(0)
            self.tiles.setFocus()
        else:
            return False
        return True
