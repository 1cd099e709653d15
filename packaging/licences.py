"""Collect the licence of everything in a bundle, and refuse what is under the GPL alone."""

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
# Qt's modules, and other libraries, that have no other licence.
_GPL_FILES = re.compile(
    r"Qt6?(Charts|DataVisualization|Graphs|Quick3D|VirtualKeyboard|HttpServer|Lottie|Bodymovin|"
    r"NetworkAuth|WaylandCompositor|Mqtt|Coap|Grpc|QuickTimeline)|lib(readline|gdbm|x26[45]|postproc|jbig)"
)
_EXCEPTED = {"pyinstaller"}  # its exception lets any program carry its loader
_A_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def terms_of(package: Distribution) -> str:
    facts = package.metadata
    classified = (c for c in facts.get_all("Classifier") or () if c.startswith("License"))
    stated = (facts.get_all("License-Expression") or facts.get_all("License") or [""])[0]
    named = [*stated.splitlines()[:1], *(c.rpartition(" :: ")[2] for c in classified)]
    return " OR ".join(filter(None, named))


def is_gpl_only(terms: str) -> bool:
    def binds(choice: str) -> bool:
        return bool(
            re.search(r"(?<![A-Za-z])A?GPL|(?<!Lesser )(?<!Library )General Public", choice)
        )

    return all(map(binds, re.split(r" or (?!later)", terms, flags=re.IGNORECASE)))


def _texts(package: Distribution) -> list[str]:
    files = (f for f in package.files or () if _A_LICENCE.search(str(f)) and "-info" in f.parts[0])
    return [Path(str(file.locate())).read_text("utf-8", "replace") for file in files]


def _from_the_system(sources: Iterable[Path]) -> dict[str, str]:
    """Debian says which package has each library, and keeps its terms."""
    names = [f"*/{path.name}" for path in sources if path.parts[1:2] in (("usr",), ("lib",))]
    if not (names and shutil.which("dpkg")):
        return {}
    found = subprocess.run(["dpkg", "-S", *names], capture_output=True, text=True).stdout
    packages = sorted({re.split("[:,]", line)[0] for line in found.splitlines()})
    files = {name: Path("/usr/share/doc", name, "copyright") for name in packages}
    return {
        name: path.read_text("utf-8", "replace") for name, path in files.items() if path.exists()
    }


def collect(sources: Iterable[Path], resources: Path) -> str:
    """`sources` are the files that the bundle is made from."""
    files = {path.resolve() for path in sources}
    packages = {"pyinstaller": distribution("pyinstaller")} | {
        package.name.lower(): package
        for package in distributions()
        if package.name != "bunco-desk"
        and any(Path(str(file.locate())).resolve() in files for file in package.files or ())
    }
    barred = [n for n, p in packages.items() if n not in _EXCEPTED and is_gpl_only(terms_of(p))]
    if barred := barred + sorted(path.name for path in files if _GPL_FILES.search(path.name)):
        sys.exit(f"The bundle would carry what is under the GPL alone: {', '.join(barred)}")
    gnu = [(HERE / "gnu" / name).read_text("utf-8") for name in ("LGPL-3.txt", "GPL-3.txt")]
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    python = [file for place in places for file in sorted(place.glob("LICENSE*.txt"))]
    parts = {"Qt": "\n\n".join([_QT, *gnu]), "Python": python[0].read_text("utf-8", "replace")}
    for name, package in sorted(packages.items()):
        if not (terms_of(package) or _texts(package)):
            sys.exit(f"{name} states no licence.")
        parts[f"{package.name} {package.version}"] = "\n\n".join(
            [terms_of(package), *_texts(package)]
        )
    parts |= _from_the_system(files)
    for path in sorted(resources.rglob("*.txt")):
        parts[f"{path.parent.name}/{path.name}"] = path.read_text("utf-8")
    return "\n\n\n".join(
        f"{name}\n{'=' * len(name)}\n\n{text.strip()}" for name, text in parts.items()
    )
