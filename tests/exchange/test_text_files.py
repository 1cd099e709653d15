"""Text files in the encodings that they are really saved in."""

import json

import pytest

from bunco_desk._legacy.file_reading import decode
from bunco_desk.exchange.text_files import read_text
from tests.exchange.sheets.test_sheets import write
from tests.support import CASES, night_file

ENCODINGS = CASES / "encodings"
NAMES = [
    "Zoë",
    "Renée",
    "Peña",
    "María",
    "Müller",
    "O’Hara",
    "José",
    "Françoise",
    "Ana’s",
    "Émilie",
]


def names(cli):
    return [person["name"] for person in cli.show("members")]


@pytest.mark.parametrize("name", NAMES)
def test_windows_text_is_read_and_mac_text_is_read_once_it_is_named(name):
    text = f"Name\n{name} Smith\n"
    assert decode(text.encode("cp1252")) == text
    assert decode(text.encode("mac_roman"), "old-mac") == text
    assert read_text(text.encode("mac_roman")).could_be_misread


def test_a_windows_list_is_read_with_a_warning_that_shows_a_name(cli):
    warning = cli.ok("import", ENCODINGS / "windows-1252.csv").err
    assert names(cli) == ["Mae Sato", "Šejla Hodzic"]
    assert "read as Windows text, which gives “Šejla Hodzic”" in warning
    assert "--encoding" in warning


def test_a_windows_statement_and_night_file_get_the_warning_too(cli):
    declared, undeclared = ENCODINGS / "charset-1252.ofx", cli.folder / "undeclared.ofx"
    undeclared.write_bytes(declared.read_bytes().replace(b"CHARSET:1252", b"CHARSET:NONE"))
    as_bank = "--as", "statement", "--account", "Bank"
    done = cli.ok("import", declared, *as_bank)
    assert ("Paiement à: Mae" in done.out, done.err) == (True, "")
    assert "which gives “Paiement " in cli.ok("import", undeclared, *as_bank).err
    night = json.dumps(night_file(host="Zoë Ash"), ensure_ascii=False)
    assert "“Zoë Ash”" in cli.ok("import", write(cli, night, "night.json", "cp1252")).err


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Ana", "cp1252"),
        ("Zoë", "utf-8"),
        ("Zoë", "utf-16"),
        ("Zoë", "utf-16-be"),
        ("Zoë", "utf-32"),
    ],
)
def test_ascii_and_unicode_need_no_word(cli, name, encoding):
    assert not cli.ok("import", write(cli, f"Name\n{name} Ash\n", encoding=encoding)).err
    assert names(cli) == [f"{name} Ash"]


@pytest.mark.parametrize(
    ("name", "saved", "named"),
    [
        *(("Zoë Ash", "mac_roman", named) for named in ("mac_roman", "Old Mac", "macintosh")),
        ("Zoë Ash", "cp1252", "Windows"),
        ("Zoë Ash", "utf-8-sig", "utf-8"),
        ("Łucja Wąs", "cp1250", "cp1250"),
    ],
)
def test_a_named_encoding_is_used_without_a_warning(cli, name, saved, named):
    path = write(cli, f"Name\n{name}\n", encoding=saved)
    assert not cli.ok("import", path, "--encoding", named).err
    assert names(cli) == [name]


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        *((name, f"“{name}” is not an encoding") for name in ("klingon", "base64", "")),
        ("utf-8", "windows-1252.csv: line 2: The file does not fit the encoding utf-8"),
    ],
)
def test_an_encoding_that_is_unknown_or_does_not_fit_is_refused(cli, named, cause):
    result = cli.run("import", ENCODINGS / "windows-1252.csv", "--encoding", named)
    assert (result.status, names(cli)) == (1, [])
    assert cause in result.err


def test_a_refusal_says_that_the_encoding_was_a_guess(cli):
    path = write(cli, "Date,Name,Wins\n2026-09-10,Zoë Ash,lots\n", encoding="cp1252")
    assert "give --encoding" in cli.run("import", path).err


def test_a_short_list_of_signs_and_figures_is_still_text():
    assert read_text("Name,Jan,Feb\nJo Li,£5,£5".encode("cp1252")).text.endswith("£5,£5")
    ticks = "Name,Jan,Feb\nJo Li,✓,✓"
    assert read_text(ticks.encode("utf-8-sig")).text == ticks


@pytest.mark.parametrize("text", ["Jr.\n", "Name,Jan,Feb\nJo Li,✓,✓", "Name,Paid\nJo Li,€5"])
def test_utf8_that_is_mostly_signs_is_read_as_it_is(text):
    file = read_text(text.encode())
    assert (file.text, file.could_be_misread) == (text, False)


def test_a_damaged_field_that_is_not_read_costs_a_contacts_file_nothing(cli):
    assert not cli.ok("import", ENCODINGS / "android-one-bad-byte.vcf").err
    assert [person["phone"] for person in cli.show("members")] == ["555-010-0101", "555-010-0102"]


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Li=80;Jo;;;", "name"),
        ("NOTE;CHARSET=NONSENSE;ENCODING=QUOTED-PRINTABLE:Caf=C3=\n=A9", "note"),
        ("a line that broke off", "line"),
    ],
)
def test_a_damaged_field_that_is_read_is_named_and_costs_only_itself(cli, line, what):
    card = f"BEGIN:VCARD\nVERSION:2.1\n{line}\nFN:Jo Li\nTEL;CELL:555-0102\nEND:VCARD\n"
    assert f"Contact 1 has a damaged {what}" in cli.ok("import", write(cli, card, "a.vcf")).err
    assert [(p["name"], p["phone"]) for p in cli.show("members")] == [("Jo Li", "555-0102")]
