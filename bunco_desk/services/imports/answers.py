"""The secretary's answers about a sheet's columns are kept for the next file with that header."""

from collections.abc import Mapping

from sqlalchemy import delete, insert, select

from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.schema import import_answers


def answers_for(club: ClubFile, header: str) -> dict[str, str]:
    """Return the answers that were last given for files with this `Plan.header_key`."""
    query = select(import_answers).where(import_answers.c.header == header)
    with club.reading() as connection:
        return {row.asked: row.answer for row in connection.execute(query)}


def keep_answers(club: ClubFile, header: str, answers: Mapping[str, str]) -> None:
    """Replace the answers that are kept for this header, if these are any and differ."""
    if header and answers and answers != answers_for(club, header):
        with club.change("Remember what the columns mean") as connection:
            connection.execute(delete(import_answers).where(import_answers.c.header == header))
            rows = [
                {"header": header, "asked": asked, "answer": answer}
                for asked, answer in answers.items()
            ]
            connection.execute(insert(import_answers), rows)
