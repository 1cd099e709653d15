"""This script builds the app that needs no Python, for the system that it runs on, into dist/."""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bunco_desk import APP_NAME, __version__
from bunco_desk.folders import HOME_VARIABLE

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
ICON = ROOT / "resources" / "app-icon.svg"


def run(*command: str | Path) -> None:
    subprocess.run([str(part) for part in command], cwd=ROOT, check=True)


def draw_icon(target: Path, size: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    target.parent.mkdir(exist_ok=True)
    if not image.save(str(target)):
        sys.exit(f"{target} could not be written.")


def try_out(program: Path) -> None:
    """Run a few commands of the built app, and exit if one fails.

    Each has a process of its own, since one library can stand in for another's missing file.
    """
    with tempfile.TemporaryDirectory() as folder:
        club, cards = Path(folder, "club.bunco"), Path(folder, "cards.pdf")

        def call(*words: str | Path) -> bytes:
            environment = os.environ | {HOME_VARIABLE: folder}
            process = subprocess.run(
                [program, *words], env=environment, capture_output=True, timeout=600
            )
            if process.returncode:
                sys.exit(
                    f"The bundle failed at `{words[0]}`: {process.stderr.decode(errors='replace')}"
                )
            return process.stdout

        call("demo", club, "--no-window")
        nights = json.loads(call("show", club, "nights", "--json"))
        night_option = ("--night", nights[0]["date"])
        call("print", club, "photo-cards", cards, *night_option)
        call("import", club, cards, *night_option, "--dry-run")


def _build() -> None:
    if sys.platform == "darwin":
        draw_icon(ROOT / "build" / "icon.icns", 512)
    else:
        draw_icon(ROOT / "build" / "icon.ico", 256)
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level",
        "WARN",
        HERE / "bunco-desk.spec",
    )


def main() -> None:
    _build()
    program = "bunco-desk.exe" if sys.platform == "win32" else "bunco-desk"
    try_out(DIST / "bunco-desk" / program)
    _pack_for_download()


def _find_makensis() -> str | None:
    """Look on the path, and then where NSIS installs itself, since it does not join the path."""
    programs = filter(None, map(os.environ.get, ("ProgramFiles(x86)", "ProgramFiles")))
    folders = [*os.get_exec_path(), *(str(Path(folder, "NSIS")) for folder in programs)]
    return shutil.which("makensis", path=os.pathsep.join(folders))


def _make_installer() -> None:
    recipe = f"-DVERSION={__version__}", f"-DROOT={ROOT}", str(HERE / "windows" / "installer.nsi")
    if makensis := _find_makensis():
        run(makensis, "-V2", *recipe)
    else:
        quoted = " ".join(f'"{word}"' for word in recipe)
        print(f"The app is in dist. For its installer, install NSIS and run: makensis {quoted}")


def _pack_for_download() -> None:
    """Make the installer, disk image or archive that suits this system."""
    name = f"bunco-desk-{__version__}"
    if sys.platform == "win32":
        _make_installer()
    elif sys.platform == "darwin":
        app = DIST / f"{APP_NAME}.app"
        run(
            "hdiutil",
            "create",
            "-ov",
            "-volname",
            APP_NAME,
            "-srcfolder",
            app,
            DIST / f"{name}-{platform.machine()}.dmg",
        )
    else:
        shutil.copytree(HERE / "linux", DIST / "bunco-desk", dirs_exist_ok=True)
        shutil.copy(ICON, DIST / "bunco-desk" / "bunco-desk.svg")
        shutil.make_archive(str(DIST / f"{name}-linux"), "gztar", DIST, "bunco-desk")


if __name__ == "__main__":
    main()
