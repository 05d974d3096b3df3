"""Build the self-contained application in dist/, for the system that this runs on."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distribution
from pathlib import Path
from tomllib import loads

from packaging.requirements import Requirement
from PIL import Image

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
RESOURCES = ROOT / "resources" / "glyphstudio_resources"
MADE = ROOT / "build" / "bundle"
LGPL_NOTICE = """\
Qt, PySide6 and Shiboken are used under the GNU Lesser General Public License, version 3. They are
separate shared libraries in _internal, which you may replace with builds of your own.
Source: https://download.qt.io/official_releases/  Terms: https://www.gnu.org/licenses/lgpl-3.0

So are python-bidi, and libheif and libde265, which come with pi-heif. They, and any of the system's
libraries under the LGPL, are also separate files in _internal, which you may replace.
Source: https://pypi.org/  https://github.com/strukturag  https://sources.debian.org/
"""


def make_icons() -> None:
    from PySide6.QtGui import QGuiApplication, QIcon

    app = QGuiApplication(["bundle", "-platform", "offscreen"])
    QIcon(str(RESOURCES / "icons" / "app.svg")).pixmap(512).save(str(MADE / "glyphstudio.png"))
    app.shutdown()
    for suffix in ("ico", "icns"):
        Image.open(MADE / "glyphstudio.png").save(MADE / f"glyphstudio.{suffix}")


def dependencies() -> dict[str, Distribution]:
    """Every package that the program needs, directly or not."""
    project = loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    waiting = [Requirement(line) for line in project["dependencies"]]
    found: dict[str, Distribution] = {}
    while waiting:
        wanted = waiting.pop()
        package = distribution(wanted.name)
        if package.name not in found or wanted.extras:
            found[package.name] = package
            for need in map(Requirement, package.requires or []):
                extras = [{"extra": extra} for extra in ("", *wanted.extras)]
                if need.marker is None or any(map(need.marker.evaluate, extras)):
                    waiting.append(need)
    return found


def write_licences(folder: Path, program: Path) -> None:
    shutil.copytree(RESOURCES / "licences", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "LICENSE", folder / "glyphstudio.txt")
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for terms in Path(place).glob("LICENSE.txt"):
            shutil.copy(terms, folder / "python.txt")
    for name, package in dependencies().items():
        about = package.metadata
        texts = [
            f"{name} {package.version}: {about['License-Expression'] or about['License'] or ''}"
        ]
        for file in package.files or []:
            is_terms = any(word in str(file).upper() for word in ("LICEN", "COPYING", "NOTICE"))
            if is_terms and file.suffix not in (".py", ".pyc"):
                texts.append(f"--- {file}\n{file.read_binary().decode(errors='replace')}")
        (folder / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    (folder / "LGPL.txt").write_text(LGPL_NOTICE, encoding="utf-8")
    if shutil.which("dpkg-query"):
        _add_debian_licences(folder, program)


def _add_debian_licences(folder: Path, program: Path) -> None:
    """For the system's libraries that were copied in, and the licence texts that they refer to."""
    names = [f"*/{path.name}" for path in (program / "_internal").glob("*.so*")]
    owners = subprocess.run(["dpkg-query", "-S", *names], capture_output=True, text=True).stdout
    for package in {line.split(":")[0] for line in owners.splitlines()}:
        for terms in Path("/usr/share/doc").glob(f"{package}/copyright"):
            shutil.copy(terms, folder / f"{package}.txt")
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses", dirs_exist_ok=True)


def strip_symbols(program: Path) -> None:
    """Libraries that a wheel carries in `*.libs` were patched in a way that `strip` would break."""
    for path in (program / "_internal").rglob("*.so*"):
        if not path.is_symlink() and path.parent.suffix != ".libs" and path.stat().st_size > 2e6:
            subprocess.run(["strip", "--strip-unneeded", path], check=True)


def main() -> None:
    os.chdir(ROOT)
    MADE.mkdir(parents=True, exist_ok=True)
    make_icons()
    spec = str(HERE / "glyphstudio.spec")
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "-y", "--log-level=WARN", spec], check=True
    )
    program = ROOT / "dist" / "glyphstudio"
    if sys.platform == "darwin":
        program = ROOT / "dist" / "Glyph Studio.app"
        write_licences(program / "Contents" / "Resources" / "licences", program)
        subprocess.run(["codesign", "--force", "--deep", "--sign", "-", program], check=True)
    else:
        write_licences(program / "licences", program)
    if sys.platform == "linux":
        strip_symbols(program)
        shutil.copytree(HERE / "linux", program, dirs_exist_ok=True)
        shutil.copy(RESOURCES / "icons" / "app.svg", program / "glyphstudio.svg")
    print(f"Built {program}")


if __name__ == "__main__":
    main()
