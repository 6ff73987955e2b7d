import os
import re
import signal
from pathlib import Path

import pytest

import isoline
from conftest import until
from isoline._connection import connect
from problems import PLANE, SEARCH, bowl

# It stalls at its first point near the optimum, once it has said which process serves it.
STALLING = """
    import time
    from concurrent.futures import ProcessPoolExecutor
    import isoline
    from problems import PLANE, SEARCH, bowl

    server = isoline._connection.connect()._reader.process.pid

    def function(point):
        if bowl(point) < 1:
            print(server)
            time.sleep(600)
        return bowl(point)

    isoline.optimize(function, PLANE, executor={executor}, workers=1, on_failure="worst", **SEARCH)
"""


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except OSError:
        return True


@pytest.mark.parametrize("executor", ["None", "ProcessPoolExecutor(1)"])
def test_ctrl_c_leaves_a_run_that_resumes(start_program, tmp_path, executor):
    program = start_program(STALLING.format(executor=executor))
    server = int(program.stdout.readline())
    os.killpg(program.pid, signal.SIGINT)
    _, errors = program.communicate()
    assert program.returncode == -signal.SIGINT
    assert has_ended(server)

    [run] = re.findall(r"resume='(\w+)'", errors)
    resumed = isoline.optimize(bowl, PLANE, store=tmp_path / ".isoline", resume=run)
    assert resumed.failures == 0
    assert resumed.digest == isoline.optimize(bowl, PLANE, **SEARCH).digest


def test_the_command_ends_with_python_even_if_forked_workers_live_on(start_program, tmp_path):
    program = start_program(STALLING.format(executor="ProcessPoolExecutor(1)"))
    server = int(program.stdout.readline())
    program.kill()
    try:
        until(lambda: has_ended(server))
    finally:
        os.killpg(program.pid, signal.SIGKILL)
    assert isoline.Lab(tmp_path / ".isoline").summary("last").status == "interrupted"


def test_a_command_that_dies_is_reported_and_started_again():
    calls = []

    def function(point):
        calls.append(point)
        if len(calls) == 30:
            connect()._reader.process.kill()
        return bowl(point)

    with pytest.raises(isoline.IsolineError, match="ended by signal 9"):
        isoline.optimize(function, PLANE, **SEARCH)
    resumed = isoline.optimize(bowl, resume="last")
    assert resumed.digest == isoline.optimize(bowl, PLANE, **SEARCH).digest


def test_a_function_can_itself_optimize():
    def best_along(point):
        line = {"y": PLANE["y"]}
        return isoline.optimize(lambda own: bowl({**point, **own}), line, **SEARCH).best.fitness

    run = isoline.optimize(best_along, {"x": PLANE["x"]}, evaluations=2, noisy=False)
    assert run.best.fitness == best_along(run.best.variables)


@pytest.mark.parametrize("command", ["", "no-such-isoline", "'unclosed", "false"])
def test_a_missing_command_says_how_to_install_it(monkeypatch, tmp_path, command):
    monkeypatch.setenv("ISOLINE_BIN", command)
    if not command:
        monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(isoline.IsolineError, match="npm install"):
        isoline.optimize(bowl, PLANE)
