"""Choosing between two versions of the club, with what each holds side by side."""

from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.words import count
from bunco_desk.services.club import safekeeping, versions
from bunco_desk.services.club.versions import Version
from bunco_desk.ui.club.safekeeping import contents_words
from bunco_desk.ui.desk import Desk
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.controls import Button, Handler, Line, label
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.kit.layout import STRETCH, card, column, row

_MOST_LISTED, _PAUSE_MILLISECONDS = 4, 1500
_UNLISTED = "It may differ by an Undo or a restore."
_BOTH_KEPT = "Both are kept under Club > Backups, so you can change your mind."


class _Sudden(Form):
    """It may appear while she is typing, so it takes no key until she has paused."""

    def __init__(self, parent: QWidget, title: str, intro: str, width: int) -> None:
        super().__init__(parent, title, intro, width)
        self._typing = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._typing.start()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and self._typing.isActive():
            self._typing.start()
            return True
        return super().event(event)


def choose_after_swap(
    parent: QWidget, desk: Desk, other: Path | None, trouble: str, kept: Handler, use_other: Handler
) -> Form:
    """`other` is a backup of what took the club's place. `trouble` is why hers has none."""
    path = desk.club.path
    mine, theirs = versions.compare(desk.club, other)
    if theirs is not None:
        title = "Which version of the club do you want?"
        what = f"Another version has taken the place of {path.name}, as a sync tool can do."
    elif path.exists():
        title, what = "The club file was overwritten", f"{path.name} can no longer be read."
    else:
        title = "The club file has gone"
        what = (
            f"{path.name} is no longer in {path.parent}. If it is on a USB stick, plug that in, "
            "and you can carry on. If you moved it, choose Not now, and open it where it is."
        )
    safe = _BOTH_KEPT if theirs else "Your work is kept as a backup."
    if theirs and isinstance(parent, QDialog):
        safe += " Using the other one closes the form that you have open."
    form = _Sudden(parent, title, what if trouble else f"{what} {safe}", 900 if theirs else 640)
    cards = [_card("Yours, as it was on the screen", mine, theirs is not None)]
    if theirs is not None:
        cards.append(_card("The other one", theirs, True))
    form.add("", row(*((one, 1) for one in cards)))

    def keep_mine() -> None:
        aside = versions.put_hers_back(desk.club)
        kept()
        where = f" What replaced it is kept as {aside.name}." if aside and not theirs else ""
        desk.say(f"Your version is back in place.{where}")

    def take_other() -> None:
        if trouble:
            raise Refusal(f"Your version would be lost, as it could not be backed up. {trouble}")
        form.reject()
        QTimer.singleShot(0, desk, use_other)  # once this form's own click is over

    if theirs is not None:
        form.buttons.insertWidget(2, Button("Use the other one", take_other))
    _run(form, "Keep mine" if theirs else "Put mine back", keep_mine)
    form.problem.say(f"Your work could not be backed up. {trouble}" if trouble else "")
    return form


def choose_between_copies(
    parent: QWidget, desk: Desk, other: Path, is_backup: bool, decided: Handler
) -> None:
    mine, theirs = versions.compare(desk.club, other)
    assert theirs is not None
    intro = "Neither is deleted, whichever you choose. The two cannot be put together."
    form = Form(parent, "Which version of the club do you want?", intro, width=900)
    which = "The other one: " + ("the backup" if is_backup else other.name)
    form.add(
        "", row((_card("The one that is open", mine, True), 1), (_card(which, theirs, True), 1))
    )

    def restored(_: object) -> None:
        decided()
        desk.say("You now have the other version. The one that was open is under Club > Backups.")

    def take_other() -> None:
        form.reject()
        desk.work("Changing over…", lambda club: safekeeping.restore(club.path, other), restored)

    other_one = Button("Use the other one", take_other)
    form.buttons.insertWidget(2, other_one)
    _run(form, "Keep the open one", decided)
    if (
        theirs.only_here and not mine.only_here
    ):  # the red button must not be the one that loses work
        form.confirm.set_kind("")
        other_one.set_kind("primary")


def _run(form: Form, verb: str, action: Handler) -> None:
    form.run(verb, action, focus=form, cancel="Not now")
    form.confirm.setDefault(False)


def _card(title: str, version: Version, is_compared: bool) -> QWidget:
    own = version.only_here
    facts = [version.contents.club, contents_words(version.contents)]
    facts += [f"Last changed {local.moment(version.changed)}"] if version.changed else []
    lines: list[QWidget] = [label(text, wrap=True) for text in facts]
    if is_compared:
        heading = f"{count(len(own), 'change')} that the other lacks:"
        if not own:
            heading = "Nothing that the other lacks." if version.is_behind else _UNLISTED
        lines.append(label(heading, "strong", True))
        lines += [Line(text, "quiet") for text in own[:_MOST_LISTED]]
        if len(own) > _MOST_LISTED:
            lines.append(label(f"and {len(own) - _MOST_LISTED} earlier", "quiet"))
    return card(column(label(title, "heading", True), *lines, STRETCH, gap=6, margin=16))
