"""Cards from a photo meet what a night already has, and say what they change."""

from dataclasses import replace

from bunco_desk.domain.game.tally import tally
from bunco_desk.domain.model.night import Night, Player
from bunco_desk.domain.model.rules import Rules
from bunco_desk.domain.scorecards import card_holders
from bunco_desk.domain.scorecards.card_holders import HeldCard
from bunco_desk.domain.scorecards.card_offers import typing_advice
from bunco_desk.domain.scorecards.card_readings import CardReading, Count, Mark
from bunco_desk.domain.scorecards.photo_card import CardCode, CardLayout
from bunco_desk.services.club import members
from bunco_desk.services.night import nights, photo_cards
from bunco_desk.services.season.drop_in import set_drop_in
from bunco_desk.ui.photos.notes import notes_on
from bunco_desk.ui.photos.pile import Pile
from tests.support import DAY, NAMES, contents

MARKS = "W" * 14 + "L" * 10


def card(person, marks=MARKS, buncos=2):
    code = CardCode.of_person(CardLayout.of(Rules()), person)
    reading = CardReading(code, tuple(map(Mark, marks)), Count(buncos), Count(0))
    return HeldCard(reading, person, person)


def test_a_newcomer_on_another_card_is_a_member_of_a_drop_in_group(club):
    members.add_people(club, NAMES[:2])
    set_drop_in(club, True)
    night_id, before = nights.create_night(club, DAY).id, contents(club)
    night = photo_cards.enter_cards(club, night_id, [card(1), replace(card(2), holder="Walt Orr")])
    walt = members.find_person(club, "Walt Orr")
    assert (members.person_of(club, walt).role, night.player(walt).stands_in_for) == (
        "member",
        None,
    )
    club.undo()
    assert contents(club) == before


def test_a_count_that_replaces_an_entered_zero_is_a_change():
    typed = Night(DAY, entry="cards", players=(Player(1, card=MARKS, buncos=0),))
    assert card_holders.changed_by([card(1)], typed) == [1]
    assert card_holders.changed_by([card(1, buncos=0)], typed) == []
    by_table = Night(DAY, entry="tables", players=(Player(1),))
    assert card_holders.changed_by([card(1)], by_table) == []
    assert card_holders.changed_by([card(1)], replace(by_table, finished=True)) == [1]


def test_the_review_names_typed_totals_that_outweigh_a_card_and_whom_it_adds(club):
    members.add_people(club, NAMES[:4])
    typed = tuple(Player(n, wins=wins, losses=24 - wins) for n, wins in enumerate((9, 14, 15), 1))
    night = Night(DAY, entry="totals", players=typed, finished=True)
    cards = [card(1), card(2), card(3, MARKS[:-1] + "?"), card(4)]
    assert tally(card_holders.with_card(night, 1, cards[0].reading))[1].wins == 9
    notes = " ".join(
        notes_on(Pile(club, [c.reading for c in cards], night), lambda n: NAMES[n - 1])
    )
    assert f"The totals typed for {NAMES[0]} differ from the cards" in notes
    assert f"This adds {NAMES[3]} to a finished night" in notes


def test_many_cards_in_one_column_bring_the_advice_to_type_them():
    written = replace(card(1, "?" * 24).reading, habit="one_column")
    assert "12 cards are written all in one column" in typing_advice([written] * 12)
    assert typing_advice([written] * 3 + [card(2).reading] * 9) == ""
