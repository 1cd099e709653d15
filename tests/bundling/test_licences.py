"""A bundle carries a licence for every library in it, or is not built."""

import runpy
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LICENCES = runpy.run_path(str(ROOT / "packaging" / "licences.py"))


@pytest.fixture
def collect(tmp_path, monkeypatch):
    """Collect the licences of a bundle of these files, which a package may be said to own."""

    def package(name, files=()):
        folder = tmp_path / f"{name}-1.dist-info"
        folder.mkdir(exist_ok=True)
        (folder / "METADATA").write_text(f"Name: {name}\nVersion: 1\nLicense-Expression: MIT\n")
        (folder / "RECORD").write_text("".join(f"{file},,\n" for file in files))
        return Distribution.at(folder)

    def collect(*files, owner=None):
        for file in files:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).touch()
        installed = [package(owner, files)] if owner else []
        monkeypatch.setitem(LICENCES["collect"].__globals__, "distribution", package)
        monkeypatch.setitem(LICENCES["collect"].__globals__, "distributions", lambda: installed)
        return LICENCES["collect"]([tmp_path / file for file in files], ROOT / "resources")

    return collect


@pytest.mark.parametrize(
    ("file", "owner", "heading", "words"),
    [
        ("libcrypto-3-x64.dll", None, "OpenSSL", "Apache License"),
        ("libssl.3.dylib", None, "OpenSSL", "The OpenSSL Project Authors"),
        ("libffi-8.dll", None, "libffi", "Anthony Green"),
        ("ffi-8.dll", None, "libffi", "Anthony Green"),
        ("libexpat.dll", None, "expat", "Thai Open Source Software Center"),
        ("DLLs/pyexpat.pyd", None, "expat", "Thai Open Source Software Center"),
        ("DLLs/_decimal.pyd", None, "mpdecimal", "Stefan Krah"),
        ("python311.dll", None, "zlib", "Mark Adler"),
        ("LIBBZ2.dll", None, "bzip2", "Seward"),
        ("liblzma.so.5", None, "liblzma", "Permission to use"),
        ("sqlite3.dll", None, "SQLite", "public domain"),
        ("VCRUNTIME140_1.dll", None, "Microsoft-Visual-C++", "MICROSOFT SOFTWARE LICENSE"),
        ("numpy.libs/msvcp140-a4c2.dll", "numpy", "Microsoft-Visual-C++", "MICROSOFT"),
        ("PySide6/opengl32sw.dll", "PySide6_Essentials", "Mesa", "Brian Paul"),
        ("PySide6/opengl32sw.dll", "PySide6_Essentials", "LLVM", "University of Illinois"),
        ("PySide6/Qt/lib/libicuuc.so.73", "PySide6_Essentials", "ICU", "Unicode, Inc."),
    ],
)
def test_a_library_brings_its_licence(collect, file, owner, heading, words):
    underlined = f"\n{heading}\n{'=' * len(heading)}\n"
    assert words in collect(file, owner=owner).partition(underlined)[2]
    assert underlined not in collect()


@pytest.mark.parametrize(
    ("file", "owner"),
    [
        ("mystery.dll", None),
        ("MYSTERY.DLL", None),
        ("mystery.pyd", None),
        ("libmystery.so.1.2", None),
        ("libmystery.1.dylib", None),
        ("Mystery.framework/Versions/A/Mystery", None),
        ("libsslmystery.dll", None),
        ("select.dll", None),
        ("PySide6/d3dcompiler_47.dll", "PySide6_Essentials"),
        ("pillow.libs/libmystery-1a2b.so.3", "pillow"),
        ("rapidfuzz.libs/libjpeg-1a2b.so.62", "rapidfuzz"),
    ],
)
def test_a_library_that_no_licence_accounts_for_stops_the_build(collect, file, owner):
    with pytest.raises(SystemExit, match=f"No licence accounts for .*{Path(file).name}"):
        collect(file, owner=owner)


@pytest.mark.parametrize(
    ("file", "owner", "heading"),
    [
        ("DLLs/select.pyd", None, "Python"),
        ("Python.framework/Versions/3.11/Python", None, "Python"),
        ("PySide6/Qt6Core.dll", "PySide6_Essentials", "PySide6_Essentials 1"),
        ("PySide6/plugins/platforms/qwindows.dll", "PySide6_Essentials", "PySide6_Essentials 1"),
        ("rapidfuzz/fuzz_cpp.cp311-win_amd64.pyd", "rapidfuzz", "rapidfuzz 1"),
        ("pypdfium2_raw/pdfium.dll", "pypdfium2", "pypdfium2 1"),
    ],
)
def test_what_is_pythons_or_a_packages_own_is_under_its_licence(collect, file, owner, heading):
    assert f"\n{heading}\n=" in collect(file, owner=owner)


@pytest.mark.parametrize("name", ["numpy", "pillow", "pypdfium2", "rapidfuzz", "zxing-cpp"])
def test_every_library_in_an_installed_package_is_accounted_for(name):
    package = distribution(name)
    texts = LICENCES["_library_licences"]({name: package}, LICENCES["_files_of"](package))
    assert set(texts) <= {"liblzma", "zlib", "Microsoft-Visual-C++"}


def test_each_known_library_has_a_text_and_each_text_a_library():
    texts = {path.stem for path in (ROOT / "packaging" / "libraries").iterdir()}
    assert texts == set(LICENCES["_LOOSE_LIBRARIES"])


@pytest.mark.parametrize(
    ("terms", "is_barred"),
    [
        ("GPL-3.0-only", True),
        ("GNU General Public License v2 or later (GPLv2+)", True),
        ("MIT AND GPL-2.0-only", True),
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("BSD-3-Clause", False),
    ],
)
def test_a_bundle_refuses_what_is_under_the_gpl_alone(terms, is_barred):
    assert LICENCES["is_gpl_only"](terms) == is_barred


def test_a_link_to_a_library_is_not_taken_for_another_library():
    entries = [
        ("Qt/lib/libQt6Core.so.6", "/site/Qt/lib/libQt6Core.so.6", "BINARY"),
        ("libQt6Core.so.6", "Qt/lib/libQt6Core.so.6", "SYMLINK"),
        ("a.namespace", None, "PYMODULE"),
    ]
    assert LICENCES["sources_of"](entries) == [Path("/site/Qt/lib/libQt6Core.so.6")]
