"""This module has the strip along the foot of the window."""

from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from bunco_desk.storage.journal import Action
from bunco_desk.ui.kit.click_guard import counts_each_click
from bunco_desk.ui.kit.controls import Button, Handler, Line, picture, tip
from bunco_desk.ui.kit.layout import row, sized
from bunco_desk.ui.kit.look import follow_look, font, px
from bunco_desk.ui.kit.notices import Toast
from bunco_desk.ui.kit.paint import cut_to_fit, text_width

_BESIDE_STEP = 232  # the tick, Redo, the icon of Undo and the gaps
_NARROWEST_STEP, _WIDEST_STEP = 60, 480
_SHORT_MESSAGE = 50  # letters, beside which there is room to name what Undo would do
_BORDERS = 4
_GAP, _MARGIN = 8, 20


class Footer(QFrame):
    """The footer says whether everything is saved, and what Undo and Redo would do.

    A message takes the place of the first. The footer keeps room for two lines of one.
    """

    def __init__(self, undo: Handler, redo: Handler) -> None:
        super().__init__()
        self.setProperty("kind", "footer")
        self.to_undo: Action | None = None
        self.to_redo: Action | None = None
        self._undo = Button("Undo", undo, "flat", "undo-2")
        self._redo = Button("Redo", redo, "flat", "redo-2")
        counts_each_click(self._undo, self._redo)
        self.toast = Toast(self)
        self.toast.changed.connect(self._make_way)
        self._doing = ""
        self._tick = picture("circle-check", "good", 18)
        self._warning = picture("triangle-alert", "warn", 18)
        self._is_saved = True
        self._is_displaced = False
        self._progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        sized(self._progress, 120)
        self._status = Line(kind="quiet")
        parts = (
            self._tick,
            self._warning,
            self._progress,
            (self._status, 1),
            (self.toast, 1),
            self._undo,
            self._redo,
        )
        self.setLayout(row(*parts, gap=_GAP, margin=(_MARGIN, 2)))
        follow_look(self, Footer._keep_room)
        self.show_busy("")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_steps(self.to_undo, self.to_redo)

    def _keep_room(self) -> None:
        self.setMinimumHeight(2 * QFontMetrics(font()).lineSpacing() + 2 * px(2) + px(_BORDERS))

    def _make_way(self) -> None:
        self.show_busy(self._doing)

    def show_steps(self, to_undo: Action | None, to_redo: Action | None) -> None:
        self.to_undo, self.to_redo = to_undo, to_redo
        beside = text_width(self._status.text()) + px(_BESIDE_STEP)
        room = max(px(_NARROWEST_STEP), min(px(_WIDEST_STEP), self.width() - beside))
        for button, verb, step in ((self._undo, "Undo", to_undo), (self._redo, "Redo", to_redo)):
            step_name = step.label if step else ""
            button.set_label(cut_to_fit(f"{verb}: {step_name}", font(), room) if step else verb)
            button.setToolTip(tip(step_name or verb))
            button.setEnabled(step is not None)
        self._redo.setText(" Redo")  # a longer one would slide under a second click on Undo
        if self.toast.text:
            self._shorten_buttons()

    def _shorten_buttons(self) -> None:
        """Give a message room: first from the step's name, then from the verbs."""
        if self.toast.sizeHint().width() > self._room() or len(self.toast.text) > _SHORT_MESSAGE:
            self._undo.setText(" Undo")
        room = self._room()
        is_squeezed = self.toast.minimumSizeHint().width() > room
        if is_squeezed or self.toast.heightForWidth(room) > self.minimumHeight():
            self._undo.setText("")
            self._redo.setText("")

    def _room(self) -> int:
        buttons = self._undo.sizeHint().width() + self._redo.sizeHint().width()
        return self.width() - buttons - 2 * px(_GAP + _MARGIN)

    def show_saved(self, is_saved: bool) -> None:
        if is_saved != self._is_saved:
            self._is_saved = is_saved
            self.show_busy("")

    def show_displaced(self, is_displaced: bool) -> None:
        """Say whether the club file is displaced: the work is then only in a backup."""
        self._is_displaced = is_displaced
        self.show_busy("")

    def show_busy(self, doing: str) -> None:
        """Show what a slow job is doing, or with "" whether everything is saved."""
        self._doing = doing
        is_well = self._is_saved and not self._is_displaced
        has_room = bool(doing) or not self.toast.text
        self._status.setVisible(has_room)
        self._progress.setVisible(bool(doing))
        self._tick.setVisible(has_room and not doing and is_well)
        self._warning.setVisible(not doing and not is_well)
        if self._is_displaced:
            state = "Nothing can be saved for now"
        elif self._is_saved:
            state = "Everything is saved"
        else:
            state = "Your last change was not saved"
        self._status.setText(doing or state)
        self.setEnabled(not doing)
        self.show_steps(self.to_undo, self.to_redo)
