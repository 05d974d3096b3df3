# The PyInstaller recipe. bundle.py makes the icons and the licences that it needs, then runs it.
import sys
from pathlib import Path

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
        *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"),
    ],
    hooksconfig={"matplotlib": {"backends": ["agg", "svg", "pdf"]}},
)
archive = PYZ(analysis.pure)
icon = {"win32": str(made / "glyphstudio.ico"), "darwin": str(made / "glyphstudio.icns")}.get(sys.platform)


def program(name, console):
    return EXE(archive, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)


# Outside Linux, a program either opens a console or cannot print to one, so there are two.
programs = [program("glyphstudio", console=True)]
if sys.platform != "linux":
    programs.insert(0, program("Glyph Studio", console=False))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="glyphstudio")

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
