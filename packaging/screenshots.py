"""This script takes the pictures in the docs from the real window, on the sample club."""

import os
import random
import sys
import tempfile
from datetime import date, timedelta
from importlib import import_module
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.game import tally
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.presets import FUNDRAISER
from bunco_desk.domain.scorecards.card_check import OTHER_MARK
from bunco_desk.exchange.imports import load_files
from bunco_desk.exchange.photos.reader import read_photos
from bunco_desk.exchange.sheets.reading import read_plans
from bunco_desk.folders import HOME_VARIABLE
from bunco_desk.printing.canvas import Canvas
from bunco_desk.printing.catalogue import CATALOGUE
from bunco_desk.printing.picture import NightPicture
from bunco_desk.printing.stationery import read_stationery
from bunco_desk.printing.themes import all_themes
from bunco_desk.services.club import members
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import cards, door, nights, tables
from bunco_desk.services.samples import sample
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.ui.imports.preview import ImportPreview
from bunco_desk.ui.kit.controls import Tab
from bunco_desk.ui.kit.dialog import Form
from bunco_desk.ui.main_window.window import Window
from bunco_desk.ui.night.page import NightPage
from bunco_desk.ui.photos.review import PhotoReview
from bunco_desk.ui.places import NIGHT, NightPlace
from bunco_desk.ui.statements.review import StatementReview

PICTURES = Path(__file__).resolve().parent.parent / "resources" / "guide"
TODAY = date(2026, 11, 12)


class Camera:
    """The camera opens the window on a club, and saves pictures of its pages and forms."""

    def __init__(self, club: ClubFile) -> None:
        self.window = Window()
        self.window.set_appearance("light")
        self.window.start(club.path)
        self.window.show()

    def take(self, name: str, page: str, showing: object = None) -> None:
        assert self.window.shell is not None
        self.window.shell.show_page("Nights")
        self.window.shell.desk.refresh()
        self.window.shell.show_page(page, showing)
        self._save(name)

    def take_tab(self, name: str, tab: str) -> None:
        """Take the page that is in view, under another of its tabs."""
        tabs = self.window.findChildren(Tab)
        next(one for one in tabs if one.isVisible() and one.accessibleName() == tab).click()
        self._save(name)

    def _save(self, name: str) -> None:
        self.window.resize(1280, 720)
        for _ in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            QApplication.processEvents()
        self.window.grab().save(str(PICTURES / f"{name}.png"))

    def take_form(self, name: str, form: Form) -> None:
        for _ in range(3):
            QApplication.processEvents()
        form.grab().save(str(PICTURES / f"{name}.png"))
        form.reject()

    def take_room(self) -> None:
        assert self.window.shell is not None
        page = self.window.shell.page
        assert isinstance(page, NightPage)
        page.bar.open_screen()
        if (screen := page.bar.big_screen) is not None:
            screen.showNormal()
            screen.resize(1280, 720)
            screen.grab().save(str(PICTURES / "room.png"))
            screen.close()


def take_import(club: ClubFile, camera: Camera) -> None:
    terms = FUNDRAISER.rules, FUNDRAISER.pot
    night = fundraisers.start_fundraiser(club, TODAY, None, "Spring benefit", *terms, "", 0)
    path = club.path.with_name("orders.csv")
    path.write_text(
        "Order ID,Name,Qty,Total,Donation,Fee,Status\n"
        "1001,Rita Holloway,4,100.00,,3.20,Paid\n1002,Vi Kowal,1,35.00,10.00,1.32,Paid\n"
        "1003,Xena Prewitt,2,50.00,,,Refunded\n1004,Zora Pell,1,25.00,,,On hold\n"
    )
    assert camera.window.shell is not None
    desk = camera.window.shell.desk
    desk.refresh()
    preview = ImportPreview(camera.window, desk, load_files([path]), lambda *_: None, night.id)
    camera.take_form("import", preview)
    nights.delete_night(club, night.id)


def take_moving_in(club: ClubFile, camera: Camera) -> None:
    path = club.path.with_name("our scores.csv")
    path.write_text(
        "Elm Street Bunco 2025\n,January,,February,,March,,Total\nName,W,B,W,B,W,B,W\n"
        "Mae Sato,14,2,11,1,12,0,37\nNoor Haddad,10,0,13,3,9,1,32\nOpal Finch,13,1,,,15,2,28\n"
        "Kit Lund,11,0,12,1,12,1,35\n\nSubs\nInes Duarte,,,12,2,,,12\n\nHostess,Mae,,Noor,,Kit\n"
    )
    assert camera.window.shell is not None
    desk = camera.window.shell.desk
    camera.take_form("moving-in", ImportPreview(camera.window, desk, load_files([path]), print))


def take_statement(club: ClubFile, camera: Camera, owing: list[str]) -> None:
    rows = [(owing[0], "+ $5", "bunco!"), (owing[1], "+ $10", f"me and {owing[2].split()[0]}")]
    rows += [("Aunt Flo", "+ $40", "birthday"), (owing[3], "+ $5", "")]
    lines = (
        f"{number},{TODAY},Payment,Complete,{note},{payer},Alma,{amount}\n"
        for number, (payer, amount, note) in enumerate(rows)
    )
    path = club.path.with_name("venmo.csv")
    path.write_text("ID,Datetime,Type,Status,Note,From,To,Amount (total)\n" + "".join(lines))
    assert camera.window.shell is not None
    desk = camera.window.shell.desk
    plans = load_files([path]).plans
    desk.refresh()
    camera.take_form(
        "statement", StatementReview(camera.window, desk, read_plans(plans).statements[0], plans[0])
    )


def _take_door(club: ClubFile, camera: Camera) -> Night:
    """Start a night, take its door and a statement of its payments, and return it seated."""
    regulars = [person.id for person in members.everyone(club).values() if person.role == "member"]
    night = nights.create_night(club, TODAY, regulars[2])
    for person in regulars[:11]:
        if person == regulars[4]:
            door.check_in(club, night.id, person)
        else:
            door.mark_paid(club, night.id, person)
    camera.take("door", NIGHT, NightPlace(night.id, "Door"))
    for person in regulars[5:9]:
        door.mark_paid(club, night.id, person, False)
    take_moving_in(club, camera)
    take_statement(
        club, camera, [members.person_of(club, person_id).name for person_id in regulars[5:9]]
    )
    door.everyone_here_and_paid(club, night.id)
    return tables.shuffle(club, night.id, 1)


def _take_play(club: ClubFile, camera: Camera, night: Night) -> Night:
    """Play the night out, take a round of it and its prizes, and return it played."""
    dice = random.Random(4)
    for index in range(night.rules.round_count):
        if index == 8:
            spot = tables.Spot(night.id, index, 0)
            with club.change(spot.name):
                seat = tables.record_winners(club, spot, [0]).rounds[index][0].seats[0]
                tables.add_mark(club, spot, seat, "buncos")
            camera.take("play", NIGHT, NightPlace(night.id, "Play"))
            camera.take_room()
        night = sample.play_round(club, night, index, dice)
    camera.take("prizes", NIGHT, NightPlace(night.id, "Prizes"))
    camera.take_tab("envelopes", "Envelopes")
    return night


def _take_night_picture(club: ClubFile) -> None:
    finished = [
        night for night in nights.all_nights(club) if night.finished and night.kind == "club"
    ]
    latest = nights.night_of(club, finished[-1].id)
    picture = NightPicture.read(club, latest).image(read_stationery(club, latest))
    picture.scaledToWidth(390, Qt.TransformationMode.SmoothTransformation).save(
        str(PICTURES / "picture.png")
    )


def take_all(club: ClubFile, camera: Camera) -> None:
    take_import(club, camera)
    night = _take_door(club, camera)
    night = _take_play(club, camera, night)
    _take_night_picture(club)
    camera.take("rules", "Club", "House rules")
    camera.take("standings", "Standings", "Leaderboard")
    camera.take("race", "Standings", "Race")
    camera.take("money", "Money", "Overview")
    fundraiser = next(n for n in nights.all_nights(club) if n.kind == "fundraiser")
    camera.take("fundraiser", NIGHT, NightPlace(fundraiser.id, "Money"))
    camera.take("tickets", NIGHT, NightPlace(fundraiser.id, "Ticket list"))
    camera.take("print", "Print", night.id)
    contact_sheet(club, night)
    take_cards(club, camera, night)
    take_photo(club, camera)


def take_cards(club: ClubFile, camera: Camera, played: Night) -> None:
    """Enter the same night from its cards, with the first player's round 14 marked wrongly."""
    nights.delete_night(club, played.id)
    night = nights.create_night(club, played.date, played.host)
    door.everyone_here_and_paid(club, night.id)
    cards.set_entry(club, night.id, "cards")
    for number, (person, marks) in enumerate(tally.cards(played).items()):
        if number == 0:
            marks[13] = OTHER_MARK[marks[13]]
        cards.mark_card(club, night.id, person, 0, "".join(marks))
    camera.take("cards", NIGHT, NightPlace(night.id, "Play"))


def take_photo(club: ClubFile, camera: Camera) -> None:
    """Take the review of a simulated photo of a new night's cards, which the tests' rig makes."""
    sys.path.insert(0, str(PICTURES.parent.parent))
    marking = import_module("tests.exchange.photos.marking")
    rng = np.random.default_rng(11)
    night = nights.create_night(club, TODAY + timedelta(days=7))
    marked = marking.marked_cards(marking.deck_for(club, night), rng)
    reading = read_photos([marking.photo_of(marked, rng)])
    assert camera.window.shell is not None
    camera.window.shell.desk.refresh()
    camera.take_form(
        "photo", PhotoReview(camera.window, camera.window.shell.desk, reading, [night])
    )


def contact_sheet(club: ClubFile, night: Night) -> None:
    """Save one picture that has a score card in each theme."""
    cards = CATALOGUE["score-cards"].read(club, night, {}).pages(read_stationery(club, night))
    width, height = 306, 396
    sheet = QImage(4 * width, 3 * height, QImage.Format.Format_RGB32)
    sheet.fill("white")
    for number, theme in enumerate(all_themes().values()):
        with QPainter(sheet) as painter:
            painter.translate(number % 4 * width, number // 4 * height)
            painter.setClipRect(0, 0, width, height)
            cards[0](Canvas(painter, 1, theme))
    sheet.save(str(PICTURES / "themes.png"))


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        app = QApplication([])
        with sample.open_sample(Path(folder) / "Sample club.bunco", TODAY) as club:
            camera = Camera(club)
            take_all(club, camera)
            camera.window.close()
        app.quit()


if __name__ == "__main__":
    main()
