"""This module checks that a window can open, because Qt aborts the process when it cannot."""

import ctypes
import os
import sys
from pathlib import Path

# Each library that Qt loads from the system, and the Debian package that has it.
BASE_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_packages(libraries: dict[str, str]) -> list[str]:
    """Return the Debian package of each library that does not load. Only Linux is checked."""
    if sys.platform != "linux":
        return []
    missing = []
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def why_no_qt(libraries: dict[str, str]) -> str | None:
    """Return a message that says how to install what is missing, or `None` if nothing is."""
    if missing := missing_packages(libraries):
        line = f"sudo apt-get install {' '.join(missing)}"
        return f"Some system libraries are missing. On Debian or Ubuntu, run `{line}`."
    return None


def why_no_window() -> str | None:
    """Return a sentence that says what is lacking, or `None` if a window can open."""
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    needs_x11 = platform == "xcb" or not (platform or _has_wayland())
    if needs_x11 and not os.environ.get("DISPLAY"):
        return "There is no screen to open the window on."
    if reason := why_no_qt(BASE_LIBRARIES | (X11_LIBRARIES if needs_x11 else {})):
        return reason
    if needs_x11 and not _x11_answers():
        return f"There is no screen to open the window on: {os.environ['DISPLAY']} does not answer."
    return None


def _has_wayland() -> bool:
    name = os.environ.get("WAYLAND_DISPLAY")
    if not name:
        return False
    return Path(os.environ.get("XDG_RUNTIME_DIR", "/"), name).exists()


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # The connection is left open: a server with no other client would reset just as Qt connects.
    return not xcb.xcb_connection_has_error(connection)
