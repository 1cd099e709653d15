"""A night in a few lines, for the group chat or an email."""

from collections.abc import Callable
from datetime import date

from bunco_desk.domain.awarding.prizes import outcomes
from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.words import count, day_name, listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club import clubs, members
from bunco_desk.services.season import planning, seasons
from bunco_desk.storage.club_file import ClubFile

_TOP = 3


def recap(club: ClubFile, night: Night, spell: Callable[[date], str] = day_name) -> str:
    """It never says who owes."""
    details, people = clubs.club_details(club), members.everyone(club)
    hosts = listed(people[host].name for host in (night.host, night.co_host) if host)
    paragraphs = [
        [f"{details.name}, {spell(night.date)}", f"Thank you, {hosts}, for hosting!" * bool(hosts)]
    ]
    winners = []
    for outcome in outcomes(night):
        if outcome.award:
            worth = outcome.prize.gift or format_amount(outcome.paid_out, details.currency) * bool(
                outcome.paid_out
            )
            shared = ", shared" * (len(outcome.award) > 1)
            names = listed(people[person].name for person, _ in outcome.award)
            names += ", by a roll-off" * outcome.by_roll_off
            winners.append(f"{outcome.prize.name}: {names}" + f" ({worth}{shared})" * bool(worth))
    paragraphs.append(winners)
    if night.kind == "fundraiser":
        raised = format_amount(progress(night).raised, details.currency)
        paragraphs.append([f"We raised {raised} for {night.cause or 'the cause'}!"])
    if season := seasons.season_on(club, night.date):
        rows = seasons.season_standings(club, season.until(night.date))
        top = [
            f"{s.rank}. {s.person.name}, {count(s.wins or 0, 'win')}"
            for s in rows
            if s.rank and s.rank <= _TOP
        ]
        paragraphs.append([f"Top of the {season.name} standings:", *top] * bool(top))
    for following in planning.upcoming(club, after=night.date)[:1]:
        where = f" at {people[following.host].name}'s" if following.host else ""
        paragraphs.append([f"Next: {spell(following.date)}{where}."])
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if lines)
