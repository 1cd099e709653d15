"""This module defines a page, and the desk that every page is given."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from bunco_desk.domain.basics.errors import Caution, Refusal
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.name_search import findable_name
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club import clubs, members
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.failures import Overtaken, Replaced, StorageRefusal
from bunco_desk.storage.night_store import is_loaded, keep_loaded, load_night
from bunco_desk.ui.kit import local
from bunco_desk.ui.kit.asking import Query, acting, running, save_then
from bunco_desk.ui.kit.notices import Offer
from bunco_desk.ui.kit.paint import tell_apart
from bunco_desk.ui.kit.trouble import AfterSaving, note_saved, trouble_words
from bunco_desk.ui.worker import Worker

if TYPE_CHECKING:
    from bunco_desk.exchange.sheets.plan import Plan

P = ParamSpec("P")
T = TypeVar("T")
_NIGHTS_AT_ONCE = 60  # more nights than this are loaded as a slow job


class Desk(QObject):
    """The desk gives a page the open club, and the ways to change it and tell the secretary.

    Every change passes `_vetted`, so whatever must be asked first is asked, and in one way.
    """

    changed = Signal()
    closing = Signal()
    displaced = Signal()  # something was refused because the file has been replaced, or has gone
    progressed = Signal(str)  # what a slow job is doing, and "" when it is over
    saved = Signal(bool)  # whether the last action reached the file
    said = Signal(str, str, object)  # a message, its tone, and the offers that go with it
    wants_page = Signal(str, object)  # a page's name, and what it should show

    def __init__(self, club: ClubFile, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.club = club
        self._worker = worker
        worker.busy.connect(self.progressed)
        self._is_closed = False
        self.door_methods: dict[int, str] = {}  # by night, how its door is taking payments
        self.last_pointed_at: Sequence[Plan] = ()  # sheets, whose marks thus outlast an Undo
        # A finished night whose page is open. The first correction to it asks, and clears this.
        self.night_being_read: int | None = None
        self._doubts: Sequence[str] = ()
        self._doubted_verb = ""
        self._read()

    def close(self) -> None:
        self.closing.emit()
        self._is_closed = True
        self.blockSignals(True)

    def _read(self) -> None:
        with self.club.reading():
            self._last_action = self.club.last_action()
            self._version = self.club.outside_version()
            self.details = clubs.club_details(self.club)
            self._read_people(self._version)

    def _read_people(self, version: int) -> None:
        self._people = members.everyone(self.club)
        self._people_version = version
        tell_apart(self._people)

    @property
    def people(self) -> Mapping[PersonId, Person]:
        """Return everyone by id, read afresh if the file has changed from outside.

        A page may read another program's night before the desk has followed its change.
        """
        if self._people_version != self.club.known_version:
            self._read_people(self.club.known_version)
        return self._people

    def refresh(self) -> None:
        """Show the club as it is saved."""
        with self.club.reading():
            self._read()
            self.changed.emit()

    def follow_outside_changes(self) -> None:
        """Refresh if another program has changed the club."""
        with suppress(Refusal):  # the next action will say what is wrong
            if self.club.outside_version() != self._version:
                self.refresh()

    @contextmanager
    def doubting(self, *doubts: str, verb: str = "", usual_verb: str = "") -> Iterator[None]:
        """Have the attempt in this block ask about these too, apart from any that are empty.

        `verb` is for the question's button, where the form's own would not say what it does.
        `usual_verb` is for a question that the books raise, when there is no doubt.
        """
        self._doubts = tuple(filter(None, doubts))
        self._doubted_verb = verb if self._doubts else usual_verb
        try:
            yield
        finally:
            self._doubts, self._doubted_verb = (), ""

    @contextmanager
    def _vetted(
        self, club: ClubFile, answers: Mapping[Hashable, object], doubts: Sequence[str] = ()
    ) -> Iterator[None]:
        """Stop, with a `Query`, any change in this block that needs more than these answers."""

        def vet() -> None:
            """Most keys give the books nothing to ask about."""
            change = club.under_way
            corrects = self.night_being_read in change.corrected_nights
            if change.entries or change.events or change.reassigned or doubts or corrects:
                from bunco_desk.ui import questions

                questions.vet(club, answers, self.money, doubts, self.night_being_read)
            if corrects:
                self.night_being_read = None

        try:
            with club.vetted(vet):
                yield
        except Caution as caution:
            from bunco_desk.ui import questions

            raise questions.worded(club, caution, self.money, self._doubted_verb) from None

    def attempt(
        self, service: Callable[Concatenate[ClubFile, P], T], *args: P.args, **options: P.kwargs
    ) -> T:
        """Run a service for a form, a button or a menu, which catches any refusal or `Query`."""
        if self._is_closed:
            raise Refusal(f"{self.details.name} is no longer open, so that was not saved.")
        saves_before = self.club.saves
        try:
            with (
                self.club.having_seen(self._last_action),
                self._vetted(self.club, running.answers, self._doubts),
            ):
                result = service(self.club, *args, **options)
        except Exception as error:
            if self.club.saves != saves_before:
                self._show_saved(has_changed=True)
                raise AfterSaving(trouble_words(error)) from error
            if isinstance(error, Overtaken):
                self.refresh()
            elif isinstance(error, StorageRefusal):
                self.saved.emit(False)
            if isinstance(error, Replaced):
                self.displaced.emit()
            raise
        self._show_saved(has_changed=self.club.saves != saves_before)
        return result

    def _show_saved(self, has_changed: bool) -> None:
        """Show the club after an action, and say any error here without raising it.

        The caller would take a raised error for a refusal.
        """
        if has_changed:
            note_saved()
        self.saved.emit(True)
        self.say("")
        try:
            self.refresh()
        except Exception as error:
            self.say(trouble_words(error), "warn")

    def do(
        self,
        service: Callable[Concatenate[ClubFile, P], object],
        *args: P.args,
        **options: P.kwargs,
    ) -> bool:
        """Run a service. If it is refused or must ask, go back to what is saved, and say so.

        Return whether it is saved by now. What must follow it belongs in `do_then`.
        """
        return self.do_then(lambda _: None, service, *args, **options)

    def do_then(
        self,
        then: Callable[[T], object],
        service: Callable[Concatenate[ClubFile, P], T],
        /,
        *args: P.args,
        **options: P.kwargs,
    ) -> bool:
        """Do as `do` does, and give the result to `then`: now, or once the secretary says yes."""
        try:
            result = self.attempt(service, *args, **options)
        except Refusal as refusal:
            with suppress(Refusal):
                self.refresh()
            if isinstance(refusal, Query):
                again = partial(self.do_then, then, service, *args, **options)
                after = running.after_yes
                self._ask(refusal, partial(save_then, again, after) if after else again)
            else:
                self.say(str(refusal), "warn")
            return False
        then(result)
        return True

    def _ask(self, query: Query, again: Callable[[], object], form: QDialog | None = None) -> None:
        """Put a question, once any form that is closing has gone. Cancel brings `form` back."""
        answers = running.answers

        def show() -> None:
            from bunco_desk.ui.kit.dialog import QuestionForm

            parent = QApplication.activeModalWidget() or self.parent()
            if isinstance(parent, QuestionForm):  # a second stray key came before it had opened
                return
            if isinstance(parent, QWidget) and not self._is_closed:
                with acting(answers):
                    question = QuestionForm(parent, query, again)
                if form:
                    question.rejected.connect(partial(self._bring_back, form))

        QTimer.singleShot(0, self, show)

    def _bring_back(self, form: QDialog) -> None:
        form.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form.open()

    def work(self, doing: str, job: Callable[[ClubFile], T], then: Callable[[T], object]) -> None:
        """Run a slow job on a connection of its own, while the window shows progress.

        If it must ask first, it runs again on yes. A form that started it is kept until then.
        """
        self._work(doing, job, then, running.form)

    def _work(
        self,
        doing: str,
        job: Callable[[ClubFile], T],
        then: Callable[[T], object],
        form: QDialog | None,
    ) -> None:
        answers = running.answers

        def run_and_note_saves(club: ClubFile) -> tuple[T, bool] | Query:
            try:
                with self._vetted(club, answers):
                    return job(club), bool(club.saves)
            except Exception as error:
                if club.saves:
                    raise AfterSaving(trouble_words(error, after_saving=True)) from error
                if isinstance(error, Query):
                    return error
                raise

        def after(outcome: tuple[T, bool] | Query) -> None:
            if isinstance(outcome, Query):
                with acting(answers):
                    self._ask(outcome, partial(self._work, doing, job, then, form), form)
                return
            result, has_saved = outcome
            if form:
                form.deleteLater()
            if has_saved:
                note_saved()
            self.refresh()
            then(result)

        if self.club.is_displaced():  # the job would be done on the other version
            self.displaced.emit()
            return
        if form:
            form.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
            self._worker.failed.connect(form.deleteLater)
        self._worker.run(doing, partial(self._on_own_connection, run_and_note_saves), after)

    def tell_progress(self, doing: str) -> None:
        """Say, from within a slow job, what it is doing now."""
        self._worker.busy.emit(doing)

    def has_loaded(self, night_ids: Sequence[int]) -> bool:
        """Return whether these nights are quick to show. If not, load them and then refresh."""
        missing = [night for night in night_ids if not is_loaded(self.club, night)]
        if len(missing) <= _NIGHTS_AT_ONCE or self.club.is_displaced():
            return True

        def read(club: ClubFile) -> list[Night]:
            with club.reading():
                return [load_night(club, night) for night in missing]

        def keep(nights: list[Night]) -> None:
            for night in nights:
                keep_loaded(self.club, night)
            self.refresh()

        self._worker.run(
            "Reading the club's history…", partial(self._on_own_connection, read), keep
        )
        return False

    def _on_own_connection(self, job: Callable[[ClubFile], T]) -> T:
        with clubs.open_club(self.club.path, examine=False) as club:
            return job(club)

    def say(self, text: str, tone: str = "good", offers: Sequence[Offer] = ()) -> None:
        """Show a message below the page, or with "" take it away."""
        self.said.emit(text, tone, offers)

    def go(self, page: str, showing: object = None) -> None:
        """Turn to a page, and tell it what to show."""
        self.wants_page.emit(page, showing)

    def names(self, people: Iterable[PersonId]) -> dict[PersonId, str]:
        known = self.people
        return {person: findable_name(known[person]) for person in people}

    def name(self, person: PersonId) -> str:
        return findable_name(self.people[person])

    def money(self, cents: Cents, always_cents: bool = False) -> str:
        return local.money(cents, self.details.currency, always_cents)

    def active(self, *also: PersonId | None) -> list[Person]:
        """Return the members and subs who are not archived, and these people in any case."""
        wanted = set(also)
        return [
            person
            for person in self.people.values()
            if person.id in wanted or (person.role != "guest" and not person.archived)
        ]


class Page(QWidget):
    """A page shows one part of the club. Only the page in view is refreshed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def refresh(self) -> None:
        raise NotImplementedError

    def enter(self, showing: object = None) -> None:
        """Show the page as the secretary comes to it, perhaps for something in particular."""
        self.refresh()

    def take_focus(self) -> None:
        """Put the keyboard where the page's next step is."""
        self.setFocus()
