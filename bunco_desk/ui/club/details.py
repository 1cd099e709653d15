"""The club's name and currency sign, and where its file lives."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit

from bunco_desk.services import clubs
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.desk import Desk, Page
from bunco_desk.ui.exporting import open_outside
from bunco_desk.ui.kit.controls import Button, Line, label
from bunco_desk.ui.kit.fields import text_field
from bunco_desk.ui.kit.layout import STRETCH, card, column, row
from bunco_desk.ui.kit.look import px


class Details(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._name = self._field("Club name", clubs.rename_club)
        self._sign = self._field("Currency sign", clubs.set_currency)
        self._sign.setFixedWidth(px(130))
        names = row(
            (column(label("Club name", "strong"), self._name, gap=6), 1),
            column(label("Currency sign", "strong"), self._sign, gap=6),
            gap=16,
            margin=16,
        )
        path = desk.club.path.resolve()
        where = column(
            label("The whole club is in this one file", "strong"), Line(str(path), "quiet"), gap=4
        )
        show = Button(
            "Show the folder", lambda: open_outside(desk, path.parent), icon_name="folder-open"
        )
        self.setLayout(column(card(names), card(row((where, 1), show, margin=16)), STRETCH))

    def _field(self, name: str, service: Callable[[ClubFile, str], object]) -> QLineEdit:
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
