from bunco_desk.services.club import members


def test_people_are_added_edited_archived_and_deleted(she, club):
    she.start(club).click("Members")
    she.click("Paste a list")
    she.type("Ana Reyes\n\nBen Okafor\nana reyes")
    she.click("Add them")
    she.click("Add someone")
    she.type("BEN OKAFOR\n")
    assert "Add an initial" in she.reads()
    she.fill("Name", "Ben T. Okafor\t\tben@example.org")
    she.choose("Couple with", "Ana")
    she.click("Add")
    people = members.everyone(she.club)
    assert (people[3].email, people[3].couple_with, people[1].couple_with) == (
        "ben@example.org",
        1,
        3,
    )
    she.click("More for this person")
    she.menu("Delete")
    she.click("More for this person")
    she.menu("Archive")
    assert she.rows("People") == [["Ben Okafor", "Member"]]
    she.fill("Find anyone", "rey")
    assert she.rows("People") == [["Ana Reyes", "Archived"]]
    assert members.everyone(she.club)[1].couple_with is None


def test_the_name_that_a_member_pays_as_is_saved_shown_and_can_be_cleared(she, club):
    members.add_people(club, ["Ana Reyes"])
    she.start(club).click("Members")
    she.open_row("People", 0)
    she.click("Edit")
    she.click("Address, birthday and notes")
    she.fill("Pays as", "Dice Fan\n")
    assert members.everyone(club)[1].pays_as == "Dice Fan"
    assert "Pays as Dice Fan" in she.reads()
    she.click("Edit")
    assert she.find("Pays as").text() == "Dice Fan"
    she.fill("Pays as", "")
    she.press("Backspace", "Return")
    assert members.everyone(club)[1].pays_as == ""
