from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.tally import Tally, tally
from bunco_desk.services import members, nights
from tests.support import contents
from tests.ui.secretary import LEFT


def drop(she, path):
    dragged = QMimeData()
    dragged.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(
            QPointF(400, 300),
            Qt.DropAction.CopyAction,
            dragged,
            LEFT,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(she.window, event)
    she.settle()


def test_the_preview_asks_what_it_cannot_know_and_the_import_is_one_undo_step(she, club, tmp_path):
    members.add_people(club, ["Ana Reyes", "Cleo Marsh"])
    before, path = contents(club), tmp_path / "old.csv"
    path.write_text(
        "Date,Name,Wins,Biggies\n3/4/25,Anna Reyes,14,2\n3/4/25,Cleo Marsh,x3,1\n3/4/25,Dev Rao,9,0"
    )
    drop(she.start(club), path)
    she.click("Import the rest")
    assert "month or the day first" in she.reads()
    she.choose("Which comes first", "Day first")
    she.choose("Biggies is", "Buncos")
    assert "old.csv, row 3: wins: “x3”" in she.reads()
    assert "1 new person" in she.reads()
    she.click("Import the rest")
    assert "are one person" in she.reads()
    she.choose("Anna Reyes and Ana Reyes", "One person")
    she.click("Import the rest")
    she.click("Close")
    night = nights.night_of(she.club, nights.all_nights(she.club)[0].id)
    assert (str(night.date), tally(night)) == (
        "2025-04-03",
        {1: Tally(14, buncos=2), 3: Tally(9, buncos=0)},
    )
    assert members.recognise(she.club, "anna reyes") == 1
    she.press("Ctrl+Z")
    assert contents(she.club) == before


def test_two_records_are_merged_from_her_page(she, club):
    members.add_person(club, "Ana Reyes")
    members.add_person(club, "Anna Reyes", email="ana@example.org")
    she.start(club).click("Members")
    she.open_row("People", 1)
    she.click("More for her")
    she.menu("Merge")
    she.click("Merge")
    assert she.rows("People") == [["Ana Reyes", "Member"]]
    assert "ana@example.org" in she.reads()
