from datetime import date, timedelta

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.game.tally import cards as cards_of
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club import members
from bunco_desk.services.night import nights
from tests.exchange.photos import marking, rig
from tests.exchange.photos.test_reading import MARKS, PEN, scan
from tests.support import NAMES, contents


def planned(club, headcount):
    """Last night, with nobody checked in. There is also next month's."""
    members.add_people(club, NAMES[:headcount])
    nights.create_night(club, date.today() + timedelta(30))
    night = nights.create_night(club, date.today() - timedelta(1))
    return night.id, marking.deck_for(club, night)


def drop(she, club, *photos):
    paths = [club.path.parent / f"IMG_{n}.jpg" for n in range(len(photos))]
    for path, photo in zip(paths, photos, strict=True):
        path.write_bytes(photo)
    she.drop(*paths)


def answer_truly(she, cards):
    by_name, asked = {card.name: card for card in cards}, 0
    while QApplication.focusWidget() is not she.front.confirm:
        card, (_, what) = by_name[she.find("Whose card").text()], she.front.doubt
        she.type(card.marks[what] if isinstance(what, int) else f"{getattr(card, what)}\n")
        asked += 1
    return asked


@pytest.mark.parametrize(
    ("seed", "hardness", "is_resent"), [(1, "usual", False), (2, "usual", True), (3, "hard", False)]
)
def test_a_photo_of_twelve_cards_becomes_the_night(she, club, seed, hardness, is_resent):
    (night, deck), rng = planned(club, 12), np.random.default_rng(seed)
    cards = marking.marked_cards(marking.dressed(deck, rng), rng)
    photo, before, progress = marking.photo_of(cards, rng, hardness), contents(club), []
    she.start(club).window.worker.busy.connect(lambda doing: progress.append(doing))
    drop(she, club, rig.resend(photo) if is_resent else photo)
    assert "Reading card 12 of 12 in the photo…" in progress
    assert "simulated photos only" in she.reads() and "12 cards." in she.reads()
    assert answer_truly(she, cards) <= (3 if hardness == "usual" else 30)
    assert sorted(row[:1] + row[2:] for row in she.rows("Cards")) == [
        [card.name, str(card.buncos), str(card.babies)] for card in cards
    ]
    assert contents(club) == before
    she.press("Return")
    assert she.night.id == night and "Checked in 12 players" in she.reads()
    entered = {she.window.shell.desk.name(p): "".join(c) for p, c in cards_of(she.night).items()}
    assert entered == {card.name: card.marks for card in cards}
    she.press("Ctrl+Z")
    assert contents(club) == before


def test_she_names_a_spare_and_a_sub_adds_a_missing_card_and_the_check_runs(she, club):
    (_, deck), rng = planned(club, 5), np.random.default_rng(5)
    ana, ben, cleo, _, edie, spare, *unused = marking.blank_cards(deck)
    other = MARKS.translate(str.maketrans("WL", "LW"))
    for card, marks in ((ana, MARKS), (ben, MARKS), (cleo, other), (spare, "W" + other[1:])):
        marking.fill_in(card, marks, 1, 0, PEN, rng)
    marking.draw(ben, ben.place["rounds"][7]["loss"], PEN, rng)
    drop(she.start(club), club, scan([ana, ben, spare]), scan([ana, edie, unused[0]]))
    assert "No card was found for Cleo Marsh and Dev Rao" in she.reads()
    assert "Set 2, 2s: W or L?" in she.reads()
    she.type("x\n")
    assert "not a mark" in she.reads()
    drop(she, club, b"\xff\xd8\xff")
    she.type("l")
    she.press("Ctrl+Z")
    she.type("w")
    she.press("Escape")
    she.press("Return")
    she.click("Enter these cards")
    assert "Say whose this card is" in she.reads()
    she.type("Dev Roa\n")
    assert "Is it Dev Rao?" in she.reads()
    she.fill("Whose card", "dev\n")
    drop(she, club, scan([cleo]))
    assert "No card was found" not in she.reads() and "4 cards. No questions." in she.reads()
    she.open_row("Cards", 0)
    she.fill("Whose card", "Opal Reed\n")
    she.fill("Buncos", "33\n\n")
    for note in ("33 buncos for Opal Reed", "New to the club: Opal Reed", "has 3 wins and 1 loss"):
        assert note in she.reads()
    she.fill("Buncos", "3\n")
    she.click("Enter these cards")
    people = she.window.shell.desk.people
    here = {people[p.person].name: p for p in she.night.here}
    assert set(here) == {"Opal Reed", *NAMES[1:4]} and here["Ben Okafor"].card == MARKS
    opal = here["Opal Reed"]
    assert (people[opal.person].role, opal.stands_in_for, opal.buncos) == ("sub", 1, 3)
    assert "Set 1, 1s has 3 wins and 1 loss" in she.reads()
    drop(she, club, scan([ana]))
    assert she.rows("Cards")[0][0] == "Opal Reed"
    she.click("Leave this card out")
    she.press("Escape")
    she.click("Leave them")
    she.settle()
    assert she.front is she.window


def test_a_pasted_picture_is_read_and_cancelling_changes_nothing(she, club):
    (_, deck), rng = planned(club, 4), np.random.default_rng(6)
    cards, before = marking.marked_cards(deck, rng, lambda _: PEN, slips=0), contents(club)
    she.start(club)
    QApplication.clipboard().setImage(QImage.fromData(scan(cards)))
    she.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert "4 cards. No questions." in she.reads()
    she.press("Escape")
    assert contents(club) == before


def test_a_photo_that_cannot_be_used_says_why(she, club):
    _, deck = planned(club, 4)
    drop(she.start(club), club, b"\xff\xd8\xff and no more")
    assert "IMG_0.jpg" in she.reads() and "damaged" in she.reads()
    she.click("Close")
    drop(she, club, scan(marking.blank_cards(deck.with_facts(rules=Rules(sets=2)))[:1]))
    assert "another layout" in she.reads()


def test_the_kit_can_have_the_photo_cards(she, club):
    planned(club, 4)
    she.start(club).click("Print")
    she.click("Cards to read from a photo")
    assert she.page.document.photo_cards
