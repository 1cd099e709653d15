"""Shortcuts for tests of imports."""

import json

from bunco_desk.exchange.night_file import night_document, read_night
from bunco_desk.services.club import members
from bunco_desk.services.imports.night_export import paid_for_file, unpaid_for_file
from bunco_desk.services.imports.night_import import import_nights
from bunco_desk.services.night import nights


def exported(club, night_id):
    night = nights.night_of(club, night_id)
    return night_document(
        night, members.everyone(club), paid_for_file(club, night), unpaid_for_file(club, night)
    )


def bring_in(club, document, correct=True):
    return import_nights(club, [read_night(json.dumps(document), "file")], correct=correct)


def who(club, name):
    return members.find_person(club, name)
