"""Jobs import their libraries one at a time.

Python locks each module by itself. If two threads enter a package such as `scipy.spatial` by
different doors, each waits for the other, and Python ends that by handing one of them a module that
is half built. The job then fails with an ImportError.
"""

import threading
from functools import cache
from importlib import import_module
from typing import Any


@cache
def import_in_turn() -> None:
    """From now on. The window's thread is exempt, so that it never waits for a job's turn."""
    machinery: Any = import_module("importlib._bootstrap")
    load, turn = machinery._find_and_load, threading.RLock()

    def load_in_turn(*arguments: object) -> object:
        if threading.current_thread() is threading.main_thread():
            return load(*arguments)
        with turn:
            return load(*arguments)

    machinery._find_and_load = load_in_turn
