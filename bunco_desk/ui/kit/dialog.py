"""This module shows a small form in a window of its own, and the question before a change."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QGridLayout, QLayout, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.ui.kit.asking import Query, acting, running
from bunco_desk.ui.kit.click_guard import guard_clicks
from bunco_desk.ui.kit.controls import ENTER_KEYS, Button, label, set_flag
from bunco_desk.ui.kit.fields import Choice, entered_in
from bunco_desk.ui.kit.fold import Fold
from bunco_desk.ui.kit.layout import (
    STRETCH,
    Slot,
    column,
    panel,
    put_in_tab_order,
    row,
    scrolled,
    sized,
)
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.notices import Problem, notice
from bunco_desk.ui.kit.questioned import Questioned
from bunco_desk.ui.kit.trouble import moment, tell, trouble_words

_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
_BARE_VERBS = ("Done", "OK")  # on a question's button, these would not say what it does


class _CancelButton(Button):
    """Tab from the last field lands here, so Enter may be meant to save. It acts as Escape does."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        form = self.window()
        if event.key() in ENTER_KEYS and isinstance(form, Form) and form.holds_work():
            form._ask_before_leaving()
        else:
            super().keyPressEvent(event)


class Form(QDialog):
    """A form stays open, with everything typed, for as long as its action is refused or asks.

    Once its action has saved, it closes whatever else goes wrong, so that nothing is saved twice.
    Escape asks before it drops anything that was typed or chosen.
    """

    def __init__(self, parent: QWidget, title: str, intro: str = "", width: int = 560) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._width, self._height = width, 0
        self._action: Callable[[], object] | None = None
        self._labels: dict[QWidget | QLayout, QWidget] = {}
        self._entered_at_first: list[object] = []
        self._was_given_more = False
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self.problem = Problem()
        self._pinned = Slot()
        self._pinned.hide()
        self.cancel: Button = _CancelButton("Cancel", self.reject)
        self.confirm = Button("OK", self.submit, "primary")
        self.buttons = row(STRETCH, self.cancel, self.confirm)
        intro_label = label(intro, "quiet", wrap=True) if intro else None
        self._content = column(intro_label, (self._grid, 1))
        self._body = panel(self._content)
        self._area = scrolled(self._body)
        self._heading = label(title, "heading", wrap=True)
        self.setLayout(
            column(
                self._heading, (self._area, 1), self.problem, self._pinned, self.buttons, margin=20
            )
        )
        self.problem.changed.connect(self._make_room)
        self._area.horizontalScrollBar().rangeChanged.connect(self._widen_soon)
        follow_look(self, Form._restyle)

    def set_title(self, title: str) -> None:
        self.setWindowTitle(title)
        self._heading.setText(title)

    def _restyle(self) -> None:
        self._grid.setHorizontalSpacing(px(14))
        self._grid.setVerticalSpacing(px(5 if look.is_short else 10))
        if self.isVisible():
            QTimer.singleShot(0, self, lambda: self.fit(px(self._height)))

    def _make_room(self) -> None:
        if self.isVisible():
            self.fit(self.height())

    def _widen_soon(self) -> None:
        QTimer.singleShot(0, self, self._widen)

    def _widen(self) -> None:
        """Make room for a line that has grown, or for a scroll bar, rather than scroll sideways."""
        if self.isVisible() and (cut_off := self._area.horizontalScrollBar().maximum()):
            self.resize(min(self.width() + cut_off, self._room().width()), self.height())

    def _room(self) -> QSize:
        main_window: QWidget = self
        while (parent := main_window.parentWidget()) is not None:  # it may be a form over a form
            main_window = parent
        return main_window.size()

    def show_trouble(self, text: str) -> None:
        self.problem.say(text)

    def show_question(self, query: Query, again: Callable[[], object], verb: str = "") -> None:
        self.problem.say()
        QuestionForm(self, query, again, verb)

    def add(self, name: str, field: QWidget | QLayout, grows: bool = False) -> None:
        """Add a labelled row. With no name, the field spans the form."""
        line = self._grid.rowCount()
        if name:
            self._labels[field] = label(name)
            self._grid.addWidget(self._labels[field], line, 0)
        place = (line, 1, 1, 1) if name else (line, 0, 1, 2)
        if isinstance(field, QLayout):
            self._grid.addLayout(field, *place)
        else:
            self._grid.addWidget(field, *place)
            if field.maximumWidth() == field.minimumWidth() or isinstance(field, QAbstractButton):
                self._grid.setAlignment(field, Qt.AlignmentFlag.AlignLeft)
        self._grid.setRowStretch(line, grows)

    def pin(self, widget: QWidget) -> None:
        """Put a widget just above the buttons, where it cannot be scrolled out of sight."""
        self._pinned.hold(widget)

    def add_named(self, *fields: QWidget) -> None:
        """Add each field in a row of its own, labelled as a screen reader names it."""
        for field in fields:
            self.add(
                (field.focusProxy() or field).accessibleName() or field.accessibleName(), field
            )

    def show_field(self, field: QWidget, is_shown: bool) -> None:
        """Show or hide a field that has a row of its own, with its label."""
        was_shown = field.isVisible()
        field.setVisible(is_shown)
        if field in self._labels:
            self._labels[field].setVisible(is_shown)
        if self.isVisible() and is_shown != was_shown:
            put_in_tab_order(self)
            self.refit()

    def add_fold(self, title: str, content: QLayout, is_open: bool = False) -> Fold:
        fold = Fold(title, content)
        fold.set_open(is_open)
        fold.changed.connect(self.refit)
        self.add("", fold)
        return fold

    def reveal(self, field: QWidget) -> None:
        """Bring a new question into view, with the keyboard."""
        put_in_tab_order(self)
        field.setFocus()
        QTimer.singleShot(0, field, lambda: self._area.ensureWidgetVisible(field))

    def refit(self) -> None:
        """Resize the form after a part of it has been shown or hidden."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self.fit(px(self._height))

    def run(
        self,
        verb: str,
        action: Callable[[], object] | None = None,
        focus: QWidget | None = None,
        height: int = 0,
        cancel: str = "Cancel",
    ) -> None:
        """Show the form. With no action it only informs, and has one button."""
        self._action, self._height = action, height
        self.confirm.set_label(verb)
        self.confirm.setDefault(True)
        self.cancel.set_label(cancel)
        self.cancel.setVisible(action is not None and bool(cancel))
        if not any(self._grid.rowStretch(n) for n in range(self._grid.rowCount())):
            self._content.addStretch(1)
        self.fit(px(height))
        put_in_tab_order(self)
        self.open()
        (focus or self.confirm).setFocus()
        self._note_what_is_entered()
        QTimer.singleShot(0, self, self._note_what_is_entered)  # its maker may yet fill it in

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        guard_clicks(self)

    def _note_what_is_entered(self) -> None:
        self._entered_at_first = entered_in(self._body)

    def note_work(self) -> None:
        """Remember that the form holds something of the secretary's that no field shows."""
        self._was_given_more = True

    def holds_work(self) -> bool:
        """Return whether closing the form would lose something."""
        is_changed = self._was_given_more or entered_in(self._body) != self._entered_at_first
        return self._action is not None and is_changed

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel) and self.holds_work():
            self._ask_before_leaving()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.holds_work():
            event.ignore()
            self._ask_before_leaving()
        else:
            super().closeEvent(event)

    def _ask_before_leaving(self) -> None:
        question = Form(self, "Leave without saving?", width=480)
        question.add(
            "", label(f"What you entered in “{self.windowTitle()}” would be lost.", wrap=True)
        )
        question.accepted.connect(self.reject)
        question.run("Leave without saving", lambda: None, question.cancel, cancel="Go back")

    def submit(self) -> None:
        """Check the fields and run the action. Close unless that fails before anything is saved."""
        moment.has_saved = False
        try:
            self._check_fields()
            if self._action:
                with acting(running.answers, self):
                    self._action()
        except Exception as error:
            if moment.has_saved:
                tell(self, trouble_words(error))
            elif isinstance(error, Query):
                verb = self.confirm.accessibleName()
                self.show_question(error, self.submit, "" if verb in _BARE_VERBS else verb)
                return
            else:
                self.problem.say(trouble_words(error))
                return
        self.accept()

    def in_use(self, field: QWidget) -> bool:
        """Return whether a field counts, and so must be readable before the action runs."""
        return field.isVisible() and field.isEnabled()

    def _check_fields(self) -> None:
        for field in self.findChildren(QWidget):
            if isinstance(field, Questioned) and self.in_use(field):
                try:
                    field.check()
                except Refusal:
                    field.setFocus(Qt.FocusReason.TabFocusReason)  # which selects what it holds
                    set_flag(field, "doubt", True)
                    raise

    def fit(self, least: int = 0) -> None:
        """Grow or shrink to what the form now holds."""
        self._content.activate()
        room = self._room()
        margins = 2 * px(20)
        width = min(
            max(px(self._width), self._body.minimumSizeHint().width() + margins), room.width()
        )
        inner_width = width - margins
        body_height = max(
            self._body.heightForWidth(inner_width), self._body.minimumSizeHint().height()
        )
        height = body_height + px(140)  # with the heading, the buttons and the margins
        if self.problem.text:
            height += self.problem.heightForWidth(inner_width) + px(10)
        if not self._pinned.isHidden():
            height += self._pinned.heightForWidth(inner_width) + px(10)
        self.resize(width, min(max(least, height), room.height() - px(16)))


class _ArrowGuard(QObject):
    """This keeps a run of stray arrow keys from moving the keyboard to the button that goes on."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and event.key() in _ARROWS


class QuestionForm(Form):
    """This form puts every question that comes before a change, over a form or over a page.

    On yes it closes, and runs the action `again` with the answers. Cancel only closes it.
    """

    def __init__(
        self, parent: QWidget, query: Query, again: Callable[[], object], verb: str = ""
    ) -> None:
        super().__init__(parent, query.title, width=620)
        self._again = again
        self._answers = {**running.answers, **dict.fromkeys(query.reasons)}
        self._choices = {pick.reason: Choice(pick.name, pick.options) for pick in query.picks}
        self.add("", notice("\n".join(query.reasons.values()), "warn"))
        if query.effects:
            unless = ", before any answer below" if query.picks else ""
            self.add("", label(f"What would change{unless}", "strong"))
            self.add("", label("\n".join(query.effects), wrap=True))
        if query.make_details:
            self.add("", query.make_details())
        for choice in self._choices.values():
            self.add("", label(choice.accessibleName(), "strong"))
            self.add("", sized(choice, most=(580, 0)))
        verb = query.verb or verb or query.action
        self.run(
            verb,
            lambda: None,
            next(iter(self._choices.values()), None),
            cancel=query.way_back or ("Go back" if verb.startswith("Cancel") else "Cancel"),
        )
        if query.way_back:
            self.cancel.setDefault(True)
            self.cancel.setFocus()
            self.cancel.installEventFilter(_ArrowGuard(self))

    def holds_work(self) -> bool:
        return False

    def accept(self) -> None:
        chosen = {reason: choice.value() for reason, choice in self._choices.items()}
        super().accept()
        with acting(self._answers | chosen):
            self._again()


def ask(
    parent: QWidget, title: str, text: str, verb: str, action: Callable[[], object] | None = None
) -> Form:
    """Show a form that holds only a text, and runs `action` if it is confirmed."""
    form = Form(parent, title)
    form.add("", label(text, wrap=True))
    form.run(verb, action)
    return form
