"""When a deleted night is entered again, the carries that were taken from it become its own."""

from dataclasses import replace

from bunco_desk.domain.basics.names import name_key
from bunco_desk.domain.bookkeeping import acts
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.night import Night
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.ledger_rows import read_entries
from bunco_desk.storage.ledger_store import rewrite
from bunco_desk.storage.night_store import deleted_nights
from bunco_desk.storage.schema import ledger


def reclaim_carries(club: ClubFile, night: Night) -> None:
    """Make this night the source of carries that were taken from a night since deleted.

    The deleted night is known by having this one's date, or by this one's coming before the night
    that took the carry.
    """
    left = {name_key(e.what) for e in night.ledger if e.kind == "carry_out" and e.amount}
    if not left:
        return
    nights = load_headings(club)
    gone = deleted_nights(club)
    taken = read_entries(club.connection, ledger.c.kind.in_(("carry_in", "carry_kept")))
    left -= {name_key(entry.what) for entry in taken if entry.from_night == night.id}

    def same_date(entry: Entry) -> bool:
        return gone.get(entry.from_night or 0) == night.date

    orphans = (e for e in taken if e.from_night not in nights and e.night != night.id)
    for entry in sorted(orphans, key=lambda entry: (not same_date(entry), entry.date)):
        fits = same_date(entry) or (entry.kind == "carry_in" and night.date < entry.date)
        if fits and name_key(entry.what) in left:
            left.remove(name_key(entry.what))
            rewrite(club, [entry], [replace(entry, from_night=night.id)], acts.NO_MONEY)
