"""This module has a page made of other pages, each built when its tab is first chosen."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QBoxLayout

from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.kit.controls import Tabs
from bunco_desk.ui.kit.layout import column, put_in_tab_order


class TabbedPage(Page):
    """A tabbed page shows one of its parts at a time. A subclass lays out `tabs` and `stack`."""

    def __init__(self, desk: Desk, parts: Mapping[str, Callable[[Desk], Page]]) -> None:
        super().__init__(desk)
        self._makers = parts
        self._parts: dict[str, Page] = {}
        self.tabs = Tabs(list(parts))
        self.tabs.chosen.connect(self.show_tab)
        self.stack: QBoxLayout = column()

    @property
    def part(self) -> Page:
        """Return the page of the current tab, which is built on first use."""
        name = self.tabs.current
        if name not in self._parts:
            self._parts[name] = self._makers[name](self.desk)
            self.stack.addWidget(self._parts[name])
        return self._parts[name]

    def enter(self, showing: object = None) -> None:
        """Show the tab that `showing` names, or else the current one."""
        if isinstance(showing, str) and showing in self._makers:
            self.show_tab(showing)
        else:
            self.show_tab(self.tabs.current)

    def show_tab(self, name: str) -> None:
        self.tabs.select(name)
        for part in self._parts.values():
            part.hide()
        self.part.show()
        self.refresh()
        put_in_tab_order(self.window())

    def refresh(self) -> None:
        self.part.refresh()

    def take_focus(self) -> None:
        self.tabs.buttons[self.tabs.current].setFocus()
