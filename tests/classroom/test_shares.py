"""Shares of the processor, on a clock of the test's own."""

import threading

import pytest

from htp_core.classroom import quotas, shares
from htp_core.classroom.memory import SizedCache
from htp_core.classroom.turns import in_turn
from htp_core.classroom.visitor import Visitor
from htp_core.runs.pacing import OutOfTime, checkpoint


class Clock:
    now = computed = 0.0

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.computed

    def sleep(self, seconds):
        self.now += seconds + 1e-6

    def compute(self, seconds):
        for _ in range(round(seconds / 0.02)):
            self.now, self.computed = self.now + 0.02, self.computed + 0.02
            checkpoint()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(shares, "time", clock := Clock())
    monkeypatch.setattr("htp_core.runs.pacing.time", clock)
    monkeypatch.setattr(shares, "_of_class", shares.Share(quotas.CLASS_CORE_PERCENT, 0))
    return clock


@pytest.fixture
def student(tmp_path):
    return Visitor(tmp_path / "ann", in_class=True)


def test_a_students_run_gets_its_share_and_leaves_their_pages_quick(clock, student):
    with shares.in_background(student, lambda: None):
        clock.compute(60)
    assert 60 / clock.now == pytest.approx(quotas.CORE_PERCENT / 100, rel=0.05)
    began = clock.now
    with shares.in_page(student):
        clock.compute(0.2)
    assert clock.now - began == pytest.approx(0.2)


def test_new_cookies_get_no_more_than_the_share_of_the_class(clock, tmp_path):
    for number in range(10):
        with shares.in_page(Visitor(tmp_path / str(number), in_class=True)):
            clock.compute(4)
    assert 40 / clock.now < quotas.CLASS_CORE_PERCENT / 100 * 1.1


def test_many_short_pages_are_held_to_the_share_too(clock, student):
    for _ in range(1000):
        with shares.in_page(student):
            clock.compute(0.2)
    assert 200 / clock.now == pytest.approx(quotas.CORE_PERCENT / 100, rel=0.05)


@pytest.mark.parametrize("who", [{}, {"in_class": True, "is_teacher": True}])
def test_the_host_and_the_teacher_are_never_slowed(clock, tmp_path, who):
    with shares.in_page(Visitor(tmp_path, **who)):
        clock.compute(30)
    assert clock.now == pytest.approx(30)


def test_a_page_ends_at_its_limit_and_frees_its_place(clock, student):
    for turn in (1, 2):
        with pytest.raises(OutOfTime, match="more than 10 seconds"), shares.in_page(student):
            clock.compute(60)
        assert clock.computed == pytest.approx(turn * quotas.SECONDS_A_PAGE, abs=0.1)


def test_pages_that_never_end_do_not_shut_out_the_next():
    served = threading.Event()

    def serve():
        with in_turn():
            served.set()

    with in_turn(), in_turn():
        threading.Thread(target=serve).start()
        assert served.wait(60)


def test_a_cache_drops_the_least_used_by_size():
    cache = SizedCache(1)
    for name in range(20):
        cache.put(name, "kept", 100_000)
        cache.get(0)
    assert [name for name in range(20) if cache.get(name)] == [0, *range(11, 20)]
