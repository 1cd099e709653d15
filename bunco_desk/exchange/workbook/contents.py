"""What each sheet of a workbook says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bunco_desk.domain.awarding.prizes import night_money, outcomes
from bunco_desk.domain.basics.money import Cents
from bunco_desk.domain.basics.people import ROLES, Person, PersonId, birthday_words
from bunco_desk.domain.basics.words import count, listed
from bunco_desk.domain.bookkeeping.books import NightHeading
from bunco_desk.domain.game.tally import Tally, leaders, tally, top_winners
from bunco_desk.domain.model.ledger import Entry, by_person
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.model.seasons import Season
from bunco_desk.domain.reporting.treasurer import Report
from bunco_desk.domain.season.awards import SeasonAward
from bunco_desk.domain.season.messages import clock_words
from bunco_desk.domain.season.standings import Standing
from bunco_desk.exchange.sheets.values import UNKNOWN
from bunco_desk.exchange.workbook.money import report_sheet
from bunco_desk.exchange.workbook.sheet import Column, Sheet, Value

_MOST_GRID_NIGHTS = 24
_COUNTS = [Column("Wins"), Column("Losses"), Column("Buncos"), Column("Babies")]


@dataclass(frozen=True, slots=True)
class Contents:
    club: str
    period: str
    nights: Sequence[Night]
    people: Mapping[PersonId, Person]

    def _sheet(
        self, name: str, columns: list[Column], rows: list[list[Value]], frozen: int = 0
    ) -> Sheet:
        """Columns that are empty all the way down are left out."""
        used = [n for n in range(len(columns)) if any(row[n] not in (None, "") for row in rows)]
        if rows:
            columns, rows = [columns[n] for n in used], [[row[n] for n in used] for row in rows]
        subtitle = f"{self.club} · {self.period}"
        return Sheet(name, name, subtitle, columns, rows, frozen_columns=frozen)

    def leaderboard(self, season: Season, standings: Sequence[Standing]) -> Sheet:
        columns = [Column("Rank"), Column("Name", "text"), Column("Nights"), *_COUNTS]
        columns += [Column("Winnings", "money"), Column("Win rate", "percent")]
        columns += [Column("Status", "text")]
        rows: list[list[Value]] = [
            [
                *(s.rank, s.person.name, s.nights, s.wins, s.losses, s.buncos, s.babies),
                *(s.winnings, s.win_rate, ROLES[s.person.role]),
            ]
            for s in standings
        ]
        played = count(len(self.nights), "night")
        return Sheet(
            "Leaderboard",
            self.club,
            f"{season.name} standings after {played}. {season.ranking.describe()}",
            columns,
            rows,
            empty="No night has been finished in this season yet.",
            strong=frozenset(n for n, standing in enumerate(standings) if standing.rank == 1),
            frozen_columns=2,
        )

    def grid(self, standings: Sequence[Standing]) -> Sheet:
        """The latest nights that fit across a page."""
        nights = self.nights[-_MOST_GRID_NIGHTS:]
        tallies = [tally(night) for night in nights]
        years = len({night.date.year for night in nights}) > 1
        days = (f"{n.date.day} {n.date:%b}" + f" {n.date:%y}" * years for n in nights)
        rows: list[list[Value]] = []
        for standing in standings:
            wins = [
                t[standing.person.id].wins if standing.person.id in t else None for t in tallies
            ]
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
                names = listed(self.people[p].name for p in people) + " (to roll off)" * award.open
                amounts = [paid[award.name, p] for p in people if (award.name, p) in paid]
                rows.append([award.name, names, award.why, sum(amounts) if amounts else None])
        columns = [Column(title, "text") for title in ("Award", "Winner", "For")]
        return self._sheet("Awards", [*columns, Column("Paid", "money")], rows)

    def hosts(self, schedule: Sequence[NightHeading], usual_time: str, private: bool) -> Sheet:
        columns = [
            Column("Date", "date"),
            *(Column(t, "text") for t in ("Time", "Title", "Host", "Place")),
        ]
        rows: list[list[Value]] = [
            [
                *(n.date, clock_words(n.starts or usual_time), n.title),
                listed(self.people[who].name for who in (n.host, n.co_host) if who),
                n.place
                or (
                    ", ".join(self.people[n.host].address.splitlines())
                    if n.host and private
                    else ""
                ),
            ]
            for n in schedule
        ]
        return self._sheet("Hosts", columns, rows)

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
            tallies, won = tally(night), by_person(night.ledger, "award")
            for person in leaders(tallies):
                t, name = tallies[person], self.people[person].name
                winnings = won.get(person, 0) if night.finished else None
                figures = (
                    UNKNOWN if t == Tally() else t.wins,
                    t.losses,
                    t.buncos,
                    t.babies,
                    t.points,
                )
                rows.append(
                    [
                        night.date,
                        night.title,
                        name,
                        *figures,
                        winnings,
                        ROLES[self.people[person].role],
                    ]
                )
        return self._sheet("Results", columns, rows)

    def prizes(self) -> Sheet:
        columns = [Column("Date", "date"), Column("Prize", "text"), Column("Winner", "text")]
        columns += [Column("Amount", "money"), Column("Note", "text")]
        rows: list[list[Value]] = []
        for night in self.nights:
            for outcome in outcomes(night):
                prize = outcome.prize
                notes = (
                    prize.gift,
                    "Shared" * (len(outcome.award) > 1),
                    "By a roll-off" * outcome.by_roll_off,
                )
                note = ", ".join(filter(None, notes)) or None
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
        columns = [
            Column(title, "text")
            for title in ("Name", "Status", "Email", "Phone", "Address", "Birthday")
        ]
        rows: list[list[Value]] = [
            [
                p.name,
                ROLES[p.role],
                p.email,
                p.phone,
                ", ".join(p.address.splitlines()),
                birthday_words(p.birthday),
                owed.get(p.id),
            ]
            for p in self.people.values()
            if p.id in owed or (p.role != "guest" and not p.archived)
        ]
        return self._sheet("Members", [*columns, Column("Owes", "money")], rows)
