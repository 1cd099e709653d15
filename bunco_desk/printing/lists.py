"""The sheets that are tables: tallies, sign-in, seating, results and standings."""

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.people import ROLES
from bunco_desk.domain.basics.words import listed, table_name
from bunco_desk.domain.game.seating import current_round, next_round
from bunco_desk.domain.game.tables_ahead import starting_tables
from bunco_desk.domain.game.tally import Tally, leaders, tally
from bunco_desk.domain.model.night import FIGURES
from bunco_desk.domain.model.table import Round, Seat
from bunco_desk.printing.canvas import CENTRE
from bunco_desk.printing.job import Job
from bunco_desk.printing.money_sheets import treasurer as treasurer
from bunco_desk.printing.pages import (
    FOOT,
    TICK_BOX,
    TICKED,
    Column,
    Page,
    Row,
    Table,
    body_of,
    number,
    rows_that_fit,
    table_pages,
)

_ROUNDS_A_PAGE = 24
_SPARE_LINES = 3


def _seat_name(job: Job, seat: Seat) -> str:
    return job.name(seat) if seat > 0 else job.night.ghost_name(seat) if seat and job.night else ""


def table_tallies(job: Job) -> list[Page]:
    """In the order of the screen that they are typed into, with room to keep the score."""
    rules, room, pages = job.rules, job.room, []
    a_page = _ROUNDS_A_PAGE if room.partners else _ROUNDS_A_PAGE // 2
    high = min(60, (body_of(job).height() - FOOT) / (min(rules.round_count, a_page) + 1))
    for table, size in enumerate(room.sizes):
        columns = [Column("Round", 2.3, CENTRE), Column("For", 1.4, CENTRE)]
        for side in range(1, (2 if room.partners else size) + 1):
            columns += (
                [
                    Column(f"Side {side}", 3.6),
                    Column("Tally marks", 5.6),
                    Column("Pts", 1.4, CENTRE),
                ]
                if room.partners
                else [Column(f"Seat {side}", 2.2), Column("Tally", 3)]
            )
        columns.append(Column("Won", 1.7, CENTRE))
        rows = [
            Row([n + 1, f"{rules.target(n)}s", *[None] * len(columns)])
            for n in range(rules.round_count)
        ]
        pages += table_pages(
            job, f"{table_name(table)} tally", [Table(columns, rows, high, ruled=True)]
        )
    return pages


def sign_in(job: Job) -> list[Page]:
    charges, paid = (job.night.pay_ins, job.paid or job.night.payments) if job.night else ({}, {})
    rows = []
    for person in job.players:
        charge = charges.get(person, job.pot.pay_in)
        is_paid = person in charges and paid.get(person, 0) >= charge
        rows.append(
            Row(
                [
                    job.name(person),
                    TICK_BOX,
                    job.money(charge),
                    TICKED if is_paid else TICK_BOX,
                    None,
                ]
            )
        )
    a_page = rows_that_fit(job, 30)
    wanted = max(job.headcount, len(rows) + _SPARE_LINES)
    rows += [Row([None, TICK_BOX, None, TICK_BOX, None])] * (wanted - len(rows) + -wanted % a_page)
    columns = [
        Column("Name", 7),
        Column("Here", 1.6, CENTRE),
        number("Pay-in", 2),
        Column("Paid", 1.6, CENTRE),
        Column("Subbing for, or a note", 5),
    ]
    return table_pages(job, "Sign in, please", [Table(columns, rows, 30, ruled=True)])


def seating_list(job: Job) -> list[Page]:
    """For the round to be played now, or round 1 of a night that is over."""
    night, index = job.night, 0
    tables: Round = ()
    if night and (tables := next_round(night)):
        index = current_round(night)
    elif night and night.rounds:
        tables = night.rounds[0]
    places = {
        seat: (
            table_name(n),
            table.seats.index(seat) + 1,
            listed(_seat_name(job, s) for s in side.seats if s != seat),
        )
        for n, table in enumerate(tables)
        for side in table.sides
        for seat in side.seats
    }
    ahead = starting_tables(night) if night and not night.rounds else {}
    given = {person: (table_name(n), None, None) for person, n in ahead.items()}
    rows = [
        Row([job.name(person), *(given if ahead else places).get(person, (None,) * 3)])
        for person in job.players
    ]
    rows += [Row([None] * 4)] * (job.headcount - len(rows))
    columns = [
        Column("Name", 6),
        Column("Table", 3),
        Column("Seat", 1.6, CENTRE),
        Column("Partner", 6),
    ]
    table = Table(columns[: 3 + job.room.partners], rows, 28, ruled=not tables)
    return table_pages(job, f"Where to sit for round {index + 1}", [table])


def results(job: Job) -> list[Page]:
    night = job.night
    tallies = tally(night) if night else {}
    if not night or not any(t.wins or t.losses or t.buncos for t in tallies.values()):
        won = [Row([prize.name, None, prize.gift]) for prize in job.pot.prizes]
        played = [(job.name(person), Tally()) for person in job.players]
        played += [("", Tally())] * (job.headcount - len(played))
    else:
        won = []
        for outcome in outcomes(night):
            prize = outcome.prize
            won += [
                Row(
                    [
                        prize.name,
                        job.name(p) + ", by a roll-off" * outcome.by_roll_off,
                        prize.gift or job.money(n),
                    ]
                )
                for p, n in outcome.award
            ]
            won += [Row([prize.name, "Not decided yet" if outcome.open else "Not won", None])] * (
                not outcome.award
            )
        played = [(job.name(person), tallies[person]) for person in leaders(tallies)]
    left_out = {
        "babies": not job.rules.has_babies,
        "points": all(t.points is None for _, t in played),
    }
    figures = [figure for figure in FIGURES if not left_out.get(figure)]
    prizes = Table([Column("Prize", 4), Column("Winner", 6), number("Won", 2)], won)
    counts = [Row([name, *(t.get(figure) for figure in figures)]) for name, t in played]
    columns = [Column("Name", 4), *(number(figure.capitalize()) for figure in figures)]
    return table_pages(job, "The night's results", [prizes, Table(columns, counts)])


def standings(job: Job) -> list[Page]:
    columns = [
        number("Rank", 1.1),
        Column("Name", 4.6),
        *(number(t, 1.45) for t in ("Nights", "Wins", "Losses", "Buncos", "Babies")),
        number("Winnings", 2),
    ]
    rows = [
        Row(
            [
                s.rank or ROLES[s.person.role] * (s.person.role != "member"),
                s.person.name,
                s.nights,
                s.wins,
                s.losses,
                s.buncos,
                s.babies,
                job.money(s.winnings, always_cents=True),
            ],
            strong=s.rank == 1,
        )
        for s in job.standings
    ]
    table = Table(columns, rows or [Row([None, "No night has been finished yet."])])
    return table_pages(
        job,
        f"{job.season.name} standings",
        [table],
        f"{job.club} · {job.season.ranking.describe()}",
    )
