"""What `show` and `check` print."""

from collections.abc import Callable

from bunco_desk.cli.output import print_json, print_table
from bunco_desk.domain.money import format_amount
from bunco_desk.domain.night import FIGURES, Night
from bunco_desk.domain.seasons import Season
from bunco_desk.domain.words import listed, table_name
from bunco_desk.exchange import reports
from bunco_desk.services import books, clubs, members, nights, seasons
from bunco_desk.services.checking import Checkup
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
        [m["name"], m["role"] + (", archived" if m["archived"] else ""), m["email"], m["phone"]]
        for m in report
    )
    print_table("Members", ["Name", "Status", "Email", "Phone"], rows)


def print_nights(club: ClubFile, as_json: bool = False) -> None:
    report = reports.nights_report(nights.all_nights(club))
    if as_json:
        print_json(report)
        return
    rows = ([n["date"], n["title"], n["kind"], "yes" if n["finished"] else "no"] for n in report)
    print_table("Nights", ["Date", "Title", "Kind", "Finished"], rows)


def print_money(club: ClubFile, as_json: bool = False) -> None:
    report = reports.money_report(books.club_books(club), members.everyone(club))
    if as_json:
        print_json(report)
        return
    print_table("Money", ["What", ">Amount"], ([name, report[key]] for key, name in _BOOKS.items()))
    if report["owed"]:
        print_table(
            "Owed to the club (below zero: in credit)", ["Name", ">Owes"], report["owed"].items()
        )


def print_standings(club: ClubFile, season: Season, as_json: bool = False) -> None:
    standings = seasons.season_standings(club, season)
    if as_json:
        print_json(reports.standings_report(standings))
        return
    details = clubs.club_details(club)
    rows = (
        [
            *(s.rank, s.person.name, s.nights, s.wins, s.losses, s.buncos, s.babies),
            format_amount(s.winnings, details.currency, always_cents=True),
        ]
        for s in standings
    )
    title = f"{details.name}: {season.name} standings. {season.ranking.describe()}"
    print_table(title, [">Rank", "Name", ">Nights", *_COUNTS, ">Winnings"], rows)


def print_night(club: ClubFile, night: Night, as_json: bool = False) -> None:
    report = reports.night_report(night, members.everyone(club))
    if as_json:
        print_json(report)
        return
    players = sorted(report["players"], key=lambda p: (-(p["wins"] or 0), -(p["buncos"] or 0)))
    print_table(
        f"{night.name}, {'finished' if night.finished else 'not finished'}",
        ["Name", *_COUNTS, ">Points"],
        ([player["name"], *(player[figure] for figure in FIGURES)] for player in players),
    )
    if report["next_round"]:
        seats = (", ".join(name or "ghost" for name in table) for table in report["next_round"])
        print_table(
            "Next round", ["Table", "Seats"], ([table_name(n), s] for n, s in enumerate(seats))
        )
    rows = (
        [p["name"], p.get("gift", p["amount"]), _winners(p), p["each"]] for p in report["prizes"]
    )
    print_table("Prizes", ["Prize", ">Worth", "Won by", ">Each"], rows)
    figures = ([key.replace("_", " ").capitalize(), n] for key, n in report["money"].items())
    print_table("Money", ["What", ">Amount"], figures)


def print_checkup(checkup: Checkup, as_json: bool = False) -> None:
    report = reports.check_report(checkup)
    if as_json:
        print_json(report)
        return
    for kind in ("problem", "hint"):
        for found in report[f"{kind}s"]:
            print(": ".join(filter(None, (kind.capitalize(), found["night"], found["message"]))))
    if not checkup.problems:
        print("No problems: the file is sound, the books balance and the cards add up.")


def _winners(prize: reports.Report) -> str:
    if prize["open"]:
        return f"open: {listed(prize['in_line'], 'or', most=6)}"
    return listed(prize["winners"]) or "nobody"


LISTS: dict[str, Callable[[ClubFile, bool], None]] = {
    "members": print_members,
    "nights": print_nights,
    "money": print_money,
}
