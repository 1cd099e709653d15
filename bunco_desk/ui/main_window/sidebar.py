"""This module has the sidebar, which leads to each section of the app."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QPaintEvent
from PySide6.QtWidgets import QFrame

from bunco_desk.fonts import BODY_FONT, bundled_font
from bunco_desk.ui.kit.controls import Tab, label
from bunco_desk.ui.kit.dice import Dice
from bunco_desk.ui.kit.layout import STRETCH, column, panel, row
from bunco_desk.ui.kit.look import BODY, follow_look, look, px
from bunco_desk.ui.kit.paint import CENTRE, draw_icon, draw_text, icon
from bunco_desk.ui.kit.stamps import Painter

SECTIONS = {
    "Nights": "calendar-days",
    "Members": "users",
    "Standings": "trophy",
    "Money": "wallet",
    "Print": "printer",
    "Club": "settings",
}
_NARROWEST = 98  # pixels, for the longest name
_LOWEST = 58  # pixels, for an icon above a name


class _Section(Tab):
    """This button leads to one section.

    In a narrow sidebar its name goes under its icon, at the usual size of text.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name, None, "nav")
        self.setCheckable(True)
        self._is_narrow = False
        follow_look(self, _Section._set_text_and_icon)

    def set_narrow(self, narrow: bool) -> None:
        if narrow != self._is_narrow:
            self._is_narrow = narrow
            self._set_text_and_icon()

    def _set_text_and_icon(self) -> None:
        name = self.accessibleName()
        self.setText("" if self._is_narrow else f"  {name}")
        self.setIcon(QIcon() if self._is_narrow else icon(SECTIONS[name]))
        self.setIconSize(QSize(px(20), px(20)))

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(0, _LOWEST if self._is_narrow else 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_narrow:
            name = self.accessibleName()
            box = self.rect()
            colour = look.colours.accent_ink if self.isChecked() else look.colours.ink
            name_box = box.adjusted(0, box.height() - BODY - px(8), 0, -px(3))
            with Painter(self) as painter:
                icon_box = box.adjusted(0, px(3), 0, name_box.top() - box.height())
                draw_icon(painter, icon_box, SECTIONS[name], colour, 18)
                draw_text(
                    painter, name_box, name, colour, bundled_font(BODY_FONT, BODY, True), CENTRE
                )


class Sidebar(QFrame):
    """The sidebar shows the club's name, and a button for each section."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "sidebar")
        self._club = label(kind="heading", wrap=True)
        dice = row(Dice([6, 6, 6], 26, lit=6), STRETCH)
        self._top = panel(column(dice, self._club, gap=8, margin=(10, 10)))
        self._buttons = {name: _Section(name) for name in SECTIONS}
        for name, button in self._buttons.items():
            button.clicked.connect(lambda _=False, picked=name: self.chosen.emit(picked))
        self._box = column(self._top, *self._buttons.values(), STRETCH, gap=4)
        self.setLayout(self._box)
        self.set_narrow(False)

    def show_place(self, club: str, section: str) -> None:
        self._club.setText(club)
        for name, button in self._buttons.items():
            button.setChecked(name == section)

    def set_narrow(self, narrow: bool) -> None:
        """Switch to or from the narrow form, which suits a small window or large text."""
        self.setFixedWidth(max(px(66), _NARROWEST) if narrow else px(184))
        across = px(3 if narrow else 10)
        self._box.setContentsMargins(across, px(10), across, px(10))
        self._top.setVisible(not narrow)
        for button in self._buttons.values():
            button.set_narrow(narrow)
