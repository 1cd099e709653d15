"""Each command is a function here. Slow imports wait for the command that needs them.

An option that came after the first release is read with `getattr`, since an outside program may
pass a `Namespace` that lacks it.
"""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from bunco_desk.cli.output import print_warnings
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import plain_amount
from bunco_desk.folders import make_folder, sample_path
from bunco_desk.starting import undisturbed
from bunco_desk.ui.screen import BASE_LIBRARIES, why_no_qt, why_no_window

if TYPE_CHECKING:
    from bunco_desk.domain.model.night import Night
    from bunco_desk.domain.model.seasons import Season
    from bunco_desk.services.bookkeeping.ledger import LedgerLine
    from bunco_desk.storage.club_file import ClubFile
    from bunco_desk.ui.app import Application


def open_window(call: Namespace) -> int:
    return show_window(call).exec()


def show_window(call: Namespace) -> Application:
    if reason := why_no_window():
        raise Refusal(f"{reason} See `bunco-desk --help` for what works without a window.")
    with undisturbed():
        from bunco_desk.ui.app import start

        return start(call.club)


def demo(call: Namespace) -> int:
    from bunco_desk.cli.show import print_standings
    from bunco_desk.exchange.own_exports import remember_export, safe_target
    from bunco_desk.exchange.workbook import export_season
    from bunco_desk.services.samples.sample import open_sample
    from bunco_desk.services.season import seasons

    if call.club is None:
        call.club = sample_path()
        make_folder(call.club.parent)
    workbook = safe_target(call.club.with_suffix(".xlsx"))
    with open_sample(call.club) as club:
        season = seasons.find_season(club)
        print_standings(club, season)
        print(f"Every name and result is invented.\nClub file: {call.club}")
        try:
            export_season(club, season, workbook)
            remember_export(workbook)
            print(f"Workbook:  {workbook}", flush=True)
        except Refusal as refusal:
            if call.no_window:
                raise
            print_warnings([str(refusal)])
    if call.no_window:
        return 0
    if reason := why_no_window():
        print(f"{reason} The window stays closed.")
        return 0
    return open_window(call)


def new(call: Namespace) -> None:
    from bunco_desk.services.club import clubs

    with clubs.create_club(call.club, call.name, drop_in=getattr(call, "drop_in", False)) as club:
        print(f"Made {clubs.club_details(club).name} in {call.club}")


def import_(call: Namespace) -> None:
    from bunco_desk.cli.importing import import_any_files
    from bunco_desk.services.club import clubs

    with clubs.open_club(call.club) as club:
        import_any_files(club, call)


def cancel(call: Namespace) -> None:
    from bunco_desk.services.club import clubs
    from bunco_desk.services.night import calling_off, nights

    with clubs.open_club(call.club) as club:
        night = nights.find_night(club, call.date, call.title)
        paid_for = calling_off.paid_for(club, night)
        calling_off.cancel_night(club, night.id, call.refund)
    message = f"Cancelled the night of {night.name}."
    if paid := sum(part.amount for parts in paid_for.values() for part in parts):
        fate = "were refunded" if call.refund else "are now credit"
        message += f" Payments of {plain_amount(paid)} {fate}."
    print(message)


def bounce(call: Namespace) -> None:
    from bunco_desk.services.bookkeeping import payments
    from bunco_desk.services.club import clubs

    day = call.on or date.today()
    with clubs.open_club(call.club) as club:
        reversal = payments.bounce_payment(club, call.payment, day, call.fee)
        payer = payments.payer_name(club, reversal)
        paid_on = payments.payment_of(club, call.payment).date
    message = f"Reversed payment {call.payment} on {day}: {plain_amount(reversal.total)}"
    message += f" from {payer}." if payer else "."
    if call.fee:
        message += f" The fee was {plain_amount(call.fee)}."
    if day < paid_on:
        message += f" That is before the payment's own day, {paid_on}."
    print(message)


def show(call: Namespace) -> None:
    from bunco_desk.cli import show
    from bunco_desk.cli.examined import open_to_read
    from bunco_desk.services.night import nights
    from bunco_desk.services.season import seasons

    with open_to_read(call.club) as club, club.reading():
        if call.what == "night":
            show.print_night(club, nights.find_night(club, call.date, call.title), call.json)
        elif call.what == "tickets":
            show.print_tickets(club, nights.find_night(club, call.date, call.title), call.json)
        elif call.what == "ledger":
            show.print_ledger(_ledger(club, call), call.json)
        elif call.what == "report":
            show.print_report(
                club, _night(club, call) or _period(club, call) or _season(club, call), call.json
            )
        elif call.what in ("standings", "attendance"):
            write = show.print_standings if call.what == "standings" else show.print_attendance
            write(club, _season(club, call), call.json)
            print_warnings(
                f"The night of {night.date} is in no season."
                for night in seasons.nights_in_no_season(club)
            )
        else:
            show.LISTS[call.what](club, call.json)


def check(call: Namespace) -> int:
    from bunco_desk.cli.show import print_checkup
    from bunco_desk.services.club import clubs
    from bunco_desk.services.reporting.checking import Checkup, Concern, check_club
    from bunco_desk.storage.failures import Damaged

    try:
        with clubs.open_club(call.club) as club:
            checkup = check_club(club)
    except Damaged as damage:
        print_warnings([str(damage)])
        checkup = Checkup([Concern(str(damage))])
    print_checkup(checkup, call.json)
    return 1 if checkup.problems else 0


def export(call: Namespace) -> None:
    from bunco_desk.domain.model.seasons import Season
    from bunco_desk.services.club import clubs, members

    with clubs.open_club(call.club) as club:
        night = _night(club, call)
        if call.out.suffix.lower() == ".csv":
            from bunco_desk.exchange.ledger_file import export_ledger_csv

            export_ledger_csv(_ledger(club, call), call.out)
        elif call.out.suffix.lower() == ".ics":
            from bunco_desk.exchange.calendar_file import export_calendar

            export_calendar(club, call.out)
        elif call.out.suffix.lower() == ".zip":
            _export_audit_packet(club, night, call)
        elif night and call.out.suffix.lower() == ".json":
            from bunco_desk.exchange.night_file import write_night
            from bunco_desk.services.imports.night_export import paid_for_file, unpaid_for_file

            paid, unpaid = paid_for_file(club, night), unpaid_for_file(club, night)
            write_night(night, members.everyone(club), call.out, paid, unpaid)
        else:
            from bunco_desk.exchange.workbook import export_night, export_report, export_season

            if night:
                export_night(club, night, call.out)
            elif getattr(call, "first", None):
                export_report(club, Season.between(call.first, call.last), call.out)
            else:
                export_season(club, _season(club, call), call.out, private=call.private)
    print(f"Wrote {call.out}")


def _export_audit_packet(club: ClubFile, night: Night | None, call: Namespace) -> None:
    if reason := why_no_qt(BASE_LIBRARIES):
        raise Refusal(reason)
    from bunco_desk.packets.audit import export_audit_packet
    from bunco_desk.printing.stationery import read_stationery

    stationery = replace(read_stationery(club, night), paper=getattr(call, "paper", "letter"))
    subject = night or _period(club, call) or _season(club, call)
    export_audit_packet(club, subject, call.out, stationery)


def print_(call: Namespace) -> None:
    from bunco_desk.services.club import clubs

    if reason := why_no_qt(BASE_LIBRARIES):
        raise Refusal(reason)
    from bunco_desk.exchange.files import replacing
    from bunco_desk.printing.catalogue import CATALOGUE
    from bunco_desk.printing.flags import choices_in, idle_flags
    from bunco_desk.printing.output import document_pdf
    from bunco_desk.printing.sheets.photo_cards import PhotoCards
    from bunco_desk.printing.stationery import read_stationery
    from bunco_desk.printing.themes import all_themes

    sheet = CATALOGUE[call.what]
    print_warnings(f"{flag} does nothing for {call.what}." for flag in idle_flags(call, sheet))
    with clubs.open_club(call.club) as club:
        night = _night(club, call)
        account = getattr(call, "account", "")
        choices = {"period": _period(club, call), "account": account, **choices_in(call, sheet)}
        document = sheet.read(club, night, choices | {"of_night": night and night.id})
        stationery = read_stationery(club, night)
    theme = all_themes().get(call.theme, stationery.theme)
    stationery = replace(stationery, theme=theme, paper=call.paper, saves_ink=call.save_ink)
    with replacing(call.out) as draft:
        draft.write_bytes(document_pdf(document, stationery))
        if isinstance(document, PhotoCards) and (layout := getattr(call, "layout", None)):
            with replacing(layout) as beside:
                beside.write_text(json.dumps(document.places(stationery)), encoding="utf-8")
    print(f"Wrote {call.out}")


def _night(club: ClubFile, call: Namespace) -> Night | None:
    from bunco_desk.services.night import nights

    return nights.find_night(club, call.night, call.title) if call.night else None


def _period(club: ClubFile, call: Namespace) -> Season | None:
    """Return the season or the dates that were asked for, if any were."""
    from bunco_desk.domain.model.seasons import Season
    from bunco_desk.services.season import seasons

    if getattr(call, "first", None):
        return Season.between(call.first, call.last)
    return None if getattr(call, "season", None) is None else seasons.find_season(club, call.season)


def _ledger(club: ClubFile, call: Namespace) -> list[LedgerLine]:
    from bunco_desk.domain.model.seasons import ALL_TIME
    from bunco_desk.services.bookkeeping.ledger import LedgerFilter, ledger_lines

    night = _night(club, call)
    return ledger_lines(
        club, LedgerFilter(_period(club, call) or ALL_TIME, night.id if night else None)
    )


def _season(club: ClubFile, call: Namespace) -> Season:
    """Return the season that was asked for, ranked its own way except as the options say."""
    from bunco_desk.services.season import seasons

    season = seasons.find_season(club, call.season)
    options = {key: getattr(call, key) for key in ("rank_by", "best", "min_nights")}
    given = {key: value for key, value in options.items() if value is not None}
    if "min_nights" in given:
        given["one_night_in"] = None
    return replace(season, ranking=replace(season.ranking, **given))


COMMANDS: dict[str, Callable[[Namespace], int | None]] = {
    "open": open_window,
    "demo": demo,
    "new": new,
    "import": import_,
    "cancel": cancel,
    "bounce": bounce,
    "show": show,
    "export": export,
    "check": check,
    "print": print_,
}
