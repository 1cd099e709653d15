"""Messages, the calendar, members' details, and what stays private."""

import zipfile
from dataclasses import replace
from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit
from uuid import NAMESPACE_OID, uuid5

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.people import Person
from bunco_desk.domain.model.pot import Pot
from bunco_desk.domain.season.holidays import holiday_on
from bunco_desk.exchange.calendar_file import export_calendar
from bunco_desk.exchange.recap import recap
from bunco_desk.services.club import clubs, members
from bunco_desk.services.night import calling_off, nights
from bunco_desk.services.season import messages, planning, seasons
from tests.exchange.sheets.test_sheets import write
from tests.exchange.workbook.test_workbook import rows_of
from tests.support import CASES, DAY, NAMES

SOON = date.today() + timedelta(30)
ODD = 'Zoë "Z" & Co?=#%20'


@pytest.fixture
def night(club):
    """Gail hosts. Ana is out, Ben is coming, and Opal is a sub."""
    for number, name in enumerate(["Gail Hart", *NAMES[:11]]):
        members.keep_person(club, Person(0, name, email=f"{number}@example.org" * (number < 11)))
    members.edit_person(club, replace(members.person_of(club, 1), address="12 Elm St."))
    members.add_person(club, "Opal Reed", "sub", "opal@example.org")
    night = nights.create_night(club, SOON, 1, pot=Pot(1000)).id
    planning.set_time_and_place(club, night, "19:00", "")
    planning.set_reply(club, night, 2, False)
    return planning.set_reply(club, night, 3, True)


def said(club, night, kind):
    return messages.message_about(club, nights.night_of(club, night.id), kind, SOON - timedelta(2))


def test_the_reminder_says_when_where_how_much_and_how_many_subs(club, night):
    text = f"Bunco is {SOON:%A} at 7 at Gail's, 12 Elm St. $10. We need one sub."
    assert said(club, night, "reminder").text == text
    planning.set_reply(club, night.id, 2, False, 13)
    planning.set_time_and_place(club, night.id, "10:30", "the library")
    assert (
        said(club, night, "reminder").text == f"Bunco is {SOON:%A} at 10:30 am at the library. $10."
    )


def test_an_at_of_her_own_before_the_place_is_not_doubled_or_left_hanging(club, night):
    messages.set_wordings(club, {"reminder": "We meet at [Where]."})
    assert said(club, night, "reminder").text == "We meet at Gail's, 12 Elm St."
    assert said(club, nights.create_night(club, SOON + timedelta(9)), "reminder").text == "We meet."


def test_each_message_goes_to_the_right_people(club, night):
    to = {
        kind: {p.id for p in said(club, night, kind).to}
        for kind in ("reminder", "nudge", "subs", "cancelled")
    }
    everyone = set(range(1, 13))
    assert to == {
        "reminder": everyone - {2},
        "nudge": everyone - {2, 3},
        "subs": {13},
        "cancelled": everyone,
    }
    assert said(club, night, "nudge").unreached == [NAMES[10]]


def test_her_wording_is_kept_and_what_she_types_stays_text_in_a_draft(club, night):
    with pytest.raises(Refusal, match=r"Nothing fills in \[host\]"):
        messages.set_wordings(club, {"subs": "At [host]"})
    messages.set_wordings(club, {"subs": f"{ODD}\n&bcc=x@example.org [where]"})
    planning.set_time_and_place(club, night.id, "", "[club] & more")
    members.edit_person(club, replace(members.person_of(club, 13), email="o+a&b?c@example.org"))
    link = urlsplit(said(club, night, "subs").link())
    fields = parse_qs(link.query)
    assert (link.path, link.fragment, link.query.isascii()) == ("", "", True)
    assert fields["bcc"] == ["o+a&b?c@example.org"]
    assert fields["body"] == [f"{ODD}\r\n&bcc=x@example.org at [club] & more"]


def test_a_moved_or_cancelled_night_updates_in_place_though_the_club_is_renamed(
    club, night, tmp_path
):
    def event():
        export_calendar(club, tmp_path / "c.ics")
        (found,) = Calendar.from_ical((tmp_path / "c.ics").read_bytes()).walk("VEVENT")
        return found

    events = [event()]
    assert (events[0]["dtstart"].dt.hour, events[0]["location"]) == (
        19,
        "At Gail Hart's, 12 Elm St.",
    )
    clubs.rename_club(club, f"{ODD}; a, b")
    nights.describe_night(club, night.id, SOON + timedelta(7), 1, "")
    events.append(event())
    club.undo()
    events.append(event())
    calling_off.cancel_night(club, night.id)
    events.append(event())
    assert {str(one["uid"]) for one in events} == {
        str(uuid5(NAMESPACE_OID, f"Test Club/{night.id}"))
    }
    numbers = [one["sequence"] for one in events]
    assert numbers == sorted(set(numbers))
    assert (events[-1]["status"], events[-1]["summary"]) == ("CANCELLED", f"{ODD}; a, b")


def test_september_to_may_is_one_season_and_holidays_are_known(club):
    days = [date(2031, 9, 11), date(2032, 5, 13)]
    planning.plan_nights(club, days, season=planning.season_for(club, days))
    assert [season.name for season in seasons.all_seasons(club)] == ["2031-32"]
    assert planning.season_for(club, days) is None
    named = {
        "2026-11-26": "Thanksgiving",
        "2026-11-19": "",
        "2027-03-28": "Easter",
        "2027-05-31": "Memorial Day",
    }
    assert {day: holiday_on(date.fromisoformat(day)) for day in named} == named


def test_a_status_in_a_pasted_list(club):
    added = members.add_people(
        club, ["Opal Reed (sub)", "Jo Li - Guest", "Mary Smith (2)", "Sub Rosa"]
    )
    assert [(p.name, p.role) for p in added] == [
        ("Opal Reed", "sub"),
        ("Jo Li", "guest"),
        ("Mary Smith (2)", "member"),
        ("Sub Rosa", "member"),
    ]


def test_imports_fill_her_details_and_only_a_private_workbook_has_them(cli):
    listed = (
        "Name,Email Address,Home Street,Home City,State,Zip,Birthday,Venmo,Notes\n"
        "Ana Reyes,ana@example.org,12 Elm St,Sampletown,IL,60000,3/14/62,@ana-r,No nuts\n"
    )
    card = (
        "BEGIN:VCARD\nVERSION:3.0\nFN:Jo Li\nBDAY:--0229\nADR;TYPE=HOME:;;3 Oak "
        "Rd;Town;;;\nEND:VCARD\n"
    )
    cli.ok("import", write(cli, listed), write(cli, card, "c.vcf"), *CASES.glob("season/*.json"))
    with clubs.open_club(cli.path) as club:
        ana, jo = (
            members.person_of(club, members.find_person(club, n)) for n in ("Ana Reyes", "Jo Li")
        )
        night = nights.describe_night(club, 1, DAY.replace(day=1), ana.id, "")
        assert "Elm St" not in recap(club, night)
    assert (ana.address, ana.birthday, ana.pays_as, ana.notes) == (
        "12 Elm St, Sampletown, IL 60000",
        "03-14",
        "@ana-r",
        "No nuts",
    )
    assert (jo.address, jo.birthday) == ("3 Oak Rd, Town", "02-29")
    for flags, has_them in (((), False), (("--private",), True)):
        cli.ok("export", cli.folder / "s.xlsx", *flags)
        cells = " ".join(
            str(c) for s in load_workbook(cli.folder / "s.xlsx") for r in s.values for c in r
        )
        assert ("Elm St" in cells, "March 14" in cells, "No nuts" in cells) == (
            has_them,
            has_them,
            False,
        )
    cli.ok("export", cli.folder / "n.json", "--night", night.date)
    assert "Elm St" not in (cli.folder / "n.json").read_text("utf-8") + str(cli.show("members"))


def test_the_workbooks_chart_carries_its_values_and_an_award_is_named_once(cli):
    cli.ok("import", *CASES.glob("season/*.json"))
    cli.ok("export", cli.folder / "s.xlsx")
    with zipfile.ZipFile(cli.folder / "s.xlsx") as packed:
        chart = packed.read("xl/charts/chart1.xml").decode()
    leader, book = cli.show("standings")[0], load_workbook(cli.folder / "s.xlsx")
    for value in (leader["name"], leader["wins"]):
        assert f"v>{value}</" in chart
    awards = [row["Award"] for row in rows_of(book["Awards"])]
    assert len(awards) == len(set(awards)) > 1
    assert len(rows_of(book["Hosts"])) == len(cli.show("nights"))
