"""A raffle on paper, in a night file, and when people or supporters are merged."""

import json
from datetime import date

import pytest

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.fundraiser.raffle import basket_lines, in_the_hat
from bunco_desk.domain.model.event import Basket, Supporter, Ware
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.exchange.workbook.event import event_sheets
from bunco_desk.services.bookkeeping import deposits, money, payments
from bunco_desk.services.club import clubs, members, merging
from bunco_desk.services.fundraiser import auction, raffle, supporters
from bunco_desk.services.night import door, nights
from tests.printing.papers import MARKUP, figures, lines_of
from tests.support import DAY, NAMES, start_fundraiser


def with_a_raffle(club):
    """Return the night and its baskets: one claimed at the second draw, one kept, one undrawn."""
    night = start_fundraiser(club, NAMES[:3])
    for title in ("Spa day", MARKUP, "Candle"):
        basket = Basket(0, 0, title, f"About {title}", f"Donor {title}", 4000, title == "Candle")
        keys = [basket.key for basket in raffle.keep_basket(club, night, basket).event.baskets]
    raffle.enter_winner(club, night, keys[0], ticket="0412")
    raffle.mark_winner(club, night, keys[0], "passed")
    raffle.enter_winner(club, night, keys[0], NAMES[0], "0377")
    raffle.mark_winner(club, night, keys[0], "claimed")
    raffle.enter_winner(club, night, keys[1], f"Ida {MARKUP}")
    return night, keys


def export(cli, name="night.json"):
    cli.ok("export", cli.folder / name, "--night", DAY)
    return cli.folder / name


def baskets_in(path):
    return json.loads(path.read_text("utf-8"))["baskets"]


def test_a_winner_is_out_of_later_draws_unless_the_basket_is_open_to_winners(club):
    night, keys = with_a_raffle(club)
    for person in (1, 2):
        door.check_in(club, night, person)
    saved = nights.night_of(club, night)
    assert [in_the_hat(saved, key) for key in keys[1:]] == [[2], [1, 2]]


def test_the_sheets_have_the_winners_what_is_unclaimed_and_the_money(cli, qapp):
    with clubs.open_club(cli.path) as club:
        night, _ = with_a_raffle(club)
        ware = auction.keep_ware(club, night, Ware(0, "Raffle tickets", 500)).event.wares[0]
        auction.ring_up(club, night, ware.key, 30)
        auction.ring_up(club, night, ware.key, 4, "check")
        payments.bounce_payment(club, deposits.waiting_checks(club)[0].id, date.today())
        money.record(club, Entry("expense", DAY, 1250, what="Jars", night=night, category="Raffle"))
        money.record(club, Entry("expense", DAY, 6000, what="Hall", night=night))
        money.record_fifty_fifty(club, night, 8101, "Dev", DAY)
    out = cli.folder / "sheet.pdf"
    cli.ok("print", "raffle-winners", out, "--night", DAY)
    amounts, text = dict(figures(out.read_bytes())), " ".join(lines_of(out.read_bytes()))
    assert [amounts[part] for part in ("Sales", "Costs", "The 50/50")] == [15000, -1250, 4051]
    assert amounts["Raised by the raffle"] == 15000 - 1250 + 8101 - 4050
    assert "Ana Reyes, ticket 0377 Claimed Ticket 0412 Passed over" in text
    assert f"Picked up on No. 2: {MARKUP} Ida {MARKUP} Money" in text
    assert "Page 1 of" not in text
    cli.ok("print", "basket-labels", out, "--night", DAY)
    text = " ".join(lines_of(out.read_bytes()))
    assert f"2 {MARKUP} About {MARKUP} Donated by Donor {MARKUP} Valued at $40" in text


def test_a_night_file_carries_the_raffle_to_another_night(cli):
    with clubs.open_club(cli.path) as club:
        night, _ = with_a_raffle(club)
    first = export(cli)
    assert "already in the club" in cli.ok("import", first).out
    with clubs.open_club(cli.path) as club:
        before = basket_lines(nights.night_of(club, night))
        nights.delete_night(club, night)
    cli.ok("import", first)
    with clubs.open_club(cli.path) as club:
        assert basket_lines(nights.find_night(club, DAY)) == before


def test_a_later_file_brings_its_draws_and_an_older_one_undoes_none(cli):
    with clubs.open_club(cli.path) as club:
        with_a_raffle(club)
    older = export(cli, "older.json")
    file = json.loads(older.read_text("utf-8"))
    file["baskets"][1]["draws"][0]["claim"] = "claimed"
    file["baskets"][2]["draws"] = [{"person": NAMES[1], "claim": "waiting"}]
    file["baskets"].append({"number": 4, "title": "Late gift"})
    later = cli.folder / "later.json"
    later.write_text(json.dumps(file), "utf-8")
    assert "differs in the raffle" in cli.run("import", later).err
    assert "corrected the raffle" in cli.ok("import", later, "--replace").out
    cli.ok("import", older, "--replace")
    assert baskets_in(export(cli)) == file["baskets"]


@pytest.mark.parametrize(
    ("baskets", "cause"),
    [
        ([{"title": " "}], "A basket's title"),
        ([{"title": "A"}, {"title": "B", "number": 1}], "number 2: No. 1 is already A"),
        ([{"title": "A", "draws": [{}]}], "A draw needs"),
        ([{"title": "A", "draws": [{"person": "Al", "name": "Jo"}]}], "A draw needs"),
        ([{"title": "A", "draws": [{"ticket": "1"}, {"ticket": "2"}]}], "has one winner"),
        ([{"title": "A"}] * 501, "500"),
    ],
)
def test_a_file_with_an_impossible_raffle_is_refused(cli, baskets, cause):
    file = {"format": "bunco-desk-night", "version": 1, "date": str(DAY), "kind": "fundraiser"}
    path = cli.folder / "bad.json"
    path.write_text(json.dumps(file | {"finished": False, "players": [], "baskets": baskets}))
    result = cli.run("import", path)
    assert result.status == 1
    assert cause in result.err


def test_a_basket_follows_a_merged_winner_and_a_renamed_donor(club):
    night, keys = with_a_raffle(club)
    twin = members.add_person(club, "Benn Okafor").id
    raffle.enter_winner(club, night, keys[2], "Benn Okafor")
    with pytest.raises(Refusal, match="Benn Okafor"):
        members.delete_person(club, twin)
    merging.merge_people(club, 2, twin)
    supporters.keep_supporter(club, night, Supporter("Wax Works"), "Donor Candle")
    line = basket_lines(nights.night_of(club, night))[2]
    assert (line.winner.person, line.basket.donor) == (2, "Wax Works")


def test_the_workbook_has_each_basket_with_its_winner(club):
    night = start_fundraiser(club, ["Ana Reyes"])
    (basket,) = raffle.keep_basket(club, night, Basket(0, 0, "Spa day", value=4000)).event.baskets
    drawn = raffle.enter_winner(club, night, basket.key, "Ana Reyes")
    (sheet,) = (sheet for sheet in event_sheets(club, drawn, "") if sheet.name == "Raffle")
    assert list(map(list, sheet.rows)) == [[1, "Spa day", "Ana Reyes", "Unclaimed", 4000]]
