# The PyInstaller recipe. Build it with: python packaging/run.py bundle
import re
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_delvewheel_libs_directory, collect_submodules

from bunco_desk import APP_NAME, __version__
from bunco_desk.printing.catalogue import CATALOGUE

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "build" / ("icon.icns" if sys.platform == "darwin" else "icon.ico"))

# Qt's hooks collect every plugin, and with them QML, PDF and video libraries that we never load.
UNUSED = re.compile(
    r"Qt6?(Qml|Quick|Pdf|VirtualKeyboard|WebEngine|EglFS|EglFs|MultimediaWidgets|FFmpeg)"
    r"|[/\\]translations[/\\]|[/\\](tls|networkinformation|egldeviceintegrations|generic)[/\\]"
    r"|q(tvirtualkeyboardplugin|pdf|tiff|webp|tga|wbmp|gif|vnc|linuxfb|eglfs|vkkhrdisplay|gtk3|minimal\w*)\."
    r"|ffmpegmediaplugin|(^|[/\\])(lib)?(avcodec|avformat|avutil|swresample|swscale)"
    r"|lib(gtk-3|gdk-3|gdk_pixbuf|atk-|atspi|cairo|pango|epoxy)"
    r"|(^|[/\\])(ucrtbase\.dll|api-ms-win-)"  # Windows 10 uses its own, and ignores an app's
)

UNUSED_IMAGING = [f"PIL.{name}" for name in ("_avif", "AvifImagePlugin", "_imagingft", "_imagingcms", "ImageTk", "_imagingtk", "ImageQt")]
# The catalogue names each sheet's module, and imports it only when the sheet is wanted.
SHEETS = {sheet.module for sheet in CATALOGUE.values()}
# Only the tables of old names lead to these, so no import statement does.
LEGACY = collect_submodules("bunco_desk._legacy")
STEPS = collect_submodules("bunco_desk.ui.night")  # their table names them without importing them

# On Windows, zxing-cpp keeps its C++ runtime in a folder that no hook knows.
_, RUNTIME = collect_delvewheel_libs_directory("zxingcpp", "zxing_cpp.libs")

analysis = Analysis(
    [str(ROOT / "packaging" / "desktop_main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), f"bunco_desk/{name}") for name in ("resources", "migrations")],
    binaries=RUNTIME,
    hiddenimports=[
        *("alembic.context", "alembic.op", "sqlalchemy.dialects.sqlite"),
        *(*SHEETS, *LEGACY, *STEPS),
    ],
    excludes=["tkinter", "readline", "dbm", "pytest", "hypothesis", "mypy", "setuptools", "pypdf", "cv2", "tests", *UNUSED_IMAGING],
)
analysis.binaries = [item for item in analysis.binaries if not UNUSED.search(item[0])]
analysis.datas = [item for item in analysis.datas if not UNUSED.search(item[0])]

licensing = runpy.run_path(str(ROOT / "packaging" / "licences.py"))
sources = licensing["sources_of"]([*analysis.pure, *analysis.binaries, *analysis.datas])
licences = ROOT / "build" / "licences.txt"
licences.write_text(licensing["collect"](sources, ROOT / "resources"), encoding="utf-8")
analysis.datas.append(("bunco_desk/resources/licences.txt", str(licences), "DATA"))

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="bunco-desk",
    console=False,
    icon=None if sys.platform == "linux" else ICON,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="bunco-desk")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=ICON,
        version=__version__,
        bundle_identifier="app.buncodesk.desktop",
        info_plist={
            "NSHighResolutionCapable": True,
            "LSMinimumSystemVersion": "14.0",  # that of the pinned Qt
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Bunco Desk club",
                    "CFBundleTypeExtensions": ["bunco"],
                    "CFBundleTypeRole": "Editor",
                }
            ],
        },
    )
