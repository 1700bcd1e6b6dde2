import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tachiai_shared.http.line import Line
from tests.harness.waiting import PATIENCE, wait_until


def first_in(line, rank=0, patience=PATIENCE):
    return line.first(time.monotonic() + patience, TimeoutError, rank)


def test_the_lowest_rank_goes_next_and_equals_go_in_order():
    line, order = Line(), []

    def go(name, rank):
        with first_in(line, rank):
            order.append(name)

    with ThreadPoolExecutor(4) as pool, first_in(line, rank=9):
        for count, place in enumerate([("a", 5), ("b", 1), ("c", 5), ("d", 1)], 2):
            pool.submit(go, *place)
            wait_until(lambda count=count: len(line._places) == count, "it to queue")
        assert order == []
    assert order == ["b", "d", "a", "c"]


def test_neither_giving_up_nor_failing_leaves_the_line_blocked():
    line = Line()
    with first_in(line), pytest.raises(TimeoutError), first_in(line, patience=0.01):
        pass
    with pytest.raises(ZeroDivisionError), first_in(line, patience=0):
        raise ZeroDivisionError
    with first_in(line, patience=0):
        assert len(line._places) == 1
