"""What she said of a spreadsheet's columns, kept for the next file with the same header."""

from collections.abc import Mapping

from sqlalchemy import delete, insert, select

from bunco_desk.storage.club_file import ClubFile
from bunco_desk.storage.schema import import_answers


def answers_for(club: ClubFile, header: str) -> dict[str, str]:
    query = select(import_answers).where(import_answers.c.header == header)
    with club.reading() as connection:
        return {row.asked: row.answer for row in connection.execute(query)}


def keep_answers(club: ClubFile, header: str, answers: Mapping[str, str]) -> None:
    if header and answers and answers != answers_for(club, header):
        with club.change("Remember what the columns mean") as connection:
            connection.execute(delete(import_answers).where(import_answers.c.header == header))
            rows = [{"header": header, "asked": k, "answer": said} for k, said in answers.items()]
            connection.execute(insert(import_answers), rows)
