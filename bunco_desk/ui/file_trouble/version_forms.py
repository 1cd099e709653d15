"""These forms choose between two versions of the club, with what each holds side by side."""

from collections.abc import Callable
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

_MOST_LISTED = 4
_PAUSE_MILLISECONDS = 1500
_UNLISTED = "It may differ by an Undo or a restore."
_SAVE_ELSEWHERE = "Save mine somewhere…"
_BOTH_KEPT = "Both are kept under Club > Backups, so you can change your mind."


class _SuddenForm(Form):
    """This form may appear in the middle of typing, so it takes no key until there is a pause."""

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
    parent: QWidget,
    desk: Desk,
    other: Path | None,
    trouble: str,
    kept: Handler,
    use_other: Handler,
    save_elsewhere: Callable[[], bool] | None = None,
) -> Form:
    """Ask what to do about a club file that has been replaced, overwritten or removed.

    `other` has what took the club's place. `trouble` says why the secretary's own version has no
    backup, and is empty if it has one.
    """
    path = desk.club.path
    mine, theirs = versions.compare(desk.club, other)
    if theirs is not None:
        title = "Which version of the club do you want?"
        explanation = f"Another version has taken the place of {path.name}, as a sync tool can do."
    elif path.exists():
        title = "The club file was overwritten"
        explanation = f"{path.name} can no longer be read."
    else:
        title = "The club file has gone"
        explanation = (
            f"{path.name} is no longer in {path.parent}. If it is on a USB stick, plug that in, "
            "and you can carry on. If you moved it, choose Not now, and open it where it is."
        )
    reassurance = _BOTH_KEPT if theirs else "Your work is kept as a backup."
    if theirs and isinstance(parent, QDialog):
        reassurance += " Using the other one closes the form that you have open."
    form = _SuddenForm(
        parent,
        title,
        explanation if trouble else f"{explanation} {reassurance}",
        900 if theirs else 640,
    )
    cards = [_card("Yours, as it was on the screen", mine, is_compared=theirs is not None)]
    if theirs is not None:
        cards.append(_card("The other one", theirs, is_compared=True))
    form.add("", row(*((version_card, 1) for version_card in cards)))

    def keep_mine() -> None:
        aside = versions.put_hers_back(desk.club)
        kept()
        where = (
            f" What replaced it is kept as {aside.name}."
            if aside and aside.parent == path.resolve().parent
            else ""
        )
        desk.say(f"Your version is back in place.{where}")

    def save_mine() -> None:
        nonlocal trouble
        if save_elsewhere and save_elsewhere():
            trouble = ""
            form.problem.say()

    def take_other() -> None:
        if trouble:
            raise Refusal(f"Save yours somewhere first, as it could not be backed up. {trouble}")
        form.reject()
        QTimer.singleShot(0, desk, use_other)  # once this form's own click is over

    if theirs is not None:
        form.buttons.insertWidget(2, Button("Use the other one", take_other))
    if trouble and save_elsewhere:
        form.buttons.insertWidget(2, Button(_SAVE_ELSEWHERE, save_mine))
    _run(form, "Keep mine" if theirs else "Put mine back", keep_mine)
    form.problem.say(f"Your work could not be backed up. {trouble}" if trouble else "")
    return form


def ask_before_losing(
    parent: QWidget, trouble: str, save_elsewhere: Callable[[], bool], go_on: Handler
) -> None:
    """Stop a club from closing unasked while its work is nowhere but in memory."""

    def save() -> None:
        if not save_elsewhere():
            raise Refusal("Choose a folder, such as Documents or a USB stick.")
        go_on()

    def lose_it() -> None:
        form.reject()
        go_on()

    form = Form(parent, "Your work is not saved anywhere", width=680)
    text = f"The club file was replaced or has gone, and no backup could be made. {trouble}"
    form.add("", label(text, wrap=True))
    form.buttons.insertWidget(2, Button("Close, and lose it", lose_it))
    form.run(_SAVE_ELSEWHERE, save, cancel="Go back")


def choose_between_copies(
    parent: QWidget, desk: Desk, other: Path, is_backup: bool, decided: Handler
) -> None:
    """Ask whether to keep the open club, or to change to a backup or a copy beside it."""
    mine, theirs = versions.compare(desk.club, other)
    assert theirs is not None
    intro = "Neither is deleted, whichever you choose. The two cannot be put together."
    form = Form(parent, "Which version of the club do you want?", intro, width=900)
    other_title = "The other one: " + ("the backup" if is_backup else other.name)
    open_card = _card("The one that is open", mine, is_compared=True)
    other_card = _card(other_title, theirs, is_compared=True)
    form.add("", row((open_card, 1), (other_card, 1)))

    def restored(_: object) -> None:
        decided()
        desk.say("You now have the other version. The one that was open is under Club > Backups.")

    def take_other() -> None:
        form.reject()
        desk.work("Changing over…", lambda club: safekeeping.restore(club.path, other), restored)

    other_button = Button("Use the other one", take_other)
    form.buttons.insertWidget(2, other_button)
    _run(form, "Keep the open one", decided)
    # The red button must not be the one that loses work.
    if theirs.only_here and not mine.only_here:
        form.confirm.set_kind("")
        other_button.set_kind("primary")


def _run(form: Form, verb: str, action: Handler) -> None:
    """Show the form with no default button, so that a stray Enter chooses nothing."""
    form.run(verb, action, focus=form, cancel="Not now")
    form.confirm.setDefault(False)


def _card(title: str, version: Version, is_compared: bool) -> QWidget:
    changes = version.only_here
    facts = [version.contents.club, contents_words(version.contents)]
    if version.changed:
        facts.append(f"Last changed {local.moment(version.changed)}")
    lines: list[QWidget] = [label(text, wrap=True) for text in facts]
    if is_compared:
        if changes:
            heading = f"{count(len(changes), 'change')} that the other lacks:"
        elif version.is_behind:
            heading = "Nothing that the other lacks."
        else:
            heading = _UNLISTED
        lines.append(label(heading, "strong", True))
        lines += [Line(text, "quiet") for text in changes[:_MOST_LISTED]]
        if len(changes) > _MOST_LISTED:
            lines.append(label(f"and {len(changes) - _MOST_LISTED} earlier", "quiet"))
    return card(column(label(title, "heading", True), *lines, STRETCH, gap=6, margin=16))
