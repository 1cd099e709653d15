"""This module says what went wrong near where it happened, and is truthful about what was saved."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.logbook import log_bug


class AfterSaving(Refusal):
    """The change reached the file, and then something failed. It must not be made again."""


@dataclass(slots=True)
class _Moment:
    has_saved: bool = False  # the key or click that is being handled has changed the club


moment = _Moment()


def note_saved() -> None:
    """Remember that the club has been changed, until the present key or click has been handled."""
    if not moment.has_saved:
        moment.has_saved = True
        QTimer.singleShot(0, _forget_saved)


def _forget_saved() -> None:
    moment.has_saved = False


def trouble_words(error: BaseException, after_saving: bool | None = None) -> str:
    """Return what to tell the secretary about an error.

    A refusal gives its own message. Anything else is a bug, and is logged.
    """
    saved = moment.has_saved if after_saving is None else after_saving
    if not isinstance(error, Refusal):
        return log_bug(error, saved)
    if saved and not isinstance(error, AfterSaving):
        return f"That was saved. {error}"
    return str(error)


def tell(widget: QWidget, text: str) -> None:
    """Show a message in the nearest form, editor or window that has `show_trouble`."""
    holder: QObject | None = widget.parent()
    while holder is not None:
        if show := getattr(holder, "show_trouble", None):
            show(text)
            return
        holder = holder.parent()
