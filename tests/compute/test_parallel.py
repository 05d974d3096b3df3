import threading

import pytest

from glyphstudio.compute.parallel import in_parallel, mapped
from glyphstudio.progress import Cancelled


def test_results_keep_their_order_and_only_the_caller_reports():
    reports = []

    def work(number, step):
        step(0.5)
        return number**2

    found = in_parallel(
        work, range(50), lambda share: reports.append((share, threading.get_ident()))
    )
    assert [*found] == [number**2 for number in range(50)]
    shares, threads = zip(*reports, strict=True)
    assert list(shares) == sorted(shares) and shares[-1] > 0.9
    assert set(threads) == {threading.get_ident()}


def test_a_stop_reaches_pieces_that_would_never_end():
    def endless(_, step):
        while True:
            step(0.5)

    def stop(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(in_parallel(endless, range(3), stop))


def test_short_pieces_keep_their_order_and_the_first_failure_is_raised():
    assert mapped(abs, range(0, -500, -1)) == [*range(500)] and mapped(abs, []) == []
    with pytest.raises(ValueError, match="first"):
        mapped(int, ["1"] * 99 + ["first", "second"] + ["1"] * 99)


def test_a_stop_leaves_the_other_short_pieces_undone():
    def stop(share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        mapped(abs, range(10**12), stop)
