"""The commands and their options are declared here, and a wrong call is turned away."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date
from pathlib import Path

from bunco_desk import APP_NAME, __version__
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.money import Cents, parse_amount

_SHOWN = (
    "members",
    "nights",
    "night",
    "standings",
    "attendance",
    "money",
    "ledger",
    "report",
    "tickets",
)
_SEASON_OR_NIGHT = "give --season or --night, not both"


def parse(argv: list[str]) -> Namespace:
    """Return the call that the words make. With no command, it is to open the window."""
    first = argv[0] if argv else ""
    looks_like_file = not first.startswith("-") and any(sign in first for sign in "./\\")
    if not argv or (len(argv) == 1 and looks_like_file):  # the usual start needs no parser
        return Namespace(command="open", club=Path(first) if argv else None)
    parser, commands = _parser()
    if first not in commands and (looks_like_file or (os.path.exists(first) and first[0] != "-")):
        argv = ["open", *argv]
    call = parser.parse_args(argv)
    if problem := _problem(call):
        commands[call.command].error(problem)
    return call


def _parser() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    from bunco_desk.domain.model.seasons import RANK_KEYS
    from bunco_desk.printing.catalogue import CATALOGUE, PAPERS, theme_keys
    from bunco_desk.printing.flags import add_flags

    parser = ArgumentParser(
        prog="bunco-desk",
        usage="bunco-desk [CLUB] | bunco-desk COMMAND ...",
        description="Run a bunco club. With no command, opens the window on CLUB or the last club.",
    )
    parser.add_argument("--version", action="version", version=f"{APP_NAME} {__version__}")
    subparsers = parser.add_subparsers(
        dest="command", required=True, metavar="COMMAND", prog="bunco-desk"
    )
    commands = {}

    def command(name: str, summary: str, needs_club: bool = True) -> ArgumentParser:
        added = commands[name] = subparsers.add_parser(name, help=summary, description=summary)
        count = None if needs_club else "?"
        added.add_argument("club", metavar="CLUB", type=Path, nargs=count, help="the club file")
        return added

    def picks_night(added: ArgumentParser) -> None:
        added.add_argument("--night", metavar="DATE", type=_date, help="a night, like 2026-09-10")
        added.add_argument("--title", help="tells two nights on one date apart")

    def picks_season(added: ArgumentParser) -> None:
        added.add_argument(
            "--season", metavar="NAME", help="a name, or `all`; default: the latest played"
        )
        added.add_argument("--rank-by", choices=RANK_KEYS)
        added.add_argument("--best", metavar="N", type=_count, help="count only the N best nights")
        added.add_argument(
            "--min-nights", metavar="N", type=_whole_number, help="nights for a rank"
        )

    def picks_dates(added: ArgumentParser) -> None:
        added.add_argument("--from", dest="first", metavar="DATE", type=_date, help="with --to")
        added.add_argument("--to", dest="last", metavar="DATE", type=_date, help="any dates")

    command("open", "open the window", needs_club=False)

    demo = command("demo", "make and open a sample club", needs_club=False)
    demo.add_argument("--no-window", action="store_true", help="only print and export")

    new = command("new", "make an empty club")
    new.add_argument("--name", required=True, help="the club's name")
    new.add_argument("--drop-in", action="store_true", help="whoever turns up plays")

    bring = command("import", "read files into the club: all of them or none")
    bring.add_argument("files", metavar="FILE", type=Path, nargs="+")
    bring.add_argument("--replace", action="store_true", help="take a night as a correction")

    bring.add_argument(
        "--as",
        dest="kind",
        choices=(
            "members",
            "results",
            "tickets",
            "statement",
            "cards",
            "dues",
            "checkbook",
            "workbook",
        ),
        help="what the files hold",
    )
    bring.add_argument("--dates", choices=("mdy", "dmy"), help="month first, or day first")
    bring.add_argument(
        "--encoding", metavar="NAME", help="of text files: windows, old-mac, utf-8 or the like"
    )
    bring.add_argument(
        "--dry-run", action="store_true", help="say what would happen, and change nothing"
    )
    bring.add_argument(
        "--account", metavar="NAME", default="", help="whose statement or checkbook it is"
    )
    bring.add_argument("--json", action="store_true", help="print each row's outcome")
    bring.add_argument(
        "--paid", action="store_true", help="a ticket list with no money on it is paid"
    )
    bring.add_argument(
        "--refunds", action="store_true", help="record the refunds that a newer list shows"
    )
    bring.add_argument(
        "--column",
        metavar="TITLE=MEANING",
        type=_answer,
        action="append",
        default=[],
        help="what a column means; `ignore` leaves it unread",
    )
    bring.add_argument("--day", default="", help='dates each month: "third Thursday", or 15')
    bring.add_argument("--year", type=_year, help="the year of the first month that has none")
    bring.add_argument("--dues", metavar="AMOUNT", type=_amount, help="due for each column")
    for flag, shape, kind, words in (
        ("--date", "HEADING=DATE", _dated, "dates one heading or tab"),
        ("--cells", "TAB!B2:D9=MEANING", _answer, "what some cells of a drawn sheet are"),
        ("--who", "SHORT=NAME", _named, "who a first name is"),
    ):
        bring.add_argument(flag, metavar=shape, type=kind, action="append", default=[], help=words)
    bring.add_argument(
        "--mend-balance", action="store_true", help="add a line if a checkbook does not add up"
    )
    bring.add_argument(
        "--trust-lines", action="store_true", help="a checkbook's lines count, and not its balance"
    )
    bring.add_argument(
        "--update", action="store_true", help="take a list's new phones, surnames and the like"
    )
    picks_night(bring)

    cancel = command("cancel", "cancel a night that is not finished; payments become credit")
    cancel.add_argument("date", metavar="DATE", type=_date)
    cancel.add_argument("--title", help="tells two nights on one date apart")
    cancel.add_argument("--refund", action="store_true", help="pay the payments back instead")

    bounce = command("bounce", "reverse a whole payment: a check came back, or was charged back")
    bounce.add_argument(
        "payment", metavar="PAYMENT", type=_payment_id, help="its id in `show CLUB ledger`"
    )
    bounce.add_argument("--on", metavar="DATE", type=_date, help="default: today")
    bounce.add_argument("--fee", metavar="AMOUNT", type=_amount, default=0, help="the bank's fee")

    check = command("check", "check the file, the books and every night's cards")
    check.add_argument("--json", action="store_true")

    show = command("show", "print a table, or JSON")
    show.add_argument("what", choices=_SHOWN)
    show.add_argument(
        "date", metavar="DATE", type=_date, nargs="?", help="for `night` or `tickets`"
    )
    picks_night(show)
    picks_dates(show)
    show.add_argument("--json", action="store_true")
    picks_season(show)

    export = command(
        "export",
        "write a workbook (.xlsx), a night file (.json), the ledger (.csv), "
        "the planned nights (.ics) or the audit packet (.zip)",
    )
    export.add_argument("out", metavar="OUT", type=Path)
    picks_night(export)
    picks_season(export)
    picks_dates(export)
    export.add_argument("--private", action="store_true", help="add contact details and who owes")
    export.add_argument("--paper", choices=PAPERS, default="letter", help="of the audit packet")

    sheet = command("print", "write a printable sheet as a PDF")
    sheet.add_argument("what", choices=CATALOGUE, metavar="WHAT", help=", ".join(CATALOGUE))
    sheet.add_argument("out", metavar="OUT.pdf", type=Path)
    picks_night(sheet)
    sheet.add_argument("--season", metavar="NAME", help="for `treasurer`")
    sheet.add_argument(
        "--account", metavar="NAME", default="", help="for `reconciliation` or `deposit-slip`"
    )
    picks_dates(sheet)
    sheet.add_argument(
        "--theme", metavar="NAME", choices=theme_keys(), help=", ".join(theme_keys())
    )
    sheet.add_argument("--paper", choices=PAPERS, default="letter")
    sheet.add_argument("--save-ink", action="store_true", help="outlines, and no colour")
    add_flags(sheet, whole_number=_count)
    sheet.add_argument(
        "--layout", metavar="OUT.json", type=Path, help="where `photo-cards` has each shape"
    )
    return parser, commands


def _problem(call: Namespace) -> str | None:
    """Return what is wrong with a call whose options are each right alone."""
    if call.command == "import":
        return _import_problem(call)
    if call.command == "print":
        return _print_problem(call)
    if call.command == "show":
        return _period_problem(call) or _show_problem(call)
    if call.command == "export":
        return _period_problem(call) or _export_problem(call)
    return None


def _import_problem(call: Namespace) -> str | None:
    if call.kind == "cards":
        return None if call.night else "--as cards needs --night DATE"
    if call.kind and (call.kind == "tickets") != bool(call.night):
        return "--as tickets and --night DATE go together"
    if call.kind == "statement" and not call.account:
        return "--as statement and --account NAME go together"
    if call.account and call.kind not in ("statement", "checkbook", "workbook"):
        return "--account NAME goes with --as statement, checkbook or workbook"
    return None


def _period_problem(call: Namespace) -> str | None:
    if (call.first is None) != (call.last is None):
        return "--from and --to go together"
    if call.first and (call.night or call.season is not None):
        return "give --from and --to, or --season, or --night"
    return None


def _print_problem(call: Namespace) -> str | None:
    if call.layout and call.what != "photo-cards":
        return "--layout goes with `photo-cards`"
    if call.out.suffix.lower() != ".pdf":
        return "OUT must end in .pdf"
    if problem := _period_problem(call):
        return problem
    if call.account and call.what not in ("reconciliation", "deposit-slip"):
        return "--account goes with `reconciliation` or `deposit-slip`"
    if call.what != "treasurer" and (call.first or call.season is not None):
        return "--season, --from and --to go with `treasurer`"
    return _SEASON_OR_NIGHT if call.season and call.night else None


def _show_problem(call: Namespace) -> str | None:
    if (call.what in ("night", "tickets")) != (call.date is not None):
        return "a DATE goes with `night` or `tickets`, as in: show CLUB night 2026-09-10"
    if call.what in ("ledger", "report"):
        if _has_ranking_options(call):
            return "--rank-by, --best and --min-nights go with `standings`"
        return _SEASON_OR_NIGHT if _has_season_options(call) and call.night else None
    if call.night or call.first:
        return "--night, --from and --to go with `ledger` or `report`"
    if call.what == "attendance" and not _has_ranking_options(call):
        return None
    if _has_season_options(call) and call.what != "standings":
        return "--season, --rank-by, --best and --min-nights go with `standings`"
    return None


def _export_problem(call: Namespace) -> str | None:
    if call.out.suffix.lower() not in (".xlsx", ".json", ".csv", ".ics", ".zip"):
        return "OUT must end in .xlsx, .json, .csv, .ics or .zip"
    if call.out.suffix.lower() == ".json" and call.night is None:
        return "a night file needs --night DATE"
    return _SEASON_OR_NIGHT if _has_season_options(call) and call.night else None


def _has_ranking_options(call: Namespace) -> bool:
    return any(option is not None for option in (call.rank_by, call.best, call.min_nights))


def _has_season_options(call: Namespace) -> bool:
    return call.season is not None or _has_ranking_options(call)


def _named(text: str) -> tuple[str, str]:
    short, equals, name = text.rpartition("=")
    if not (equals and short.strip() and name.strip()):
        raise ArgumentTypeError(f"“{text}” needs something on each side of an = sign")
    return short.strip(), name.strip()


def _dated(text: str) -> tuple[str, date]:
    heading, day = _named(text)
    return heading, _date(day)


def _year(text: str) -> int:
    return _date(f"{text}-01-01").year


def _answer(text: str) -> tuple[str, str]:
    title, _, meaning = text.rpartition("=")
    if not (title.strip() and meaning.strip()):
        raise ArgumentTypeError(f"“{text}” is not like TITLE=MEANING")
    return title.strip(), meaning.strip().casefold()


def _date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text} is not a date written like 2026-09-10") from None


def _amount(text: str) -> Cents:
    try:
        return parse_amount(text)
    except Refusal as refusal:
        raise ArgumentTypeError(str(refusal)) from None


def _payment_id(text: str) -> int:
    return _whole_number(text, most_digits=15)


def _whole_number(text: str, least: int = 0, most_digits: int = 6) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= most_digits and int(text) >= least):
        raise ArgumentTypeError(f"{text} is not a whole number from {least} up")
    return int(text)


def _count(text: str) -> int:
    return _whole_number(text, least=1)
