"""A recap tells of a night in a few lines, for the group chat or an email."""

from collections.abc import Callable, Mapping
from datetime import date

from bunco_desk.domain.awarding.past_prizes import outcomes_to_show
from bunco_desk.domain.awarding.prizes import Outcome
from bunco_desk.domain.basics.money import format_amount
from bunco_desk.domain.basics.people import Person, PersonId
from bunco_desk.domain.basics.words import day_name, listed
from bunco_desk.domain.fundraiser.fundraising import progress
from bunco_desk.domain.model.night import Night
from bunco_desk.services.club import clubs, members
from bunco_desk.services.season import planning, seasons
from bunco_desk.storage.club_file import ClubFile

_TOP = 3


def recap(club: ClubFile, night: Night, spell: Callable[[date], str] = day_name) -> str:
    """Write the recap, with its dates as `spell` writes them. It never says who owes."""
    details = clubs.club_details(club)
    people = members.everyone(club)
    opening = [f"{details.name}, {spell(night.date)}"]
    if hosts := listed(people[host].name for host in (night.host, night.co_host) if host):
        opening.append(f"Thank you, {hosts}, for hosting!")
    won = [outcome for outcome in outcomes_to_show(night) if outcome.award]
    paragraphs = [opening, [_prize_line(outcome, people, details.currency) for outcome in won]]
    if night.kind == "fundraiser":
        raised = format_amount(progress(night).raised, details.currency)
        paragraphs.append([f"We raised {raised} for {night.cause or 'the cause'}!"])
    paragraphs.append(_top_of_the_standings(club, night.date))
    for following in planning.upcoming(club, after=night.date)[:1]:
        where = f" at {people[following.host].name}'s" if following.host else ""
        if details.drop_in and following.place:
            where = f" at {following.place}"
        paragraphs.append([f"Next: {spell(following.date)}{where}."])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _prize_line(outcome: Outcome, people: Mapping[PersonId, Person], currency: str) -> str:
    line = f"{outcome.prize.name}: {listed(people[person].name for person, _ in outcome.award)}"
    if outcome.by_roll_off:
        line += ", by a roll-off"
    worth = outcome.worth_words(lambda cents: format_amount(cents, currency))
    return f"{line} ({worth})" if worth else line


def _top_of_the_standings(club: ClubFile, day: date) -> list[str]:
    season = seasons.season_on(club, day)
    if season is None:
        return []
    leaders = [
        f"{standing.rank}. {standing.person.name}, {standing.achieved(season.ranking)}"
        for standing in seasons.season_standings(club, season.until(day))
        if standing.rank and standing.rank <= _TOP
    ]
    return [f"Top of the {season.name} standings:", *leaders] if leaders else []
