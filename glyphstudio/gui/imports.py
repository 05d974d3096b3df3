"""Jobs import their libraries one at a time.

Python locks each module by itself. If two threads enter a package such as `scipy.spatial` by
different doors, each waits for the other, and Python ends that by handing one of them a module that
is half built. The job then fails with an ImportError.

The turn must be taken before any module's lock, and only a private function of `importlib` comes
that early. A finder on `sys.meta_path` runs with the lock held, and `import_module` goes round
`builtins.__import__`, so with either of those two jobs could wait for each other for good.
"""

import threading
from functools import cache
from importlib import import_module
from typing import Any


@cache
def import_in_turn() -> None:
    """From now on. The window's thread is exempt, so that it never waits for a job's turn."""
    machinery: Any = import_module("importlib._bootstrap")
    load, turn = getattr(machinery, "_find_and_load", None), threading.RLock()
    if load is None:  # a later Python may rename it, and the window must still open
        return

    def load_in_turn(*arguments: object, **keywords: object) -> object:
        if threading.current_thread() is threading.main_thread():
            return load(*arguments, **keywords)
        with turn:
            return load(*arguments, **keywords)

    machinery._find_and_load = load_in_turn
