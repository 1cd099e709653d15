"""This module collects a bundle's licences, and refuses what has none or only the GPL."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

HERE = Path(__file__).resolve().parent
_QT = """Qt and Qt for Python, copyright The Qt Company Ltd. and others, are used under the GNU
Lesser General Public License, version 3. Its text follows, with that of the GPL, which it amends.
They are unchanged, and are separate files in the app's folder, which you may replace.
Their sources are at https://download.qt.io/official_releases/, and the notices of what Qt itself
contains at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""
# These are Qt's modules, and other libraries, that have no licence but the GPL.
_GPL_FILES = re.compile(
    r"Qt6?(Charts|DataVisualization|Graphs|Quick3D|VirtualKeyboard|HttpServer|Lottie|Bodymovin|"
    r"NetworkAuth|WaylandCompositor|Mqtt|Coap|Grpc|QuickTimeline)|lib(readline|gdbm|x26[45]|postproc|jbig)"
)
_EXCEPTED = {"pyinstaller"}  # its exception lets any program carry its loader
_A_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)

_A_LIBRARY = re.compile(r"\.(dll|pyd|dylib|so(\.\d+)*)$|\.framework/Versions/[\w.]+/\w+$", re.I)
_A_MODULE = re.compile(r"\.pyd$|\.(abi3|cpython-[\w-]+)\.so$", re.I)
# These libraries come with Python or in a wheel, without their licence, so `libraries/` has it.
# Each pattern is for the whole of a file's stem, and includes the files that may have it built in.
_LOOSE_LIBRARIES = {
    "bzip2": r"_?bz2",
    "expat": r"(py)?expat",
    "ICU": r"icu(uc|i18n|in|data|dt)\d*",
    "libffi": r"ffi|_ctypes",
    "liblzma": r"_?lzma",
    "LLVM": r"opengl32sw",
    "Mesa": r"opengl32sw",
    "Microsoft-Visual-C++": r"(vcruntime|msvcp|concrt|vcomp)140\w*",
    "mpdecimal": r"mpdec|_decimal",
    "OpenSSL": r"crypto|_?ssl|_hashlib",
    "SQLite": r"_?sqlite3",
    "zlib": r"z|zlib1?|python3\d*",
}
# These are the libraries in each package that the package's own licence is known to cover.
_COVERED_BY_PACKAGE = {
    "numpy": r"scipy_openblas\w*|gfortran|quadmath|gcc_s",
    "pillow": r"avif|brotli\w+|freetype|harfbuzz|jpeg|lcms2|openjp2|png16|sharpyuv|tiff|webp\w*"
    r"|Xau|xcb|Xdmcp|zstd",
    "pypdfium2": r"pdfium",
}
_QT_PACKAGES = ("pyside6", "shiboken6")
_QT_LIBRARIES = r"Qt\w+|pyside6\w*|shiboken6"


def terms_of(package: Distribution) -> str:
    """Return the names of the licences that a package states, joined by OR."""
    metadata = package.metadata
    statements = metadata.get_all("License-Expression") or metadata.get_all("License") or [""]
    names = statements[0].splitlines()[:1]  # some packages put the whole text there
    for classifier in metadata.get_all("Classifier") or ():
        if classifier.startswith("License"):
            names.append(classifier.rpartition(" :: ")[2])
    return " OR ".join(filter(None, names))


def is_gpl_only(terms: str) -> bool:
    """Return whether every licence that these terms offer is the GPL or the AGPL."""

    def is_gpl(choice: str) -> bool:
        return bool(
            re.search(r"(?<![A-Za-z])A?GPL|(?<!Lesser )(?<!Library )General Public", choice)
        )

    return all(map(is_gpl, re.split(r" or (?!later)", terms, flags=re.IGNORECASE)))


def _licence_texts(package: Distribution) -> list[str]:
    files = (
        path
        for path in package.files or ()
        if _A_LICENCE.search(str(path)) and "-info" in path.parts[0]
    )
    return [Path(str(file.locate())).read_text("utf-8", "replace") for file in files]


def _debian_licences(files: Iterable[Path]) -> dict[str, Path]:
    """Return the file with the terms of each of the system's libraries, by the library's name."""
    names = [f"*/{path.name}" for path in files if path.parts[1:2] in (("usr",), ("lib",))]
    if not (names and shutil.which("dpkg")):
        return {}
    owners = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
    return {
        line.rpartition("/")[2]: terms
        for line in sorted(owners.splitlines())
        if (terms := Path("/usr/share/doc", re.split("[:,]", line)[0], "copyright")).exists()
    }


def _files_of(package: Distribution) -> set[Path]:
    return {Path(str(file.locate())).resolve() for file in package.files or ()}


def _packages_in(files: set[Path]) -> dict[str, Distribution]:
    """Return PyInstaller, and each other package but ours that has one of these files."""
    return {"pyinstaller": distribution("pyinstaller")} | {
        package.name.lower(): package
        for package in distributions()
        if package.name != "bunco-desk" and _files_of(package) & files
    }


def _refuse_gpl_only(packages: dict[str, Distribution], files: set[Path]) -> None:
    barred = [
        name
        for name, package in packages.items()
        if name not in _EXCEPTED and is_gpl_only(terms_of(package))
    ]
    barred += sorted(path.name for path in files if _GPL_FILES.search(path.name))
    if barred:
        sys.exit(f"The bundle would carry what is under the GPL alone: {', '.join(barred)}")


def _is_named(library: Path, pattern: str) -> bool:
    """Return whether the library's name, less "lib", its version and its ending, fits a pattern."""
    stem = re.split(r"[-.]", library.name.lower())[0].removeprefix("lib")
    return bool(stem and re.fullmatch(pattern, stem, re.IGNORECASE))


def _is_part_of_python(library: Path) -> bool:
    is_standard = library.name.partition(".")[0] in sys.stdlib_module_names
    return _is_named(library, r"python\d*") or (
        is_standard and bool(_A_MODULE.search(library.name))
    )


def _is_covered_by(package: str, library: Path) -> bool:
    """Return whether a package's licence covers this file of it, which may be someone else's."""
    if _A_MODULE.search(library.name):
        return True
    if package.startswith(_QT_PACKAGES):
        is_plugin = library.parent.parent.name == "plugins"
        return is_plugin or _is_named(library, _QT_LIBRARIES)
    return _is_named(library, _COVERED_BY_PACKAGE.get(package, ""))


def _library_licences(packages: dict[str, Distribution], files: set[Path]) -> dict[str, str]:
    """Return the licences of the libraries that no package covers, or exit if one has none."""
    libraries = {path for path in files if _A_LIBRARY.search(path.as_posix())}
    for name, package in packages.items():
        libraries -= {path for path in libraries & _files_of(package) if _is_covered_by(name, path)}
    debian = _debian_licences(files)
    texts = {terms.parent.name: terms for terms in debian.values()}
    unaccounted = []
    for library in sorted(path for path in libraries if path.name not in debian):
        names = [name for name, stems in _LOOSE_LIBRARIES.items() if _is_named(library, stems)]
        texts |= {name: HERE / "libraries" / f"{name}.txt" for name in names}
        if not (names or _is_part_of_python(library)):
            unaccounted.append(str(library))
    if unaccounted:
        sys.exit(
            f"No licence accounts for {', '.join(unaccounted)}. Leave each out in "
            "packaging/bunco-desk.spec, or account for it in packaging/licences.py."
        )
    return {name: texts[name].read_text("utf-8", "replace") for name in sorted(texts)}


def _qt_licence() -> str:
    gnu_texts = [(HERE / "gnu" / name).read_text("utf-8") for name in ("LGPL-3.txt", "GPL-3.txt")]
    return "\n\n".join([_QT, *gnu_texts])


def _python_licence() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    files = [file for folder in folders for file in sorted(folder.glob("LICENSE*.txt"))]
    return files[0].read_text("utf-8", "replace")


def sources_of(entries: Iterable[tuple[str, str | None, str]]) -> list[Path]:
    """Return the files behind PyInstaller's entries. A link's source is only another entry."""
    return [Path(source) for _, source, kind in entries if source and kind != "SYMLINK"]


def collect(sources: Iterable[Path], resources: Path) -> str:
    """Return all of a bundle's licences as one text, or exit if one is GPL-only or missing.

    `sources` are the files that the bundle is made from.
    """
    files = {path.resolve() for path in sources}
    packages = _packages_in(files)
    _refuse_gpl_only(packages, files)
    sections = {"Qt": _qt_licence(), "Python": _python_licence()}
    for name, package in sorted(packages.items()):
        terms, texts = terms_of(package), _licence_texts(package)
        if not (terms or texts):
            sys.exit(f"{name} states no licence.")
        sections[f"{package.name} {package.version}"] = "\n\n".join([terms, *texts])
    sections |= _library_licences(packages, files)
    for path in sorted(resources.rglob("*.txt")):
        sections[f"{path.parent.name}/{path.name}"] = path.read_text("utf-8")
    return "\n\n\n".join(
        f"{name}\n{'=' * len(name)}\n\n{text.strip()}" for name, text in sections.items()
    )
