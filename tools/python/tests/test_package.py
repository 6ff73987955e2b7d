import json
import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from conftest import CHECKOUT, PACKAGE


@pytest.mark.parametrize("source", ["{}/tools/python", "git+file://{}#subdirectory=tools/python"])
def test_pip_installs_it_typed_and_without_dependencies(tmp_path, source):
    checkout, target = tmp_path / "checkout", tmp_path / "target"
    shutil.copytree(PACKAGE, checkout / "tools/python")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        subprocess.run(["git", *words], cwd=checkout, check=True)
    offline = ["--no-index", "--no-build-isolation", "--no-compile", "--target", target]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, source.format(checkout)], check=True
    )
    version = json.loads((CHECKOUT / "package.json").read_text())["version"]
    assert sorted(os.listdir(target)) == ["isoline", f"isoline-{version}.dist-info"]
    assert (target / "isoline/py.typed").exists()

    # Without site-packages, only the standard library is there.
    program = (
        "import isoline; print(isoline.optimize(lambda p: sum(p['bits']), bits=4).best.genome)"
    )
    env = {**os.environ, "PYTHONPATH": str(target)}
    assert subprocess.check_output([sys.executable, "-S", "-c", program], env=env) == b"1111\n"


def test_the_example_finds_the_wave_that_made_its_data():
    example = runpy.run_path(str(CHECKOUT / "examples/python/damped-wave.py"))
    wave = {"wave": "cosine", "height": 2, "damping": 0.3, "frequency": 2.5}
    assert example["run"].best.variables == pytest.approx(wave, rel=0.05)


def test_the_manual_runs_and_prints_what_it_says(capsys):
    page = (CHECKOUT / "docs/python.md").read_text()
    examples = re.findall(r"^```python\n([^`]*)```\n\n```text\n([^`]*)```", page, re.MULTILINE)
    assert len(examples) > 3
    names = {}
    for code, output in examples:
        exec(code, names)
        assert capsys.readouterr().out == output
