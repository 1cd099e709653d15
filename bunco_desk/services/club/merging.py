"""This service makes two records of one person into one."""

from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import DETAILS, ROLES, Person, PersonId
from bunco_desk.domain.basics.surnames import with_former_surnames, with_surnames_of
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.bookkeeping.payments import with_payer
from bunco_desk.domain.model.night import Night
from bunco_desk.domain.portable import renumbered
from bunco_desk.services.club.members import edit_person, fix_status, person_of
from bunco_desk.services.club.renaming import follow_name
from bunco_desk.services.editing import store_night
from bunco_desk.storage import people_store
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.schema import ledger


def merge_people(club: ClubFile, keep: PersonId, drop: PersonId) -> Person:
    """Give `keep` all the results and money of `drop`, whose spelling is remembered.

    Two who played on the same night, or who hold two of its tickets, are refused.
    """
    kept, dropped = person_of(club, keep), person_of(club, drop)
    if keep == drop:
        raise Refusal("Choose two different records to merge.")
    with club.change(f"Merge {dropped.name} into {kept.name}"):
        for person in (keep, drop):
            fix_status(club, person)
        nights = people_store.nights_naming(club, drop)
        for night in (load_night(club, night_id) for night_id in nights):
            if night.find_player(keep) and night.find_player(drop):
                store_night(club, _with_one_place(night, kept, dropped), acts.MERGE)
        _move_money(club, keep, drop)
        for night_id in nights:
            store_night(club, renumbered(load_night(club, night_id), {drop: keep}), acts.MERGE)
        follow_name(club, dropped.name, kept, is_merge=True)
        edit_person(club, replace(dropped, couple_with=None))
        people_store.move_records(club, drop, keep)
        people_store.delete_person(club, drop)
        people_store.remember_spelling(club, dropped.name, keep)
        partners = (
            p for p in (kept.couple_with, dropped.couple_with) if p not in (keep, drop, None)
        )
        merged = replace(
            kept,
            role=min(kept.role, dropped.role, key=list(ROLES).index),
            email=kept.email or dropped.email,
            phone=kept.phone or dropped.phone,
            couple_with=next(partners, None),
            call_order=dropped.call_order if kept.call_order is None else kept.call_order,
            stays_at=dropped.stays_at if kept.stays_at is None else kept.stays_at,
            archived=kept.archived and dropped.archived,
            **{key: getattr(kept, key) or getattr(dropped, key) for key in DETAILS},
        )
        merged = with_former_surnames(merged, dropped.former_surnames)
        return edit_person(club, with_surnames_of(merged, dropped))


def _move_money(club: ClubFile, keep: PersonId, drop: PersonId) -> None:
    """Move every entry in one write, so that no charge is ever apart from its lines."""

    def merged(person: PersonId | None) -> PersonId | None:
        return keep if person == drop else person

    old = read_entries(club.connection, (ledger.c.person_id == drop) | (ledger.c.payer_id == drop))
    new = (with_payer(replace(e, person=merged(e.person)), merged(e.payer)) for e in old)
    rewrite(club, old, new, acts.MERGE)


def _with_one_place(night: Night, kept: Person, dropped: Person) -> Night:
    """Take off the night's list the record that only has a void or refunded ticket there."""
    coming = {player.person for player in night.coming}
    spare = next((person.id for person in (dropped, kept) if person.id not in coming), None)
    if spare is not None:
        night = night.without_entries(lambda e: (e.kind, e.person) == ("pay_in", spare))
        return replace(night, players=tuple(p for p in night.players if p.person != spare))
    both = f"{kept.name} and {dropped.name} both"
    if night.player(kept.id).absent or night.player(dropped.id).absent:
        raise Refusal(
            f"{both} have a place on {night.name}. If they are one person, void or refund the "
            "ticket that is not needed, and then merge them."
        )
    raise Refusal(f"{both} played on {night.name}, so they are two people.")
