"""These services make and open a club, and keep its name, currency, rules and presets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select, update

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_name, name_key
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.model.presets import PRESETS, Preset, check_terms
from bunco_desk.domain.model.rules import Rules
from bunco_desk.services.club.members import add_people
from bunco_desk.services.editing import store_night
from bunco_desk.storage import schema
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import CALENDAR_NAME, DROP_IN, SETTING_UP, load_habits, save_habit
from bunco_desk.storage.headings import load_headings
from bunco_desk.storage.night_store import load_night
from bunco_desk.storage.rows import fetch
from bunco_desk.storage.terms import pot_of, pot_text, rules_of, rules_text

_LONGEST_SIGN = 4


@dataclass(frozen=True, slots=True)
class Club:
    """A club has a name, a currency sign, and the rules and pot that a new night starts from."""

    name: str
    currency: str
    rules: Rules
    pot: Pot
    drop_in: bool = False  # whoever turns up plays, rather than the same people each time


def create_club(
    path: Path,
    name: str,
    members: Sequence[str] = (),
    pot: Pot | None = None,
    set_up: bool = False,
    drop_in: bool = False,
) -> ClubFile:
    """Create a club file with all of these members, or not at all.

    With `set_up`, the window offers a first step.
    """
    name = clean_name(name, "The club's name")

    def fill(club: ClubFile) -> None:
        found_club(club, name, pot)
        add_people(club, members)
        with club.change("Start the club"):
            save_habit(club, SETTING_UP, "yes" if set_up else "")
            save_habit(club, DROP_IN, "yes" if drop_in else "")
            club.forget("club")

    return ClubFile.create(path, fill)


def found_club(club: ClubFile, name: str, pot: Pot | None = None) -> None:
    """Give a new file its club."""
    with club.change("Start the club") as connection:
        row = {"id": 1, "name": name, "currency": "$", **_terms(Rules(), pot or Pot())}
        connection.execute(insert(schema.club), row)


def open_club(path: Path, examine: bool = True) -> ClubFile:
    """Open a club file. `examine` looks for damage first, which a second connection need not."""
    return ClubFile.open(path, examine)


def club_details(club: ClubFile) -> Club:
    """Return the club's name, currency sign and standing terms."""

    def read(connection: Connection) -> Club:
        (row,) = fetch(connection, schema.club)
        terms = rules_of(row["rules"]), pot_of(row["pot"])
        return Club(row["name"], row["currency"], *terms, DROP_IN in load_habits(club))

    return club.remembered("club", read)


def rename_club(club: ClubFile, name: str) -> None:
    """Rename the club. Its calendar events keep the ids that its first name gave them."""
    with club.change("Rename the club"):
        old = club_details(club).name
        _update(club, "", {"name": clean_name(name, "The club's name")})
        if club_details(club).name != old and CALENDAR_NAME not in load_habits(club):
            save_habit(club, CALENDAR_NAME, old)


def set_currency(club: ClubFile, sign: str) -> None:
    """Change the sign that amounts are shown with. No amount is converted."""
    sign = clean_name(sign, "The currency sign")
    if len(sign) > _LONGEST_SIGN or any(char.isdigit() or char in '.,-"\\' for char in sign):
        raise Refusal("A currency sign is up to four letters or symbols, like $, £ or kr.")
    _update(club, "Change the currency sign", {"currency": sign})


def set_club_terms(club: ClubFile, rules: Rules, pot: Pot) -> None:
    """Set the rules and prizes for new nights, and for planned ones that had the club's.

    A night that has players, or terms of its own, keeps what it has.
    """
    check_terms(rules, pot)
    label = "Change the prizes" if rules == club_details(club).rules else "Change the house rules"
    with club.change(label):
        old = club_details(club)
        _update(club, label, _terms(rules, pot))
        planned = [h for h in load_headings(club).values() if h.is_open and h.date > date.today()]
        for heading in planned:
            night = load_night(club, heading.id)
            if not night.players and (night.rules, night.pot) == (old.rules, old.pot):
                store_night(club, replace(night, rules=rules, pot=pot.undecided()))


def saved_presets(club: ClubFile) -> list[Preset]:
    """Return the club's own presets, in the order that they were saved."""
    with club.reading() as connection:
        rows = connection.execute(select(schema.presets).order_by(schema.presets.c.id))
        return [Preset(r.name, "Your club's own.", rules_of(r.rules), pot_of(r.pot)) for r in rows]


def save_preset(club: ClubFile, name: str, rules: Rules, pot: Pot) -> None:
    """Save terms under a name, in place of the club's own preset of that name if it has one."""
    name = clean_name(name, "A preset's name")
    check_terms(rules, pot)
    if any(name_key(preset.name) == name_key(name) for preset in PRESETS):
        raise Refusal(f"“{name}” is a built-in preset. Choose another name.")
    with club.change(f"Save the preset {name}") as connection:
        delete_preset(club, name)
        connection.execute(insert(schema.presets), {"name": name, **_terms(rules, pot)})


def delete_preset(club: ClubFile, name: str) -> None:
    """Delete the club's own preset of that name, if it has one."""
    with club.change(f"Delete the preset {name}") as connection:
        same = [p.name for p in saved_presets(club) if name_key(p.name) == name_key(name)]
        connection.execute(delete(schema.presets).where(schema.presets.c.name.in_(same)))


def _terms(rules: Rules, pot: Pot) -> dict[str, str]:
    return {"rules": rules_text(rules), "pot": pot_text(pot.undecided())}


def _update(club: ClubFile, label: str, values: dict[str, str]) -> None:
    with club.change(label) as connection:
        connection.execute(update(schema.club), values)
        club.forget("club")
