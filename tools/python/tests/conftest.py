import os
import shlex
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]
CHECKOUT = PACKAGE.parents[1]


@pytest.fixture(scope="session", autouse=True)
def _command(tmp_path_factory):
    os.environ["ISOLINE_BIN"] = shlex.join(["node", str(CHECKOUT / "dist/isoline.js")])
    os.environ["PYTHONPATH"] = os.pathsep.join([str(PACKAGE / "src"), str(PACKAGE / "tests")])
    os.environ.pop("ISOLINE_STORE", None)
    os.chdir(tmp_path_factory.mktemp("work"))


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call():
    """pytest names each test in the environment, and another environment starts another command."""
    name = os.environ.pop("PYTEST_CURRENT_TEST")
    try:
        return (yield)
    finally:
        os.environ["PYTEST_CURRENT_TEST"] = name


@pytest.fixture
def start_program(tmp_path):
    """Starts a Python program in a process group of its own, as a terminal does."""
    started = []

    def start(source):
        (tmp_path / "program.py").write_text(textwrap.dedent(source))
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        words = [sys.executable, "-u", "program.py"]
        started.append(subprocess.Popen(words, cwd=tmp_path, start_new_session=True, **pipes))
        return started[-1]

    yield start
    for program in started:
        program.kill()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
