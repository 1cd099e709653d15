"""These services keep a fundraiser's sponsors and donors, and their gifts, pledges and letters."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.basics.words import count
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.categories import DONATIONS, SPONSORS
from bunco_desk.domain.fundraiser import purchases, supporters
from bunco_desk.domain.fundraiser.letters import checked_letter
from bunco_desk.domain.model.event import Gift, Letter, Supporter, Worth
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.services.bookkeeping import money
from bunco_desk.services.bookkeeping.books import settlements
from bunco_desk.services.club.members import everyone
from bunco_desk.services.editing import revise_night
from bunco_desk.services.night.nights import night_of
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.journal import Place


def keep_supporter(
    club: ClubFile, night_id: int, supporter: Supporter, was: str = "", join: bool = False
) -> Night:
    """Add a supporter, or change the one that `was` so called. With `join`, two become one."""
    name = clean_name(supporter.name)

    def edit(night: Night) -> Night:
        other = supporters.find_support(night, name) if name_key(name) != name_key(was) else None
        if other and not join:
            raise Refusal(f"{other.supporter.name} is already a supporter.")
        new = supporters.joined(other.supporter, supporter) if other else supporter
        return supporters.with_supporter(night, new, was)

    with club.change(f"{'Edit' if was else 'Add'} {name}", Place(night_id)):
        before = supporters.supporter_named(night_of(club, night_id), was or name)
        night = revise_night(club, night_id, "", edit, acts.MERGE)
        saved = supporters.find_support(night, name)
        assert saved is not None
        category = SPONSORS if saved.supporter.sponsor else DONATIONS
        if before.sponsor != saved.supporter.sponsor:
            for entry in saved.money:
                money.correct(club, replace(entry, category=category))
        return night_of(club, night_id)


def remove_supporter(club: ClubFile, night_id: int, name: str) -> Night:
    """Remove a supporter. One that has given or pledged is refused."""
    return revise_night(
        club, night_id, f"Remove {name}", lambda n: supporters.without_supporter(n, name)
    )


def record_gift(
    club: ClubFile, night_id: int, entry: Entry, pays_pledge: bool = True, sponsor: bool = False
) -> Entry:
    """Record money from the supporter who is the entry's party, and may be a new `sponsor`."""
    name = clean_name(entry.party)

    def edit(night: Night) -> Night:
        return supporters.giving_again(supporters.introduced(night, name, sponsor), name)

    with club.change(f"A gift from {name}", Place(night_id)):
        night = revise_night(club, night_id, "", edit)
        return money.record(club, supporters.as_gift(night, entry, pays_pledge))


def keep_gift(club: ClubFile, night_id: int, gift: Gift, sponsor: bool = False) -> Night:
    """Change a pledge or a gift in kind, or add one whose key is 0."""
    label = f"A {'pledge' if gift.is_pledge else 'gift'} from {clean_name(gift.supporter)}"

    def edit(night: Night) -> Night:
        return supporters.with_gift(supporters.introduced(night, gift.supporter, sponsor), gift)

    return revise_night(club, night_id, label, edit)


def remove_gift(club: ClubFile, night_id: int, gift: Gift) -> Night:
    """Delete a pledge or a gift in kind. What was paid of a pledge stays as a gift."""
    label = f"Delete {gift.supporter}'s {'pledge' if gift.is_pledge else 'gift'}"
    return revise_night(club, night_id, label, lambda n: supporters.without_gift(n, gift.key))


def set_letter(club: ClubFile, night_id: int, letter: Letter) -> Night:
    """Set the wording, signer and charity of the night's thank-you letters."""
    checked = checked_letter(letter)
    return revise_night(
        club, night_id, "Change the letter's wording", lambda n: n.with_event(letter=checked)
    )


def givers_of(club: ClubFile, night: Night) -> list[supporters.Support]:
    """Return the night's supporters, and at a charity the guests who are due a statement."""
    if not purchases.is_charity(night):
        return supporters.support(night)
    with club.reading():
        return purchases.with_statements(night, settlements(club), everyone(club))


def set_worths(club: ClubFile, night_id: int, worths: Collection[Worth]) -> Night:
    """Keep the secretary's estimates of what seats, lots and supporters' benefits are worth."""
    label = "Say what things are worth"
    return revise_night(club, night_id, label, lambda n: purchases.with_worths(n, worths))


def mark_thanked(club: ClubFile, night_id: int, names: Collection[str], day: date | None) -> Night:
    """Record that these supporters' letters were sent, or with no `day` that they were not."""

    def edit(night: Night) -> Night:
        paid = {giver.supporter.name: giver.paid_for_purchases for giver in givers_of(club, night)}
        for name in names:
            supporter = supporters.supporter_named(night, name)
            thanked = replace(supporter, thanked=day, thanked_for=paid.get(supporter.name, 0))
            night = supporters.with_supporter(night, thanked)
        return night

    label = f"{count(len(names), 'letter')} {'sent' if day else 'not sent'}"
    return revise_night(club, night_id, label, edit)
