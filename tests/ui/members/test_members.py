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
    she.click("More for her")
    she.menu("Delete")
    she.click("More for her")
    she.menu("Archive")
    assert she.rows("People") == [["Ben Okafor", "Member"]]
    she.fill("Find anyone", "rey")
    assert she.rows("People") == [["Ana Reyes", "Archived"]]
    assert members.everyone(she.club)[1].couple_with is None
