"""A night's menu offers the less usual things to do with it."""

from functools import partial

from bunco_desk.domain.season.messages import MESSAGES
from bunco_desk.services.fundraiser import fundraisers
from bunco_desk.services.night import prizes
from bunco_desk.ui import exporting
from bunco_desk.ui.kit.controls import MenuItem
from bunco_desk.ui.kit.key_names import in_native_keys
from bunco_desk.ui.money.batch_forms import charge_dues
from bunco_desk.ui.night import calling_off, forms
from bunco_desk.ui.night.event.overview import same_again
from bunco_desk.ui.night.fundraiser_forms import change_cause
from bunco_desk.ui.night.messages import copy_message
from bunco_desk.ui.night.step import StepHost
from bunco_desk.ui.places import PrintPlace


def _money_items(page: StepHost) -> list[MenuItem]:
    desk = page.desk
    night = page.night
    if night.kind == "club":
        money = ("Other income and expenses", lambda: page.show_step("Money"))
        missed = ("Charge those who missed it…", partial(charge_dues, page, desk, night))
        return [money] if desk.details.drop_in else [money, missed]
    toggle_standings = partial(
        desk.do, fundraisers.count_in_standings, night.id, not night.in_standings
    )
    return [
        ("Change the cause, goal or prize budget…", partial(change_cause, page, desk, night)),
        (
            "Leave it out of the standings" if night.in_standings else "Count it in the standings",
            toggle_standings,
        ),
        ("Same again next year…", partial(same_again, page, desk, night)),
    ]


def _message_items(page: StepHost) -> list[MenuItem]:
    night = page.night
    if night.finished:
        return []
    kind = "cancelled" if night.cancelled else "reminder"
    return [(f"Copy {MESSAGES[kind].label}", partial(copy_message, page, page.desk, night, kind))]


def _paper_items(page: StepHost) -> list[MenuItem]:
    desk = page.desk
    night = page.night
    if night.kind == "club":
        return []
    return [
        ("The board's summary…", partial(desk.go, "Print", PrintPlace(night.id, "board-summary"))),
        ("Save the audit packet", partial(exporting.export_audit_packet, desk, night)),
    ]


def night_menu(page: StepHost) -> list[MenuItem]:
    desk = page.desk
    night = page.night
    reopen = partial(desk.do, prizes.reopen_night, night.id) if night.finished else None
    change_terms = partial(forms.change_terms, page, desk, night)
    where = "host" if forms.has_hosts(desk, night) else "place"
    to_print = PrintPlace(night.id, "results" if night.finished else "kit")

    return [
        (f"Change the date or {where}…", lambda: forms.NightForm(page, desk, night)),
        ("Change the rules or prizes…", None if night.cancelled else change_terms),
        *_money_items(page),
        None,
        *_message_items(page),
        ("Print for this night…", partial(desk.go, "Print", to_print)),
        ("Put it on the big screen", lambda: page.bar.open_screen()),
        (in_native_keys("Ring the bell\tF9"), lambda: page.bar.room.ring()),
        None,
        ("Export this night to Excel", lambda: exporting.export_night(desk, night)),
        *_paper_items(page),
        ("Save as a night file…", lambda: exporting.save_night_file(page, desk, night)),
        None,
        *(calling_off.menu_items(page, desk, night) or [("Reopen the night", reopen)]),
        ("Delete the night", lambda: calling_off.delete_night(page, desk, night)),
    ]
