"""An action that must ask first raises a `Query`, and is run again once the secretary says yes.

Whatever starts an action catches it: a form, a button, a menu or the desk. The second run sees the
secretary's `answers`, so it gets past the question and does all that follows the saving too.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from bunco_desk.domain.basics.errors import Caution, Refusal
from bunco_desk.ui.kit.trouble import trouble_words


@dataclass(frozen=True, slots=True)
class Pick:
    """A pick is a choice within a question. What is chosen becomes the answer to its `reason`."""

    reason: Hashable
    name: str
    options: Sequence[tuple[object, str]]  # the likeliest first


@dataclass(eq=False)
class Query(Caution):
    """Nothing was saved, because the secretary must see this first."""

    title: str
    reasons: Mapping[Hashable, str]  # each one's sentence, by the key that it has in `answers`
    action: str  # the name of the change, for the button if nothing gives a better verb
    verb: str = ""
    effects: Sequence[str] = ()
    picks: Sequence[Pick] = ()
    make_details: Callable[[], QWidget] | None = None
    way_back: str = ""  # where a slip is likely, this names Cancel, and Enter presses that

    def __str__(self) -> str:
        return " ".join(self.reasons.values())


@dataclass(slots=True)
class _Running:
    answers: Mapping[Hashable, object] = field(default_factory=dict)
    form: QDialog | None = None  # whose button started the action
    after_yes: Callable[[], object] | None = None  # see `save_then`


running = _Running()


@contextmanager
def acting(answers: Mapping[Hashable, object], form: QDialog | None = None) -> Iterator[None]:
    """Run an action with these answers, and perhaps for a form. Neither outlasts it."""
    before = running.answers, running.form
    running.answers, running.form = answers, form
    try:
        yield
    finally:
        running.answers, running.form = before


def save_then(save: Callable[[], bool], then: Callable[[], object]) -> bool:
    """Call `then` once `save` has saved: now, or after a yes to the question that it raises.

    Return whether it is saved by now.
    """
    before, running.after_yes = running.after_yes, then
    try:
        is_saved = save()
    finally:
        running.after_yes = before
    if is_saved:
        then()
    return is_saved


def run_action(widget: QWidget, action: Callable[[], object]) -> None:
    """Run what a button or a menu does. Put any question, and show any refusal near `widget`."""
    try:
        action()
    except Refusal as refusal:
        asker = _nearest(widget, "show_question")
        if isinstance(refusal, Query) and asker:
            asker.show_question(refusal, partial(run_action, asker, action))  # type: ignore[attr-defined]
        elif teller := _nearest(widget, "show_trouble"):
            teller.show_trouble(trouble_words(refusal))  # type: ignore[attr-defined]


def _nearest(widget: QWidget | None, method: str) -> QWidget | None:
    while widget is not None and not hasattr(widget, method):
        widget = widget.parentWidget()
    return widget
