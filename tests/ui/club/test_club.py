from decimal import Decimal

from bunco_desk.domain.model.presets import PRESETS
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club import clubs
from bunco_desk.services.night import tables
from tests.support import start_night


def details(she):
    return clubs.club_details(she.club)


def test_every_house_rule_can_be_set_from_the_page(she, club):
    she.start(club).click("Club")
    she.click("Rarer rules")
    for name in (
        "Roll for 1s",
        "Losers move on",
        "Go to nobody",
        "It never rolls",
        "Stop at once",
    ):
        she.click(name)
    for name in ("Each side rolls once", "Two 1s cost 5 points", "Extra players sit out", "None"):
        she.click(name)
    numbers = {"Sets in a night": 3, "Move after": 2, "A bunco scores": 25, "The bell rings at": 23}
    for name, number in (numbers | {"A baby bunco scores": 7, "Traveling number": 4}).items():
        she.fill(name, f"{number}\t")
    she.click("No timer")
    assert details(she).rules == Rules(
        *(3, (2, 3, 4, 5, 6), "change", "losers_move", 2, "sit_out", "never_rolls", "nobody"),
        *(25, 7, 23, "stop", 120, "roll_each", "gentle", 4),
    )


def test_rules_that_cannot_go_together_are_prevented(she, club):
    she.start(club).click("Club")
    she.click("Same partner all night")
    assert not she.find("Extra players sit out").isEnabled()
    assert "cannot stay together" in she.reads()


def test_turning_babies_off_offers_to_remove_their_prize(she, club):
    she.start(club).click("Club")
    she.fill("A baby bunco scores", "0\t")
    she.click("Remove the prize")
    assert [prize.basis for prize in details(she).pot.prizes] == [
        "wins",
        "buncos",
        "traveler",
        "losses",
    ]


def test_presets_built_in_and_the_clubs_own(she, club):
    she.start(club).click("Club")
    for preset in PRESETS:
        she.choose("Preset", preset.name)
        assert (details(she).rules, details(she).pot) == (preset.rules, preset.pot)
    she.click("Roll for 6s")
    own = details(she).rules
    she.click("Your own presets")
    she.menu("Save")
    she.type("Holiday\n")
    she.choose("Preset", "Standard")
    she.choose("Preset", "Holiday")
    assert details(she).rules == own


def test_the_prize_list_is_edited_with_a_preview(she, club):
    she.start(club).click("Club")
    she.click("Prizes")
    she.fill("Pay-in", "10\t")
    she.fill("Prize 1 value", "2,5\t")
    she.choose("Prize 5 is worth", "Amount")
    she.click("Add a prize")
    she.fill("Prize 6 name", "Costume\t")
    she.click("Move or remove prize 6")
    she.menu("Move up")
    she.click("Ties and rounding")
    she.fill("Set aside", "25%\t")
    she.choose("An unwon prize", "Carries")
    she.fill("Players for the preview", "16\t")
    assert "$160 paid in · $120 in prizes · $40 for the kitty" in she.reads()
    pot = details(she).pot
    assert (pot.prizes[0].share, pot.prizes[4].name, pot.prizes[5].amount) == (
        Decimal("2.5"),
        "Costume",
        1100,
    )
    she.fill("Pay-in", "-3\t")
    assert "below zero" in she.reads()
    assert (details(she).pot, pot.unwon) == (pot, "carry")


def test_a_night_can_differ_from_the_club_but_not_lose_results(she, club):
    night = start_night(club, 4)
    tables.record_winners(club, tables.Spot(night.id, 0, 0), [0])
    she.start(club).click("Change")
    she.click("No partners")
    she.click("Use these rules")
    assert "once it has results" in she.reads()
    she.choose("Preset", "Short night")
    she.click("Prizes")
    she.fill("Pay-in", "7\n")
    assert (she.night.rules.sets, she.night.pot_size) == (3, 2800)
    assert details(she).rules == Rules()


def test_the_clubs_name_and_currency(she, sample):
    she.start(sample).click("Club")
    she.click("Name and file")
    she.fill("Club name", "Dice & <i>Wine</i>\t")
    she.fill("Currency sign", "£")
    she.click("Nights")
    assert she.window.windowTitle().startswith("Dice & <i>Wine</i>")
    assert she.rows("Nights")[-1][3].startswith("£")
