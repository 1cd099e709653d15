"""This module shows the list of people beside one person's profile, and the hosts and subs."""

from collections.abc import Callable
from functools import partial

from bunco_desk.domain.basics.name_search import find_name
from bunco_desk.domain.basics.people import ROLES, Person, PersonId
from bunco_desk.services.season import hosting, seasons, subs
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit.cells import Cell, Cells, words
from bunco_desk.ui.kit.controls import Button, Tabs, title_bar
from bunco_desk.ui.kit.fields import Choice, search_field
from bunco_desk.ui.kit.layout import Slot, column, panel, put_in_tab_order, row, scrolled
from bunco_desk.ui.kit.notices import empty_state
from bunco_desk.ui.kit.rows import Rows
from bunco_desk.ui.members.forms import paste_form, person_form
from bunco_desk.ui.members.hosts import Hosts
from bunco_desk.ui.members.profile import RECENT, Profile
from bunco_desk.ui.members.subs import Subs

_GROUPS: dict[str, Callable[[Person], bool]] = {
    "Members and subs": lambda person: not person.archived and person.role != "guest",
    "Guests": lambda person: not person.archived and person.role == "guest",
    "Archived": lambda person: person.archived,
}
_EVERYONE = "Everyone"
_LISTS: dict[str, Callable[[Desk], Page]] = {"Hosts": Hosts, "Subs": Subs}
_COLUMNS = (words("Name", 160), words("Status", 86, 0, spared=1))


class MembersPage(Page):
    """The Members page lists people by group or by search, and shows the one who is selected."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._search = search_field("Find anyone")
        self._search.textChanged.connect(self._find)
        self._group = Choice(
            "Show", ((name, name) for name in _GROUPS), chosen=lambda _: self.refresh()
        )
        self.list = Rows("People")
        self.list.keeps_selection = True
        self.list.find_by_name(desk.name)
        self.list.moved.connect(self._show_person)
        self._search.returnPressed.connect(self.list.setFocus)
        self._profile = Slot()
        self._shown_in_full: PersonId | None = None  # whose profile lists every night
        self._add = Button(
            "Add someone", lambda: person_form(self, desk, None, self.enter), "primary", "plus"
        )
        paste_button = Button(
            "Paste a list", lambda: paste_form(self, desk), icon_name="clipboard-list"
        )
        import_button = Button("Import…", self._import, icon_name="upload")
        self._empty = empty_state(
            "users",
            "Who plays in your club?",
            "Paste in a list of names, import a spreadsheet, or add people one at a "
            "time. Only the name is needed.",
        )
        left = column(self._search, self._group, (self.list, 1))
        self._body = panel(row((left, 32), (scrolled(panel(column(self._profile))), 68), gap=20))
        self._tabs = Tabs([_EVERYONE, *_LISTS])
        self._tabs.chosen.connect(self._show_tab)
        self._lists: dict[str, Page] = {}
        self._stack = column((self._body, 1), (self._empty, 1))
        top = title_bar("Members", [self._tabs], [import_button, paste_button, self._add])
        self.setLayout(column(top, (self._stack, 1), gap=12, margin=(24, 16)))

    def enter(self, showing: object = None) -> None:
        """Show the page. If `showing` is a person's id, go to that person."""
        self._tabs.select(_EVERYONE)
        if isinstance(showing, int):
            person = self.desk.people[showing]
            self._group.select(next(name for name, includes in _GROUPS.items() if includes(person)))
            self._search.clear()
        self.refresh()
        self.list.go_to(showing)

    def _show_tab(self, name: str) -> None:
        if name in _LISTS and name not in self._lists:
            self._lists[name] = _LISTS[name](self.desk)
            self._stack.addWidget(self._lists[name], 1)
        self.refresh()
        put_in_tab_order(self.window())
        if name in self._lists:
            self._lists[name].take_focus()

    def refresh(self) -> None:
        self._offer_tabs()
        current = self._tabs.current
        self._body.setVisible(current == _EVERYONE and bool(self.desk.people))
        self._empty.setVisible(not self.desk.people)
        for name, page in self._lists.items():
            page.setVisible(name == current)
        if current == _EVERYONE:
            self._list_people()
        else:
            self._lists[current].refresh()

    def _offer_tabs(self) -> None:
        """Show Hosts and Subs only to a club that has any."""
        club = self.desk.club
        has_hosts = hosting.has_hosts(club) and not self.desk.details.drop_in
        in_use = {"Hosts": has_hosts, "Subs": bool(subs.call_list(club))}
        has_no_subs = self.desk.details.drop_in and not in_use["Subs"]
        self._group.setItemText(0, "Members" if has_no_subs else next(iter(_GROUPS)))
        if not in_use.get(self._tabs.current, True):
            self._tabs.select(_EVERYONE)
        for name, is_used in in_use.items():
            self._tabs.buttons[name].setVisible(is_used)
        self._tabs.setVisible(any(in_use.values()))

    def _list_people(self) -> None:
        typed = self._search.text().strip()
        people = self.desk.people
        if typed:
            shown = list(find_name(typed, self.desk.names(people)).matches)
        else:
            includes = _GROUPS[self._group.value()]
            shown = [person.id for person in people.values() if includes(person)]
        self.list.fill(_COLUMNS, shown, self._cells)
        if shown and self.list.key is None:
            self.list.go_to(shown[0])
        else:
            self._show_person(self.list.key)

    def _find(self, typed: str) -> None:
        self.refresh()
        if typed.strip() and self.list.rows.keys:
            self.list.go_to(self.list.rows.keys[0])

    def take_focus(self) -> None:
        (self._search if self.desk.people else self._add).setFocus()

    def _import(self) -> None:
        from bunco_desk.ui.imports.importing import import_files

        import_files(self, self.desk)

    def _cells(self, person_id: PersonId) -> Cells:
        person = self.desk.people[person_id]
        return person.name, Cell(
            "Archived" if person.archived else ROLES[person.role], colour="quiet"
        )

    def _show_person(self, person_id: PersonId | None) -> None:
        if person_id is None:
            self._profile.hold(
                empty_state("search", "Nobody here", "Try other letters, or another list.")
            )
            return
        most = None if person_id == self._shown_in_full else RECENT
        if self.desk.has_loaded(seasons.nights_played(self.desk.club, person_id)[:most]):
            person = self.desk.people[person_id]
            self._profile.hold(
                Profile(self, self.desk, person, most, partial(self._show_all, person_id))
            )

    def _show_all(self, person: PersonId) -> None:
        self._shown_in_full = person
        self._show_person(person)
