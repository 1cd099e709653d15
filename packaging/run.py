"""Set Bunco Desk up in `.venv`, then run it. Needs nothing but Python 3.11 or later.

python packaging/run.py              the sample club
python packaging/run.py app [ARGS]   bunco-desk itself, with any arguments
python packaging/run.py test [ARGS]  the tests
python packaging/run.py lint         ruff, mypy and import-linter
python packaging/run.py benchmark    the speed and memory figures
python packaging/run.py mutants      how many planted faults the tests catch
python packaging/run.py bundle       the app that needs no Python, into dist/
python packaging/run.py screenshots  the pictures in the docs
"""

from __future__ import annotations

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / ("python.exe" if os.name == "nt" else "python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 11)

TASKS: dict[str, list[list[str | Path]]] = {
    "test": [[PYTHON, "-m", "pytest", "-q", "-n", "auto", "--maxprocesses", "4"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [PYTHON, "-m", "mypy"],
        [TOOLS / "lint-imports"],
    ],
    "benchmark": [[PYTHON, "-m", "tests.benchmarks"]],
    "mutants": [[PYTHON, "-m", "tests.mutation"]],
    "bundle": [[PYTHON, "packaging/bundle.py"]],
    "screenshots": [[PYTHON, "packaging/screenshots.py"]],
}
EXTRAS = {"bundle": "[bundle]", "mutants": "[dev,mutants]"}


def call(*command: str | Path, folder: Path | None = None) -> int:
    return subprocess.run([str(part) for part in command], cwd=folder).returncode


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def install_from_system(packages: list[str]) -> None:
    """Install system packages with apt when run as root. Otherwise, say what line to run."""
    if shutil.which("apt-get") and getattr(os, "geteuid", lambda: 1)() == 0:
        say(f"Installing {' '.join(packages)}")
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        call("apt-get", "update", "-qq")
        if call("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages) == 0:
            return
    say("Some system packages are missing. On Debian or Ubuntu, run:")
    say(f"    sudo apt-get update && sudo apt-get install {' '.join(packages)}")


def add_qt_libraries(for_bundle: bool) -> None:
    """Install whichever system libraries Qt needs and does not find."""
    screen = runpy.run_path(str(ROOT / "bunco_desk" / "ui" / "screen.py"))
    wanted = screen["BASE_LIBRARIES"] | screen["X11_LIBRARIES"]
    if for_bundle:  # a bundle takes along only the libraries that are here, and the bell needs this
        wanted["libpulse.so.0"] = "libpulse0"
    if missing := screen["missing_packages"](wanted):
        install_from_system(missing)


def make_environment() -> None:
    """Make `.venv`, unless there is one with pip in it already."""
    if PYTHON.exists() and any(TOOLS.glob("pip*")):
        return
    say("Setting up Bunco Desk. The first time takes a few minutes.")
    create = (sys.executable, "-m", "venv", "--clear", VENV)
    if call(*create) != 0:
        if sys.platform == "linux":
            install_from_system([f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"])
        if call(*create) != 0:
            sys.exit("Python could not make a virtual environment.")


def install(extras: str) -> None:
    """Install the app with these extras, unless these very requirements were installed before."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{hashlib.sha256(recipe + extras.encode()).hexdigest()[:16]}"
    if stamp.exists():
        return
    # A tested version with no wheel for this Python would be compiled, for many minutes.
    wheels = "--only-binary=:all:", "--no-binary=odfpy"
    quietly = "-q", "--disable-pip-version-check"
    pip = (PYTHON, "-m", "pip", "install", *quietly, *wheels, "-e", f".{extras}")
    if call(*pip, "-c", CONSTRAINTS.relative_to(ROOT), folder=ROOT) != 0:
        say("The tested versions are not all available for this Python. Trying the newest.")
        if call(*pip, folder=ROOT) != 0:
            sys.exit("Bunco Desk could not be installed. The cause is above.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Bunco Desk needs Python 3.11 or later.")
    task, *rest = arguments or ["app", "demo"]
    if task != "app" and task not in TASKS:
        say(__doc__)
        return 2
    add_qt_libraries(for_bundle=task == "bundle")
    make_environment()
    if task == "app":
        install("")
        return call(PYTHON, "-m", "bunco_desk", *rest)
    install(EXTRAS.get(task, "[dev]"))
    for command in TASKS[task]:
        if status := call(*command, *rest, folder=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
