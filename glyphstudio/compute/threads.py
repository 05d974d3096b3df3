"""How many threads the matrix products and the compiled loops use."""

import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

THREADS = min(os.cpu_count() or 1, 8)

_lock = threading.Lock()
_limit = ExitStack()
_holders = 0


@cache
def _controller(with_scipy: bool) -> ThreadpoolController:
    """It knows only the libraries loaded so far, and SciPy brings a BLAS of its own."""
    return ThreadpoolController()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """For many small products. BLAS threads spin while they wait for each other, which makes such
    work tens of times slower as soon as another program wants a core.

    The setting belongs to the process, so it is undone when the last job that holds it ends.
    """
    global _holders
    with _lock:
        if _holders == 0:
            controller = _controller("scipy.linalg.lapack" in sys.modules)
            _limit.enter_context(controller.limit(limits=1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if _holders == 0:
                _limit.close()


@contextmanager
def thread_pool() -> Iterator[ThreadPoolExecutor]:
    """Threads for work that releases the GIL. A stopped job drops the tasks that still wait."""
    pool = ThreadPoolExecutor(THREADS)
    with one_blas_thread():
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
