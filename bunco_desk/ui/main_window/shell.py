"""This module shows an open club, with the sidebar, the page in view, and undo."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.services.night import nights
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Action
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.file_trouble.file_watch import FileWatch
from bunco_desk.ui.kit.controls import finish_typing
from bunco_desk.ui.kit.in_view import bring_into_view
from bunco_desk.ui.kit.layout import column, panel, put_in_tab_order, row, scrolled
from bunco_desk.ui.kit.look import follow_look, look, px
from bunco_desk.ui.kit.notices import Offer
from bunco_desk.ui.kit.trouble import trouble_words
from bunco_desk.ui.main_window.footer import Footer
from bunco_desk.ui.main_window.pages import make_page
from bunco_desk.ui.main_window.sidebar import SECTIONS, Sidebar
from bunco_desk.ui.places import NIGHT, NightPlace
from bunco_desk.ui.settings import Settings
from bunco_desk.ui.worker import Worker

_WATCH_MILLISECONDS = 500
_LAST_RESORTS = (("Nights", None), ("Club", "Backups"))  # tried when a page cannot be shown
_NARROW = 1170  # below this width the sidebar takes its narrow form


class Shell(QWidget):
    """The shell fills the window while a club is open, and turns from page to page."""

    def __init__(self, club: ClubFile, worker: Worker, settings: Settings | None = None) -> None:
        super().__init__()
        club.keep_mirror()
        self.desk = Desk(club, worker, self)
        self.page_name = ""
        self._worker = worker
        self._pages: dict[str, Page] = {}
        self._stack = column()
        self._area = scrolled(panel(self._stack))
        self._sidebar = Sidebar()
        self.footer = Footer(self.undo, self.redo)
        self.toast = self.footer.toast
        self.file_watch = FileWatch(self.desk, settings or Settings())
        right = column(self.file_watch, (self._area, 1), self.footer, gap=0)
        self.setLayout(row(self._sidebar, (right, 1), gap=0))
        follow_look(self, Shell._fit, now=False)
        self.file_watch.displaced.connect(self.footer.show_displaced)
        self.toast.gave_up_keyboard.connect(self._focus_page)
        self._sidebar.chosen.connect(self.show_page)
        self.desk.wants_page.connect(self.show_page)
        self.desk.changed.connect(self._refresh)
        self.desk.said.connect(self._say)
        self.desk.saved.connect(self.footer.show_saved)
        worker.busy.connect(self._show_busy)
        self._watch = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watch.timeout.connect(self._look_for_outside_changes)
        self._watch.start()

    @property
    def page(self) -> Page:
        return self._pages[self.page_name]

    @property
    def _place(self) -> Any:
        """Return where the page in view has got to, if it keeps a place, and otherwise `None`."""
        return getattr(self._pages.get(self.page_name), "place", None)

    def show_page(self, name: str, showing: object = None) -> None:
        """Turn to a page. If it cannot be shown, say why and stay on the present one."""
        finish_typing()
        self.toast.dismiss()
        fallbacks: list[tuple[str, object]] = list(_LAST_RESORTS)
        if self.page_name:
            fallbacks.insert(0, (self.page_name, self._place))
        try:
            self._turn_to(name, showing)
        except Exception as error:
            self._drop_page(name)
            for other, place in fallbacks:
                try:
                    self._turn_to(other, place)
                except Exception:
                    self._drop_page(other)
                else:
                    self.toast.say(trouble_words(error), "warn")
                    return
            raise

    def _drop_page(self, name: str) -> None:
        self.page_name = ""
        if (page := self._pages.pop(name, None)) is not None:
            page.hide()
            page.deleteLater()

    def _turn_to(self, name: str, showing: object) -> None:
        if name not in self._pages:
            self._pages[name] = make_page(name, self.desk)
            self._stack.addWidget(self._pages[name])
        self.page_name = name
        for other, page in self._pages.items():
            if other != name:
                page.hide()
        with self.desk.club.reading():
            self.page.enter(showing)
            self._refresh_sidebar_and_footer()
        if self.page_name == name:
            self.page.show()
            put_in_tab_order(self)
            self.page.take_focus()

    def resume(self, saved: dict[str, Any]) -> None:
        """Go to the place that `leave` gave, if the club has not changed since.

        After a crash, or on another computer, the journal says where to go.
        """
        last_action = self.desk.club.next_undo()
        nights_by_id = {night.id: night for night in nights.all_nights(self.desk.club)}
        if saved.get("action") == (last_action.id if last_action else 0):
            with suppress(TypeError, KeyError):
                place = saved["night"] and NightPlace(**saved["night"])
                if (place and place.night in nights_by_id) or saved["page"] in SECTIONS:
                    self.show_page(saved["page"], place)
                    return
        if (
            last_action
            and last_action.place.night in nights_by_id
            and nights_by_id[last_action.place.night].is_open
        ):
            self.show_page(NIGHT, NightPlace(last_action.place.night))
        else:
            self.show_page("Nights")

    def leave(self) -> dict[str, Any]:
        """Save whatever is half typed, stop, and give the place to resume at."""
        finish_typing()
        self._watch.stop()
        with suppress(Refusal):
            self.file_watch.secure()
        place = self._place
        last_action = self.footer.to_undo
        self.desk.close()
        self.hide()
        return {
            "action": last_action.id if last_action else 0,
            "page": self.page_name,
            "night": asdict(place) if place else None,
        }

    def undo(self) -> None:
        self._step(ClubFile.undo, "Undone", lambda: self.footer.to_undo)

    def redo(self) -> None:
        self._step(ClubFile.redo, "Redone", lambda: self.footer.to_redo)

    def import_files(self, paths: Sequence[Path] = ()) -> None:
        from bunco_desk.ui.imports.importing import import_files

        import_files(self, self.desk, paths, shown=self._night_shown)

    def read_photos(self, photos: Sequence[Path | bytes] = ()) -> None:
        from bunco_desk.ui.photos.review import review_photos

        review_photos(self, self.desk, photos, self._night_shown)

    @property
    def _night_shown(self) -> int | None:
        place = self._place
        return place.night if isinstance(place, NightPlace) else None

    def _step(
        self,
        move: Callable[[ClubFile, Action], object],
        verb_done: str,
        next_action: Callable[[], Action | None],
    ) -> None:
        """Undo or redo one action, and go to its round if it has one.

        The action is asked for only after half-typed text is saved, since that may change it.
        """
        finish_typing()
        action = next_action()
        if action is None or not self.desk.do(move, action):
            return
        place = action.place
        night_exists = any(night.id == place.night for night in nights.all_nights(self.desk.club))
        if night_exists and place.night and place.round is not None:
            self.show_page(NIGHT, NightPlace(place.night, "Play", place.round, place.table))
        self.toast.say(f"{verb_done}: {action.label}", "info")

    def _refresh(self) -> None:
        if self.page_name:
            try:
                self._refresh_sidebar_and_footer()
                self.page.refresh()
            except Exception as error:
                self.toast.say(trouble_words(error), "warn")

    def _focus_page(self) -> None:
        if self.page_name:
            self.page.take_focus()

    def focusNextPrevChild(self, onward: bool) -> bool:
        """Give the keyboard back to the page when what had it is hidden or disabled.

        Qt calls this then, as well as for Tab, and whatever comes next in line is often Undo.
        """
        focused = self.window().focusWidget()
        if focused is None or (focused.isVisible() and focused.isEnabled()):
            QTimer.singleShot(0, self, self._show_focus)
            return super().focusNextPrevChild(onward)
        self.setFocus()
        QTimer.singleShot(0, self, self._pass_focus_to_page)
        return True

    def _show_focus(self) -> None:
        if (focused := self.focusWidget()) is not None:
            bring_into_view(focused)

    def _pass_focus_to_page(self) -> None:
        if self.hasFocus():
            self._focus_page()

    def _refresh_sidebar_and_footer(self) -> None:
        section = "Nights" if self.page_name == NIGHT else self.page_name
        self._sidebar.show_place(self.desk.details.name, section)
        self.footer.show_steps(self.desk.club.next_undo(), self.desk.club.next_redo())

    def _say(self, text: str, tone: str, offers: Sequence[Offer]) -> None:
        if text:
            self.toast.say(text, tone, offers)
            if look.by_keyboard and all(name != "Undo" for name, _ in offers):
                self.toast.focus_offer()
        else:
            self.toast.dismiss()

    def _show_busy(self, doing: str) -> None:
        self.footer.show_busy(doing)
        self._sidebar.setEnabled(not doing)
        self._area.setEnabled(not doing)
        self.file_watch.setEnabled(not doing)
        if not doing:
            self._focus_page()

    def _look_for_outside_changes(self) -> None:
        if not self._worker.is_busy:
            self.file_watch.look()
            if not QApplication.activeModalWidget():
                self.desk.follow_outside_changes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def _fit(self) -> None:
        self._sidebar.set_narrow(self.width() < px(_NARROW))
        self.footer.show_steps(self.footer.to_undo, self.footer.to_redo)
