"""This module has the page that is shown while no club is open."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from bunco_desk import APP_NAME
from bunco_desk.domain.basics.names import MAX_NAME, clean_name
from bunco_desk.domain.model.pot import ROUND_MONEY, Pot
from bunco_desk.folders import clubs_folder, make_folder, sample_path, unused_path
from bunco_desk.services.club import clubs
from bunco_desk.ui.club.who_comes import WhoComes
from bunco_desk.ui.kit.controls import Button, Handler, label
from bunco_desk.ui.kit.dice import Dice
from bunco_desk.ui.kit.fields import names_field, text_field
from bunco_desk.ui.kit.layout import (
    STRETCH,
    card,
    column,
    panel,
    put_in_tab_order,
    row,
    scrolled,
    sized,
)
from bunco_desk.ui.kit.look import follow_look, px
from bunco_desk.ui.kit.notices import Problem
from bunco_desk.ui.worker import Worker

if TYPE_CHECKING:
    from bunco_desk.exchange.imports import Loaded


class Welcome(QWidget):
    """The welcome page starts a new club, or opens an existing one or the sample."""

    def __init__(
        self,
        worker: Worker,
        open_club: Callable[[Path], object],
        browse: Handler,
        move_in: "Callable[[Loaded], object] | None" = None,
    ) -> None:
        super().__init__()
        self._worker = worker
        self._open_club = open_club
        self._move_in = move_in
        self.name = text_field("Club name", hint="Thursday Night Bunco")
        self._names = names_field()
        self.name.returnPressed.connect(self._names.setFocus)
        self._who_comes = WhoComes()
        self.problem = Problem()
        self._progress = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._progress.hide()
        self._doing = label(kind="quiet")
        title = label(APP_NAME, "title")
        follow_look(title, lambda owner: owner.setStyleSheet(f"font-size: {px(46)}px"))
        pitch = "Seat the night, pay the prizes to the cent, and keep the standings for the season."
        greeting = column(
            STRETCH,
            Dice([6, 6, 6], 58, lit=6),
            title,
            label(pitch, "quiet", wrap=True),
            Button("Open an existing club…", browse, icon_name="folder-open"),
            Button("Look around a sample club", self._open_sample, icon_name="sparkles"),
            self._progress,
            self._doing,
            STRETCH,
            gap=14,
        )
        form = column(
            label("Start a new club", "heading"),
            label("What is it called?"),
            self.name,
            label("Who plays? You can add them later, too."),
            (self._names, 1),
            label("Who comes?"),
            self._who_comes,
            Button("Start the club", self._create, "primary"),
            Button("Start from my spreadsheet", self.start_from, icon_name="file-spreadsheet"),
            margin=24,
        )
        self._content = panel(row((greeting, 4), (card(form), 5), gap=48))
        sized(self._content, most=(880, 620))
        middle = column(STRETCH, self.problem, (self._content, 20), STRETCH)
        self.setLayout(column(scrolled(panel(row(STRETCH, (middle, 20), STRETCH, margin=16)))))
        sized(self.problem, most=(880, 0))
        middle.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        put_in_tab_order(self)
        worker.busy.connect(self._show_busy)

    def carry_on_from(self, other: "Welcome") -> None:
        """Take over what was typed on another welcome page."""
        self.name.setText(other.name.text())
        self._names.setPlainText(other._names.toPlainText())
        self._who_comes.select(other._who_comes.is_drop_in)

    def _create(self) -> None:
        self._worker.run("Starting the club…", self._maker(self.name.text()), self._open_club)

    def _maker(self, typed_name: str) -> Callable[[], Path]:
        """Return the job that makes the club, with the names that are typed now."""
        names = self._names.toPlainText().splitlines()
        drop_in = self._who_comes.is_drop_in

        def create() -> Path:
            name = clean_name(typed_name, "The club's name")
            people = [clean_name(line) for line in names if line.strip()]
            path = unused_path(make_folder(clubs_folder()), name, ".bunco")
            pot = Pot(split_unit=ROUND_MONEY)
            clubs.create_club(path, name, people, pot, set_up=True, drop_in=drop_in).close()
            return path

        return create

    def start_from(self, paths: Sequence[Path] = ()) -> None:
        """Start a club from these files, or ask for some. With no name typed, it has the file's."""
        from bunco_desk.exchange.imports import load_files
        from bunco_desk.ui.imports.importing import choose_files

        if not (paths := paths or choose_files(self)):
            return
        create = self._maker(self.name.text().strip() or paths[0].stem[:MAX_NAME])
        open_club, move_in = self._open_club, self._move_in

        def load_and_create() -> "tuple[Loaded, Path]":
            loaded = load_files(paths, "drawn")  # first, so that a bad file makes no club
            return loaded, create()

        def then(made: "tuple[Loaded, Path]") -> None:
            loaded, path = made
            if open_club(path) and move_in:
                move_in(loaded)

        self._worker.run("Starting the club…", load_and_create, then)

    def _open_sample(self) -> None:
        def make() -> Path:
            from bunco_desk.services.samples.sample import open_sample

            make_folder(sample_path().parent)
            with open_sample(sample_path()) as club:
                return club.path

        self._worker.run("Rolling a season of dice…", make, self._open_club)

    def _show_busy(self, doing: str) -> None:
        self._doing.setText(doing)
        self._progress.setVisible(bool(doing))
        self._content.setEnabled(not doing)
        self.name.setFocus()
