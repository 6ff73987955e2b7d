import itertools
import os
import threading
import traceback
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import isoline
from problems import PLANE, SEARCH, bowl, bowl_with_pid, crash, diverge


def assert_runs_elsewhere(executor):
    run = isoline.optimize(bowl_with_pid, PLANE, executor=executor, workers=2, batch=2, **SEARCH)
    assert os.getpid() not in {row["metrics"]["pid"] for row in run.evaluations()}
    assert run.digest == isoline.optimize(bowl, PLANE, batch=2, **SEARCH).digest

    with pytest.raises(ArithmeticError) as caught:
        isoline.optimize(diverge, PLANE, executor=executor, workers=2, **SEARCH)
    assert "in diverge" in "".join(traceback.format_exception(caught.type, caught.value, caught.tb))


def test_a_process_pool_gives_the_same_digest_and_its_tracebacks():
    with ProcessPoolExecutor(2) as pool:
        assert_runs_elsewhere(pool)


def test_a_dask_cluster_gives_the_same_digest_and_its_tracebacks():
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as dask,
        Client(dask) as client,
    ):
        assert_runs_elsewhere(client.get_executor(pure=False))


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(8)])
def test_as_many_calls_as_workers_are_under_way(executor):
    together, limit = threading.Barrier(4, timeout=60), threading.Semaphore(4)

    def function(point):
        assert limit.acquire(blocking=False)
        together.wait()
        limit.release()
        return bowl(point)

    options = {"algorithm": "random", "evaluations": 20, "noisy": False}
    assert isoline.optimize(function, PLANE, executor=executor, workers=4, **options).failures == 0


@pytest.mark.parametrize("keyword", ["async", "async_"])
def test_with_async_a_slow_call_holds_up_no_other(keyword):
    calls, others_are_done = itertools.count(1), threading.Event()

    def function(point):
        call = next(calls)
        if call == 50:
            others_are_done.set()
        assert call > 1 or others_are_done.wait(60)
        return bowl(point)

    with ThreadPoolExecutor(3) as pool:
        run = isoline.optimize(
            function, PLANE, executor=pool, workers=3, **{keyword: True}, **SEARCH
        )
    assert (run.summary.evaluations, run.failures) == (60, 0)
    assert run.lab.verify(run).ok


def test_a_call_that_hangs_times_out():
    release = threading.Event()
    with pytest.raises(isoline.RunError, match=r"no answer in 0\.05 s"):
        isoline.optimize(lambda _: release.wait(), PLANE, timeout=0.05, **SEARCH)
    release.set()


def test_a_broken_or_closed_executor_blames_no_point():
    options = {**SEARCH, "workers": 1, "on_failure": "worst"}
    with ProcessPoolExecutor(1) as pool, pytest.raises(BrokenExecutor):
        isoline.optimize(crash, PLANE, executor=pool, **options)
    with ThreadPoolExecutor() as closed:
        pass
    with pytest.raises(RuntimeError, match="after shutdown"):
        isoline.optimize(bowl, executor=closed, resume="last", **options)
    summary = isoline.Lab().summary("last")
    assert (summary.status, summary.failures) == ("interrupted", 0)
