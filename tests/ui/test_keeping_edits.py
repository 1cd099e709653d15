"""An export that picks its own name never takes the place of a file that someone has edited."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from bunco_desk.exchange.own_exports import remember_export, safe_target
from bunco_desk.services.night import prizes
from bunco_desk.ui import exporting
from tests.support import start_night


def save(she, button, suffix):
    she.click(button)
    she.wait_to_read("Saved ")
    return sorted(she.club.path.parent.glob(f"*{suffix}"), key=lambda path: len(path.name))


@pytest.mark.parametrize(
    ("way", "button", "suffix"),
    [
        (["Standings"], "Export to Excel", ".xlsx"),
        (["Money", "Report"], "Export to Excel", ".xlsx"),
        (["Money", "Report"], "Save as PDF", ".pdf"),
    ],
)
def test_an_untouched_export_is_replaced_and_an_edited_one_is_kept(she, club, way, button, suffix):
    prizes.finish_night(club, start_night(club, 4).id)
    she.start(club)
    for name in way:
        she.click(name)
    (first,) = save(she, button, suffix)
    assert save(she, button, suffix) == [first]
    edited = first.read_bytes() + b"my notes"
    first.write_bytes(edited)
    for _ in range(2):
        assert save(she, button, suffix) == [first, first.with_stem(f"{first.stem} 2")]
        assert "The first one is kept, in case you edited it." in she.reads()
    assert first.read_bytes() == edited


def test_a_stranger_a_folder_and_a_renamed_export_are_all_kept(tmp_path):
    usual = tmp_path / "St. Ann 2026.xlsx"
    usual.write_bytes(b"ours")
    remember_export(usual)
    assert safe_target(usual) == usual
    usual.rename(tmp_path / "St. Ann 2026 2.xlsx")
    usual.write_bytes(b"from another computer")
    (tmp_path / "St. Ann 2026 3.xlsx").mkdir()
    assert safe_target(usual).name == "St. Ann 2026 4.xlsx"


def test_a_damaged_list_of_exports_replaces_nothing(tmp_path, home):
    usual = tmp_path / "2026.xlsx"
    usual.write_bytes(b"ours")
    remember_export(usual)
    (home / "data" / "exports.txt").write_bytes(b"\xff\xfe")
    assert safe_target(usual).name == "2026 2.xlsx"


def test_a_name_that_is_typed_without_its_ending_replaces_nothing_unasked(tmp_path, monkeypatch):
    (tmp_path / "Mine.xlsx").write_bytes(b"my notes")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Mine"), ""))
    assert exporting.choose_target(None, "Save", Path("2026.xlsx")).name == "Mine 2.xlsx"
