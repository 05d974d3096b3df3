"""Run every benchmark, or those named, each in a process of its own. Flags are passed on."""

import subprocess
import sys
from pathlib import Path

from benchmarks.common import machine

folder = Path(__file__).parent
flags = [word for word in sys.argv[1:] if word.startswith("-")]
names = [word for word in sys.argv[1:] if word not in flags] or [
    path.stem
    for path in sorted(folder.glob("*.py"))
    if "def main(" in path.read_text("utf-8") and not path.stem.startswith("_")
]
print(machine(), flush=True)
runs = [subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *flags]) for name in names]
sys.exit(any(run.returncode for run in runs))
