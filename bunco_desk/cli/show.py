"""The `show` and `check` commands print these tables, or their JSON."""

from collections.abc import Callable, Sequence

from bunco_desk.cli.output import print_json, print_table
from bunco_desk.domain.basics.money import format_amount, plain_amount
from bunco_desk.domain.basics.words import capitalised, listed, table_name
from bunco_desk.domain.model.night import FIGURES, Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.reports import ACCOUNT_TITLES
from bunco_desk.domain.season.attendance import figure_titles
from bunco_desk.exchange import reports
from bunco_desk.services.bookkeeping import books
from bunco_desk.services.bookkeeping.accounts import account_balances
from bunco_desk.services.bookkeeping.kitty import kitty_of
from bunco_desk.services.bookkeeping.ledger import LedgerLine
from bunco_desk.services.club import clubs, members
from bunco_desk.services.club.kitty import kitty_name, own_kitty_name
from bunco_desk.services.fundraiser.tickets import ticket_lines
from bunco_desk.services.night import nights
from bunco_desk.services.reporting.checking import Checkup
from bunco_desk.services.reporting.reports import figures_of_night, figures_of_period, report_on
from bunco_desk.services.season import seasons
from bunco_desk.services.season.attendance import season_attendance
from bunco_desk.services.season.planning import usual_time
from bunco_desk.storage.club_file import ClubFile

_COUNTS = [">Wins", ">Losses", ">Buncos", ">Babies"]
_BOOKS = {
    "held": "Held",
    "kitty": "Kitty",
    "carried": "Carried to later prizes",
    "due_to_causes": "Due to causes",
    "unfinished": "In unfinished nights",
    "prizes_due": "Prizes not handed over",
}


def print_members(club: ClubFile, as_json: bool = False) -> None:
    report = reports.members_report(members.everyone(club))
    if as_json:
        print_json(report)
        return
    rows = (
        [
            member["name"],
            member["role"] + (", archived" if member["archived"] else ""),
            member["email"],
            member["phone"],
        ]
        for member in report
    )
    print_table("Members", ["Name", "Status", "Email", "Phone"], rows)


def print_nights(club: ClubFile, as_json: bool = False) -> None:
    report = reports.nights_report(nights.all_nights(club))
    if as_json:
        print_json(report)
        return
    rows = ([night["date"], night["title"], night["kind"], _finished(night)] for night in report)
    print_table("Nights", ["Date", "Title", "Kind", "Finished"], rows)


def print_money(club: ClubFile, as_json: bool = False) -> None:
    report = reports.money_report(
        books.club_books(club), members.everyone(club), account_balances(club)
    )
    kitty, own_name = kitty_of(club), own_kitty_name(club)
    report |= reports.kitty_report(kitty, own_name)
    if as_json:
        print_json(report)
        return
    names = _BOOKS | {"kitty": capitalised(kitty_name(club))} if own_name else _BOOKS
    if kitty.owed:
        names = names | {"kitty_to_spend": "Of the kitty, there to spend"}
    print_table("Money", ["What", ">Amount"], ([name, report[key]] for key, name in names.items()))
    if len(report["accounts"]) > 1:
        print_table("Where it is", ["Account", ">Holds"], report["accounts"].items())
    if report["owed"]:
        print_table(
            "Owed to the club (below zero: in credit)", ["Name", ">Owes"], report["owed"].items()
        )


def print_ledger(lines: Sequence[LedgerLine], as_json: bool = False) -> None:
    if as_json:
        print_json(reports.ledger_report(lines))
        return
    rows = (
        [
            *(line.entry.id, line.entry.payment_id, line.entry.date),
            *(line.marked_what, line.who, line.for_whom, line.categories[0]),
            " to ".join(filter(None, (line.account, line.to_account))),
            *(line.entry.reference, plain_amount(line.amount), line.entry.void),
        ]
        for line in lines
    )
    titles = [
        ">No.",
        ">Payment",
        "Date",
        "What",
        "Who",
        "For",
        "Category",
        "Account",
        "Reference",
        ">Amount",
        "Void on",
    ]
    print_table("Ledger", titles, rows)


def print_report(club: ClubFile, subject: Night | Season, as_json: bool = False) -> None:
    if as_json:
        figures = (
            figures_of_night(club, subject)
            if isinstance(subject, Night)
            else figures_of_period(club, subject)
        )
        print_json(reports.figures_report(figures))
        return
    report = report_on(club, subject)
    rows = (line.cells(plain_amount) for line in report.lines)
    print_table(f"{report.period}, prepared on {report.prepared}", ["What", ">Amount"], rows)
    if report.accounts:
        held = ([account.name, *map(plain_amount, account.amounts)] for account in report.accounts)
        print_table("Accounts", ["Account", *(f">{title}" for title in ACCOUNT_TITLES)], held)


def print_standings(club: ClubFile, season: Season, as_json: bool = False) -> None:
    standings = seasons.season_standings(club, season)
    if as_json:
        print_json(reports.standings_report(standings))
        return
    details = clubs.club_details(club)
    shows_rate = season.ranking.rank_by == "win_rate" and details.drop_in
    rows = (
        [
            *(row.rank, row.person.name, row.nights, row.wins, row.losses, row.buncos, row.babies),
            format_amount(row.winnings, details.currency, always_cents=True),
            *([row.rate_words] if shows_rate else []),
        ]
        for row in standings
    )
    ranking = season.ranking.describe(len(seasons.counted_nights(club, season)))
    title = f"{details.name}: {season.name} standings. {ranking}"
    rate = [">Win rate"] if shows_rate else []
    print_table(title, [">Rank", "Name", ">Nights", *_COUNTS, ">Winnings", *rate], rows)


def print_attendance(club: ClubFile, season: Season, as_json: bool = False) -> None:
    months, whole = season_attendance(club, season)
    if as_json:
        print_json(reports.attendance_report(months))
        return
    rows = [[f"{month.month:%Y-%m}", *month.figures] for month in months]
    print_table(
        f"{clubs.club_details(club).name}: {season.name} attendance",
        ["Month", *(f">{title}" for title in figure_titles(usual_time(club)))],
        [*rows, ["In all", *whole.figures]] if months else [],
    )


def print_night(club: ClubFile, night: Night, as_json: bool = False) -> None:
    report = reports.night_report(night, members.everyone(club))
    if as_json:
        print_json(report)
        return
    players = sorted(
        report["players"], key=lambda entry: (-(entry["wins"] or 0), -(entry["buncos"] or 0))
    )
    print_table(
        f"{night.name}, {night.state}",
        ["Name", *_COUNTS, ">Points"],
        ([player["name"], *(player[figure] for figure in FIGURES)] for player in players),
    )
    if report["next_round"]:
        seats = (", ".join(name or "ghost" for name in table) for table in report["next_round"])
        print_table(
            "Next round", ["Table", "Seats"], ([table_name(n), s] for n, s in enumerate(seats))
        )
    rows = (
        [entry["name"], entry.get("gift", entry["amount"]), _winners(entry), entry["each"]]
        for entry in report["prizes"]
    )
    print_table("Prizes", ["Prize", ">Worth", "Won by", ">Each"], rows)
    figures = ([key.replace("_", " ").capitalize(), n] for key, n in report["money"].items())
    print_table("Money", ["What", ">Amount"], figures)


def print_tickets(club: ClubFile, night: Night, as_json: bool = False) -> None:
    report = reports.tickets_report(ticket_lines(club, night))
    if as_json:
        print_json(report)
        return
    titles = ["Holder", "Buyer", "Type", ">Price", ">Paid", "Status", "Order", ">Table"]
    print_table(f"Tickets for {night.name}", titles, (list(row.values()) for row in report))


def print_checkup(checkup: Checkup, as_json: bool = False) -> None:
    report = reports.check_report(checkup)
    if as_json:
        print_json(report)
        return
    for kind in ("problem", "hint"):
        for concern in report[f"{kind}s"]:
            print(
                ": ".join(filter(None, (kind.capitalize(), concern["night"], concern["message"])))
            )
    if not checkup.problems:
        print("No problems: the file is sound, the books balance and the cards add up.")


def _finished(night: reports.Report) -> str:
    if night["finished"]:
        return "yes"
    return "cancelled" if night["cancelled"] else "no"


def _winners(prize: reports.Report) -> str:
    if prize["open"]:
        return f"open: {listed(prize['in_line'], 'or', most=6)}"
    return listed(prize["winners"]) or "nobody"


LISTS: dict[str, Callable[[ClubFile, bool], None]] = {
    "members": print_members,
    "nights": print_nights,
    "money": print_money,
}
