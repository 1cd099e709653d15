import json
import zipfile

import pytest
from openpyxl import Workbook

from tests.support import night_file, under_a_memory_cap


def far_cell(path):
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Name", "x"
    book.save(path)


def unpacks_huge(path):
    Workbook().save(path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 101 * 1024**2)


def text(content):
    return lambda path: path.write_text(content(), newline="")


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("far.xlsx", far_cell, "2,000,000 cells"),
        ("packed.xlsx", unpacks_huge, "100 MB"),
        ("name.csv", text(lambda: "Name\n" + "a" * 101), "100 characters"),
        (
            "amount.json",
            text(lambda: json.dumps(night_file(pot={"pay_in": "9" * 5_000_000}))),
            "1,000,000",
        ),
        ("wide.csv", text(lambda: "Name" + "," * 9_000_000 + "\nAna"), "2,000,000 cells"),
        ("long.csv", text(lambda: "Name\n" + "a\n" * 9_000_000), "100,000 rows"),
        ("big.csv", text(lambda: "x" * 21 * 1024**2), "20 MB"),
        ("deep.json", text(lambda: "[" * 19_000_000), "20 levels"),
        (
            "crowd.json",
            text(lambda: json.dumps(night_file(players=[{}] * 4_000_000))),
            "1,000 players",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value else "",
)
def test_a_limit_is_refused_by_name_under_a_memory_cap(cli, name, make, limit):
    make(cli.folder / name)
    result = under_a_memory_cap("import", cli.path, cli.folder / name)
    assert result.returncode == 1
    assert limit in result.stderr
    assert "Traceback" not in result.stderr
