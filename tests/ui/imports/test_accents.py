import json

from bunco_desk.services.club import members
from tests.support import CASES, night_file


def names(she):
    return sorted(person.name for person in members.everyone(she.club).values())


def test_the_preview_follows_the_encoding_and_keeps_what_was_answered(she, club, tmp_path):
    path = tmp_path / "old.csv"
    rows = "Date,Name,Wins,Gagné\n2026-09-10,Šejla Hodzic,x3,2\n2026-09-10,Mae Sato,4,1\n"
    path.write_bytes(rows.encode("cp1252"))
    she.start(club).drop(path)
    she.choose("Accents in old.csv", "Windows")
    she.choose("Gagné is", "Buncos")
    she.fill("Row 2, Wins", "3\n")
    she.choose("Accents in old.csv", "Old Mac")
    assert "äejla Hodzic and Mae Sato" in she.reads()
    assert she.find("GagnÈ is").currentText() == "Buncos"
    she.choose("Accents in old.csv", "Windows")
    she.click("Import")
    assert names(she) == ["Mae Sato", "Šejla Hodzic"]


def test_a_unicode_file_is_not_asked_about(she, club, tmp_path):
    (tmp_path / "new.csv").write_text("Name\nZoë Ash\n", "utf-8")
    she.start(club).drop(tmp_path / "new.csv")
    assert "Zoë Ash" in she.reads()
    assert "misspelled" not in she.reads()


def test_a_statement_is_asked_about_before_its_review(she, club, tmp_path):
    declared, path = CASES / "encodings" / "charset-1252.ofx", tmp_path / "charset-1252.ofx"
    path.write_bytes(declared.read_bytes().replace(b"CHARSET:1252", b"CHARSET:NONE"))
    she.start(club).drop(path)
    she.choose("Accents in charset-1252.ofx", "Windows")
    assert "reads “Paiement à”" in she.reads()
    she.choose("Accents in charset-1252.ofx", "Old Mac")
    assert "reads “Paiement ‡”" in she.reads()
    she.click("Go on")
    assert she.rows("Needs you")[0][1] == "Paiement ‡: Mae"


def test_a_night_file_waits_for_the_answer(she, club, tmp_path):
    path = tmp_path / "night.json"
    path.write_bytes(json.dumps(night_file(host="Zoë Ash"), ensure_ascii=False).encode("mac_roman"))
    she.start(club).drop(path)
    she.click("Cancel")
    assert names(she) == []
    she.drop(path)
    she.choose("Accents in night.json", "Old Mac: Zoë Ash")
    she.click("Go on")
    assert "Zoë Ash" in names(she)
