import random
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import numpy as np
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from bunco_desk.domain.game.tally import cards as cards_of
from bunco_desk.domain.model.night import Player
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards.card_readings import CardReading, Count, Mark
from bunco_desk.domain.scorecards.photo_card import CardCode, CardLayout
from bunco_desk.services.club import members
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night import nights, photo_cards
from tests.exchange.photos import habits, marking, rig
from tests.exchange.photos.test_reading import MARKS, PEN, scan
from tests.support import NAMES, contents, played_through, start_night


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
    assert "No card was found" not in she.reads() and "No questions" not in she.reads()
    assert "4 cards. The rounds do not add up." in she.reads()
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


def party(club, *ways):
    """Four cards of a night that adds up. The first players have these habits."""
    (_, deck), rng = planned(club, 4), np.random.default_rng(8)
    fills, counts = [*ways, *[marking.fill_in] * 4], [(1, 4), (3, 2), (2, 6), (0, 3)]

    def fill(card, marks, _buncos, _babies, *rest):
        fills.pop(0)(card, marks, *counts.pop(0), *rest)

    return marking.marked_cards(deck, rng, lambda _: PEN, slips=0, fill=fill)


def entered(she):
    name = she.window.shell.desk.name
    return {name(p.person): (p.card, p.buncos, p.babies) for p in she.night.here}


def test_each_habit_is_one_question_and_enter_takes_what_is_offered(she, club):
    cards = party(club, habits.one_column, habits.only_wins)
    drop(she.start(club), club, scan(cards))
    assert "Ben Okafor marked only the wins. Are the blanks losses?" in she.reads()
    she.press("Return")
    assert "Ana Reyes wrote all in one column." in she.reads()
    assert she.find("All the rounds").text().replace(" ", "") == cards[0].marks
    she.type("wlx\n")
    assert "“X” is not a mark" in she.reads()
    she.fill("All the rounds", "wl\n")
    assert "has 24 rounds, and that is 2 marks" in she.reads()
    she.click("Ask each round")
    assert "Set 1, 1s: W or L?" in she.reads()
    she.press("Ctrl+Z", "Return")
    assert answer_truly(she, cards) <= 1 and "4 cards. No questions." in she.reads()
    she.press("Return")
    assert entered(she) == {c.name: (c.marks, c.buncos, c.babies) for c in cards}


def test_the_counts_come_last_on_one_screen_with_the_prize_first(she, club):
    cards = party(club, marking.fill_in, habits.digit_in_totals)
    drop(she.start(club), club, scan(cards))
    assert answer_truly(she, cards) == 2

    def from_the_top():
        fields = [she.find(f"{card.name}'s buncos") for card in cards]
        return [field.value() for field in sorted(fields, key=lambda field: field.y())]

    assert from_the_top()[0] == 3 and "Most Buncos" in she.reads()
    she.fill("Ana Reyes's buncos", "5\n7\n")
    she.click("One card")
    she.click("All the counts")
    assert from_the_top()[0] == 5
    she.click("Enter these cards")
    assert entered(she)["Ana Reyes"][1:] == (5, 7)


def test_a_count_left_blank_is_settled_by_typing_the_figure_that_it_shows(she, club):
    cards = party(club, marking.fill_in, habits.digit_in_totals)
    drop(she.start(club), club, scan(cards))
    she.click("Leave blank")
    she.click("Leave blank")
    shown = she.find("Ben Okafor's buncos").value()
    she.fill("Ben Okafor's buncos", f"{shown}\n\n")
    she.click("Enter these cards")
    assert entered(she)["Ben Okafor"][1:] == (shown, None)


def test_cards_for_a_night_ahead_are_not_offered_to_the_finished_one(she, club):
    last = start_night(club, 4)
    revise_night(club, last.id, "Play", lambda n: played_through(n, random.Random(1)))
    revise_night(club, last.id, "Finish", lambda n: replace(n, finished=True))
    today = max(date.today(), last.date)
    _, ahead = (nights.create_night(club, today + timedelta(days)) for days in (60, 30))
    rng = np.random.default_rng(9)
    cards = marking.marked_cards(marking.deck_for(club, ahead), rng, lambda _: PEN, slips=0)
    drop(she.start(club), club, scan(cards))
    choice = she.find("Night")
    assert (choice.value(), choice.currentIndex(), choice.count()) == (ahead.id, 1, 3)


def test_the_names_on_the_cards_tell_two_planned_nights_apart(club):
    members.add_people(club, NAMES[:8])
    people = list(members.everyone(club))
    both = [nights.create_night(club, date.today() + timedelta(days)) for days in (-1, 20)]
    for night, some in zip(both, (people[:4], people[3:]), strict=True):
        coming = tuple(Player(person, absent=True) for person in some)
        revise_night(club, night.id, "Plan", partial(replace, players=coming))
    for night, some in zip(both, (people[:3], people[4:]), strict=True):
        codes = (CardCode.of_person(CardLayout.of(Rules()), person) for person in some)
        read = [CardReading(code, (Mark("W"),) * 24, Count(0), Count(0)) for code in codes]
        assert photo_cards.likely_nights(club, read, date.today())[0].id == night.id
