"""A night's note, former surnames, the call list and the kitty, apart from the window."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest
from icalendar import Calendar

from bunco_desk.cli.show import print_money
from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.name_search import find_name, findable_name
from bunco_desk.domain.bookkeeping.kitty import kitty_words
from bunco_desk.domain.model.ledger import Entry
from bunco_desk.domain.model.seasons import ALL_TIME
from bunco_desk.domain.model.typed_dates import DateHabits, read_end_of_span, read_typed_date
from bunco_desk.exchange.calendar_file import export_calendar
from bunco_desk.exchange.night_file import night_document, read_night
from bunco_desk.services.bookkeeping import ledger, money
from bunco_desk.services.bookkeeping.kitty import kitty_of
from bunco_desk.services.club import kitty, members
from bunco_desk.services.club.merging import merge_people
from bunco_desk.services.imports.night_import import import_nights
from bunco_desk.services.night import door, nights, prizes
from bunco_desk.services.reporting.reports import report_on
from bunco_desk.services.season import messages, planning, subs

TODAY = date.today()
SOON = TODAY + timedelta(9)
NOTE = "=80s night; <b>Gail</b>, bring [when] \\ dessert.."


def rename(club, person, name):
    return members.edit_person(club, replace(members.person_of(club, person), name=name))


def test_a_note_reaches_the_calendar_and_a_reworded_reminder_and_outlives_a_merge(club, tmp_path):
    members.add_people(club, ["Gail Hart", "Gale Hart"])
    night = planning.set_note(club, nights.create_night(club, SOON, 2).id, NOTE)
    messages.set_wordings(club, {"reminder": "Dice!"})
    merge_people(club, 1, 2)
    night = nights.night_of(club, night.id)
    assert messages.message_about(club, night, "reminder").text == f"Dice! {NOTE}"
    export_calendar(club, tmp_path / "nights.ics")
    (event,) = Calendar.from_ical((tmp_path / "nights.ics").read_bytes()).walk("VEVENT")
    assert event["description"] == NOTE


def test_a_note_is_in_the_night_file_only_when_used_and_a_file_without_one_leaves_it(club):
    night = nights.create_night(club, SOON)
    plain = night_document(night, {})
    noted = night_document(planning.set_note(club, night.id, NOTE), {})
    assert ("note" in plain, noted["note"]) == (False, NOTE)
    nights.delete_night(club, night.id)
    for document, note in ((noted, NOTE), (plain, NOTE), (noted | {"note": "Tea"}, "Tea")):
        import_nights(club, [read_night(json.dumps(document), "night.json")], correct=True)
        assert nights.find_night(club, SOON).note == note
    with pytest.raises(Refusal, match="at most 300"):
        read_night(json.dumps(noted | {"note": "x" * 301}), "night.json")


@pytest.mark.parametrize(
    ("old", "new", "former"),
    [
        ("Gail Hart", "Gail Winters", "Hart"),
        ("Mary Ann Hart", "Mary Ann Winters", "Hart"),
        ("Gail Van Dyke", "Gail Winters", "Van Dyke"),
        ("Gail Hart", "Gail Hart-Winters", ""),
        ("Gail Wintres", "Gail Winters", ""),
        ("Gail W.", "Gail Winters", ""),
        ("Gail", "Gail Winters", ""),
        ("Gail Hart", "Abby Hart", ""),
    ],
)
def test_only_a_real_change_of_surname_is_kept(club, old, new, former):
    members.add_person(club, old)
    assert rename(club, 1, new).former_surnames == former
    assert members.recognise(club, old) == (1 if former else None)


def test_a_former_surname_is_asked_about_if_shared_and_goes_when_cleared(club):
    members.add_people(club, ["Gail Hart", "Ann Hart"])
    gail = rename(club, 1, "Gail Winters")
    names = {person.id: findable_name(person) for person in members.everyone(club).values()}
    assert (set(find_name("hart", names).matches), find_name("hart", names).sure) == ({1, 2}, None)
    assert find_name("gail h", names).sure == 1
    money.record(club, Entry("on_account", TODAY, 500, 1))
    assert (
        len(ledger.narrowed(ledger.latest_lines(club, 9), ledger.LedgerFilter(words="hart"))) == 1
    )
    members.edit_person(club, replace(gail, former_surnames=""))
    assert members.recognise(club, "Gail Hart") is None


def test_merging_keeps_the_other_surname_and_the_place_on_the_call_list(club):
    members.add_people(club, ["Opal Reed", "Pia Lund", "Walt Young"], "sub")
    subs.set_call_order(club, [3, 1])
    members.add_people(club, ["Walt Abbot", "Abe New"], "sub")
    assert merge_people(club, 4, 3).former_surnames == "Young"
    call = messages.message_about(club, nights.create_night(club, SOON), "subs")
    assert [sub.name for sub in call.to] == ["Walt Abbot", "Opal Reed", "Pia Lund", "Abe New"]


@pytest.mark.parametrize("typed", ["May 2027", "may, 2027", "May '27", "5/2027", "2027-05"])
def test_a_month_is_a_date_only_at_the_end_of_a_span(typed):
    today, habits = date(2027, 4, 1), DateHabits()
    assert read_end_of_span(typed, today, habits, "first") == date(2027, 5, 1)
    assert read_end_of_span(typed, today, habits, "last") == date(2027, 5, 31)
    assert read_end_of_span("May 27", today, habits, "last") == date(2027, 5, 27)
    with pytest.raises(Refusal, match="not a whole date"):
        read_typed_date(typed, today, habits)


@pytest.mark.parametrize(
    ("own", "words"),
    [("", "the kitty"), ("Cruise", "the Cruise kitty"), ("Our Vegas fund", "the Vegas fund")],
)
def test_the_kittys_name_fits_a_sentence(own, words):
    assert kitty_words(own) == words


def test_the_kitty_leaves_out_only_the_debts_that_it_counts(club, capsys):
    members.add_person(club, "Ana Reyes")
    money.record(club, Entry("opening", TODAY, 10000))
    money.record(club, Entry("dues", TODAY, 1000, 1))
    for title, kind in (("Open", "club"), ("Gala", "fundraiser")):
        night = nights.create_night(club, TODAY, title=title, kind=kind)
        door.check_in(club, night.id, 1)
    prizes.finish_night(club, night.id)
    assert (kitty_of(club).owed_by, kitty_of(club).to_spend) == ({1: 1000}, 10000)
    kitty.name_kitty(club, "Cruise")
    assert "The Cruise kitty" in [line.label for line in report_on(club, ALL_TIME).lines]
    print_money(club, as_json=True)
    printed = json.loads(capsys.readouterr().out)
    keys = ("kitty", "kitty_name", "kitty_owed", "kitty_to_spend")
    assert [printed[key] for key in keys] == ["110.00", "Cruise", "10.00", "100.00"]
