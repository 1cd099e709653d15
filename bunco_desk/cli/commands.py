"""What each command does. Slow imports wait for the command that needs them."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import ALL_TIME, Season
from bunco_desk.folders import make_folder, sample_path
from bunco_desk.services.club import clubs, members, safekeeping
from bunco_desk.services.night import nights
from bunco_desk.starting import meanwhile, undisturbed
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.failures import Damaged
from bunco_desk.ui.screen import BASE_LIBRARIES, why_no_qt, why_no_window
from bunco_desk.ui.settings import Settings

if TYPE_CHECKING:
    from bunco_desk.domain.reconciling.matching import Verdict
    from bunco_desk.services.bookkeeping.ledger import LedgerLine
    from bunco_desk.ui.app import Application


def open_window(call: Namespace) -> int:
    return show_window(call).exec()


def show_window(call: Namespace) -> "Application":
    if reason := why_no_window():
        raise Refusal(f"{reason} See `bunco-desk --help` for what works without a window.")
    path = call.club or Settings.load().last_path
    # SQLite reads and copies the club file on another core while Qt loads on this one.
    with undisturbed(), meanwhile(lambda: safekeeping.make_ready(path) if path else None) as ready:
        from bunco_desk.ui.app import start

        return start(path, ready)


def demo(call: Namespace) -> int:
    from bunco_desk.cli.show import print_standings
    from bunco_desk.exchange.workbook import export_season
    from bunco_desk.services.samples.sample import open_sample
    from bunco_desk.services.season import seasons

    if call.club is None:
        call.club = sample_path()
        make_folder(call.club.parent)
    workbook = call.club.with_suffix(".xlsx")
    with open_sample(call.club) as club:
        season = seasons.find_season(club)
        print_standings(club, season)
        print(f"Every name and result is invented.\nClub file: {call.club}")
        try:
            export_season(club, season, workbook)
            print(f"Workbook:  {workbook}", flush=True)
        except Refusal as refusal:
            if call.no_window:
                raise
            _warn([str(refusal)])
    if call.no_window:
        return 0
    if reason := why_no_window():
        print(f"{reason} The window stays closed.")
        return 0
    return open_window(call)


def new(call: Namespace) -> None:
    with clubs.create_club(call.club, call.name) as club:
        print(f"Made {clubs.club_details(club).name} in {call.club}")


def import_(call: Namespace) -> None:
    from bunco_desk.exchange.imports import import_files
    from bunco_desk.exchange.photos.file_type import are_photos
    from bunco_desk.exchange.sheets.dates import DayMonthDoubt
    from bunco_desk.services.imports.contents import LEFT_OUT, RowOutcome
    from bunco_desk.services.imports.night_import import AlreadyThere
    from bunco_desk.services.imports.sheet_import import NoNightForTickets

    as_json, is_dry = getattr(call, "json", False), getattr(call, "dry_run", False)
    with clubs.open_club(call.club) as club:
        if call.kind == "cards" or (not call.kind and are_photos(call.files)):
            from bunco_desk.cli.photos import import_photos

            _warn(import_photos(club, call))
            return
        night = nights.find_night(club, call.night, call.title).id if call.night else None
        rows: list[RowOutcome] = []
        warnings: list[str] = []
        listed: list[dict[str, object]] = []
        try:
            report = import_files(
                club,
                call.files,
                correct=call.replace,
                kind=call.kind,
                dates=call.dates,
                ticket_night=night,
                columns=dict(getattr(call, "column", ())),
                paid=getattr(call, "paid", False),
                refunds=getattr(call, "refunds", False),
                dry_run=is_dry,
                account=getattr(call, "account", ""),
                encoding=getattr(call, "encoding", None),
                rows=rows if as_json else None,
            )
            listed += (_statement_row(v) for one in report.settled for v in one.verdicts)
            warnings = report.warnings + ["To record the refunds, add --refunds."] * bool(
                report.refunds_waiting
            )
        except NoNightForTickets as refusal:
            raise Refusal(f"{refusal} Say which with --night DATE.") from None
        except DayMonthDoubt as doubt:
            raise Refusal(f"{doubt} Say which with --dates mdy or --dates dmy.") from None
        except AlreadyThere as refusal:
            raise Refusal(f"{refusal} To take it as a correction, add --replace.") from None
        finally:
            if as_json:
                keys = ("row", "outcome", "reason", "source")
                listed += ({key: getattr(row, key) for key in keys} for row in rows)
                print(json.dumps({"rows": listed, "warnings": warnings}, indent=2))
    _warn(warnings)
    if not as_json:
        left = [
            f"Row {r.row} was left out. {r.reason}"
            for r in report.rows
            if r.outcome == LEFT_OUT and r.amount
        ]
        print("\n".join([*report.lines, *left, *["Nothing was changed."] * is_dry]))


def _statement_row(verdict: "Verdict") -> dict[str, object]:
    from bunco_desk.domain.basics.money import plain_amount

    row = verdict.row
    return {
        "row": row.row,
        "outcome": verdict.outcome,
        "reason": verdict.reason,
        "date": row.day.isoformat(),
        "who": row.who or None,
        "amount": plain_amount(row.amount),
        "fee": plain_amount(row.fee),
    }


def cancel(call: Namespace) -> None:
    from bunco_desk.domain.basics.money import plain_amount
    from bunco_desk.services.night import calling_off

    with clubs.open_club(call.club) as club:
        night = nights.find_night(club, call.date, call.title)
        calling_off.cancel_night(club, night.id, call.refund)
    paid = sum(night.payments.values())
    fate = (
        f" Payments of {plain_amount(paid)} {'were refunded' if call.refund else 'are now credit'}."
    )
    print(f"Cancelled the night of {night.name}." + fate * bool(paid))


def show(call: Namespace) -> None:
    from bunco_desk.cli import show
    from bunco_desk.cli.examined import open_to_read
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
        elif call.what == "standings":
            show.print_standings(club, _season(club, call), call.json)
            _warn(
                f"The night of {night.date} is in no season."
                for night in seasons.nights_in_no_season(club)
            )
        else:
            show.LISTS[call.what](club, call.json)


def check(call: Namespace) -> int:
    from bunco_desk.cli.show import print_checkup
    from bunco_desk.services.reporting.checking import Checkup, Concern, check_club

    try:
        with clubs.open_club(call.club) as club:
            checkup = check_club(club)
    except Damaged as damage:
        _warn([str(damage)])
        checkup = Checkup([Concern(str(damage))])
    print_checkup(checkup, call.json)
    return int(bool(checkup.problems))


def export(call: Namespace) -> None:
    with clubs.open_club(call.club) as club:
        night = _night(club, call)
        if call.out.suffix.lower() == ".csv":
            from bunco_desk.exchange.ledger_file import export_ledger_csv

            export_ledger_csv(_ledger(club, call), call.out)
        elif call.out.suffix.lower() == ".ics":
            from bunco_desk.exchange.calendar_file import export_calendar

            export_calendar(club, call.out)
        elif night and call.out.suffix.lower() == ".json":
            from bunco_desk.exchange.night_file import write_night
            from bunco_desk.services.bookkeeping.books import paid_of_pay_ins

            write_night(night, members.everyone(club), call.out, paid_of_pay_ins(club, night))
        else:
            from bunco_desk.exchange.workbook import export_night, export_report, export_season

            if night:
                export_night(club, night, call.out)
            elif getattr(call, "first", None):
                export_report(club, Season.between(call.first, call.last), call.out)
            else:
                export_season(club, _season(club, call), call.out, private=call.private)
    print(f"Wrote {call.out}")


def print_(call: Namespace) -> None:
    if reason := why_no_qt(BASE_LIBRARIES):
        raise Refusal(reason)
    from bunco_desk.exchange.files import replacing
    from bunco_desk.printing.catalogue import CATALOGUE
    from bunco_desk.printing.flags import choices_in
    from bunco_desk.printing.output import document_pdf
    from bunco_desk.printing.sheets.photo_cards import PhotoCards
    from bunco_desk.printing.stationery import read_stationery
    from bunco_desk.printing.themes import all_themes

    sheet = CATALOGUE[call.what]
    with clubs.open_club(call.club) as club:
        night = _night(club, call)
        choices = {"period": _period(club, call), **choices_in(call, sheet)}
        document = sheet.read(club, night, choices)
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
    return nights.find_night(club, call.night, call.title) if call.night else None


def _period(club: ClubFile, call: Namespace) -> Season | None:
    """The season or the dates that were asked for."""
    from bunco_desk.services.season import seasons

    if getattr(call, "first", None):
        return Season.between(call.first, call.last)
    return None if getattr(call, "season", None) is None else seasons.find_season(club, call.season)


def _ledger(club: ClubFile, call: Namespace) -> list["LedgerLine"]:
    from bunco_desk.services.bookkeeping.ledger import LedgerFilter, ledger_lines

    night = _night(club, call)
    return ledger_lines(
        club, LedgerFilter(_period(club, call) or ALL_TIME, night.id if night else None)
    )


def _season(club: ClubFile, call: Namespace) -> Season:
    """The season asked for, ranked its own way except as the options say."""
    from bunco_desk.services.season import seasons

    season = seasons.find_season(club, call.season)
    options = {key: getattr(call, key) for key in ("rank_by", "best", "min_nights")}
    given = {key: value for key, value in options.items() if value is not None}
    return replace(season, ranking=replace(season.ranking, **given))


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"bunco-desk: warning: {warning}", file=sys.stderr)


COMMANDS: dict[str, Callable[[Namespace], int | None]] = {
    "open": open_window,
    "demo": demo,
    "new": new,
    "import": import_,
    "cancel": cancel,
    "show": show,
    "export": export,
    "check": check,
    "print": print_,
}
