"""Acts of moving in: a grid of dues, and a checkbook."""

from datetime import date

from bunco_desk.services.bookkeeping import books
from bunco_desk.services.imports.history import Checkbook, CheckbookLine, Dues, History
from bunco_desk.services.imports.history_import import import_history
from tests.services.bookkeeping.laws.model import KITTY, Line
from tests.services.bookkeeping.laws.scene import act, days_ago, need


def bring(scene, history, correct=False):
    with scene.club.change("Move in"):
        import_history(scene.club, history, {"someone": scene.person}, correct)


@act
def bring_in_a_grid_of_dues(scene):
    start = date(1901 + scene.world.acts, 1, 1)
    bring(scene, History(dues=[Dues(start, {"someone": scene.amount})]))
    scene.world.charge("dues", scene.person, scene.amount, key=books.all_entries(scene.club)[-1].id)


@act
def bring_in_a_checkbook(scene):
    need(not any(payment.account == "bank" for payment in scene.world.payments))
    need(not scene.world.transfers)
    lines = [CheckbookLine(days_ago(2), 6000, "Dues"), CheckbookLine(days_ago(1), -1275, "Snacks")]
    bring(scene, History(checkbook=Checkbook(days_ago(3), 10000, lines)))
    for amount in (10000, 6000, -1275):
        scene.world.hand_over(None, "bank", Line(KITTY, amount))


@act
def bring_in_a_checkbook_and_an_edited_copy(scene):
    bring_in_a_checkbook(scene)
    *_, dues, snacks = scene.world.payments
    lines = [CheckbookLine(days_ago(2), 5500, "Dues"), CheckbookLine(days_ago(1), 300, "Interest")]
    bring(scene, History(checkbook=Checkbook(days_ago(3), 10000, lines)), correct=True)
    dues.lines[0].amount = 5500
    scene.world.strike_out(snacks.lines)
    scene.world.hand_over(None, "bank", Line(KITTY, 300))
