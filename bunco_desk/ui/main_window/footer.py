"""The strip along the foot of the window."""

from PySide6.QtWidgets import QFrame, QProgressBar

from bunco_desk.storage.journal import Action
from bunco_desk.ui.kit.controls import Button, Handler, Line, picture, tip
from bunco_desk.ui.kit.layout import STRETCH, row, sized
from bunco_desk.ui.kit.look import px

_LONGEST_LABEL = 44


class Footer(QFrame):
    """Says that everything is saved, and what Undo and Redo would do."""

    def __init__(self, undo: Handler, redo: Handler) -> None:
        super().__init__()
        self.setProperty("kind", "footer")
        self.to_undo: Action | None = None
        self.to_redo: Action | None = None
        self._undo = Button("Undo", undo, "flat", "undo-2")
        self._redo = Button("Redo", redo, "flat", "redo-2")
        self._tick = picture("circle-check", "good", 18)
        self._warning = picture("triangle-alert", "warn", 18)
        self._is_saved, self._is_displaced = True, False
        self._progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        sized(self._progress, 120)
        self._status = Line(kind="quiet")
        parts = (
            self._tick,
            self._warning,
            self._progress,
            self._status,
            STRETCH,
            self._undo,
            self._redo,
        )
        self.setLayout(row(*parts, gap=8, margin=(20, 1)))
        self.show_busy("")

    def show_steps(self, to_undo: Action | None, to_redo: Action | None) -> None:
        self.to_undo, self.to_redo = to_undo, to_redo
        room = _LONGEST_LABEL * self.width() // px(1000) + 6
        for button, verb, step in ((self._undo, "Undo", to_undo), (self._redo, "Redo", to_redo)):
            what = step.label if step else ""
            short = what if len(what) <= room else what[:room].rstrip() + "…"
            button.set_label(f"{verb}: {short}" if step else verb)
            button.setToolTip(tip(what))
            button.setEnabled(step is not None)
        self._redo.setText(" Redo")  # a longer one would slide under a second click on Undo

    def show_saved(self, is_saved: bool) -> None:
        if is_saved != self._is_saved:
            self._is_saved = is_saved
            self.show_busy("")

    def show_displaced(self, is_displaced: bool) -> None:
        """Her work is then in a backup, and no longer in the club file."""
        self._is_displaced = is_displaced
        self.show_busy("")

    def show_busy(self, doing: str) -> None:
        is_well = self._is_saved and not self._is_displaced
        self._progress.setVisible(bool(doing))
        self._tick.setVisible(not doing and is_well)
        self._warning.setVisible(not doing and not is_well)
        state = "Everything is saved" if is_well else "Your last change was not saved"
        if self._is_displaced:
            state = "Nothing can be saved for now"
        self._status.setText(doing or state)
        self.setEnabled(not doing)
