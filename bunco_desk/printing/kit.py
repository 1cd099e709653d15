"""Everything that one night needs, in one go."""

from bunco_desk.printing import cards, game_sheets, lists
from bunco_desk.printing.job import Job
from bunco_desk.printing.pages import Page


def whole_kit(job: Job) -> list[Page]:
    seated = bool(job.night and job.night.rounds)
    return [
        *game_sheets.checklist(job),
        *lists.sign_in(job),
        *(lists.seating_list(job) if seated else ()),
        *game_sheets.rotation_sheet(job),
        *game_sheets.rules_sheet(job) * job.tables,
        *game_sheets.table_signs(job),
        *lists.table_tallies(job),
        *(_photo_cards(job) if job.photo_cards else cards.score_cards(job)),
        *(cards.ghost_cards(job) if job.room.ghosts else ()),
    ]


def _photo_cards(job: Job) -> list[Page]:
    from bunco_desk.printing.photo_cards import (
        photo_cards,  # it loads the library that writes the codes
    )

    return photo_cards(job)
