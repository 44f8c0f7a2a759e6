"""Workers and jobs."""

import gc
import subprocess
import sys
import threading
import weakref

import pytest

from game.common.errors import InputError
from game.common.progress import Cancelled
from game.life.rules import parse_rule
from game.play.jobs import InlineExecutor, Job, ThrottledJob, background


def test_calls_run_in_order_on_another_thread():
    seen = []
    with background("tester") as worker:
        for number in range(3):
            worker.submit(lambda number: seen.append((number, threading.current_thread().name)), number)
    assert seen == [(0, "tester"), (1, "tester"), (2, "tester")]
    with pytest.raises(RuntimeError, match="shut down"):
        worker.submit(print)


def test_a_busy_worker_does_not_delay_exit():
    script = "import time; from game.play.jobs import background; background('x').submit(time.sleep, 999)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_a_job_gives_its_result_or_its_error():
    assert Job(InlineExecutor(), lambda report: 7).result() == 7
    with pytest.raises(ZeroDivisionError):
        Job(InlineExecutor(), lambda report: 1 / 0).result()


def test_a_job_can_be_cancelled_before_or_after_it_starts():
    started, resume = threading.Event(), threading.Event()

    def work(report):
        report(0.5)
        started.set()
        resume.wait()
        report(0.9)

    with background("tester") as worker:
        jobs = [Job(worker, work), Job(worker, work)]
        started.wait()
        for job in jobs:
            job.cancel()
        resume.set()
    assert [(job.done, job.progress) for job in jobs] == [(True, 0.5), (True, 0)]
    for job in jobs:
        with pytest.raises(Cancelled):
            job.result()


def test_cancelled_work_is_freed_without_the_garbage_collector():
    def start(board):
        def work(_report):
            board.add(1)
            raise Cancelled

        return Job(InlineExecutor(), work), weakref.ref(board)

    gc.disable()
    try:
        job, board = start(set())
        assert job.done and board() is None
    finally:
        gc.enable()


def test_a_bug_is_logged_with_its_traceback_though_nobody_reads_the_result(caplog):
    with background("tester") as worker:
        Job.call(worker, int, "a bug's own ValueError")
    assert [record.exc_info[0] for record in caplog.records] == [ValueError]


def test_bad_input_is_no_bug(caplog):
    with pytest.raises(InputError):
        Job.call(InlineExecutor(), parse_rule, "B9").result()
    assert not caplog.records


def test_a_throttled_job_rests_eight_times_as_long_as_it_worked():
    job = ThrottledJob(InlineExecutor(), 0.1)
    job.send(lambda report: "done", 10)
    assert (job.ready(10.25), job.collect(10.25), job.collect(10.25)) == (False, "done", None)
    assert (job.ready(12.2), job.ready(12.25)) == (False, True)
