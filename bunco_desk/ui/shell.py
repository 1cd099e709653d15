"""An open club: the sidebar, the page in view, and undo."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from bunco_desk.services import nights
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Action
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.footer import Footer
from bunco_desk.ui.kit.controls import finish_typing
from bunco_desk.ui.kit.layout import column, panel, put_in_tab_order, row, scrolled
from bunco_desk.ui.kit.look import px
from bunco_desk.ui.kit.notices import Offer, Toast
from bunco_desk.ui.pages import NIGHT, NightPlace, make_page
from bunco_desk.ui.sidebar import SECTIONS, Sidebar
from bunco_desk.ui.worker import Worker

_WATCH_MILLISECONDS = 1000
_NARROW = 1150


class Shell(QWidget):
    def __init__(self, club: ClubFile, worker: Worker) -> None:
        super().__init__()
        self.desk = Desk(club, worker, self)
        self.page_name = ""
        self._worker = worker
        self._pages: dict[str, Page] = {}
        self._stack = column()
        self._area = scrolled(panel(self._stack))
        self._sidebar = Sidebar()
        self.footer = Footer(self.undo, self.redo)
        self.toast = Toast(self._area)
        self.setLayout(row(self._sidebar, (column((self._area, 1), self.footer, gap=0), 1), gap=0))
        self.toast.gave_up_keyboard.connect(lambda: self.page.take_focus())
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

    def show_page(self, name: str, showing: object = None) -> None:
        finish_typing()
        self.toast.dismiss()
        if name not in self._pages:
            self._pages[name] = make_page(name, self.desk)
            self._stack.addWidget(self._pages[name])
        self.page_name = name
        for other, page in self._pages.items():
            if other != name:
                page.hide()
        with self.desk.club.reading():
            self.page.enter(showing)
            self._show_chrome()
        if self.page_name == name:
            self.page.show()
            put_in_tab_order(self)
            self.page.take_focus()

    def resume(self, saved: dict[str, Any]) -> None:
        """Go where she was. After a crash, or on another computer, the journal says where."""
        last = self.desk.club.next_undo()
        unfinished = {night.id for night in nights.all_nights(self.desk.club) if not night.finished}
        if saved.get("action") == (last.id if last else 0):
            with suppress(TypeError, KeyError):
                if saved["page"] == NIGHT or saved["page"] in SECTIONS:
                    self.show_page(saved["page"], saved["night"] and NightPlace(**saved["night"]))
                    return
        if last and last.place.night in unfinished:
            self.show_page(NIGHT, NightPlace(last.place.night))
        else:
            self.show_page("Nights")

    def leave(self) -> dict[str, Any]:
        """Save whatever is half typed, stop, and give the place to resume at."""
        finish_typing()
        self._watch.stop()
        place = getattr(self.page, "place", None)
        last = self.footer.to_undo
        self.desk.closing.emit()
        self.desk.blockSignals(True)
        self.hide()
        return {
            "action": last.id if last else 0,
            "page": self.page_name,
            "night": place and asdict(place),
        }

    def undo(self) -> None:
        self._step(ClubFile.undo, "Undone", lambda: self.footer.to_undo)

    def redo(self) -> None:
        self._step(ClubFile.redo, "Redone", lambda: self.footer.to_redo)

    def import_files(self, paths: Sequence[Path] = ()) -> None:
        from bunco_desk.ui.importing import import_files

        import_files(self, self.desk, paths)

    def _step(
        self,
        move: Callable[[ClubFile, Action], object],
        done: str,
        which: Callable[[], Action | None],
    ) -> None:
        finish_typing()
        action = which()
        if action is None or not self.desk.do(move, action):
            return
        place = action.place
        exists = any(night.id == place.night for night in nights.all_nights(self.desk.club))
        if exists and place.night and place.round is not None:
            self.show_page(NIGHT, NightPlace(place.night, "Play", place.round, place.table))
        self.toast.say(f"{done}: {action.label}", "info")

    def _refresh(self) -> None:
        if self.page_name:
            self.page.refresh()
            self._show_chrome()

    def _show_chrome(self) -> None:
        section = "Nights" if self.page_name == NIGHT else self.page_name
        self._sidebar.show_place(self.desk.details.name, section)
        self.footer.show_steps(self.desk.club.next_undo(), self.desk.club.next_redo())

    def _say(self, text: str, tone: str, offers: Sequence[Offer]) -> None:
        if text:
            self.toast.say(text, tone, offers)
            self.toast.focus_offer()
        else:
            self.toast.dismiss()

    def _show_busy(self, doing: str) -> None:
        self.footer.show_busy(doing)
        self._sidebar.setEnabled(not doing)
        self._area.setEnabled(not doing)
        if not doing and self.page_name:
            self.page.take_focus()

    def _look_for_outside_changes(self) -> None:
        if not (self._worker.is_busy or QApplication.activeModalWidget()):
            self.desk.follow_outside_changes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sidebar.set_narrow(self.width() < px(_NARROW))
        super().resizeEvent(event)
        self.footer.show_steps(self.footer.to_undo, self.footer.to_redo)
