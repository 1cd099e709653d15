"""This module collects the licence of everything in a bundle, and refuses what is GPL-only."""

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


def _from_the_system(sources: Iterable[Path]) -> dict[str, str]:
    """Return the terms of the system's libraries among these files, by Debian package."""
    names = [f"*/{path.name}" for path in sources if path.parts[1:2] in (("usr",), ("lib",))]
    if not (names and shutil.which("dpkg")):
        return {}
    owners = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
    packages = sorted({re.split("[:,]", line)[0] for line in owners.splitlines()})
    files = {name: Path("/usr/share/doc", name, "copyright") for name in packages}
    return {
        name: path.read_text("utf-8", "replace") for name, path in files.items() if path.exists()
    }


def _packages_in(files: set[Path]) -> dict[str, Distribution]:
    """Return PyInstaller, and each other package but ours that has one of these files."""
    return {"pyinstaller": distribution("pyinstaller")} | {
        package.name.lower(): package
        for package in distributions()
        if package.name != "bunco-desk"
        and any(Path(str(file.locate())).resolve() in files for file in package.files or ())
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


def _qt_licence() -> str:
    gnu_texts = [(HERE / "gnu" / name).read_text("utf-8") for name in ("LGPL-3.txt", "GPL-3.txt")]
    return "\n\n".join([_QT, *gnu_texts])


def _python_licence() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    files = [file for folder in folders for file in sorted(folder.glob("LICENSE*.txt"))]
    return files[0].read_text("utf-8", "replace")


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
    sections |= _from_the_system(files)
    for path in sorted(resources.rglob("*.txt")):
        sections[f"{path.parent.name}/{path.name}"] = path.read_text("utf-8")
    return "\n\n\n".join(
        f"{name}\n{'=' * len(name)}\n\n{text.strip()}" for name, text in sections.items()
    )
