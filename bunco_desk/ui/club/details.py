"""This module shows the club's name, currency sign and kind, and where its file lives."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit

from bunco_desk.folders import her_folder
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.club import clubs
from bunco_desk.services.season.drop_in import set_drop_in
from bunco_desk.services.season.seasons import find_season
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.club.who_comes import WhoComes
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.exporting import local_stationery, open_outside
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.fields import text_field
from bunco_desk.ui.kit.layout import STRETCH, card, column, panel, row, scrolled, sized


class Details(Page):
    """This tab edits the club's name, sign and kind, shows its file, and hands the club over."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._name = self._saving_field("Club name", clubs.rename_club)
        self._sign = self._saving_field("Currency sign", clubs.set_currency)
        sized(self._sign, 130)
        name_and_sign = row(
            (column(label("Club name", "strong"), self._name, gap=6), 1),
            column(label("Currency sign", "strong"), self._sign, gap=6),
            gap=16,
            margin=16,
        )
        self._who_comes = WhoComes(self._set_drop_in)
        drop_in_note = (
            "“Whoever turns up” suits a senior center or a clubhouse: no hosts or subs, "
            "standings by win rate, and attendance by month."
        )
        kind = column(
            label("Who comes?", "strong"),
            self._who_comes,
            label(drop_in_note, "quiet", True),
            gap=4,
            margin=16,
        )
        path = desk.club.path.resolve()
        file_text = column(
            label("The whole club is in this one file", "strong"), Line(str(path), "quiet"), gap=4
        )
        show_folder = Button(
            "Show the folder", lambda: open_outside(desk, path.parent), icon_name="folder-open"
        )
        hand_over_note = (
            "One folder with the club file, the workbook, the treasurer's "
            "report and how to open them."
        )
        hand_over_text = column(
            label("For a new laptop or the next secretary", "strong"),
            label(hand_over_note, "quiet", True),
            gap=4,
        )
        hand_over_button = Button("Hand over the club…", self._hand_over, icon_name="gift")
        cards = (
            card(row((text, 1), button, margin=16))
            for text, button in ((file_text, show_folder), (hand_over_text, hand_over_button))
        )
        content = column(card(name_and_sign), card(kind), *cards, STRETCH)
        self.setLayout(column(scrolled(panel(content))))

    def _set_drop_in(self, drop_in: bool) -> None:
        def say_ranking(_: None) -> None:
            season = find_season(self.desk.club)
            self.desk.say(f"The {season.name} standings: {season.ranking.describe()}", "info")

        if drop_in != self.desk.details.drop_in:
            self.desk.do_then(say_ranking, set_drop_in, drop_in)
            self.refresh()

    def _hand_over(self) -> None:
        from bunco_desk.ui.club.hand_over import save_hand_over_folder

        desk = self.desk
        if folder := QFileDialog.getExistingDirectory(self, "Save the folder in", her_folder()):
            season = find_season(desk.club)
            up_to_now = replace(season, name=f"{season.name}, up to today", end=date.max)
            report = books.treasurers_report(desk.club, up_to_now)
            stationery = local_stationery(desk, None)
            desk.work(
                "Packing up the club…",
                lambda club: save_hand_over_folder(club, season, report, stationery, Path(folder)),
                lambda new_folder: desk.say(
                    f"Saved {new_folder.name}",
                    "good",
                    [("Show it", lambda: open_outside(desk, new_folder))],
                ),
            )

    def _saving_field(self, name: str, service: Callable[[ClubFile, str], object]) -> QLineEdit:
        """Return a text field that saves itself through `service` when an edit is finished."""
        field = text_field(name)

        def save() -> None:
            if field.isModified():
                field.setModified(False)
                self.desk.do(service, field.text())

        field.editingFinished.connect(save)
        return field

    def refresh(self) -> None:
        self._name.setText(self.desk.details.name)
        self._sign.setText(self.desk.details.currency)
        self._who_comes.select(self.desk.details.drop_in)
