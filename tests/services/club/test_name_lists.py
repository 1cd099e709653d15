"""A typed list of names may have a status, a phone number or an email address on a line."""

from dataclasses import replace

import pytest

from bunco_desk.services.club import members


@pytest.mark.parametrize(
    ("line", "role", "phone", "email"),
    [
        ("Tina Quinn - sub 555-0142", "sub", "555-0142", None),
        ("Tina Quinn 555-0142 (sub)", "sub", "555-0142", None),
        ("Tina Quinn\tsub\t555.010.0142", "sub", "555.010.0142", None),
        ("Tina Quinn (555-0142)", "member", "555-0142", None),
        (
            "Tina Quinn, cell (555) 010-0142, tq@example.org",
            "member",
            "(555) 010-0142",
            "tq@example.org",
        ),
        ("Tina Quinn <tq@example.org>", "member", None, "tq@example.org"),
    ],
)
def test_the_details_on_a_line_are_kept_apart_from_the_name(club, line, role, phone, email):
    (tina,) = members.add_people(club, [line])
    assert (tina.name, tina.role, tina.phone, tina.email) == ("Tina Quinn", role, phone, email)


def test_a_name_that_only_looks_like_more_is_kept_whole(club):
    names = ["Mary Ann Guest", "Linda Marsh (2)", "Player 12", "Jo Sub", "tq@example.org"]
    assert [person.name for person in members.add_people(club, names)] == names


@pytest.mark.parametrize(
    ("typed", "former"),
    [
        ("Tina Quinn - sub 555-0142", ""),
        ("Tina Quinn (Gail's sister)", ""),
        ("Tina Quinn - brings dessert", ""),
        ("Tina Marsh 555-0142", "Marsh"),
    ],
)
def test_a_remark_that_is_taken_off_a_name_is_no_former_surname(club, typed, former):
    tina = replace(members.add_person(club, typed), name="Tina Quinn")
    assert members.edit_person(club, tina).former_surnames == former
