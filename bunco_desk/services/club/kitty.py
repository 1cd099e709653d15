"""These services keep the club's own name for its kitty."""

from bunco_desk.domain.basics.names import clean_lines, clean_text
from bunco_desk.domain.bookkeeping.kitty import kitty_words
from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.habits import KITTY_NAME, load_habits, save_habit

_LONGEST = 30  # characters, since the name goes on buttons


def kitty_name(club: ClubFile) -> str:
    """Return the kitty's name for a sentence: `the kitty`, or `the Christmas party kitty`."""
    return kitty_words(own_kitty_name(club))


def own_kitty_name(club: ClubFile) -> str:
    """Return the name as the secretary typed it, or "" if the kitty has none."""
    return load_habits(club).get(KITTY_NAME, "")


def name_kitty(club: ClubFile, name: str) -> None:
    """Give the kitty a name, or with "" take it away."""
    with club.change("Name the kitty"):
        save_habit(club, KITTY_NAME, clean_lines(clean_text(name), "The kitty's name", _LONGEST))
