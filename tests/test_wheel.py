import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
OPEN_THE_WINDOW = """
import pathlib, bunco_desk
from PySide6.QtWidgets import QApplication
from bunco_desk.cli.main import main
from bunco_desk.ui.window import Window
assert main(["new", "club.bunco", "--name", "Wheel"]) == 0
app, window = QApplication([]), Window()
window.start(pathlib.Path("club.bunco"))
window.ensurePolished()
print(bunco_desk.__file__, ascii(window.windowTitle()), window.fontInfo().family())
window.close()
"""


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    printed = subprocess.run(
        [sys.executable, "-c", OPEN_THE_WINDOW],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        check=True,
        capture_output=True,
        text=True,
    ).stdout
    assert str(tmp_path / "site") in printed
    assert "Wheel" in printed
    assert "Inter" in printed
