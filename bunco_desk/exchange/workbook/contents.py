"""This module says what the sheets about nights, players and prizes hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bunco_desk.domain.awarding.past_prizes import BEFORE_THE_BOOKS, outcomes_to_show
from bunco_desk.domain.awarding.prizes import night_money, outcomes
from bunco_desk.domain.basics.money import Cents, format_amount
from bunco_desk.domain.basics.people import ROLES, Person, PersonId, birthday_words
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.game.tally import Tally, leaders, tally, top_winners
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.treasurer import Report
from bunco_desk.domain.season.attendance import Attendance, figure_titles
from bunco_desk.domain.season.awards import SeasonAward
from bunco_desk.domain.season.messages import clock_words
from bunco_desk.domain.season.standings import Standing
from bunco_desk.exchange.sheets.values import UNKNOWN
from bunco_desk.exchange.workbook.money import report_sheet
from bunco_desk.exchange.workbook.sheet import Column, Sheet, Value, without_empty_columns

_MOST_GRID_NIGHTS = 24
_COUNTS = [Column("Wins"), Column("Losses"), Column("Buncos"), Column("Babies")]


@dataclass(frozen=True, slots=True)
class Contents:
    """The contents are a club's nights in one period. Each method makes one sheet from them."""

    club: str
    period: str
    nights: Sequence[Night]
    people: Mapping[PersonId, Person]
    currency: str = "$"

    def _sheet(self, name: str, columns: list[Column], rows: list[list[Value]]) -> Sheet:
        subtitle = f"{self.club} · {self.period}"
        return Sheet(name, name, subtitle, *without_empty_columns(columns, rows))

    def leaderboard(self, season: Season, standings: Sequence[Standing]) -> Sheet:
        columns = [Column("Rank"), Column("Name", "text"), Column("Nights"), *_COUNTS]
        columns += [Column("Winnings", "money"), Column("Win rate", "percent")]
        columns += [Column("Status", "text")]
        rows: list[list[Value]] = [
            [
                standing.rank,
                standing.person.name,
                standing.nights,
                standing.wins,
                standing.losses,
                standing.buncos,
                standing.babies,
                standing.winnings,
                standing.win_rate,
                ROLES[standing.person.role],
            ]
            for standing in standings
        ]
        played = count(len(self.nights), "night")
        ranking = season.ranking.describe(len(self.nights))
        return Sheet(
            "Leaderboard",
            self.club,
            f"{season.name} standings after {played}. {ranking}",
            columns,
            rows,
            empty="No night has been finished in this season yet.",
            strong=frozenset(n for n, standing in enumerate(standings) if standing.rank == 1),
            frozen_columns=2,
        )

    def grid(self, standings: Sequence[Standing]) -> Sheet:
        """Return each player's wins by night, for the latest nights that fit across a page."""
        nights = self.nights[-_MOST_GRID_NIGHTS:]
        tallies = [tally(night) for night in nights]
        spans_years = len({night.date.year for night in nights}) > 1
        month = "%b %y" if spans_years else "%b"
        days = (f"{night.date.day} {night.date:{month}}" for night in nights)
        rows: list[list[Value]] = []
        for standing in standings:
            person = standing.person.id
            wins = [played[person].wins if person in played else None for played in tallies]
            rows.append([standing.person.name, *wins, sum(filter(None, wins))])
        columns = [Column("Name", "text"), *map(Column, days), Column("Total")]
        which = f"the last {len(nights)} nights" if len(nights) < len(self.nights) else self.period
        subtitle = f"{self.club} · {which} · a blank is a night missed"
        return Sheet("Wins by night", "Wins by night", subtitle, columns, rows, frozen_columns=1)

    def awards(self, awards: Sequence[SeasonAward], payments: Sequence[Entry]) -> Sheet:
        paid = {(entry.what, entry.person): entry.amount for entry in payments}
        rows: list[list[Value]] = []
        for award in awards:
            if people := award.winners or award.in_line:
                names = listed(self.people[p].name for p in people)
                if award.open:
                    names += " (to roll off)"
                amounts = [paid[award.name, p] for p in people if (award.name, p) in paid]
                rows.append([award.name, names, award.why, sum(amounts) if amounts else None])
        columns = [Column(title, "text") for title in ("Award", "Winner", "For")]
        return self._sheet("Awards", [*columns, Column("Paid", "money")], rows)

    def attendance(self, months: Sequence[Attendance], whole: Attendance, usual_time: str) -> Sheet:
        columns = [Column("Month", "text"), *map(Column, figure_titles(usual_time))]
        rows: list[list[Value]] = [[f"{month.month:%B %Y}", *month.figures] for month in months]
        if months:
            rows.append(["In all", *whole.figures])
        sheet = self._sheet("Attendance", columns, rows)
        subtitle = ". ".join(filter(None, (sheet.subtitle, whole.caveat)))
        return replace(sheet, subtitle=subtitle, strong=frozenset([len(months)]))

    def hosts(
        self, schedule: Sequence[NightHeading], usual_time: str, private: bool, name: str = "Hosts"
    ) -> Sheet:
        columns = [Column("Date", "date")]
        columns += [Column(title, "text") for title in ("Time", "Title", "Host", "Place")]
        rows: list[list[Value]] = []
        for night in schedule:
            hosts = listed(self.people[host].name for host in (night.host, night.co_host) if host)
            place = night.place
            if not place and night.host and private:
                place = ", ".join(self.people[night.host].address.splitlines())
            time = clock_words(night.starts or usual_time)
            rows.append([night.date, time, night.title, hosts, place])
        return self._sheet(name, columns, rows)

    def night_list(self) -> Sheet:
        columns = [Column("Date", "date"), Column("Title", "text"), Column("Host", "text")]
        columns += [Column("Players"), Column("Most wins", "text")]
        columns += [Column("Pot", "money"), Column("Paid out", "money")]
        rows: list[list[Value]] = []
        for night in self.nights:
            money = night_money(night, outcomes(night))
            host = self.people[night.host].name if night.host else None
            best = listed((self.people[p].name for p in top_winners(tally(night))), most=4)
            rows.append(
                [night.date, night.title, host, len(night.here), best, money.pot, money.paid_out]
            )
        return self._sheet("Nights", columns, rows)

    def results(self) -> Sheet:
        columns = [Column("Date", "date"), Column("Title", "text"), Column("Name", "text")]
        columns += [
            *_COUNTS,
            Column("Points"),
            Column("Winnings", "money"),
            Column("Status", "text"),
        ]
        rows: list[list[Value]] = []
        for night in self.nights:
            tallies = tally(night)
            won = night.winnings
            for player in leaders(tallies):
                person, counts = self.people[player], tallies[player]
                wins = UNKNOWN if counts == Tally() else counts.wins
                figures = wins, counts.losses, counts.buncos, counts.babies, counts.points
                winnings = won.get(player, 0) if night.finished else None
                role = ROLES[person.role]
                rows.append([night.date, night.title, person.name, *figures, winnings, role])
        return self._sheet("Results", columns, rows)

    def prizes(self) -> Sheet:
        columns = [Column("Date", "date"), Column("Prize", "text"), Column("Winner", "text")]
        columns += [Column("Amount", "money"), Column("Note", "text")]
        rows: list[list[Value]] = []
        for night in self.nights:
            for outcome in outcomes_to_show(night):
                prize = outcome.prize
                notes = [prize.gift] if prize.gift else []
                if len(outcome.award) > 1:
                    shares = outcome.cash_words(lambda cents: format_amount(cents, self.currency))
                    notes += filter(None, ("Shared", shares))
                if outcome.by_roll_off:
                    notes.append("By a roll-off")
                if not night.pot.prizes:
                    notes.insert(0, BEFORE_THE_BOOKS)  # by which an import knows them again
                note = ", ".join(notes) or None
                for person, amount in outcome.award:
                    cash = amount if amount or prize.gift is None else None
                    rows.append([night.date, prize.name, self.people[person].name, cash, note])
                if not outcome.award:
                    why = "Not decided yet" if outcome.open else "Not won"
                    rows.append([night.date, prize.name, None, None, why])
        return self._sheet("Prizes", columns, rows)

    def treasurer(self, report: Report, private: bool) -> Sheet:
        return report_sheet(self.club, report, private)

    def contacts(self, owed: Mapping[PersonId, Cents]) -> Sheet:
        """Return how to reach the present members and subs, and anyone else who owes."""
        columns = [
            Column(title, "text")
            for title in ("Name", "Status", "Email", "Phone", "Address", "Birthday")
        ]
        rows: list[list[Value]] = [
            [
                person.name,
                ROLES[person.role],
                person.email,
                person.phone,
                ", ".join(person.address.splitlines()),
                birthday_words(person.birthday),
                owed.get(person.id),
            ]
            for person in self.people.values()
            if person.id in owed or (person.role != "guest" and not person.archived)
        ]
        return self._sheet("Members", [*columns, Column("Owes", "money")], rows)
