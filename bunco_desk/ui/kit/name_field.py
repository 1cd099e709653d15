"""This module has the field for a name that may be known or new."""

from collections.abc import Collection, Iterable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.name_search import Reading, readings
from bunco_desk.domain.basics.names import clean_text
from bunco_desk.domain.fundraiser.namesakes import with_detail
from bunco_desk.ui.kit.fields import Choice, text_field
from bunco_desk.ui.kit.layout import row
from bunco_desk.ui.kit.notices import announce

_WHICH = "Which one? Press ↓"


class NameField(QWidget):
    """A name field shows, beside what is typed, whom that is taken to mean.

    Up and Down choose another reading. With `namesakes`, a known name may also be a second
    person's. For a name in `doubtful`, the secretary must say who is meant. `details` has, by
    name, what tells a person from a namesake.
    """

    changed = Signal()

    def __init__(
        self,
        name: str,
        known: Iterable[str],
        text: str = "",
        namesakes: bool = False,
        doubtful: Collection[str] = (),
        details: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self._known = list(known)
        self._namesakes = namesakes
        self._doubtful = doubtful
        self._details = details or {}
        self.field = text_field(name, text)
        self._which: Choice[Reading | None] = Choice(f"{name}: which one?")
        self._which.setSizeAdjustPolicy(
            Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self._which.setMinimumContentsLength(len(_WHICH) - 3)  # most of its letters are narrow
        self._which.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab always goes on to the next field
        self.setLayout(row((self.field, 1), (self._which, 1)))
        self.setFocusProxy(self.field)
        self.field.textChanged.connect(self._offer_readings)
        self.field.installEventFilter(self)
        self._which.currentIndexChanged.connect(self.changed)
        self._offer_readings()

    def _offer_readings(self) -> None:
        possible, sure = readings(self.field.text(), self._known, self._namesakes, self._doubtful)
        options: list[tuple[Reading | None, str]] = [
            (reading, with_detail(reading.words, self._details.get(reading.words)))
            for reading in possible
        ]
        self._which.offer(options if sure else [(None, _WHICH), *options], sure)
        self._which.setVisible(len(possible) > 1)

    @property
    def meant(self) -> str:
        """Return the name that is meant, or "" while that is not settled."""
        chosen = self._which.value() if self._which.count() else None
        return chosen.name if chosen else ""

    @property
    def known(self) -> str:
        """Return the name that is `meant`, unless that is a second person of the same name."""
        chosen = self._which.value() if self._which.count() else None
        return chosen.name if chosen and not chosen.is_namesake else ""

    def reading(self) -> Reading:
        """Return whom the typing means. Refuse if nothing is typed, or that is not settled."""
        typed = clean_text(self.field.text())
        name = self.field.accessibleName()
        if not typed:
            self.field.setFocus()
            raise Refusal(f"{name}: Type a name.")
        if (chosen := self._which.value()) is None:
            self.field.setFocus()
            raise Refusal(
                f"{name}: Say who “{typed}” is. Is it {self._which.itemText(1)}? "
                "Press ↓, or use the list beside it."
            )
        return chosen

    def text(self) -> str:
        """Return the name that is meant, as `reading` does, or "" if nothing is typed."""
        return self.reading().name if clean_text(self.field.text()) else ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            direction = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()))
            if direction and self._which.count():
                self._which.setCurrentIndex(
                    (self._which.currentIndex() + direction) % self._which.count()
                )
                announce(self, self._which.currentText())
                return True
        return False
