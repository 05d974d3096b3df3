# The PyInstaller recipe. bundle.py makes the icons and the licences that it needs, then runs it.
import sys
from fnmatch import fnmatch
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

root = Path(SPECPATH).parent
made = root / "build" / "bundle"
sys.path.insert(0, str(root))
from glyphstudio import __version__

# Commands, stages and panels are imported by name, which the analysis cannot follow.
modules = [
    ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for path in (root / "glyphstudio").rglob("*.py")
]
analysis = Analysis(
    [str(root / "glyphstudio" / "__main__.py")],
    pathex=[str(root), str(root / "resources")],
    datas=[
        (str(root / "resources" / "glyphstudio_resources"), "glyphstudio_resources"),
        (str(root / "docs"), "glyphstudio_resources/manual"),
    ],
    hiddenimports=[*modules, "glyphstudio_resources"],
    excludes=[
        *("tkinter", "pytest", "hypothesis", "IPython", "mypy", "setuptools"),
        "readline",  # it would bring in a library under the GPL
        *("dask", "distributed", "torch", "pandas", "skimage", "cv2"),
        *("glyphstudio.estimators", "sklearn"),  # only a Python program can reach them
        *("yaml", "psutil", "tornado", "jinja2", "zopfli", "pywt"),  # options of our libraries
        *("scipy.signal", "scipy.stats", "scipy.integrate"),
        *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtTest"),
    ],
    hooksconfig={"matplotlib": {"backends": ["agg", "svg", "pdf"]}},
)

# The window reads pictures with Pillow, draws without OpenGL, and is in English. Without GTK, it
# gets the desktop's colours and file dialogs through the portal.
UNUSED = (
    "*/translations/*.qm",
    *(f"*/plugins/{kind}/*" for kind in ("egldeviceintegrations", "generic")),
    *(f"*/plugins/*q{name}.*" for name in ("eglfs", "linuxfb", "minimalegl", "vkkhrdisplay", "vnc")),
    *(f"*/plugins/*q{name}.*" for name in ("gtk3", "gif", "tga", "tiff", "wbmp", "webp")),
    "*/mpl-data/sample_data/*",
    "*/mpl-data/fonts/afm/*",
)


def is_unused(entry):
    return any(fnmatch(PurePath(entry[0]).as_posix(), pattern) for pattern in UNUSED)


def libraries_of(entries):
    """The names of the libraries that they link to. On Linux, that includes the indirect ones."""
    return {name for _, path, _ in entries for name, _ in get_imports(path)}


orphans = set()
if sys.platform == "linux":
    orphans = libraries_of(filter(is_unused, analysis.binaries))
    kept = [e for e in analysis.binaries if not is_unused(e) and Path(e[0]).name not in orphans]
    orphans -= libraries_of(kept)
files = [
    entry
    for entry in analysis.binaries + analysis.datas
    if not is_unused(entry) and Path(entry[0]).name not in orphans
]
archive = PYZ(analysis.pure)
icon = {"win32": str(made / "glyphstudio.ico"), "darwin": str(made / "glyphstudio.icns")}.get(sys.platform)


def program(name, console):
    return EXE(archive, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)


# Outside Linux, a program either opens a console or cannot print to one, so there are two.
programs = [program("glyphstudio", console=True)]
if sys.platform != "linux":
    programs.insert(0, program("Glyph Studio", console=False))
folder = COLLECT(*programs, files, name="glyphstudio")

if sys.platform == "darwin":
    kind = "org.glyphstudio.project"
    BUNDLE(
        folder,
        name="Glyph Studio.app",
        icon=icon,
        version=__version__,
        bundle_identifier="org.glyphstudio.GlyphStudio",
        info_plist={
            "CFBundleExecutable": "Glyph Studio",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Glyph Studio project",
                    "CFBundleTypeRole": "Editor",
                    "LSItemContentTypes": [kind],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["gstudio"]},
                }
            ],
        },
    )
